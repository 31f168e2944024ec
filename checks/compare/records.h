/* Tells an app's other records, such as another account's name or other rows, from content that is lost. */
#pragma once

#include "checks/compare/content_diff.h"

/* Marks in `diff` what the preview shows too, with other data. */
void sc_records_excuse(ScContentDiff *diff, const ScCheck *check);

/* Whether the run is signed in, so that the two sites may show two people's data. */
bool sc_is_between_accounts(const ScCheck *check);
