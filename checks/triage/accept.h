/* Adds causes to the accepted ones, and marks a run's findings that are among them. */
#pragma once

#include "model/secrets/privacy.h"
#include "model/stored/accepted.h"

/* Accepts what was seen of `findings` (const ScFinding *), which have one id, on their pages. A `reason` or
 * `until` that is NULL stays as the list has it, unless that date has passed. `privacy` is of their run. */
void sc_accept_cause(ScAccepted *accepted, const ScPrivacy *privacy, const GPtrArray *findings,
                     const char *reason, const char *until);

/* Marks as ignored what the run's `accepted` list or one of its shards accepted, and notes the entries that
 * have expired or matched nothing. The findings need their ids. */
void sc_accept_apply(ScRun *run);
