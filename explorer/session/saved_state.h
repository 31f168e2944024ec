/* Reads what a browser holds after signing in, and makes credentials of it. */
#pragma once

#include "browser/visit/step.h"

/* Sets its argument (cJSON **) to the protocol's "cookies" and, on the site, what the page has "stored". */
extern const ScStepKind sc_step_save_state;

/* Replaces the site's cookies and stores with those of `saved`. `given` is what the user passed, and `alias`
 * the browser's name for this machine, or NULL. */
void sc_saved_state_adopt(const cJSON *saved, const ScSite *site, const ScCredentials *given,
                          const char *alias);

/* Whether `after` has a cookie or a stored value that `before` lacks. */
bool sc_saved_state_grew(const cJSON *before, const cJSON *after);

/* Adds what looks like a token. The rest is settings and names, whose hiding would garble a report. */
void sc_saved_state_add_secrets(const cJSON *saved, GPtrArray *secrets);
