/* Turns the findings of single pages into the run's result. */
#pragma once

#include "model/run.h"

/* Applies the site-wide rules, the reference, the `baselines` (a NULL-terminated list) and the policy, and
 * puts every list in its order. */
void sc_checks_finish(ScRun *run, const ScRun *const *baselines);
