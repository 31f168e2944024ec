/* What the frontier's two halves share. frontier.c decides which addresses may become pages, and queue.c
 * admits them. */
#pragma once

#include "crawler/frontier/settings.h"
#include "crawler/frontier/spread.h"

typedef enum {
    SC_FATE_UNDECIDED, /* In a sitemap, and not yet offered. */
    SC_FATE_CANDIDATE, /* It waits for its turn in the spread. */
    SC_FATE_PAGE,      /* Rendered, by this shard or another, or where a page ended. */
    SC_FATE_BEYOND,    /* Not rendered, but it may be probed. */
    SC_FATE_BANNED,
} ScFate;

typedef struct {
    ScFate fate;
    bool listed[SC_SIDE_COUNT];
    unsigned ways;
} ScKnown;

struct ScFrontier {
    ScFrontierSettings settings;
    ScRun *run;
    GHashTable *known;                /* Key to ScKnown. */
    unsigned met;                     /* How many addresses, each with its query. */
    GPtrArray *listed[SC_SIDE_COUNT]; /* char *: sitemap entries that wait for the start page. */
    GQueue started;
    GQueue waiting;
    unsigned admitted; /* Over all shards. */
    unsigned offered;  /* Likewise, with those past the limit. */
    unsigned size;
    ScSpread *spread;
    unsigned candidates;  /* Also those that have been admitted. */
    unsigned open_firsts; /* The pages that are the first of their kind, and have not been taken. */
};

/* NULL if the address is not known. */
ScKnown *sc_frontier_find(const ScFrontier *frontier, const ScUrl *url);
void sc_frontier_skip(ScFrontier *frontier, const ScUrl *url, const char *reason);

/* `reserved` pages of the limit are kept for others. NULL unless this shard is to load the page. */
ScCrawlPage *sc_frontier_admit(ScFrontier *frontier, const ScUrl *url, ScKnown *known, unsigned depth,
                               unsigned reserved);
/* Admits the spread's candidates whose turn it is. */
void sc_frontier_choose_candidates(ScFrontier *frontier);
