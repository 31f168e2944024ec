/* Joins the runs of shards into what one run would have given. */
#pragma once

#include "model/run.h"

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
