/* The steps of sc_checks_finish in their order, and what they share. They read only what a shard's report
 * stores, so a merge takes them again over all pages. */
#pragma once

#include "checks/check.h"
#include "checks/triage/triage.h"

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

/* Drops the findings that a new one explains. That comes after the reference has said what is new, and before
 * a baseline does: that lacks what was dropped from it, which must not come back as new. */
void sc_explained_drop(ScRun *run);

/* What is gone is not fixed where the page may not have got that far: a console message if a script now
 * fails, and anything if much of the page is not drawn. */
void sc_doubtful_fixes_drop(ScRun *run);

/* Drops what was found a second time because two URLs led to one document. */
void sc_pages_drop_repeats(ScRun *run);

/* Sets the severities that depend on the whole run, such as those of `gate`. --severity comes after it. */
void sc_severities_apply(ScRun *run);

/* Where a pass did not finish on a page, on either site, makes the run incomplete and says why. */
void sc_unfinished_apply(ScRun *run);

/* Marks as ignored what the run's `accepted` list or one of its shards accepted, and notes the entries that
 * have expired or matched nothing. The findings need their ids. */
void sc_accept_apply(ScRun *run);

/* Whether it is about the document at which a load ended, and not the address that was asked for. */
bool sc_finding_is_of_document(const ScFinding *finding);

/* The ScPass bits without which this finding could not have been made. */
unsigned sc_finding_passes(const ScFinding *finding);

/* The set of the paths of the pages that have a finding of `rule`. */
GHashTable *sc_findings_paths(const ScRun *run, const char *rule);

/* Removes the findings for which `is_unwanted` holds, or all if that is NULL, from the pages whose URLs or
 * paths are in the set `pages`. */
void sc_findings_drop(ScRun *run, GHashTable *pages, bool (*is_unwanted)(const ScFinding *finding));

/* Keeps one finding of a page, rule and subject: the first, or one of the page as it loaded. Runs are matched
 * finding by finding, so a second one would count as new. */
void sc_findings_drop_repeats(ScRun *run);

/* All that these texts of ScFinding.seen have, at the largest size. NULL if there are none, or one is NULL.
 */
char *sc_seen_join(const GList *texts);

/* Whether `now` has nothing that `known` lacks, and nothing much larger. With `only_sizes`, the parts without
 * a size do not count. True if either is NULL. */
bool sc_seen_covers(const char *known, const char *now, bool only_sizes);
