/* Loads the start page, and decides from it whether and where the run can go on. */
#pragma once

#include "engine/engine.h"
#include "crawler/pool/loader.h"

typedef struct {
    ScFacts *facts[SC_SIDE_COUNT]; /* The reference's is NULL without --compare. */
    char *prefix;
} ScStart;

void sc_start_clear(ScStart *start);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ScStart, sc_start_clear)

/* Moves each site to the twin that it redirects to. On failure the session has ended, with a message that
 * says what to do. `load` gives the checked page's `plan_picture` and its `data`. */
bool sc_start_load(ScSession *session, ScLoader *loader, const ScLoad *load, ScStart *start);
