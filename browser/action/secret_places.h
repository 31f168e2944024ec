/* Where a site's password, or another of its secrets, may be typed. */
#pragma once

#include "browser/visit/live_page.h"

/* Why no secret may be typed into a form at the address `here` that is sent to `action` (or NULL), and what
 * to do about it. NULL if it may. */
char *sc_page_refuse_secret(const ScLivePage *page, const char *here, const char *action);
