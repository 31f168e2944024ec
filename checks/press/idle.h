/* Tells a control that has nothing to act on from one that is dead. */
#pragma once

#include "checks/check.h"

/* Whether `control` needs records that only the reference has, as a list's "Next" does. */
bool sc_control_lacks_records(const ScCheck *check, const ScControl *control);
