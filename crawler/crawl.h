/* Loads the frontier's pages, on one site or two, and delivers them in order. */
#pragma once

#include "crawler/frontier/frontier.h"
#include "explorer/action_kind.h"

typedef struct ScCrawl ScCrawl;

/* The pointers are borrowed. */
typedef struct {
    ScFrontier *frontier;
    ScFetcher *fetcher;
    ScTraffic *traffic;
    ScExploreSettings explore; /* Its loader, sites and scope are also those of the crawl. */
    bool explores;
    /* For the checked site's pages. See ScLoad. */
    GPtrArray *(*plan_picture)(const ScFacts *facts, void *data);
    /* Gets a page before it is explored, unless the crawl is being ended. */
    void (*on_loaded)(ScCrawlPage *page, void *data);
    /* Owns `page`. */
    void (*on_page)(ScCrawlPage *page, void *data);
    void (*on_done)(void *data); /* May end the crawl. */
    void *data;
} ScCrawlSettings;

/* Facts that a page already has are not loaded again. */
ScCrawl *sc_crawl_start(uv_loop_t *loop, const ScCrawlSettings *settings);

/* Frees the crawl. One that is not done first delivers the pages that are loaded, and notes the others in
 * `run`. */
void sc_crawl_end(ScCrawl *crawl, ScRun *run);
