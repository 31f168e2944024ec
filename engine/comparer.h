/* Compares each page with the reference's, if there is one. It loads the page again before it blames a
 * difference, or a fault that only narrowing the window showed. */
#pragma once

#include "crawler/crawl.h"
#include "engine/state.h"

typedef struct ScComparer ScComparer;

/* `on_settled` runs whenever a page that was loaded again has been compared. */
ScComparer *sc_comparer_new(ScEngine *engine, void (*on_settled)(void *data), void *data);
void sc_comparer_free(ScComparer *comparer);

void sc_comparer_take(ScComparer *comparer, ScCrawlPage *page);
bool sc_comparer_is_idle(const ScComparer *comparer);

/* Notes in the run which pages still wait for their second load. */
void sc_comparer_give_up(const ScComparer *comparer);
