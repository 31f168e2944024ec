/* A shared control is pressed on a few pages, and another run may choose others. That makes a fault neither
 * new nor fixed. */
#pragma once

#include "model/run.h"

/* A page remembers by this name the addresses that its presses led to, or revealed links to. */
#define SC_PRESS_LEADS "press_leads"

/* Whether `finding` came of a press that was not made on `twin`, its page in the `other` run (or NULL), and
 * the same press gave that run the same fault elsewhere. */
bool sc_press_is_known_elsewhere(const ScFinding *finding, const ScRun *other, const ScPage *twin);

/* Whether `finding`, of an earlier run, came of a press that `page` may still have, but that was left. */
bool sc_press_was_left(const ScFinding *finding, const ScPage *page);
