/* Chromium's command line, environment and preferences. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* `extra` is a NULL-terminated list, or NULL. Everything the browser writes goes below `folder`. */
char **sc_browser_command_line(const char *program, const char *folder, char *const *extra);
char **sc_browser_environment(const char *folder);
void sc_browser_write_preferences(const char *folder);

/* Whether `folder` must be the browser's working directory: the full path of its socket would be too long. */
bool sc_browser_starts_in(const char *folder);
