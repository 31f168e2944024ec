/* Runs the rules' site functions. They read only what a shard's report stores, so a merge reruns them. */
#pragma once

#include "model/run.h"

/* Adds those of their findings that the run lacks, and fills in each page's `linked_from`. */
void sc_site_wide_apply(ScRun *run);

/* Whether sc_site_wide_apply would make this finding again. */
bool sc_site_wide_owns(const ScFinding *finding);

/* Drops what was found a second time because two URLs led to one document. */
void sc_site_wide_drop_repeats(ScRun *run);
