/* The short Markdown that GitHub shows: the comment for a pull request, and a job's summary. */
#pragma once

#include "report/report.h"

#include <stdio.h>

/* GitHub drops a step's whole summary if it is larger. */
#define SC_GITHUB_MAX_SUMMARY_BYTES ((size_t)1024 * 1024)

/* At most `max_bytes`: what ranks last gives way to a note. Empty if not even the verdict fits. */
char *sc_github_summary(const ScReport *report, size_t max_bytes);

/* Whatever a page said stands in code spans, where it mentions nobody, links to nothing and embeds nothing.
 * A failure shows in ferror(out). */
void sc_comment_write(const ScReport *report, FILE *out);

/* The parts that the Markdown report has too: the table of pages by status; the roots that block or are to be
 * reviewed, and the changes; and under `heading`, how to fix each root's rule. */
void sc_github_append_counts(GString *text, const ScReport *report);
void sc_github_append_overview(GString *text, const ScReport *report);
void sc_github_append_fixes(GString *text, const ScReport *report, const char *heading);
