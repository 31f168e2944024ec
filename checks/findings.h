/* Operations on all the findings of a run. */
#pragma once

#include "model/run.h"

/* Removes the findings for which `is_unwanted` holds. */
void sc_findings_drop(ScRun *run, bool (*is_unwanted)(const ScFinding *finding, void *data), void *data);

/* Keeps one finding of a page, rule and subject: the first, or one of the page as it loaded. Runs are matched
 * finding by finding, so a second one would count as new. */
void sc_findings_drop_repeats(ScRun *run);

/* The set of the paths of the pages that have a finding of `rule`. */
GHashTable *sc_findings_paths(const ScRun *run, const char *rule);
