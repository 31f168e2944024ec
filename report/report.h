/* A run, arranged once for all the formats that people read. */
#pragma once

#include "model/gathered/picture.h"
#include "report/coverage.h"
#include "report/roots.h"

typedef struct {
    const ScPage *page;
    unsigned index; /* Among the run's pages. */
    GPtrArray
        *findings; /* const ScFinding *, by the rank of their roots, and each root before what follows. */
    unsigned new_counts[SC_SEVERITY_NEVER]; /* New roots, by severity. */
} ScPageResult;

typedef struct {
    const ScRun *run;
    ScRuleLookup find_rule;
    ScVerdict verdict;
    ScSummary summary;
    unsigned new_counts[SC_SEVERITY_NEVER]; /* New roots, by severity. */
    GPtrArray *roots;                       /* ScRoot *, ranked. */
    GPtrArray *sections[SC_SECTION_COUNT];  /* The same, by their section. */
    GPtrArray *omissions;                   /* ScOmission * */
    GPtrArray *unchecked;                   /* From sc_coverage_unchecked. */
    char *outcome;                          /* Such as "2 errors and 14 warnings in 50 pages checked". */
    char *states;                           /* A sentence that counts the roots that are not new, or NULL. */
    ScPageResult *pages;                    /* One for each of the run's pages. */
    GHashTable *pages_by_url;
    GHashTable *causes; /* The ScCause of each finding. */
    bool lacks_json;    /* No JSON report is written with it, which `accept` needs. */
    ScRun *own_run;     /* `run`, if it is freed with the report. Or NULL. */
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

const ScCause *sc_report_cause(const ScReport *report, const ScFinding *finding);

typedef struct {
    const ScPageResult *result;
    const ScPicture *own; /* Either may be NULL. */
    const ScPicture *reference;
} ScPicturePair;

/* Those that are worth showing for the finding, and its page. */
ScPicturePair sc_report_pictures(const ScReport *report, const ScFinding *finding);
