/* Makes credentials of what a browser held after signing in: see sc_step_save_state. */
#pragma once

#include "model/http/site.h"
#include "model/json.h"

/* Replaces the site's cookies and stores with those of `saved`. `given` is what the user passed, and `alias`
 * the browser's name for this machine, or NULL. */
void sc_saved_state_adopt(const cJSON *saved, const ScSite *site, const ScCredentials *given,
                          const char *alias);

/* Whether `after` has a cookie or a stored value that `before` lacks. */
bool sc_saved_state_grew(const cJSON *before, const cJSON *after);

/* Adds what looks like a token. The rest is settings and names, whose hiding would garble a report. */
void sc_saved_state_add_secrets(const cJSON *saved, GPtrArray *secrets);
