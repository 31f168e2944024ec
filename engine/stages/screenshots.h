/* Keeps screenshots of the first pages with new errors. Loads those again whose errors only showed later. */
#pragma once

#include "engine/state.h"

/* For an ScLoad: what to outline if the page, by its own facts, has an error. Else NULL. */
GPtrArray *sc_screenshot_plan(ScEngine *engine, const ScFacts *facts);
