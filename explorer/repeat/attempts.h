/* Takes a repeat's actions in turn, and writes what comes of them into its page's record. */
#pragma once

#include "explorer/repeat/order.h"

/* Drops the actions that are no longer wanted from the head of the list, and gives the next or NULL. */
const ScPlanned *sc_repeat_next_action(ScRepeat *repeat);

/* Gives the current action up. */
void sc_repeat_leave_action(ScRepeat *repeat, ScLeft why);

/* Adds the current action's outcome so far to the record, as `repeat->attempt`. */
void sc_repeat_record_outcome(ScRepeat *repeat);

/* Adds the controls that it revealed, and, when exploring, the actions on those. */
void sc_repeat_record_revealed(ScRepeat *repeat);

/* Records the rest of its outcome, and is done with the action. Gives its attempt. */
const ScAttempt *sc_repeat_end_attempt(ScRepeat *repeat);
