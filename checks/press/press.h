/* What the rules of the pass press ask about an attempt and its control. */
#pragma once

#include "checks/check.h"

/* How the attempt broke its page, as in "threw TypeError: x is not a function"; or NULL if it did no harm.
 * `thrown` is set to the exception, or to NULL. */
char *sc_attempt_failure(const ScAuditSettings *settings, const ScFacts *loaded, const ScAttempt *attempt,
                         const ScLogEntry **thrown);

/* Whether `control` needs records that only the reference has, as a list's "Next" does. */
bool sc_control_lacks_records(const ScCheck *check, const ScControl *control);
