/* Explores one page on both sites, and then repeats, carefully, whatever seemed to fail or do nothing. */
#pragma once

#include "explorer/action_kind.h"

typedef struct ScExploredPage ScExploredPage;

/* Borrows `settings` and `pages`, the page's record on each side. `planned` (ScPlanned) is for the checked
 * side. If that is empty, the page is done from the start, and `on_done` is not called. If the checked site
 * `stands_for_both`, only that is explored, and nothing is repeated. */
ScExploredPage *sc_explore_page(const ScExploreSettings *settings, ScFacts *const *pages, GArray *planned,
                                bool stands_for_both, void (*on_done)(void *data), void *data);
bool sc_explored_page_is_done(const ScExploredPage *page);

/* For such a page that has attempts, once it is done: whether one failed, or led to a document that was not
 * loaded. */
bool sc_explored_page_needs_reference(const ScExploredPage *page);
/* Explores the reference after all. The page may then not be done. */
void sc_explored_page_add_reference(ScExploredPage *page);

/* Frees it, and leaves the records with their attempts and states, or else marked as unfinished. */
void sc_explored_page_finish(ScExploredPage *page);

/* NULL unless the page has controls, and is one to explore. */
const ScExploration *sc_explorable(const ScFacts *page);
