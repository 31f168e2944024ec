/* What the passes look and phone have explained, for the rules that come after theirs. */
#pragma once

#include "checks/check.h"

/* In a run without a reference, adds what only the narrow window shows, which waits to be confirmed. */
void sc_look_check_phone(const ScCheck *check);

/* For a pair function: whether a rule of these passes has reported the control at `selector`, on either side
 * and at either width, as hidden, covered, gone or otherwise at fault. */
bool sc_look_explains(const ScCheck *check, const char *selector);

/* For a pair function: whether they found something hidden, gone, unstyled or otherwise newly broken. */
bool sc_look_is_broken(const ScCheck *check);
