/* Compares each page with the reference's, if there is one. It loads the page again before it blames a
 * difference, or a fault that only narrowing the window showed. */
#pragma once

#include "engine/state.h"

typedef struct {
    ScEngine *engine;
    void (*on_settled)(void *data); /* A page that was loaded again has been compared. */
    void *data;
    GQueue rechecks; /* One for each page that is being loaded again. */
} ScComparer;

void sc_comparer_take(ScComparer *comparer, ScCrawlPage *page);

/* Notes in the run which pages still wait for their second load, and frees them. */
void sc_comparer_give_up(ScComparer *comparer);
