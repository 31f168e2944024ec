/* Which controls are not pressed, and which requests are not sent while a page is pressed. */
#pragma once

#include "crawler/settings.h"
#include "model/gathered/press.h"

/* The words for deleting, paying and signing out. */
GRegex *sc_risky_words_new(void);

bool sc_control_is_risky(const GRegex *words, const ScControl *control);

/* Whether a GET of this address says that it deletes something, or signs out. */
bool sc_url_is_risky(const ScUrl *url);

/* `url` may be NULL. A script, stylesheet or font `is_asset`: its name says nothing about what it does. */
bool sc_request_is_unsafe(const ScLoadSettings *settings, const char *method, const ScUrl *url,
                          bool is_asset);
