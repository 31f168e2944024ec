/* A run's traffic: its policy, what that has learned, and what was sent or held back. */
#pragma once

#include "browser/traffic/policy.h"
#include "browser/traffic/scouting.h"
#include "model/run.h"

typedef struct ScTraffic ScTraffic;

/* Copies `policy`, whose tables must be NULL. */
ScTraffic *sc_traffic_new(const ScPolicy *policy);
void sc_traffic_free(ScTraffic *traffic);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScTraffic, sc_traffic_free)

const ScPolicy *sc_traffic_policy(const ScTraffic *traffic);

/* NULL unless the run has credentials. */
ScScouting *sc_traffic_scouting(const ScTraffic *traffic);

/* Adds ScAddressFlag bits to what is known of that address on both sites. */
void sc_traffic_note_address(ScTraffic *traffic, const ScUrl *url, unsigned flags);

/* From now on, the crawl of `site` keeps to what `allow` says of `robots`, which is borrowed. */
void sc_traffic_obey_robots(ScTraffic *traffic, const ScSite *site, const void *robots,
                            bool (*allow)(const void *robots, const ScUrl *url));

/* Asks the policy, and keeps count. A write that is held back while a page loads is added to `held` (of const
 * ScHeldWrite *, which stay the traffic's), unless that is NULL. */
ScRuling sc_traffic_decide(ScTraffic *traffic, const ScSituation *situation, const ScOutgoing *request,
                           GPtrArray *held);

/* Counts a write that no policy decides on, as sending the site's password is. */
void sc_traffic_count_sent(ScTraffic *traffic, const ScSite *site, const ScOutgoing *request, bool is_read);

/* Takes the status with which the preview has answered a POST that is needed or being tried. */
void sc_traffic_note_answer(ScTraffic *traffic, const ScOutgoing *request, int status);

/* The site has been seen to fetch pages ahead of need. */
void sc_traffic_note_prefetching(ScTraffic *traffic);

/* Whether a page that loads for a visitor without credentials is likely to make a request that is held. */
bool sc_traffic_may_hold(const ScTraffic *traffic);

/* Of an ScHeldWrite. NULL if the run has met too many to keep. */
ScOperation *sc_traffic_operation(const ScTraffic *traffic, const char *name);

/* How many operations are needed. A page that was loaded when there were fewer may lack one. */
unsigned sc_traffic_count_needed(const ScTraffic *traffic);
bool sc_traffic_lacks_needed(const ScTraffic *traffic, const ScFacts *facts);

/* Writes into the run what was sent, what stayed held, and which skipped links turned out to act. */
void sc_traffic_report(const ScTraffic *traffic, ScRun *run);
