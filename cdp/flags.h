/* Chromium's command line and environment. */
#pragma once

#include <glib.h>

/* `extra` is a NULL-terminated list, or NULL. Everything the browser writes goes below `folder`. */
char **sc_browser_command_line(const char *program, const char *folder, char *const *extra);
char **sc_browser_environment(const char *folder);
