/* The scripts, stylesheets, fonts and images that a run's pages share. Each tab is a browser context with a
 * cache of its own, so this one answers the requests that the browser has paused. `paused` is always a
 * Fetch.requestPaused event, of a page of `site`. */
#pragma once

#include "cdp/connection.h"
#include "model/http/site.h"

typedef struct ScFileCache ScFileCache;

ScFileCache *sc_file_cache_new(void);
/* Accepts NULL. */
void sc_file_cache_free(ScFileCache *cache);

/* Takes a request that `answer` would send. If its file is here, `answer` gives that instead, or asks the
 * server whether it has changed if the page `revalidates`. For any other file, it pauses the response too. */
void sc_file_cache_ask(ScFileCache *cache, const ScSite *site, const cJSON *paused, bool revalidates,
                       ScCall *answer);

/* Takes a response that `answer` would pass on, and gives the file in place of a 304. Returns whether the
 * response is one to keep. */
bool sc_file_cache_hear(ScFileCache *cache, const ScSite *site, const cJSON *paused, ScCall *answer);

/* Keeps it, with the `reply` to Fetch.getResponseBody, which may be NULL. */
void sc_file_cache_keep(ScFileCache *cache, const ScSite *site, const cJSON *paused, const cJSON *reply);
