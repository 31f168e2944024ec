/* Applies the user's --ignore, --severity and accepted causes, as the run holds them. */
#pragma once

#include "model/run.h"

/* Every run comes here before it is published, so this also gives findings their ids. */
void sc_policy_apply(ScRun *run);

/* Adds the NULL-terminated lists, either of which may be NULL, to those of the run. */
void sc_policy_add(ScRun *run, char *const *ignores, char *const *severities);
