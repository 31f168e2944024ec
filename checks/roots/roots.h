/* One fault, one entry: finds the `root` of each finding, by the clues that the rules left. */
#pragma once

#include "model/run.h"

/* The findings need their ids and their last states, since only findings in one state share a root. Roots
 * that are set stay, so this can be called again once more is known, such as locations. */
void sc_roots_find(ScRun *run);
