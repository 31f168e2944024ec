/* Reads the config file: a JSON object with a section of options for each command. */
#pragma once

#include "cli/options/given.h"

/* Reads the file that --config names, or else ./sitecheck.json if there is one. Every section's keys and
 * types are checked; the options of the running command's section go to `given`. */
bool sc_config_read(ScGiven *given, GError **error);
