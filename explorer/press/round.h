/* Presses one page on both sites, and then again, carefully, whatever seemed to fail or do nothing. */
#pragma once

#include "explorer/press/errand.h"

typedef struct ScRound ScRound;

typedef struct {
    const ScPressSettings *settings;
    const ScChooser *chooser;
    void (*on_done)(void *data); /* Not called if it is done from the start. */
    void *data;
} ScRoundSettings;

/* Borrows `pages`, one for each side. `controls` (ScControl *) are those to press on its checked side, and
 * may be empty. */
ScRound *sc_round_start(const ScRoundSettings *settings, ScFacts *const *pages, const GPtrArray *controls);
bool sc_round_is_done(const ScRound *round);

/* Frees the round, and leaves the pages with their presses and states. */
void sc_round_finish(ScRound *round);
