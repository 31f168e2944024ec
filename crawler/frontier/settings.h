/* What a frontier is told, and the pages that it hands out. */
#pragma once

#include "browser/settings.h"
#include "browser/traffic/scope.h"
#include "model/run.h"

typedef struct ScFrontier ScFrontier;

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
} ScFrontierSettings;

/* One page, on both sites if there are two. */
typedef struct {
    ScUrl *url;
    unsigned depth;
    unsigned position;          /* Among the pages of all shards. */
    bool listed[SC_SIDE_COUNT]; /* That site's start page or sitemap, or the user, names it. */
    bool is_first_of_kind;      /* In a crawl that is spread. */
    ScFacts *facts[SC_SIDE_COUNT];
} ScCrawlPage;
