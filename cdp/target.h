/* One page target in a browser context of its own, with a session attached to it. */
#pragma once

#include "cdp/connection.h"

typedef struct ScTarget ScTarget;

/* Any of these may free the target. */
typedef struct {
    void (*on_ready)(void *data);
    ScEventFunc on_event;
    /* It crashed, was closed or could not be made. `killed` says that the renderer was ended from outside. */
    void (*on_lost)(const char *reason, bool killed, void *data);
    void *data;
} ScTargetHandlers;

ScTarget *sc_target_open(ScConnection *connection, const ScTargetHandlers *handlers);
/* Disposes of the context, which also ends a page that hangs. */
void sc_target_free(ScTarget *target);

ScConnection *sc_target_connection(const ScTarget *target);
/* These are valid from on_ready on. The target's id is also that of its main frame. */
const char *sc_target_id(const ScTarget *target);
const char *sc_target_session(const ScTarget *target);
const char *sc_target_context(const ScTarget *target);

/* Reports the target as lost, which may free it. */
void sc_target_fail(const ScTarget *target, const char *reason);

/* A call without which the page would be shown wrongly. Nothing waits for it, but if the browser refuses it,
 * the target is lost. `session` is that of one of its workers, or NULL for its own. */
void sc_target_require(ScTarget *target, const char *session, const char *method, cJSON *params);

/* Offers one of the browser's own events. Closes pop-ups, and notices crashes. */
void sc_target_browser_event(ScTarget *target, const char *method, const cJSON *params);

/* Otherwise each is closed as it opens. */
void sc_target_keep_pop_ups(ScTarget *target);
