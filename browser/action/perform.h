/* Performs an action: finds its target, gives real input, and observes what comes of it. */
#pragma once

#include "browser/action/action.h"

/* Copies `action`, and calls `resume` once `performer` has the result. A page that hangs, and a secret that
 * may not be typed, fail `step` instead. */
void sc_perform(ScStep *step, ScPerformer *performer, const ScAction *action, ScStepFunc *resume);

/* Whether it is done to a page, and not to the tab. */
bool sc_verb_needs_page(ScVerb verb);

/* Frees what it holds, and makes it as new. */
void sc_performer_clear(ScPerformer *performer);

/* A control that another revealed, such as a confirmation's "Yes", has that one's risk at least. */
ScRisk sc_risk_of(const ScControl *control, const ScTraffic *traffic);
