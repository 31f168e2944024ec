/* Reads the words of a command line that are not options: the site, the folder, the reports or the rule. */
#pragma once

#include "cli/options/options.h"

/* `arguments` holds elements of `argv`. A stray one is named by its place there, as it may be a secret. */
bool sc_target_read(char **argv, GPtrArray *arguments, ScOptions *options, GError **error);
