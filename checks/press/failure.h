/* Decides whether an action broke its page. */
#pragma once

#include "checks/settings.h"
#include "model/facts.h"

/* What the attempt did, as in "threw TypeError: x is not a function"; or NULL if it did no harm. `thrown` is
 * set to the exception, or to NULL. */
char *sc_attempt_failure(const ScAuditSettings *settings, const ScFacts *loaded, const ScAttempt *attempt,
                         const ScLogEntry **thrown);
