/* A page's data: its lists of records, and its charts. They are gathered only where two sites are compared.
 */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    GPtrArray *cells; /* const char *: a row's cells, blank ones too, or any other item's texts. */
} ScListItem;

/* A column of a table, or what most of a list's items have in one place. */
typedef struct {
    const char *key;   /* Its header, or else its position in an item. */
    const char *name;  /* Its header, or NULL. */
    GPtrArray *values; /* const char *: one for each of the list's `items`. */
    bool is_drawn;     /* It has an icon, a picture or a control. */
} ScListField;

typedef struct {
    const char *selector;
    const char *place;   /* Equal for elements with the same tag, class and id, in like ancestors. */
    const char *name;    /* Its label, or else its heading. Or NULL. */
    const char *heading; /* The nearest one before it, or NULL. */
    bool is_table;
    int count;
    GArray *items;  /* ScListItem: all of them, or the first and the last 50. */
    GArray *fields; /* ScListField */
} ScList;

typedef struct {
    GArray *found; /* ScList, the largest first. Like cards are a list from two on, others from one. */
    GPtrArray
        *vacancies; /* const char *: the place of each table without records, and each empty container. */
} ScLists;

/* A canvas, or a large SVG. */
typedef struct {
    const char *selector;
    const char *place; /* As of an ScList. */
    const char *name;
    int marks; /* Bars, lines, slices and dots. Those that touch on a canvas are one. */
    int cover; /* The percentage of its width that they span. */
} ScChart;
