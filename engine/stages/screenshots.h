/* Takes pictures of the new causes that can be seen, loading their pages again where it must. */
#pragma once

#include "engine/state.h"

/* For an ScLoad: the pictures that the page, by its own facts, is the first to need. Or NULL. */
GPtrArray *sc_screenshot_plan(ScEngine *engine, const ScFacts *facts);
