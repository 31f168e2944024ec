/* Chooses which controls are pressed. Given the pages in their order, it chooses the same on every run. */
#pragma once

#include "model/gathered/press.h"

/* Like controls are pressed on this many pages, and in this many places on each. */
#define SC_PAGES_OF_A_KIND 2
#define SC_PLACES_OF_A_KIND 3

typedef struct ScChooser ScChooser;

ScChooser *sc_chooser_new(unsigned max_presses);
void sc_chooser_free(ScChooser *chooser);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScChooser, sc_chooser_free)

/* Whether the control may be pressed at all. If not, `why` is set. */
bool sc_chooser_allows(const ScChooser *chooser, const ScControl *control, ScLeft *why);

/* The controls (ScControl *) of the next page, in the order to press them; links are not among them. The rest
 * are counted as left. `reference` may be NULL. */
GPtrArray *sc_chooser_choose(ScChooser *chooser, ScPressing *pressing, const ScPressing *reference);

/* The same for those from the index `first` on, which one press has revealed. */
GPtrArray *sc_chooser_choose_revealed(const ScChooser *chooser, ScPressing *pressing, guint first);
