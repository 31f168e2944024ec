/* Weighs a run's findings against those of the reference site. */
#pragma once

#include "model/run.h"

/* Marks what the reference shares as existing, adds what only it has as fixed, and says which pages could not
 * be compared. Both runs have had their site rules. */
void sc_reference_apply(ScRun *run);
