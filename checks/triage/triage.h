/* Turns what the rules emitted into the run's result. Only triage sets a finding's state, or drops one. */
#pragma once

#include "model/secrets/privacy.h"
#include "model/stored/accepted.h"

/* Explains the findings of one pair of pages, which are all that `found` has, by each other. The pair rules
 * know what is new, so this also gives the findings their states. */
void sc_explained_drop_from_pair(ScRun *found);

/* Applies the site-wide rules, the reference, the `baselines` (a NULL-terminated list) and the policy, and
 * puts every list in its order. */
void sc_checks_finish(ScRun *run, const ScRun *const *baselines);

/* Marks the findings of `run` that `known` has as existing, and adds those that only `known` has, on pages
 * that `run` checked, as fixed. */
void sc_baseline_apply(ScRun *run, const ScRun *known);

/* The policy is the user's --ignore, --severity and accepted causes. Either NULL-terminated list may be NULL.
 */
void sc_policy_add(ScRun *run, char *const *ignores, char *const *severities);
/* Every run comes here before it is published, so this also gives findings their ids. */
void sc_policy_apply(ScRun *run);

/* Fills in each `id` that is not set, as in a report that was stored without them, and with it `seen`. */
void sc_findings_identify(ScRun *run);

/* Accepts what was seen of `findings` (const ScFinding *), which have one id, on their pages. A `reason` or
 * `until` that is NULL stays as the list has it, unless that date has passed. `privacy` is of their run. */
void sc_accept_cause(ScAccepted *accepted, const ScPrivacy *privacy, const GPtrArray *findings,
                     const char *reason, const char *until);

/* Joins the runs of shards into what one run would have given. */
typedef struct ScMerge ScMerge;

ScMerge *sc_merge_new(void);
void sc_merge_free(ScMerge *merge);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScMerge, sc_merge_free)

/* Adds a shard that was loaded from `path`, and takes its pages. The error is an SC_ERROR_INPUT if it does
 * not fit the others. */
bool sc_merge_add(ScMerge *merge, ScRun *shard, const char *path, GError **error);

/* The missing shards as "2/4, 3/4", or NULL if there is none. */
char *sc_merge_missing(const ScMerge *merge);

/* The joined run (borrowed), to which the caller may add to the policy before sc_merge_finish. */
ScRun *sc_merge_run(const ScMerge *merge);

/* `baseline` may be NULL. */
void sc_merge_finish(ScMerge *merge, const ScRun *baseline);
