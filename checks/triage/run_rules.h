/* Which rules a run had, and which passes a finding took. */
#pragma once

#include "model/run.h"

/* Lists the rules of the run's passes in `run->rules`, for the JSON report. Those that compare are among them
 * even without a reference. */
void sc_run_rules_record(ScRun *run);

/* The ScPass bits without which this finding could not have been made. */
unsigned sc_run_rules_passes_of(const ScFinding *finding);
