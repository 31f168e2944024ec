/* The comment for a pull request. Whatever a page said stands in code spans, where it mentions nobody, links
 * to nothing and embeds nothing. */
#pragma once

#include "report/review.h"

#include <stdio.h>

/* A failure shows in ferror(out). */
void sc_comment_write(const ScReport *report, FILE *out);

/* A heading of level 2, and a line on the outcome and the sites. */
void sc_comment_append_verdict(GString *text, const ScReport *report);

/* Goes on in a line with how the finding was reached and its id. */
void sc_comment_append_way(GString *text, const ScFinding *finding, bool with_rule);

/* Lists the section's first causes under a heading of level 3, if it has any. Returns how many it has. */
unsigned sc_comment_append_section(GString *text, const ScReport *report, ScSection section,
                                   const char *title);
