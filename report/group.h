/* Findings by cause: one broken logo on 500 pages is one cause. */
#pragma once

#include "model/run.h"

/* Where a reviewer finds a group. */
typedef enum {
    SC_SECTION_BLOCKS, /* New, and at or above --fail-on. */
    SC_SECTION_REVIEW, /* The other new errors and warnings. */
    SC_SECTION_NOTES,
    SC_SECTION_FIXED,
    SC_SECTION_IGNORED,
    SC_SECTION_EXISTING,
    SC_SECTION_COUNT,
} ScSection;

/* The causes that have the same rule, severity and state. */
typedef struct {
    const char *rule;
    const ScRule *info; /* For a rule that this release does not know, a row of defaults without an id. */
    const char *title;  /* For such a rule, its id. */
    ScSeverity severity;
    ScState state;
    ScSection section;
    GPtrArray *causes;   /* ScCause *, those on most pages first. */
    GPtrArray *findings; /* const ScFinding * */
    GPtrArray *pages;    /* const char *: each URL once. */
} ScGroup;

/* The findings of one rule that have the same id, or without ids the same subject. Where a rule's subject is
 * the page itself or a value of that page, all its findings are one cause. */
typedef struct {
    const ScGroup *group;
    const char *subject;    /* NULL for such a rule. */
    const char *message;    /* NULL if the findings differ in it. */
    const ScFinding *first; /* Of `findings`. */
    GPtrArray *findings;    /* const ScFinding * */
    GPtrArray *pages;       /* const char *: each URL once. */
} ScCause;

/* ScGroup *, ranked by state, then severity, then the number of pages. They borrow from `run`. */
GPtrArray *sc_group_findings(const ScRun *run, ScRuleLookup find_rule);

/* ScCause *: each group's first cause, then each group's second, and so on. However short the list is cut, a
 * hundred broken links then cannot hide one blank page. */
GPtrArray *sc_group_interleave(const GPtrArray *groups);
