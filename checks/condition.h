/* What became of a page as a whole, which decides the rules that apply to it. */
#pragma once

#include "model/facts.h"
#include "model/http/site.h"

/* Is told of a difference that a rule does not report, and why. */
typedef void ScExcuseFunc(const char *page, const char *element, const char *excuse, void *data);

/* An address that production's rules lead to a page. */
typedef struct {
    ScUrl *url; /* On the preview. */
    char *clues;
} ScRedirected;

/* What rules know of the site that they judge. The pointers are borrowed. */
typedef struct {
    const ScSite *site;
    const ScUrl *production; /* The reference, whose origin tags may name. Or NULL. */
    const ScUrl *moved_from; /* A folder's tags name this origin, but are served with its own. Or NULL. */
    bool probe_links;
    bool status_only;       /* For an inventory. */
    bool expects_noindex;   /* The host adds X-Robots-Tag to every page of a preview. */
    int unserved_status;    /* The status that our own server gives for what it will not proxy, or 0. */
    bool is_netlify_folder; /* The site is a folder that has Netlify's files. */
    GHashTable
        *marked_forms; /* Of a folder: its keys are the names of the forms that it marks for Netlify. */
    GHashTable *forms_on_production; /* Those of production, if both sites are folders. Or NULL. */
    GArray *old_addresses;           /* ScRedirected. Or NULL. */
    ScExcuseFunc *on_excuse;         /* Or NULL. */
    void *data;
} ScAuditSettings;

typedef enum {
    SC_CONDITION_WORKING,
    SC_CONDITION_BLANK,
    SC_CONDITION_FILE,
    SC_CONDITION_OFF_SITE,
    SC_CONDITION_NOT_REQUESTED, /* It leads where we were told not to go. */
    SC_CONDITION_UNVERIFIED,
    SC_CONDITION_LOAD_FAILED,
    SC_CONDITION_OVERLAY,
    SC_CONDITION_HTTP_ERROR,
    SC_CONDITION_SOFT_404,
    SC_CONDITION_STUCK,
    SC_CONDITION_ERROR_VIEW,
} ScCondition;

ScCondition sc_condition_of(const ScAuditSettings *settings, const ScFacts *facts);

/* What kept us out of the page, as a sentence, or NULL. */
const char *sc_condition_obstacle(const ScAuditSettings *settings, const ScFacts *facts);

/* Whether the page ran but has no content, so that its requests and console may tell why. */
bool sc_condition_is_empty(ScCondition condition);

/* Whether we kept a request with this outcome from being answered: we blocked it, or our server would not
 * proxy it. */
bool sc_was_withheld(const ScAuditSettings *settings, ScFailure failure, int status);

/* A page does not wait for a write without which the reference's page, which must be a working one, draws. */
void sc_held_writes_compare(ScFacts *preview, const ScFacts *reference);

/* The failed request in answer to which the page drew the little that it shows, or NULL. */
const ScResource *sc_error_view_cause(const ScFacts *facts);

/* Whether its words alone say that it is an error: a well-known message, or a value that a script left. */
bool sc_error_view_is_worded(const ScFacts *facts);

/* Whether it is the page that a web server has until a site is installed. */
bool sc_error_view_is_default_page(const ScFacts *facts);

/* Whether the site has no such page, as against one that fails. */
bool sc_condition_is_absent(ScCondition condition, const ScFacts *facts);
