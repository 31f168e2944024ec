/* A run as a reviewer asks about it: what blocks, what is to be looked at, and what was never checked. */
#pragma once

#include "report/report.h"

typedef enum {
    SC_SECTION_BLOCKS, /* New, and at or above --fail-on. */
    SC_SECTION_REVIEW, /* The other new errors and warnings. */
    SC_SECTION_NOTES,
    SC_SECTION_FIXED,
    SC_SECTION_IGNORED,
    SC_SECTION_EXISTING,
    SC_SECTION_COUNT,
} ScSection;

typedef struct {
    const ScGroup *group;
    const ScCause *cause;
} ScReviewItem;

ScSection sc_review_section(const ScReport *report, const ScGroup *group);

/* ScReviewItem: each rule's first cause, then each rule's second, and so on. However short the list is cut, a
 * hundred broken links then cannot hide one blank page. */
GArray *sc_review_deal(const GPtrArray *groups);
/* The same, for the groups of one section. */
GArray *sc_review_items(const ScReport *report, ScSection section);

/* char *: a sentence on each kind of check that was off, with what would turn it on. */
GPtrArray *sc_review_unchecked(const ScRun *run);

/* The start of the command that accepts causes of the JSON report at `json_path`, to be followed by ids. */
char *sc_review_accept_command(const ScRun *run, const char *json_path);
