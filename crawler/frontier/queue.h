/* The frontier's state and its queue: admits pages up to the limit, keeps this shard's, and hands them out in
 * order. frontier.c decides which addresses to offer it. */
#pragma once

#include "browser/settings.h"
#include "browser/traffic/scope.h"
#include "crawler/frontier/spread.h"
#include "crawler/inputs/history.h"
#include "crawler/inputs/inputs.h"
#include "model/run.h"

/* How far loading may run ahead of a page that is slow, since finished pages wait in memory. */
#define SC_MAX_PAGES_AHEAD 100

typedef struct {
    ScScope scope;
    unsigned max_pages;
    unsigned max_depth;
    bool keep_query;
    bool exact; /* Only listed pages are loaded; no link is followed. */
    ScShard shard;
    bool spread; /* The limit is spread over the kinds of page, so a link's fate may be decided after its
                    page. */
    bool ignores_tracking; /* See sc_url_without_tracking. */
    bool takes_shortcuts;
    ScInputs *inputs;         /* Borrowed. NULL unless the two sites' inputs are compared. */
    bool ranks_by_inputs;     /* Then every candidate's are, and those that differ are chosen first. */
    const ScHistory *history; /* Or NULL. A page that is settled there is not loaded. */
} ScFrontierSettings;

/* One page, on both sites if there are two. */
typedef struct {
    ScUrl *url;
    unsigned depth;
    unsigned position;          /* Among the pages of all shards. */
    bool listed[SC_SIDE_COUNT]; /* That site's start page or sitemap, or the user, names it. */
    bool is_first_of_kind;      /* In a crawl that is spread. */
    bool is_unchanged;          /* It has the same inputs on both sites, so they are not compared. */
    bool is_untouched;          /* Nor can an action on it come upon anything that has changed. */
    ScFacts *facts[SC_SIDE_COUNT];
} ScCrawlPage;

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
    bool is_alike; /* Its document and the files that this names are the same on both sites. */
    unsigned ways;
} ScKnown;

typedef struct {
    ScFrontierSettings settings;
    ScRun *run;
    GHashTable *known;                /* Key to ScKnown. */
    unsigned met;                     /* How many addresses, each with its query. */
    GPtrArray *listed[SC_SIDE_COUNT]; /* char *: sitemap entries that wait for the start page. */
    GQueue started;
    GQueue waiting;
    unsigned admitted; /* Over all shards. */
    unsigned offered;  /* Likewise, with those past the limit. */
    unsigned size;     /* How many pages this shard has so far. */
    ScSpread *spread;
    GQueue unranked;      /* ScCandidatePage *: those that wait for their inputs to be compared. */
    unsigned candidates;  /* Also those that have been admitted. */
    unsigned open_firsts; /* The pages that are the first of their kind, and have not been taken. */
    guint left_out;       /* How many of the run's skipped addresses have been compared in the end. */
    bool has_asked_for_left_out, has_uncovered;
} ScFrontier;

/* NULL if the address is not known. */
ScKnown *sc_frontier_find(const ScFrontier *frontier, const ScUrl *url);
void sc_frontier_skip(ScFrontier *frontier, const ScUrl *url, const char *reason);

/* `reserved` pages of the limit are kept for others. NULL unless this shard is to load the page. */
ScCrawlPage *sc_frontier_admit(ScFrontier *frontier, const ScUrl *url, ScKnown *known, unsigned depth,
                               unsigned reserved);
void sc_frontier_add_candidate(ScFrontier *frontier, const ScUrl *url, unsigned depth,
                               bool only_on_reference);
/* Admits the spread's candidates whose turn it is, unless some are still `unranked`. */
void sc_frontier_choose_candidates(ScFrontier *frontier);
/* Whether some are. So that every run chooses alike, no page is to be taken meanwhile. */
bool sc_frontier_awaits_inputs(ScFrontier *frontier);

/* The next page to start loading, or NULL if there is none for now. */
ScCrawlPage *sc_frontier_next(ScFrontier *frontier);

/* The first page that has not been taken, if it has been started. */
ScCrawlPage *sc_frontier_first(const ScFrontier *frontier);

void sc_crawl_page_free(ScCrawlPage *page);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScCrawlPage, sc_crawl_page_free)
