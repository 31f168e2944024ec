/* Presses one page on both sites, and then again, carefully, whatever seemed to fail or do nothing. */
#pragma once

#include "crawler/frontier/frontier.h"
#include "crawler/press/errand.h"

typedef struct ScRound ScRound;

typedef struct {
    const ScPressSettings *settings;
    const ScChooser *chooser;
    void (*on_done)(void *data); /* Not called if it is done from the start. */
    void *data;
} ScRoundSettings;

/* Takes `page`. `controls` (ScControl *) are those to press on its checked side, and may be empty. */
ScRound *sc_round_start(const ScRoundSettings *settings, ScCrawlPage *page, const GPtrArray *controls);
bool sc_round_is_done(const ScRound *round);

/* Frees the round, and gives the page back with its presses and states. Before it is done, only if the loader
 * has halted. */
ScCrawlPage *sc_round_finish(ScRound *round);
