/* HTTP requests without a browser: queued by host, retried, and with redirects followed hop by hop. */
#pragma once

#include "net/request.h"
#include "net/throttle.h"
#include "net/turns.h"

#include <uv.h>

/* At once. A host is an origin: scheme, name and port. */
#define SC_MAX_FETCHES_PER_HOST 6
#define SC_MAX_FETCHES 128
#define SC_MAX_REDIRECTS 20

typedef struct ScFetcher ScFetcher;
typedef struct ScFetch ScFetch;

ScFetcher *sc_fetcher_new(uv_loop_t *loop, const ScFetcherSettings *settings);
/* Cancels what is still open. */
void sc_fetcher_free(ScFetcher *fetcher);

/* Whether silence from this site's origin means that it is down, not that only the browser can reach it. */
bool sc_fetcher_can_reach(const ScFetcher *fetcher, const ScUrl *url);

/* The throttle of this URL's host, which pages share with requests. It lasts as long as the fetcher. */
ScThrottle *sc_fetcher_throttle(ScFetcher *fetcher, const ScUrl *url);

/* The same for the turns that a site's pages and requests take, on all its hosts. */
ScTurns *sc_fetcher_turns(ScFetcher *fetcher, const ScSite *site);

/* Copies the request's URL and strings. Those for one host and limit start in the order given. */
ScFetch *sc_fetch_start(ScFetcher *fetcher, const ScRequest *request);
void sc_fetch_cancel(ScFetch *fetch);
