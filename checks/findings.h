/* Operations on all the findings of a run. */
#pragma once

#include "model/run.h"

/* All that the finding stands for, a part a line: what an accepted entry or a baseline must have seen to
 * excuse it. A part may end in a tab and a whole number, its size. A rule sets `parts` if its message names
 * only the first of several elements, or has a size. Otherwise the one part is the width, the message and the
 * subject, so rewording such a message makes its accepted findings new. */
char *sc_finding_parts(const ScFinding *finding);

/* Removes the findings for which `is_unwanted` holds. */
void sc_findings_drop(ScRun *run, bool (*is_unwanted)(const ScFinding *finding, void *data), void *data);

/* Keeps one finding of a page, rule and subject: the first, or one of the page as it loaded. Runs are matched
 * finding by finding, so a second one would count as new. */
void sc_findings_drop_repeats(ScRun *run);

/* The set of the paths of the pages that have a finding of `rule`. */
GHashTable *sc_findings_paths(const ScRun *run, const char *rule);
