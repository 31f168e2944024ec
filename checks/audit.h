/* Applies the page rules to one site's pages, and keeps what can only be judged once probes are answered. */
#pragma once

#include "model/facts.h"
#include "model/probe.h"
#include "model/run.h"
#include "model/site.h"

typedef struct ScAudit ScAudit;

/* The pointers are borrowed. */
typedef struct {
    const ScSite *site;
    const ScUrl *production; /* The reference, whose origin tags may name. Or NULL. */
    bool probe_links;
    bool status_only;     /* For an inventory. */
    bool expects_noindex; /* The host adds X-Robots-Tag to every page of a preview. */
    int unserved_status;  /* The status that our own server gives for what it will not proxy, or 0. */
} ScAuditSettings;

ScAudit *sc_audit_new(const ScAuditSettings *settings, ScRun *run);
void sc_audit_free(ScAudit *audit);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScAudit, sc_audit_free)

/* Adds the page and its findings to the run. */
ScPage *sc_audit_page(ScAudit *audit, const ScFacts *facts, bool is_start);

/* ScProbe *: what the pages so far want checked. The list only grows. */
const GPtrArray *sc_audit_probes(const ScAudit *audit);

/* Adds the findings that rest on the answered probes. */
void sc_audit_conclude(ScAudit *audit);
