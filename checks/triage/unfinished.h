/* What follows from a pass that did not finish on a page, on either site. */
#pragma once

#include "model/run.h"

/* Makes the run incomplete, and says why. Call it once findings have their states. */
void sc_unfinished_apply(ScRun *run);
