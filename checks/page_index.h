/* Finds the pages of a run by their addresses. */
#pragma once

#include "model/run.h"

typedef struct ScPageIndex ScPageIndex;

ScPageIndex *sc_page_index_new(const ScRun *run);
void sc_page_index_free(ScPageIndex *index);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScPageIndex, sc_page_index_free)

/* The page that was asked for or ended at `url`, one of the run's strings; or NULL. */
ScPage *sc_page_index_find(ScPageIndex *index, const char *url);

/* Whether the page only led to another page's document. */
bool sc_page_index_is_repeat(ScPageIndex *index, const ScPage *page);

/* The pages of `run`, which may be NULL, by all that follows the origin of their URLs. */
GHashTable *sc_pages_by_path(const ScRun *run);
/* The page of that table with the same path as `url`, which may be of another site. Or NULL. */
ScPage *sc_page_at(GHashTable *pages_by_path, const char *url);

/* The pages by the run's string for their URLs. */
GHashTable *sc_pages_by_url(const ScRun *run);
