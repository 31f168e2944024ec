/* Runs an errand, in as many visits as it needs fresh pages. */
#pragma once

#include "explorer/press/errand.h"

/* Takes the fields before `presses`. There must be a control. */
ScErrand *sc_errand_start(const ScErrand *order);
void sc_errand_free(ScErrand *errand);

/* Loads and gathers a page, ahead of the crawl's, without any pass. `on_done` owns the facts. */
void sc_press_read_page(const ScPressSettings *settings, int side, const ScUrl *url,
                        void (*on_done)(ScFacts *facts, void *data), void *data);
