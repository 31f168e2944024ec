/* What the steps of triage do to the list of a run's findings. Rules use none of it. */
#pragma once

#include "model/run.h"

typedef bool (*ScFindingTest)(const ScFinding *finding);

/* Whether `pages`, a table of strings, has the URL or the path of the finding's page. */
bool sc_finding_is_on(const ScFinding *finding, GHashTable *pages);

/* Whether it is about the document at which a load ended, and not the address that was asked for. */
bool sc_finding_is_of_document(const ScFinding *finding);

/* The ScPass bits without which this finding could not have been made. */
unsigned sc_finding_passes(const ScFinding *finding);

/* The set of the paths of the pages that have a finding of `rule`. */
GHashTable *sc_findings_paths(const ScRun *run, const char *rule);

/* Removes the findings on `pages` for which `is_unwanted` holds, or all of them if that is NULL. */
void sc_findings_drop(ScRun *run, GHashTable *pages, ScFindingTest is_unwanted);

/* Keeps one finding of a page, rule and subject: the first, or one of the page as it loaded. Runs are matched
 * finding by finding, so a second one would count as new. */
void sc_findings_drop_repeats(ScRun *run);
