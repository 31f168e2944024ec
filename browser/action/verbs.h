/* The input that each verb gives, once perform.c has found its target. */
#pragma once

#include "browser/action/action.h"

typedef struct {
    bool is_for_page; /* Otherwise it is for the tab, and has no target. */
    bool points;      /* The mouse goes to the target first. */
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
