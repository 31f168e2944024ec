/* The step that presses one control in a guarded tab, and notes what came of it. */
#pragma once

#include "explorer/press/errand.h"

/* Its argument is an ScErrand, whose first control it presses. If `is_reached`, that leaves a `press`. */
extern const ScStepKind sc_step_press;
