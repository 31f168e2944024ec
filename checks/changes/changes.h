/* Finds what a release changes on a page: see model/change.h. */
#pragma once

#include "checks/check.h"

/* Adds the changes between the two pages of a pair rule's `check` to its `found`. */
void sc_changes_find(const ScCheck *check);

/* Whether `found` has a change that `run` lacks, and that may be only the reference's own coming and going.
 */
bool sc_changes_need_second_load(const ScRun *found, const ScRun *run);
