/* Finds the document that a recorded step is for: in the tab or a pop-up, and in one of their frames. */
#pragma once

#include "browser/visit/step.h"

/* The owner frees it. */
typedef struct {
    /* What to look for. */
    ScUrl *target;       /* The address of a pop-up, or of another site's frame. NULL for the tab. */
    const cJSON *frames; /* The indexes of the frames to enter, or NULL. */
    bool wants_pop_up;   /* No frame will do for that target. */
    char *window;        /* The protocol's id of that target. While it is set, `target` is not looked for. */

    bool is_local; /* That id is of a frame in the tab's own process. */

    /* What was found. */
    char *document;      /* Its object's id in the page's own world, or NULL if it is not there. */
    const char *session; /* In which that id holds, and to which input goes. NULL for the tab's. */
    double x, y;         /* Of the document's corner, as that input counts. */

    GHashTable *sessions; /* By the id of their target. */
} ScReach;

void sc_reach_clear(ScReach *reach);

/* Tries once. The argument is an ScReach. */
extern const ScStepKind sc_step_reach;

/* Calls the protocol in the session that was reached. The reply goes to the step. */
void sc_reach_call(const ScReach *reach, ScStep *step, const char *method, cJSON *params,
                   ScReplyFunc on_reply);

/* Runs a function's declaration in the document that was reached. Takes `argument`. */
void sc_reach_run(const ScReach *reach, ScStep *step, const char *declaration, cJSON *argument,
                  ScReplyFunc on_reply);

/* The declaration that calls a function of js/replay/. */
const char *sc_replay_function(const char *name);

/* What the function returned, given the reply to sc_reach_run. NULL if it threw. */
const cJSON *sc_reply_value(const cJSON *result);
