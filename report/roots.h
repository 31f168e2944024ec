/* Findings by cause, and causes by root: one broken logo on 500 pages is one cause, and a script that throws
 * is one root with the controls that it leaves dead. */
#pragma once

#include "model/run.h"

/* Where a reviewer finds a root. */
typedef enum {
    SC_SECTION_BLOCKS, /* New, and at or above --fail-on. */
    SC_SECTION_REVIEW, /* The other new errors and warnings. */
    SC_SECTION_NOTES,
    SC_SECTION_FIXED,
    SC_SECTION_IGNORED,
    SC_SECTION_EXISTING,
    SC_SECTION_COUNT,
} ScSection;

/* The findings of a root that have the same id, or without ids the same rule and subject. Where a rule's
 * subject is the page itself or a value of that page, all its findings are one cause. */
typedef struct {
    const struct ScRoot *root;
    const ScRule *info;     /* For a rule that this release does not know, a row of defaults without an id. */
    const char *title;      /* For such a rule, its id. */
    const char *subject;    /* NULL where a rule has one cause. */
    const char *message;    /* NULL if the findings differ in it. */
    bool is_one_of_many;    /* Its rule has other causes in this state. */
    const ScFinding *first; /* Of `findings`. */
    const ScFinding *located; /* The first that has a location, or NULL. */
    GPtrArray *findings;      /* const ScFinding * */
    GPtrArray *pages;         /* const char *: each URL once. */
} ScCause;

/* One fault: the findings that have one root and one state. */
typedef struct ScRoot {
    const ScCause *cause; /* The one that explains the others. */
    GPtrArray *causes;    /* ScCause *: that, and then what follows from it, worst first. */
    GPtrArray *pages;     /* const char *: each URL of any of them once. */
    ScSeverity severity;  /* These two are the worst of any of them. */
    ScSection section;
    unsigned rank; /* Among all roots, from 0. */
} ScRoot;

/* ScRoot *, by section, and in each the worst first. They borrow from `run`. */
GPtrArray *sc_roots_arrange(const ScRun *run, ScRuleLookup find_rule);
