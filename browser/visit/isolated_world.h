/* Calls the functions of inject/functions.js in one document's isolated world, which the page cannot touch.
 */
#pragma once

#include "browser/pool/tab.h"

/* A pop-up or frame that closes leaves its calls unanswered. */
#define SC_POP_UP_REPLY_MS 5000

typedef struct ScIsolatedWorld ScIsolatedWorld;

typedef struct {
    const char *function; /* Its name. */
    cJSON *argument;      /* Taken. May be NULL. */
    ScReplyFunc on_value; /* Borrows what it returned, or NULL and why. May free the world. */
    void *data;
    bool gives_object; /* `on_value` gets the protocol's RemoteObject for what it returned, and no copy. */
} ScScriptCall;

/* Starts to prepare the world of the frame's current document. `session` is NULL for the tab's own. */
ScIsolatedWorld *sc_isolated_world_new(ScTab *tab, const ScLoadSettings *settings, const char *session,
                                       const char *frame, int timeout_ms);
void sc_isolated_world_free(ScIsolatedWorld *world);

/* Replaces a call that has not been answered. */
void sc_isolated_world_call(ScIsolatedWorld *world, const ScScriptCall *call);

/* Drops that answer. Accepts NULL. */
void sc_isolated_world_cancel(ScIsolatedWorld *world);
