/* Runs one job, a check or an inventory, on the caller's loop. */
#pragma once

#include "browser/pool/browsers.h"
#include "engine/job.h"

/* Borrows `browsers` and `job`, and changes nothing in the job. The process must ignore SIGPIPE. `on_done`
 * runs once, when the job has ended and its pages are closed. It may free the engine, which the listener may
 * not. */
ScEngine *sc_engine_start(uv_loop_t *loop, ScBrowsers *browsers, const ScJob *job, const ScListener *listener,
                          void (*on_done)(void *data), void *data);
/* In any state. No callback runs during or after this. */
void sc_engine_free(ScEngine *engine);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScEngine, sc_engine_free)

/* Ends the job early, with what it has; `on_done` follows. For any callback on the loop, the listener's too.
 */
void sc_engine_cancel(ScEngine *engine, const char *reason);

/* The rest is for a job that is done. */

/* What was checked, which the caller frees. NULL if a site's folder cannot be served. */
ScRun *sc_engine_take_run(ScEngine *engine);

/* NULL if there is no inventory to write. One for search engines may be empty, if no URL is fit for them. */
const ScInventory *sc_engine_inventory(const ScEngine *engine);

/* Why the job's result is not complete, or NULL. */
const GError *sc_engine_error(const ScEngine *engine);
