/* Sends a sign-in form, and makes credentials of what the browser then holds. */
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

/* Sets its argument (cJSON **) to the protocol's "cookies" and, on the site, what the page has "stored". */
extern const ScStepKind sc_step_save_state;

/* Replaces the site's cookies and stores with those of `saved`. `given` is what the user passed, and `alias`
 * the browser's name for this machine, or NULL. */
void sc_saved_state_adopt(const cJSON *saved, const ScSite *site, const ScCredentials *given,
                          const char *alias);

/* Whether `after` has a cookie or a stored value that `before` lacks. */
bool sc_saved_state_grew(const cJSON *before, const cJSON *after);

/* Adds what looks like a token. The rest is settings and names, whose hiding would garble a report. */
void sc_saved_state_add_secrets(const cJSON *saved, GPtrArray *secrets);
