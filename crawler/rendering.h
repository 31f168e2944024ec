/* Decides on which sites a page is rendered, by whether its inputs are the same on both. */
#pragma once

#include "crawler/frontier/frontier.h"

typedef enum {
    SC_RENDERING_UNDECIDED,
    SC_RENDERING_ON_PREVIEW, /* Until it turns out that the reference would give it other inputs. */
    SC_RENDERING_ON_ALL,
    SC_RENDERING_DONE, /* The page is unchanged, and has been given its facts for both sites. */
} ScRendering;

/* For a page that has just left the frontier. `inputs` may be NULL. */
ScRendering sc_rendering_at_first(const ScInputs *inputs, const ScCrawlPage *page);

/* For an undecided page, which may stay so. */
ScRendering sc_rendering_choose(ScInputs *inputs, ScCrawlPage *page);

/* For a page that has been loaded on the preview alone. It stays ON_PREVIEW while answers are awaited. */
ScRendering sc_rendering_confirm(ScInputs *inputs, ScCrawlPage *page);
