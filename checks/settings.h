/* What rules know of the site that they judge. */
#pragma once

#include "model/http/site.h"

/* Is told of a difference that a rule does not report, and why. */
typedef void ScExcuseFunc(const char *page, const char *element, const char *excuse, void *data);

/* The pointers are borrowed. */
typedef struct {
    const ScSite *site;
    const ScUrl *production; /* The reference, whose origin tags may name. Or NULL. */
    bool probe_links;
    bool status_only;        /* For an inventory. */
    bool expects_noindex;    /* The host adds X-Robots-Tag to every page of a preview. */
    int unserved_status;     /* The status that our own server gives for what it will not proxy, or 0. */
    ScExcuseFunc *on_excuse; /* Or NULL. */
    void *data;
} ScAuditSettings;
