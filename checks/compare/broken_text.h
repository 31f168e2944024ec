/* The pair rule on words and numbers that gave way to what a program left in their place. */
#pragma once

#include "checks/compare/content_diff.h"

/* Marks in `diff` the paragraphs that gave way. A lost section or a shorter page is worse than that, and is
 * still said. */
void sc_broken_text_excuse(ScContentDiff *diff, const ScCheck *check);
