/* The content area of a page as a flat list of blocks, for comparing two versions of it. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum {
    SC_BLOCK_TEXT,
    SC_BLOCK_IMAGE,
    SC_BLOCK_TABLE,
    SC_BLOCK_LIST,
    SC_BLOCK_CODE,
    SC_BLOCK_FORM,
    SC_BLOCK_VIDEO,
    SC_BLOCK_FRAME,
    SC_BLOCK_DRAWING,
    SC_BLOCK_KIND_COUNT,
} ScBlockKind;

/* A run of text, or the start of a structure, whose text follows in blocks of its own. */
typedef struct {
    ScBlockKind kind;
    ScBlockKind within; /* The outermost structure around it, or SC_BLOCK_TEXT. */
    const char *text;
    int level;          /* Of a heading; else 0. */
    bool teaser;        /* A heading that links to another page. */
    bool closed;        /* It names a control whose panel is not in the document until it is opened. */
    const char *source; /* The src of an image, video or frame, as it is written. Or NULL. */
    const char *label;  /* Its alt text or title, or NULL. */
    int shape;          /* Equal for blocks that the same tags and classes lead to. */
    bool listed;        /* It is in a row, a list item, or one of several like cards. */
    bool inside;        /* It is in the content area. */
} ScBlock;

typedef struct {
    const char *selector; /* That found the content area. */
    GArray *blocks;       /* ScBlock */
    GArray *page_blocks;  /* ScBlock: those of the whole page, but for its navigation. */
    GPtrArray *classes;   /* const char *, each once. */
    int wrappers;         /* How many div, section and article elements there are. */
} ScOutline;
