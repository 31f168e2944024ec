/* One page target in a browser context of its own, with the pop-ups and workers of that context. */
#pragma once

#include "cdp/connection.h"

/* Any of these may free the target. */
typedef struct {
    void (*on_ready)(void *data);
    ScEventFunc on_event;
    /* It crashed, was closed or could not be made. `killed` says that the renderer was ended from outside. */
    void (*on_lost)(const char *reason, bool killed, void *data);
    void *data;
} ScTargetHandlers;

/* For service and shared workers, whose requests pass through no page's session. Neither may free the target.
 */
typedef struct {
    /* The worker has not run yet, and waits for the calls that this makes. */
    void (*on_start)(const char *session, bool is_service_worker, void *data);
    void (*on_event)(const char *session, const char *method, cJSON *params, void *data);
    void *data;
} ScWorkerHandlers;

/* The three ids are valid from on_ready on, when the owner may also set `worker_handlers` and
 * `keeps_pop_ups`. */
typedef struct {
    ScConnection *connection;
    char *context;
    char *id; /* Also that of its main frame. */
    char *session;
    ScTargetHandlers handlers;
    ScWorkerHandlers worker_handlers;
    bool keeps_pop_ups;  /* Otherwise each is closed as it opens. */
    GQueue pop_ups;      /* The ids of those about to be closed. */
    GHashTable *workers; /* By session. */
} ScTarget;

/* A context that `is_offline` reaches nobody: a request that we do not answer fails, and so does a socket. */
ScTarget *sc_target_open(ScConnection *connection, bool is_offline, const ScTargetHandlers *handlers);
/* Disposes of the context, which also ends a page that hangs. No reply or event goes to the handlers' `data`
 * after this. */
void sc_target_free(ScTarget *target);

/* Reports the target as lost, which may free it. */
void sc_target_fail(const ScTarget *target, const char *reason);

/* A call without which the page would be shown wrongly. Nothing waits for it, but if the browser refuses it,
 * the target is lost. `session` is that of one of its workers, or NULL for its own. */
void sc_target_require(ScTarget *target, const char *session, const char *method, cJSON *params);

/* Offers one of the browser's own events. Closes pop-ups, and notices workers and crashes. */
void sc_target_browser_event(ScTarget *target, const char *method, const cJSON *params);

/* The parameters of the Target.setAutoAttach with which the browser pauses each new worker. */
cJSON *sc_workers_watching(void);
/* The request for a service worker's own script waits only for the session of the page that asks for it. */
void sc_workers_hold_scripts(ScTarget *page);
/* Lets a new worker run. Takes an event of the session `parent`, or, with NULL, one of the browser's own that
 * every target has seen. */
void sc_workers_release(ScConnection *connection, const char *parent, const char *method,
                        const cJSON *params);
