/* Scripts that few runs need, and that are therefore sent with each call and not with every page. */
#pragma once

#include "browser/visit/step.h"

/* The declaration of a function that runs `function` of `script` beside the collector. It is never freed. */
const char *sc_script_function(const char *script, const char *function);

/* As sc_step_call, for a function in js/session/. */
void sc_step_call_session(ScStep *step, const char *function, cJSON *argument, ScReplyFunc on_value);
