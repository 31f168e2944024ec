/* For `watch`: a page's faults as soon as they show. The page is judged by itself, in a run of its own, and
 * nothing is loaded again to confirm them. So the job's own verdict may still drop one. */
#pragma once

#include "engine/state.h"

/* Gives that run to the listener's `on_glimpse`, if it has one. */
void sc_engine_glimpse(const ScEngine *engine, const ScCrawlPage *page, bool is_explored);
