/* Loads a page of live sites as often as checks/compare/agreement.h asks, before a difference on it blocks.
 */
#pragma once

#include "checks/compare/agreement.h"
#include "checks/compare/compare.h"
#include "engine/state.h"

typedef struct ScConfirmation ScConfirmation;

/* Judges `pairing`, whose second loads are in, and whose facts are borrowed. Loads nothing yet. */
ScConfirmation *sc_confirmation_new(ScEngine *engine, ScAgreement *agreement, const ScPairing *pairing);
/* Accepts NULL. */
void sc_confirmation_free(ScConfirmation *confirmation);

/* Whether the second loads did away with something that the first ones showed. */
bool sc_confirmation_has_wavered(const ScConfirmation *confirmation);

/* Adds the page's findings to the run, and returns true, if each has its verdict. */
bool sc_confirmation_conclude(ScConfirmation *confirmation);

/* Starts the further loads, unless those under way in `all` (ScConfirmation *) will decide its causes. */
void sc_confirmation_start(ScConfirmation *confirmation, const GPtrArray *all, void (*on_decided)(void *data),
                           void *data);
