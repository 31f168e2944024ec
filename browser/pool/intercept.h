/* Which of a tab's requests are paused, and the secrets that those to its site get. */
#pragma once

#include "browser/settings.h"

#include <cJSON.h>

/* The parameters of Fetch.enable, or NULL if no request needs to be looked at. */
cJSON *sc_intercept_patterns(const ScLoadSettings *settings, bool has_guard);

/* Whether a page may be loaded without them. */
bool sc_intercept_is_needless(const ScLoadSettings *settings, const ScLoad *load);

/* The parameters for a service or shared worker. */
cJSON *sc_intercept_worker_patterns(const ScLoadSettings *settings, bool has_guard);

/* Adds headers to the `answer` that lets the request of a Fetch.requestPaused event go, if it is to `site`.
 * `referrer` may be NULL. */
void sc_intercept_add_headers(const ScLoadSettings *settings, const ScSite *site, const cJSON *paused,
                              const char *referrer, cJSON *answer);

/* The parameters of Network.setCookies for a page of `site`, or NULL if it has none. */
cJSON *sc_intercept_cookies(const ScLoadSettings *settings, const ScSite *site);
