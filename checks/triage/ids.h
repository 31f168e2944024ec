/* Gives findings the id of their cause. */
#pragma once

#include "model/run.h"

/* Fills in each `id` that is not set, as in a report that was stored without them, and with it `seen`. */
void sc_findings_identify(ScRun *run);
