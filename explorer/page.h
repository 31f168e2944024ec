/* Explores one page on both sites, and then repeats, carefully, whatever seemed to fail or do nothing. */
#pragma once

#include "explorer/action_kind.h"

typedef struct ScExploredPage ScExploredPage;

/* Borrows `settings` and `pages`, the page's record on each side. `planned` (ScPlanned) is for the checked
 * side. If that is empty, the page is done from the start, and `on_done` is not called. */
ScExploredPage *sc_explore_page(const ScExploreSettings *settings, ScFacts *const *pages,
                                const GArray *planned, void (*on_done)(void *data), void *data);
bool sc_explored_page_is_done(const ScExploredPage *page);

/* Frees it, and leaves the records with their attempts and states, or else marked as unfinished. */
void sc_explored_page_finish(ScExploredPage *page);

/* NULL unless the page has controls, and is one to explore. */
const ScExploration *sc_explorable(const ScFacts *page);
