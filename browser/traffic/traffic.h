/* A run's traffic: its policy, what that has learned, and what was sent or held back. */
#pragma once

#include "browser/traffic/file_cache.h"
#include "browser/traffic/policy.h"
#include "browser/traffic/scouting.h"
#include "model/run.h"

typedef struct {
    ScPolicy policy;
    ScScouting *scouting; /* NULL unless the run has credentials. */
    ScFileCache
        *files; /* NULL unless pages share their files. The owner sets it, and it is freed with the rest. */
    unsigned needed; /* How many operations are. A page that was loaded when there were fewer may lack one. */
    bool has_cause_to_hold; /* The options hold requests back, the site prefetches, or a link acts. */
    /* Optional. Hears of each request that a page of the preview sends. */
    void (*on_sent)(const ScSituation *at, const ScOutgoing *request, void *data);
    void *data;

    /* The rest is private. */
    ScRun *sent;      /* Only its `sent` is used. */
    GHashTable *held; /* ScHeldWrite, by name and operation. */
    GStringChunk *strings;
    GPtrArray *unrecorded; /* const char *: the addresses that a snapshot lacks, */
    GHashTable *lacking;   /* and the set of the pages that asked for them. */
} ScTraffic;

/* Copies `policy`, whose tables must be NULL. */
ScTraffic *sc_traffic_new(const ScPolicy *policy);
void sc_traffic_free(ScTraffic *traffic);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScTraffic, sc_traffic_free)

static inline ScRisk sc_traffic_risk(const ScTraffic *traffic, const ScControl *control)
{
    return sc_control_risk(control, traffic->policy.has_credentials);
}

/* Adds ScAddressFlag bits to what is known of that address on both sites. */
void sc_traffic_note_address(ScTraffic *traffic, const ScUrl *url, unsigned flags);

/* Asks the policy, and keeps count. A write that is held back while a page loads is added to `held` (of const
 * ScHeldWrite *, which stay the traffic's), unless that is NULL. */
ScRuling sc_traffic_decide(ScTraffic *traffic, const ScSituation *situation, const ScOutgoing *request,
                           GPtrArray *held);

/* Counts a write that no policy decides on, as sending the site's password is. */
void sc_traffic_count_sent(ScTraffic *traffic, const ScSite *site, const ScOutgoing *request, bool is_read);

/* Takes the status with which the preview has answered a POST that is needed or being tried. */
void sc_traffic_note_answer(ScTraffic *traffic, const ScOutgoing *request, int status);

/* Of an ScHeldWrite. NULL if the run has met too many to keep. */
ScOperation *sc_traffic_operation(const ScTraffic *traffic, const char *name);

/* Whether the page was loaded without an operation that has since turned out to be needed. */
bool sc_traffic_lacks_needed(const ScTraffic *traffic, const ScFacts *facts);

/* Notes that `page` has asked the snapshot in vain for `url`, which may be its own address. */
void sc_traffic_note_unrecorded(ScTraffic *traffic, const ScUrl *page, const char *url);

/* Writes into the run what was sent, what stayed held, what was not recorded, and which skipped links turned
 * out to act. */
void sc_traffic_report(const ScTraffic *traffic, ScRun *run);
