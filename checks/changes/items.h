/* Pairs the texts, the controls or the images of two pages, to see which took the place of which. */
#pragma once

#include "model/pairing/pair.h"

typedef struct {
    const char *text;
    const char *heading; /* The last before it, or NULL. */
    const char
        *label;  /* The last text before it with letters and no digit, such as a price's product. Or NULL. */
    guint shape; /* Equal for items that one template made. */
} ScItem;

/* Adds the next item of a page to `items` (ScItem), and fills in its `label`. */
void sc_items_add(GArray *items, ScItem item);

/* For each of `now`, its peer in `before` or SC_NO_PEER, and the other way. The caller clears both lists. */
void sc_items_pair(const GArray *now, const GArray *before, ScPairList *ours, ScPairList *theirs);

/* `text` without what differs from build to build and from day to day: origins, hashes and dates. */
char *sc_item_steady_text(const char *text);
