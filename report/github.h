/* The job summary for GitHub Actions: the verdict and the new causes, in Markdown. */
#pragma once

#include "report/report.h"

/* GitHub drops a step's whole summary if it is larger. */
#define SC_GITHUB_MAX_SUMMARY_BYTES ((size_t)1024 * 1024)

/* At most `max_bytes`: what ranks last gives way to a note. Empty if not even the verdict fits. */
char *sc_github_summary(const ScReport *report, size_t max_bytes);
