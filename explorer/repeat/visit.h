/* One visit of a repeat: loads its page under the write guard, and performs actions until the page needs to
 * be loaded again. */
#pragma once

#include "explorer/repeat/order.h"

/* Its argument is the ScRepeat. */
extern const ScStepKind sc_step_repeat_visit;
