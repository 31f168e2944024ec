/* How a page's content area differs between the reference and the preview. */
#pragma once

#include "checks/check.h"

/* One of the reference's blocks. */
typedef struct {
    const ScBlock *block;
    glong chars; /* 0 if the reference's own loads differ in it. */
    bool gone;
    bool rarer;     /* Gone, or there once less. */
    bool explained; /* It is no loss of its own. */
    bool heads_missing_section;
} ScDiffItem;

typedef struct {
    unsigned paragraphs;
    glong chars;
    unsigned rewritten; /* Further paragraphs, which have much of one that is gone. */
    glong rewritten_chars;
} ScTextAmount;

typedef struct {
    const GArray *preview;
    GArray *items;        /* ScDiffItem */
    GHashTable *headings; /* Key to int: how many more of this heading the reference has than the preview. */
    GHashTable *fresh;    /* A heading's key to the ScTextAmount of new text below it. */
    int lost[SC_BLOCK_KIND_COUNT];
    glong record_chars; /* Of the preview's text that is other records than the reference has. */
} ScContentDiff;

ScContentDiff *sc_content_diff_new(const ScCheck *check);
void sc_content_diff_free(void *data);

/* If a release only turns a div into main, the two content areas are not the same part of the page. */
bool sc_same_content_area(const ScCheck *check);

/* How many more such headings the reference has than the preview; 0 for another block. */
int sc_diff_surplus(const ScContentDiff *diff, const ScBlock *heading);

/* The new text below the heading with this key; below all new headings, if that one is gone. */
ScTextAmount sc_diff_fresh_text(const ScContentDiff *diff, const char *key);

int sc_count_blocks(const GArray *blocks, ScBlockKind kind);
bool sc_block_is_paragraph(const ScBlock *block);

/* Marks in `diff` the paragraphs that gave way. A lost section or a shorter page is worse than that, and is
 * still said. */
void sc_broken_text_excuse(ScContentDiff *diff, const ScCheck *check);

/* Marks in `diff` what the preview shows too, with other data. */
void sc_records_excuse(ScContentDiff *diff, const ScCheck *check);

/* Marks in `diff` the records of a list that is empty in the preview's account, which is only to review. */
void sc_emptied_lists_excuse(ScContentDiff *diff, const ScCheck *check);

/* Whether the run is signed in, so that the two sites may show two people's data. */
bool sc_is_between_accounts(const ScCheck *check);
