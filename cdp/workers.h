/* The service and shared workers of one browser context. Their requests pass through no page's session. */
#pragma once

#include "cdp/connection.h"

typedef struct ScWorkers ScWorkers;

/* Neither may free the workers. */
typedef struct {
    /* The worker has not run yet, and waits for the calls that this makes. */
    void (*on_start)(const char *session, bool is_service_worker, void *data);
    void (*on_event)(const char *session, const char *method, cJSON *params, void *data);
    void *data;
} ScWorkerHandlers;

/* Has the browser hold back each new worker. */
void sc_workers_watch(ScConnection *connection);
/* The request for a service worker's own script waits only for the `session` of the page that asks for it. */
void sc_workers_hold_scripts(ScConnection *connection, const char *session);
/* Lets a new worker run. Takes an event of such a session, or, with NULL, one of the browser's own that every
 * ScWorkers has seen. */
void sc_workers_release(ScConnection *connection, const char *parent, const char *method,
                        const cJSON *params);

ScWorkers *sc_workers_new(ScConnection *connection, const char *context, const ScWorkerHandlers *handlers);
void sc_workers_free(ScWorkers *workers);

/* Offers one of the browser's own events. */
void sc_workers_browser_event(ScWorkers *workers, const char *method, const cJSON *params);
