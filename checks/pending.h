/* Pending checks: findings that wait for a probe's answer. */
#pragma once

#include "checks/check.h"
#include "model/http/probe.h"

typedef struct {
    const ScProbe *probe;
    const char *noun;
    ScFinding evidence; /* Its rule is the one that fires if the address is broken. */
} ScWaiting;

/* All that an audit keeps between pages is what waits for probes. */
typedef struct ScAudit {
    ScAuditSettings settings;
    ScRun *run;
    GPtrArray *probes;
    GHashTable *by_request; /* What is asked, as text, to its probe. */
    GHashTable *by_link;    /* The run's string for a link's URL, to its probe. */
    GArray *waiting;        /* ScWaiting */
    unsigned link_probes;
    bool dns_works;
    struct ScAudit *external_owner; /* Whose list has the links to other hosts, so that two sites ask once. */
} ScAudit;

typedef struct {
    ScProbeKind kind;
    const char *noun;       /* What a message calls it, such as "Image". */
    const ScUrl *url;       /* The finding's subject. */
    const ScUrl *first_try; /* Asked before `url`, or NULL. */
    bool first_try_only;
    const char *selector;
    const char *clues; /* Of the finding, or NULL. */
} ScPendingCheck;

/* The running rule fires on this page if the URL turns out to be broken. */
void sc_check_await(const ScCheck *check, const ScPendingCheck *wanted);

/* Likewise for a link to another host. */
void sc_check_await_external(const ScCheck *check, const char *noun, const ScUrl *url, const char *selector);

/* link/broken fires on each page that has this link, if it is. */
void sc_check_await_link(const ScCheck *check, const ScSeenLink *seen);

/* Wants probes of the links to what the page limit left out of `skipped` (ScSkipped). For a crawl that only
 * knew that after their pages were audited. */
void sc_pending_await_left_out(ScAudit *audit, const GArray *skipped);

/* Adds the findings that rest on the answered probes. */
void sc_pending_conclude(ScAudit *audit);

/* The same address on the checked site, if `url` names the production origin. Else NULL. */
ScUrl *sc_check_url_on_site(const ScCheck *check, const ScUrl *url);
