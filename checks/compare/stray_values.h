/* Tells a leftover that stands for a value from one that an author wrote about, with no earlier text to go
 * by. */
#pragma once

#include "model/facts.h"

/* The page's texts (ScElement, borrowed from `facts`) that show NaN, undefined or a template's braces as a
 * value. */
GArray *sc_stray_values_find(const ScFacts *facts);
