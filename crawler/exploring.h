/* Takes the crawl's pages in their order, has them explored, and hands them back in that order. */
#pragma once

#include "crawler/frontier/frontier.h"
#include "explorer/action_kind.h"

typedef struct {
    ScExploreSettings settings;
    ScFrontier *frontier;
    void (*on_progress)(void *data);
    void *data;
    GPtrArray *memories; /* For each of sc_action_kinds. The owner unreferences it, once no page is left. */
    GQueue pages;        /* ScCrawlPage * */
    GQueue explored;     /* The ScExploredPage * of each. */
} ScExploring;

/* `on_progress` says that sc_exploring_take may now give a page. */
void sc_exploring_init(ScExploring *exploring, const ScExploreSettings *settings, ScFrontier *frontier,
                       void (*on_progress)(void *data), void *data);

/* Whether the first page must be taken before another is added. */
bool sc_exploring_is_full(const ScExploring *exploring);

/* Takes `page`. */
void sc_exploring_add(ScExploring *exploring, ScCrawlPage *page);

/* The first page if it is done, or in any case if the crawl `is_cut_short`. Admits what it leads to. */
ScCrawlPage *sc_exploring_take(ScExploring *exploring, bool is_cut_short);
