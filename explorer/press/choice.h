/* Chooses which controls are pressed. Given the pages in their order, it chooses the same on every run. */
#pragma once

#include "browser/traffic/acting.h"
#include "model/gathered/press.h"

typedef struct ScChooser ScChooser;

ScChooser *sc_chooser_new(unsigned max_presses, bool has_credentials);
void sc_chooser_free(ScChooser *chooser);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScChooser, sc_chooser_free)

/* Whether the control may be pressed at all. */
bool sc_control_is_pressable(const ScControl *control);

ScRisk sc_chooser_risk(const ScChooser *chooser, const ScControl *control);

/* The controls (ScControl *) of the next page, in the order to press them; links are not among them. The rest
 * are counted as left. `reference` may be NULL. */
GPtrArray *sc_chooser_choose(ScChooser *chooser, ScPressing *pressing, const ScPressing *reference);

/* The same for those from the index `first` on, which one press has revealed. */
GPtrArray *sc_chooser_choose_revealed(const ScChooser *chooser, ScPressing *pressing, guint first);
