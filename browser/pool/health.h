/* Asks a site's start URL whether the site is still there, so that an outage is not blamed on its pages. */
#pragma once

#include "net/fetch.h"

typedef struct ScHealthCheck ScHealthCheck;

typedef enum {
    SC_HEALTH_UP,
    SC_HEALTH_RECOVERED, /* It was down for a moment, as a dev server is while it restarts. */
    SC_HEALTH_DOWN,
} ScHealth;

/* `reason` is set if it is down. May free the check. */
typedef void (*ScHealthFunc)(ScHealth health, const char *reason, void *data);

/* `alone` is as in an ScRequest. */
ScHealthCheck *sc_health_check_start(uv_loop_t *loop, ScFetcher *fetcher, const ScSite *site, bool alone,
                                     ScHealthFunc on_done, void *data);
void sc_health_check_free(ScHealthCheck *check);
