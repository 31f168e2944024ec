/* Pairs the controls of a page with those of the same page on the reference. */
#pragma once

#include "model/facts.h"

/* The reference's control that stands for `control`, also if it was renamed. NULL if there is none, or if
 * `reference` is NULL. The answer is kept in the control until either side lists more, so asking is cheap. */
ScControl *sc_control_peer(const ScExploration *own, const ScControl *control,
                           const ScExploration *reference);
