/* A loop over a GArray. */
#pragma once

#include <glib.h>

/* Declares `item`, a pointer to each element of the GArray `array` in turn, and `item_end`. */
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are a type and a name to declare.
#define SC_EACH(Type, item, array) \
    for (Type *item = (Type *)(void *)(array)->data, \
              *item##_end = (array)->len > 0 ? item + (array)->len : item; \
         item != item##_end; item++)
// NOLINTEND(bugprone-macro-parentheses)
