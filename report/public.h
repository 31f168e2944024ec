/* The report for outputs that others can read: a pull request, a job's summary and its log. */
#pragma once

#include "report/report.h"

/* `report` without what only a signed-in reference shows, or NULL if all of it may be published. It is built
 * up from what is known to be safe, so a field that is added to the run stays out until it is copied here. */
ScReport *sc_report_public(const ScReport *report);
