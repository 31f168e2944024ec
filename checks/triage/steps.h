/* The steps of sc_checks_finish that nothing else takes, in their order. They read only what a shard's report
 * stores, so a merge takes them again over all pages. */
#pragma once

#include "model/run.h"

/* Fills in each page's `linked_from`. Pages that show one and the same sign-in form get that as their only
 * finding, and no longer count as audited. */
void sc_pages_settle(ScRun *run);

/* Marks what the reference shares as existing, adds what only it has as fixed, and says which pages could not
 * be compared. Both runs have had their site rules. It calls the next two. */
void sc_reference_apply(ScRun *run);

/* Where each site has records of its own on a route, such as /orders/:id, leaves one note on each page that
 * only the reference has and leads to, in place of that page's findings. */
void sc_other_data_excuse(ScRun *run);

/* On a page that the reference cannot show, marks as existing the faults that it has on any other. */
void sc_new_pages_excuse(ScRun *run);

/* Drops what was found a second time because two URLs led to one document. */
void sc_pages_drop_repeats(ScRun *run);

/* Sets the severities that depend on the whole run, such as those of `gate`. --severity comes after it. */
void sc_severities_apply(ScRun *run);

/* Where a pass did not finish on a page, on either site, makes the run incomplete and says why. */
void sc_unfinished_apply(ScRun *run);
