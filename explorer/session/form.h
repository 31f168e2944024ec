/* Finds a sign-in form, fills it in and sends it. It looks at the page anew after every action. */
#pragma once

#include "explorer/journey.h"

/* One try at signing in. */
typedef struct {
    /* Its performer has the password, and the name unless the form asks for none. If it has a recording, that
     * is replayed in place of finding the form. */
    ScPlayback playback;

    /* The step fills in the rest. The owner frees it. */
    char *obstacle;  /* Why the password could not be sent, and what to do. */
    char *message;   /* What the site said in answer, or NULL. */
    bool is_refused; /* The site seemed to turn the password down. */
    ScUrl *landing;  /* Where it ended. */
    cJSON *before;   /* The browser's state before the password, and after: see sc_step_save_state. */
    cJSON *after;
    cJSON *memory;  /* What the search for the form has seen and pressed so far. */
    cJSON *details; /* Of the last action. */
} ScFormTry;

void sc_form_try_clear(ScFormTry *form);

/* Loads the visit's page, and fills in and sends its form. The argument is an ScFormTry. */
extern const ScStepKind sc_step_send_form;
