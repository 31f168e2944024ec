/* The input that each verb gives, once perform.c has found its target. */
#pragma once

#include "browser/action/action.h"

/* What is done about the target before the input. Each includes those before it. */
typedef enum {
    SC_AIM_AT_TAB, /* There is none. */
    SC_AIM_FIND,
    SC_AIM_HOLD_STILL, /* It has come to rest at a point. */
    SC_AIM_POINT,      /* The mouse is there. */
} ScAim;

typedef struct {
    ScAim aim;
    /* Its argument is the ScPerformer. One that sets `problem` has done nothing, and is tried again. NULL if
     * finding the target is all, or the page's script has done the rest. */
    const ScStepKind *input;
} ScVerbRow;

const ScVerbRow *sc_verb_row(ScVerb verb);

/* Those of tab_verbs.c. */
extern const ScStepKind sc_verb_navigate, sc_verb_set_viewport, sc_verb_emulate_network;

static inline ScPerformer *sc_performer_of(const ScStep *step)
{
    return (ScPerformer *)step->argument;
}

/* Like sc_step_call, in the frame that has the target. */
void sc_performer_call(ScStep *step, const char *function, cJSON *argument, ScReplyFunc on_value);
