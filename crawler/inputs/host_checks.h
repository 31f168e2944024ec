/* Whether a script's text shows that it asks which site it runs on. No I/O. */
#pragma once

#include <stdbool.h>

/* Libraries and routers read the address too, but only to compare it with another one that they were given.
 * A site's own test compares it with a name that is written out, or has `production_host` as a string. */
bool sc_script_checks_host(const char *code, const char *production_host);
