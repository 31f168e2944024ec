/* What a rule is, and what it works with. */
#pragma once

#include "checks/condition.h"

typedef enum {
    SC_NEEDS_DOCUMENT, /* A working page. */
    SC_NEEDS_LOG,      /* Its requests and console, which a blank page has too. */
    SC_NEEDS_LOAD,     /* Only the outcome of the load. */
} ScNeeds;

/* One rule at work on one page. */
typedef struct {
    ScAudit *audit;
    const ScAuditSettings *settings;
    ScRun *run;
    const ScFacts *facts;
    ScCondition condition;
    bool is_start;
    const char *page;
    const ScRuleInfo *rule;
    guint first_finding; /* The index of this page's first. */
} ScCheck;

typedef struct {
    ScRuleInfo info;
    ScNeeds needs;
    void (*check_page)(const ScCheck *check); /* NULL for a rule that looks at more than one page's facts. */
} ScRule;

/* Each table ends with an empty rule. */
extern const ScRule sc_status_rules[], sc_media_rules[], sc_resource_rules[], sc_a11y_rules[], sc_seo_rules[],
    sc_console_rules[], sc_link_rules[], sc_content_rules[], sc_compare_rules[];

/* All tables, then NULL. */
extern const ScRule *const sc_rule_tables[];

/* Adds a finding, with the given subject, selector, source and detail, unless the page has one of that rule
 * and subject. The rule is the running one, unless `evidence` names another. */
void sc_check_emit(const ScCheck *check, ScFinding evidence, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Adds a finding of `rule` to a page of `run`. */
void sc_rule_emit(ScRun *run, const char *rule, ScFinding evidence, const char *format, ...)
    G_GNUC_PRINTF(4, 5);
