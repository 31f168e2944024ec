/* Chooses the pages of a crawl, and hands them back in that order whichever finishes first. */
#pragma once

#include "crawler/frontier/queue.h"

#define SC_MAX_KNOWN_URLS 200000

/* What leads to a page. */
typedef enum {
    SC_WAY_LISTED = 1 << 0, /* The user or a sitemap names this very address. */
    SC_WAY_LINK = 1 << 1,   /* On the checked site, in a page as it loaded. */
    SC_WAY_REFERENCE_LINK = 1 << 2,
    SC_WAY_PRESS = 1 << 3,
} ScWay;

/* What is left out, and how many pages were found, is written to `run`. */
ScFrontier *sc_frontier_new(const ScFrontierSettings *settings, ScRun *run);
void sc_frontier_free(ScFrontier *frontier);

/* Adds the start page or one of an exact list, wherever it is on the site. NULL if it is not to be loaded. */
ScCrawlPage *sc_frontier_add(ScFrontier *frontier, const ScUrl *url);

/* Notes a page from the sitemap of that side's site. These are admitted after the start page's links. */
void sc_frontier_add_listed(ScFrontier *frontier, int side, const ScUrl *listed);

/* Offers an address that a press on `page`, which has been taken, led to. Says whether it is `beyond`. */
bool sc_frontier_add_lead(ScFrontier *frontier, const ScCrawlPage *page, const ScUrl *url);
/* Sets `beyond` for the links of one of the reference's pages or states. */
void sc_frontier_mark_reference_links(const ScFrontier *frontier, ScFacts *facts);

/* Bans the links of a page or a state, of either site, that act by their question or their text. */
void sc_frontier_ban_acting_links(ScFrontier *frontier, const ScFacts *facts);

/* The ScWay bits of a page, from those taken so far. */
unsigned sc_frontier_ways_to(const ScFrontier *frontier, const ScCrawlPage *page);

/* Once no page is left: offers the changed pages of a folder to which only a script of a page that was not
 * rendered may lead. Says whether there were any. */
bool sc_frontier_add_unseen(ScFrontier *frontier);
/* And then: marks the pages over the limit that are unchanged. Returns false while it waits for their inputs.
 */
bool sc_frontier_compare_left_out(ScFrontier *frontier);

/* Whether the address has been chosen as a page, by this shard or another. */
bool sc_frontier_has_page(const ScFrontier *frontier, const ScUrl *url);

/* Admits the links in the first page's facts, and gives that page to the caller. NULL if none is left. */
ScCrawlPage *sc_frontier_take(ScFrontier *frontier);
/* Frees the first page, whose address has turned out to act. */
void sc_frontier_drop_first(ScFrontier *frontier);
