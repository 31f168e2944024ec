/* Leaves one finding for a fault that several rules see, by their rows' `explained_by`. */
#pragma once

#include "model/run.h"

/* Drops the findings that a new one explains. Call it once the reference has said what is new, and before a
 * baseline does: that lacks what was dropped from it, which must not come back as new. */
void sc_explained_drop(ScRun *run);

/* The same for the findings of one pair of pages, which are all that `found` has. The pair rules know what
 * is new, so this also gives the findings their states. */
void sc_explained_drop_from_pair(ScRun *found);
