/* Translates between a loopback site's address and the one by which a remote browser reaches it. */
#pragma once

#include "browser/settings.h"

#include <cJSON.h>

/* `text` with the sites' addresses as the browser must spell them. */
char *sc_alias_for_browser(const ScLoadSettings *settings, const char *text);

/* Spells the sites' addresses in every string of `json` as the user does. */
void sc_alias_restore(const ScLoadSettings *settings, cJSON *json);
