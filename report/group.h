/* Findings by cause: one broken logo on 500 pages is one cause. */
#pragma once

#include "model/run.h"

/* The findings of one rule that have the same id, or without ids the same subject. Where a rule's subject is
 * the page itself or a value of that page, all its findings are one cause. */
typedef struct {
    const char *subject; /* NULL for such a rule. */
    const char *message; /* NULL if the findings differ in it. */
    GPtrArray *findings; /* const ScFinding * */
    GPtrArray *pages;    /* const char *: each URL once. */
} ScCause;

/* The causes that have the same rule, severity and state. */
typedef struct {
    const char *rule;
    ScSeverity severity;
    ScState state;
    GPtrArray *causes;   /* ScCause *, those on most pages first. */
    GPtrArray *findings; /* const ScFinding * */
    GPtrArray *pages;    /* const char *: each URL once. */
} ScGroup;

/* ScGroup *, ranked by state, then severity, then the number of pages. They borrow from `run`. */
GPtrArray *sc_group_findings(const ScRun *run, ScRuleLookup find_rule);
