/* What only all of a run's pages together tell about each. It rests on what a shard's report stores, so a
 * merge does it again. */
#pragma once

#include "model/run.h"

/* Fills in each page's `linked_from`. Pages that show one and the same sign-in form get that as their only
 * finding, and no longer count as audited. */
void sc_pages_settle(ScRun *run);

/* Drops what was found a second time because two URLs led to one document. */
void sc_pages_drop_repeats(ScRun *run);
