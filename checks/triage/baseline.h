/* Tells new findings from those that another run has too. */
#pragma once

#include "model/run.h"

/* Marks the findings of `run` that `known` has as existing, and adds those that only `known` has, on pages
 * that `run` checked, as fixed. */
void sc_baseline_apply(ScRun *run, const ScRun *known);
