/* To keep the user's cookies from other ports, the browser binds every cookie to its port. A visitor's does
 * not, so this carries the site's own cookies to and from the other ports of its host. */
#pragma once

#include "browser/settings.h"
#include "cdp/target.h"

typedef struct ScPortCookies ScPortCookies;

/* `target` is the page's, and is borrowed like the rest. */
ScPortCookies *sc_port_cookies_new(const ScTarget *target, const ScLoadSettings *settings);
void sc_port_cookies_free(ScPortCookies *cookies);

/* Sends `answer` to the Fetch.requestPaused event `paused` of a page of `site`, once the cookies are where
 * the request needs them or the response means them to be. Takes the answer's parameters. */
void sc_port_cookies_answer(ScPortCookies *cookies, const ScSite *site, const cJSON *paused,
                            const ScCall *answer);
