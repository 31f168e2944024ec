/* The files that are generated from the tables of options and rules. */
#pragma once

#include <glib.h>

/* `name` is "options.md", "rules.md", "sitecheck.1" or "sitecheck.bash"; any other is an SC_ERROR_INPUT. */
char *sc_manual_generate(const char *name, GError **error);

char *sc_manual_man_page(void);
char *sc_manual_bash_completion(void);
