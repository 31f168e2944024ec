/* What was seen of a cause on a page: which elements, at which width, failing in which way, and how much.
 *
 * It is text with a line for each part of a finding (see sc_finding_parts): a digest that is the same on
 * every host and build, and after a space the size, if the part has one. A digest gives away nothing of the
 * page, so it can be committed. NULL means that it was not recorded, as in the files of release 1.1.0. */
#pragma once

#include "model/run.h"

/* Sets `seen` of the findings that have no id yet. */
void sc_seen_record(ScRun *run);

/* All that the `texts` have seen, at the largest size. NULL if there are none, or one of them is NULL. */
char *sc_seen_join(const GList *texts);

/* Whether `now` has nothing that `known` lacks, and nothing much larger. With `only_sizes`, the parts without
 * a size do not count. True if either is NULL. */
bool sc_seen_covers(const char *known, const char *now, bool only_sizes);
