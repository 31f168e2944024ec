/* A site's headers, cookies and storage, in the form in which the protocol gives them to a tab. */
#pragma once

#include "browser/settings.h"

/* The headers with which the request of a Fetch.requestPaused event goes to `site`. `referrer` may be NULL.
 */
cJSON *sc_secret_headers(const ScLoadSettings *settings, const ScSite *site, const cJSON *paused,
                         const char *referrer);

/* The parameters of Network.setCookies, or NULL if there are no cookies. */
cJSON *sc_secret_cookies(const ScLoadSettings *settings, const ScSite *site);

/* The parameters of Page.addScriptToEvaluateOnNewDocument, or NULL if there is nothing to store. */
cJSON *sc_secret_storage(const ScLoadSettings *settings, const ScSite *site);
