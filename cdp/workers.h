/* The service and shared workers of one page's browser context. Their requests pass through no page's
 * session. */
#pragma once

#include "cdp/target.h"

typedef struct ScWorkers ScWorkers;

/* Neither may free the workers. */
typedef struct {
    /* The worker has not run yet, and waits for the calls that this makes. */
    void (*on_start)(const char *session, bool is_service_worker, void *data);
    void (*on_event)(const char *session, const char *method, cJSON *params, void *data);
    void *data;
} ScWorkerHandlers;

/* The parameters of the Target.setAutoAttach with which the browser holds back each new worker. */
cJSON *sc_workers_watching(void);
/* The request for a service worker's own script waits only for the session of the page that asks for it. */
void sc_workers_hold_scripts(ScTarget *page);
/* Lets a new worker run. Takes an event of such a session, or, with NULL, one of the browser's own that every
 * ScWorkers has seen. */
void sc_workers_release(ScConnection *connection, const char *parent, const char *method,
                        const cJSON *params);

ScWorkers *sc_workers_new(const ScTarget *page, const ScWorkerHandlers *handlers);
void sc_workers_free(ScWorkers *workers);

/* Offers one of the browser's own events. */
void sc_workers_browser_event(ScWorkers *workers, const char *method, const cJSON *params);
