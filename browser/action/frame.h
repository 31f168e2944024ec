/* Finds the document that an action is for: in the tab or a pop-up, and in one of their frames. */
#pragma once

#include "browser/visit/step.h"

typedef struct {
    /* What to look for. The first two are borrowed. */
    const ScUrl *window; /* The address of a pop-up, or of another site's frame. NULL for the tab. */
    const cJSON *path;   /* The indexes of the frames to enter, or NULL. */
    bool wants_pop_up;   /* No frame will do for `window`. */
    char *window_id;     /* The protocol's id of `window`. While it is set, that is not looked for. */
    bool is_local;       /* That id is of a frame in the tab's own process. */

    /* What was found. The page's `frame_world` is its isolated world. */
    char *document;      /* Its object's id in the page's own world, or NULL if it is not there. */
    const char *session; /* In which that id holds, and to which input goes. NULL for the tab's. */
    double x, y;         /* Of the document's corner, as that input counts. */

    GHashTable *sessions; /* By the id of their target. */
} ScFrame;

void sc_frame_clear(ScFrame *frame);

/* Tries once. The argument is an ScFrame. Frames come and go, so an error only means that it is not there. */
extern const ScStepKind sc_step_find_frame;

/* Calls the protocol in the frame's session. The reply goes to the step. */
void sc_frame_call(const ScFrame *frame, ScStep *step, const char *method, cJSON *params,
                   ScReplyFunc on_reply);

/* Runs a function's declaration in the page's own world of that frame. Takes `argument`. */
void sc_frame_run(const ScFrame *frame, ScStep *step, const char *declaration, cJSON *argument,
                  ScReplyFunc on_reply);
