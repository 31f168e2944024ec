/* Loads a page again on one of the two sites, and performs a list of actions there, in as many visits as they
 * need fresh pages. Exploring a page, confirming a difference and picturing a finding are all this. */
#pragma once

#include "explorer/repeat/order.h"

/* Adds a copy of `action` to those of a repeat that has not been started. */
void sc_repeat_add(ScRepeat *order, ScPlanned action);

/* Takes what `order` holds. If an action cannot be tried, the page's pass press is marked as unfinished. */
ScRepeat *sc_repeat_start(const ScRepeat *order);
/* Accepts NULL. */
void sc_repeat_free(ScRepeat *repeat);

/* For `steps`: reads the page, and takes its pictures, but runs no pass. */
extern const ScStepOrder sc_steps_without_passes[];
