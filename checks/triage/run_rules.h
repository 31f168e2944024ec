/* Which rules and passes a run had, and what follows when its baseline had fewer. */
#pragma once

#include "model/run.h"

/* Lists the rules of the run's passes in `run->rules`. Those that compare are among them even without a
 * reference: no baseline should excuse a loss only because it was written from one site. */
void sc_run_rules_record(ScRun *run);

/* The ScPass bits without which this finding could not have been made. */
unsigned sc_run_rules_passes_of(const ScFinding *finding);

/* Marks as existing what `baseline` could not have found, and says to write it again. */
void sc_run_rules_excuse(ScRun *run, const ScRun *baseline);
