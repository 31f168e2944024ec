/* Plans the pictures that can be taken while a page is loaded anyway. */
#pragma once

#include "engine/state.h"

/* For an ScLoad: the pictures that the page, by its own facts, is the first to need. Or NULL. */
GPtrArray *sc_screenshot_plan(ScEngine *engine, const ScFacts *facts);

/* The same for a state that cannot be had again, so also in a run whose findings may turn out to be old. */
GPtrArray *sc_screenshot_plan_state(ScEngine *engine, const ScFacts *facts);

/* Moves the pictures of a visit to several pages to those of their findings, from `first_finding` on. */
void sc_screenshots_file(ScRun *run, guint first_finding, ScFacts *facts);
