/* What a rule's function works with. */
#pragma once

#include "checks/condition.h"
#include "checks/page_index.h"
#include "checks/registry.h"
#include "checks/roots/clues.h"

/* A row of a rule table, which ends with {0}. The other fields of ScRule follow by name. */
#define SC_RULE(id_, severity_, title_, meaning_, fix_, ...) \
    { \
        .id = id_, .severity = SC_SEVERITY_##severity_, .title = title_, .meaning = meaning_, .fix = fix_, \
        __VA_ARGS__ \
    }

/* A column of such a row: the ScExplainer of what makes the rule's findings superfluous. */
#define SC_EXPLAINED_BY(...) .explained_by = ((const ScExplainer[]){__VA_ARGS__, {0}})

/* Ends the fix of a rule on differences. */
#define SC_IF_INTENDED " If it is intended, run sitecheck accept."

/* One rule at work. It emits all that it sees and reads no findings, so rules may run in any order. */
struct ScCheck {
    const ScRule *rule;
    ScRun *run;
    ScRun *found;       /* A list of its own for the findings, or NULL to add them to the run. */
    ScPageIndex *index; /* For a site function, which has none of the fields below. */

    const ScAuditSettings *settings;
    const ScFacts *facts; /* Of the page as it loaded, or in a later state. */
    ScCondition condition;
    ScPage *page;
    GData **analyses;

    bool is_start; /* These two are for a page function. */
    struct ScAudit *audit;

    const ScFacts *reference;       /* These three are for a pair function. */
    const ScFacts *reference_again; /* A second load, to leave out what changes by itself; or the first. */
    ScCondition reference_condition;
    const ScFacts *facts_again; /* A second load of the checked page, to confirm how it looks; or NULL. */
    /* Loads that each began on another screen, to confirm what that screen showed; or NULL. */
    const ScFacts *facts_afresh, *reference_afresh;
};

/* Adds a finding with the given evidence, unless the page has one of that rule and subject in any state,
 * which gives false. The rule is the running one, the severity that rule's and the variant that of the facts,
 * unless `evidence` has others. */
bool sc_check_emit(const ScCheck *check, ScFinding evidence, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* The finding of that page, rule, subject and elements, or NULL. Those before the index `first` are of other
 * pages. */
ScFinding *sc_finding_listed(ScRun *run, guint first, const ScFinding *finding);
/* Adds it unless it is listed, which gives false. */
bool sc_finding_list(ScRun *run, guint first, const ScFinding *finding);

/* All that the finding stands for, a part a line: what an accepted entry or a baseline must have seen to
 * excuse it. A part may end in a tab and a whole number, its size. A rule sets `parts` if its message names
 * only the first of several elements, or has a size. Otherwise the one part is the width, the message and the
 * subject, so rewording such a message makes its accepted findings new. */
char *sc_finding_parts(const ScFinding *finding);

/* Says for which reason, if any, a difference in `element` is not reported. Returns whether there is one. */
bool sc_check_excuse(const ScCheck *check, const char *element, const char *excuse);

/* What `analyse` gives for these facts. It is called once, however many rules ask by that `name`. */
void *sc_check_analysis(const ScCheck *check, const char *name, void *(*analyse)(const ScCheck *check),
                        GDestroyNotify free_func);

/* Adds `text` to what the page remembers by `name`, for a site function. */
void sc_check_remember(const ScCheck *check, const char *name, const char *text);

/* Whether each gatherer that the running rule reads has run on `facts`. */
bool sc_check_has_facts(const ScCheck *check, const ScFacts *facts);

/* Has the report name the gatherers that threw on this page, or on the reference's. */
void sc_check_note_lost_facts(const ScCheck *check, const ScFacts *facts);

/* Gives one of the run's strings, or NULL. */
typedef const char *(*ScTraitFunc)(const ScCheck *check, const ScPage *page);

/* For a site function: the pages (ScPage *) whose trait another one has too. */
GPtrArray *sc_check_pages_sharing(const ScCheck *check, ScTraitFunc trait_of);

/* Adds a finding of `rule` to the page that `evidence` names. */
void sc_rule_emit(ScRun *run, const char *rule, ScFinding evidence, const char *format, ...)
    G_GNUC_PRINTF(4, 5);
