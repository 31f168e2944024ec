/* Loops over arrays. An array must not grow or shrink during its loop. */
#pragma once

#include <glib.h>

/* Declares `item`, a pointer to each element of the GArray `array` in turn, and `item_end`. */
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are a type and a name to declare.
#define SC_EACH(Type, item, array) \
    for (Type *item = (Type *)(void *)(array)->data, \
              *item##_end = (array)->len > 0 ? item + (array)->len : item; \
         item != item##_end; item++)

/* Declares `item`, each pointer of the GPtrArray `array` in turn. */
#define SC_EACH_POINTER(Type, item, array) \
    for (Type * item, **item##_at = (Type **)(array)->pdata, \
                      **item##_end = (array)->len > 0 ? item##_at + (array)->len : item##_at; \
         item##_at != item##_end && (item = *item##_at, 1); item##_at++)
// NOLINTEND(bugprone-macro-parentheses)
