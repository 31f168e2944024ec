/* The browsers that jobs borrow. A job has a browser to itself, and all that it leaves there is in its tabs'
 * contexts, which are gone before the next job gets that browser. */
#pragma once

#include "browser/guard/guard.h"
#include "cdp/browser.h"

typedef struct ScBrowsers ScBrowsers;
typedef struct ScLease ScLease;

/* Between jobs, the `max_idle` that were used last keep running. A remote one is disconnected after each job.
 */
ScBrowsers *sc_browsers_new(uv_loop_t *loop, unsigned max_idle);
/* Free the jobs, then close, then run the loop until it ends by itself, then free. */
void sc_browsers_close(ScBrowsers *browsers);
void sc_browsers_free(ScBrowsers *browsers);

/* Whether pages of a job that has ended may still be running. That lasts a few seconds at most. */
bool sc_browsers_are_cleaning(const ScBrowsers *browsers);

/* Lends a browser that was started with the same program and arguments, and starts one if none is free or
 * still answers. Copies `settings`. After `on_lost`, the lease must be discarded. */
ScLease *sc_browsers_lend(ScBrowsers *browsers, const ScBrowserSettings *settings,
                          const ScBrowserHandlers *handlers);
ScBrowser *sc_lease_browser(const ScLease *lease);

/* After its tabs have been freed. Takes `guard`, or NULL, which holds their requests until they are gone.
 * `had_busy_pages` if one was closed in the middle of a visit. */
void sc_lease_return(ScLease *lease, ScGuard *guard, bool had_busy_pages);
/* Ends a browser that is of no more use. */
void sc_lease_discard(ScLease *lease);
