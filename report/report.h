/* A run, arranged once for all the formats that people read. */
#pragma once

#include "report/coverage.h"
#include "report/group.h"

typedef struct {
    const ScPage *page;
    unsigned index;                         /* Among the run's pages. */
    GPtrArray *findings;                    /* const ScFinding * */
    unsigned new_counts[SC_SEVERITY_NEVER]; /* New findings, by severity. */
} ScPageResult;

typedef struct {
    const ScRun *run;
    ScRuleLookup find_rule;
    ScVerdict verdict;
    ScSummary summary;
    unsigned new_counts[SC_SEVERITY_NEVER]; /* New findings, by severity. */
    GPtrArray *groups;                      /* ScGroup * */
    GPtrArray *causes[SC_SECTION_COUNT];    /* ScCause *, as sc_group_interleave orders them. */
    GPtrArray *omissions;                   /* ScOmission * */
    GPtrArray *unchecked;                   /* From sc_coverage_unchecked. */
    char *outcome;                          /* Such as "2 errors and 14 warnings in 50 pages checked". */
    char *states;        /* A sentence that counts the findings that are not new, or NULL. */
    ScPageResult *pages; /* One for each of the run's pages. */
    GHashTable *pages_by_url;
    ScRun *own_run; /* `run`, if it is freed with the report. Or NULL. */
} ScReport;

/* Borrows `run`, which must not change while the report lives. */
ScReport *sc_report_new(const ScRun *run, ScRuleLookup find_rule);
/* `report` without what only a signed-in reference shows, or NULL if all of it may be published. It is built
 * up from what is known to be safe, so a field that is added to the run stays out until public.c copies it.
 */
ScReport *sc_report_public(const ScReport *report);
void sc_report_free(ScReport *report);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScReport, sc_report_free)

/* `url` is that of one of the run's pages. */
const ScPageResult *sc_report_page(const ScReport *report, const char *url);

/* Its row, or one of defaults if this release does not know it. */
const ScRule *sc_report_rule(const ScReport *report, const ScFinding *finding);
