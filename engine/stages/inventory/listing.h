/* Passes the URLs of one source after another on to the engine's caller. */
#pragma once

#include "engine/state.h"

/* Makes `engine->listing` a new one, for this source. */
void sc_engine_begin_source(ScEngine *engine, const char *source);

/* Passes on the warnings (char *), and says what the source left out. */
void sc_engine_end_source(const ScEngine *engine, const GPtrArray *warnings);

/* Whether the source has given an inventory to write. */
bool sc_engine_has_urls(const ScEngine *engine);
