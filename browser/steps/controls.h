/* Lists a page's controls with js/press/. */
#pragma once

#include "browser/visit/step.h"
#include "model/gathered/press.h"

/* Gives the facts of a working page their ScPressing. It presses nothing. */
extern const ScStepKind sc_step_list_controls;
/* In a window that has since been narrowed, adds those that only it shows. */
extern const ScStepKind sc_step_list_phone_controls;

/* Calls a function of js/press/ with `options`, which it takes and gives the selectors of --no-press. */
void sc_step_call_pressing(ScStep *step, const char *function, cJSON *options, ScReplyFunc on_value);

/* Adds the answer's `controls` to those of `facts`, as copies of `common`. Returns the index of the first. */
guint sc_controls_read(ScFacts *facts, const cJSON *answer, ScControl common);

/* How js/press/ finds the control again. */
cJSON *sc_control_describe(const ScLoadSettings *settings, const ScControl *control);
