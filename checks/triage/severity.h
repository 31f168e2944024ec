/* The severities that depend on the whole run. Those of `gate` block a release for what nobody intends. */
#pragma once

#include "model/run.h"

/* In `gate`, raises findings as their rules' `gate` column says. The user's --severity comes after it. */
void sc_severities_apply(ScRun *run);
