/* The pass press: takes the crawl's pages in their order, has them pressed, and hands them back in it. */
#pragma once

#include "crawler/frontier/frontier.h"
#include "explorer/press/errand.h"

/* How many pages are pressed at a time. It is fixed, since it decides when the addresses that presses lead to
 * join the frontier. */
#define SC_PAGES_BEING_PRESSED 12

typedef struct ScPresser ScPresser;

/* `on_progress` says that sc_presser_take may now give a page. */
ScPresser *sc_presser_new(const ScPressSettings *settings, ScFrontier *frontier,
                          void (*on_progress)(void *data), void *data);
/* Only when it has no page. Accepts NULL, like sc_presser_count. */
void sc_presser_free(ScPresser *presser);

/* Takes `page`. */
void sc_presser_add(ScPresser *presser, ScCrawlPage *page);
unsigned sc_presser_count(const ScPresser *presser);

/* The first page if it is done, or in any case if the crawl `is_cut_short`. Admits what it leads to. */
ScCrawlPage *sc_presser_take(ScPresser *presser, bool is_cut_short);
