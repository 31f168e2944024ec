/* Asks a site's start URL whether the site is still there, so that an outage is not blamed on its pages. */
#pragma once

#include "net/fetch.h"

typedef struct ScHealthCheck ScHealthCheck;

/* `outage` says why the site is down, or is NULL. A site that `has_recovered` was down for a moment, as a dev
 * server is while it restarts. This may free the check. */
typedef void (*ScHealthFunc)(const char *outage, bool has_recovered, void *data);

/* `alone` is as in an ScRequest. */
ScHealthCheck *sc_health_check_start(uv_loop_t *loop, ScFetcher *fetcher, const ScSite *site, bool alone,
                                     ScHealthFunc on_done, void *data);
void sc_health_check_free(ScHealthCheck *check);
