/* Turns the command line, the environment and the config file into options. */
#pragma once

#include "cli/options/options.h"

/* `argv` starts with the program's name. The error is an SC_ERROR_INPUT that names what is wrong. */
ScOptions *sc_options_parse(char **argv, GError **error);
