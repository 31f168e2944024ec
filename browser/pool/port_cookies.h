/* To keep the user's cookies from other ports, the browser binds every cookie to its port. A visitor's does
 * not, so this carries the site's own cookies to and from the other ports of its host. */
#pragma once

#include "browser/settings.h"
#include "cdp/target.h"

/* A set for the answers that wait for their cookies. Unreferencing it cancels them. */
GHashTable *sc_port_cookies_new(void);

/* Whether a page of `site` needs its cookies carried for a request to `url`. Either may be NULL. */
bool sc_is_other_port(const ScLoadSettings *settings, const ScSite *site, const ScUrl *url);

/* Sends `answer` to the Fetch.requestPaused event `paused` of such a request, once the cookies are where the
 * request needs them or the response means them to be. Takes the answer's parameters. */
void sc_port_cookies_carry(GHashTable *waiting, const ScTarget *page, const ScSite *site, const ScUrl *url,
                           const cJSON *paused, const ScCall *answer);
