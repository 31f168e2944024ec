/* The parts of an action, for this folder alone. The argument of each step here is the ScPerformer. */
#pragma once

#include "browser/action/action.h"

/* What is done about the target before the input. Each includes those before it. */
typedef enum {
    SC_AIM_AT_TAB, /* There is none. */
    SC_AIM_FIND,
    SC_AIM_HOLD_STILL, /* It has come to rest. */
    SC_AIM_POINT,      /* The mouse is over it, before the page is first looked at. */
} ScAim;

typedef struct {
    ScAim aim;
    /* One that ends with a problem has done nothing, and is tried again. NULL if finding the target is all,
     * or the page's script has done the rest. */
    const ScStepKind *input;
} ScVerbRow;

const ScVerbRow *sc_verb_row(ScVerb verb);

static inline ScPerformer *sc_performer_of(const ScStep *step)
{
    return (ScPerformer *)step->argument;
}

/* Like sc_step_call, in the frame that has the target. */
void sc_performer_call(ScStep *step, const char *function, cJSON *argument, ScReplyFunc on_value);

/* Has the guard hold back what may not follow a press of the control, as it was listed and as the page
 * describes it now, which may differ. Does nothing if `seen` is NULL. */
void sc_performer_hold_back_for(ScStep *step, const ScControl *listed, const cJSON *seen);

/* Ends the step. Takes `problem`, which is NULL if the step did its work. */
void sc_performer_finish(ScStep *step, char *problem);

/* Tries once to find the performer's `frame`. Frames come and go, so an error only means that it is not
 * there. */
extern const ScStepKind sc_step_find_frame;

/* Calls the protocol in that frame's session. The reply goes to the step. */
void sc_frame_call(ScStep *step, const char *method, cJSON *params, ScReplyFunc on_reply);

/* Runs a function's declaration in the page's own world of that frame. Takes `argument`. */
void sc_frame_run(ScStep *step, const char *declaration, cJSON *argument, ScReplyFunc on_reply);

/* Real input, at the performer's `pointer` or with the action's key. Each ends once the page's handlers have
 * run, and fails at the visit's deadline if they hang. Hover before a click, as a hand does. */
extern const ScStepKind sc_step_hover, sc_step_click, sc_step_move_key;

/* Gives the inputs that the verb's script in inject/action/scripts/ asks for, one after the other. */
extern const ScStepKind sc_step_script;

/* Types the first character of `text`, and returns the rest. */
const char *sc_type_character(ScStep *step, const char *text, ScReplyFunc on_reply);

/* Presses and releases a key. `name` is as in KeyboardEvent.key: "Enter", "a". */
void sc_strike_key(ScStep *step, const char *name, ScReplyFunc on_reply);
