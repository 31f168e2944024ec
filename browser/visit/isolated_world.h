/* Calls the functions of inject/main.js in one document's isolated world, which the page cannot touch. */
#pragma once

#include "browser/pool/tab.h"

typedef struct ScIsolatedWorld ScIsolatedWorld;

typedef struct {
    const char *function; /* Its name. */
    cJSON *argument;      /* Taken. May be NULL. */
    ScReplyFunc on_value; /* Borrows what it returned, or NULL and why. May free the world. */
    void *data;
} ScScriptCall;

/* Starts to prepare the world of the tab's current document. */
ScIsolatedWorld *sc_isolated_world_new(ScTab *tab, const ScLoadSettings *settings, int timeout_ms);
void sc_isolated_world_free(ScIsolatedWorld *world);

/* Replaces a call that has not been answered. */
void sc_isolated_world_call(ScIsolatedWorld *world, const ScScriptCall *call);

/* Drops that answer. Accepts NULL. */
void sc_isolated_world_cancel(ScIsolatedWorld *world);
