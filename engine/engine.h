/* Runs one job: a check or an inventory. */
#pragma once

#include "engine/job.h"

#include <uv.h>

/* Borrows `job`, whose time limit starts now. The process must ignore SIGPIPE. */
ScEngine *sc_engine_new(uv_loop_t *loop, const ScJob *job, const ScListener *listener);
/* Runs the loop until the browsers and their files are gone. */
void sc_engine_free(ScEngine *engine);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScEngine, sc_engine_free)

/* Returns what was checked, which the caller frees. NULL if a site's folder cannot be served. */
ScRun *sc_engine_check(ScEngine *engine);

/* Lists the site's URLs, or the registries', to `on_entry`. Returns NULL if there is no inventory to write.
 * One for search engines may be empty, if no URL is fit for them. */
const ScInventory *sc_engine_list(ScEngine *engine,
                                  void (*on_entry)(const ScEntry *entry, const char *source, void *data),
                                  void *data);

/* Ends the job early, with what it has. For any callback on the loop, the listener's too. */
void sc_engine_cancel(ScEngine *engine, const char *reason);

/* Why the job's result is not complete, or NULL. */
const GError *sc_engine_error(const ScEngine *engine);
