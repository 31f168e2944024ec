/* Stops the requests that must not go out, and adds secrets to those that may have them. */
#pragma once

#include "crawler/settings.h"

#include <cJSON.h>

/* The parameters of Fetch.enable, or NULL if no request needs to be looked at. */
cJSON *sc_intercept_patterns(const ScLoadSettings *settings);

/* The same for a service or shared worker. */
cJSON *sc_intercept_worker_patterns(const ScLoadSettings *settings);

/* Whether a Fetch.requestPaused event holds up a response, and not a request. */
bool sc_intercept_is_response(const cJSON *paused);

/* Answers a Fetch.requestPaused event of a page of `site` (NULL between pages). Returns the
 * method to call. */
const char *sc_intercept_decide(const ScLoadSettings *settings, const ScSite *site, bool roams,
                                const cJSON *paused, cJSON **answer);

/* The parameters of Network.setCookies for a page of `site`, or NULL if it has none. */
cJSON *sc_intercept_cookies(const ScLoadSettings *settings, const ScSite *site);
