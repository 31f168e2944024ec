/* The comment for a pull request. Whatever a page said stands in code spans, where it mentions nobody, links
 * to nothing and embeds nothing. */
#pragma once

#include "report/report.h"

#include <stdio.h>

/* A failure shows in ferror(out). */
void sc_comment_write(const ScReport *report, FILE *out);
