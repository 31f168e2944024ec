/* The Markdown report: every finding, page by page. */
#pragma once

#include "report/report.h"

#include <stdio.h>

/* A failure shows in ferror(out). */
void sc_markdown_write(const ScReport *report, FILE *out);

/* The table of pages by status, and the count of findings that are not new. */
void sc_markdown_append_summary(GString *text, const ScReport *report);
