/* What `gate` adds to `check`. */
#pragma once

#include "cli/options/given.h"

#define SC_GATE_PASSES (SC_PASS_LOOK | SC_PASS_PHONE | SC_PASS_WEIGHT | SC_PASS_SITE | SC_PASS_PRESS)
#define SC_GATE_MAX_PAGES "200"

/* Gives the preset's options from the weakest source, so call it before the config file is read. */
bool sc_preset_give(ScGiven *given, const GPtrArray *arguments, GError **error);
