/* Decides whether a press broke its page. */
#pragma once

#include "checks/settings.h"
#include "model/gathered/press.h"

/* What the press did, as in "threw TypeError: x is not a function"; or NULL if it did no harm. `thrown` is
 * set to the exception, or to NULL. */
char *sc_press_failure(const ScAuditSettings *settings, const ScFacts *loaded, const ScPress *press,
                       const ScLogEntry **thrown);
