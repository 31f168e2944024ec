/* Calls the collector's functions in one document's isolated world, which the page cannot touch. */
#pragma once

#include "crawler/tab.h"

typedef struct ScWorld ScWorld;

typedef struct {
    const char *function; /* A JavaScript function of one argument. */
    cJSON *argument;      /* Taken. May be NULL. */
    ScReplyFunc on_value; /* Gets what it returned, or why it did not. May free the world. */
    void *data;
} ScWorldCall;

/* Starts to prepare the world of the tab's current document. */
ScWorld *sc_world_new(ScTab *tab, int timeout_ms);
void sc_world_free(ScWorld *world);

/* Replaces a call that has not been answered. */
void sc_world_call(ScWorld *world, const ScWorldCall *call);
