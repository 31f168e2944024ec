/* What a release changes for visitors, although nothing is broken. Changes decide no verdict. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* These names are part of the JSON report. */
#define SC_CHANGE_PAGE_ADDED "page-added"
#define SC_CHANGE_PAGE_REMOVED "page-removed"
#define SC_CHANGE_TEXT "text"
#define SC_CHANGE_CONTROL_ADDED "control-added"
#define SC_CHANGE_CONTROL_REMOVED "control-removed"
#define SC_CHANGE_IMAGE "image"

/* The strings belong to the run. */
typedef struct {
    const char *kind;
    const char *before, *after; /* A text, a control's name, a path or an image's address. Or NULL. */
    const char *heading;        /* That it stands below on its first page, or NULL. */
    GPtrArray *pages;           /* const char *: the `url` of each of the run's pages that shows it. */
} ScChange;

void sc_change_free(ScChange *change);

bool sc_change_is_of_page(const ScChange *change);

/* Equal for one change on any page. */
char *sc_change_key(const ScChange *change);

/* For g_ptr_array_sort: changed numbers first, then pages, controls, other texts and images. */
int sc_change_order(gconstpointer first, gconstpointer second);
