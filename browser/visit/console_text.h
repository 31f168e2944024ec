/* Writes out the protocol's remote objects as a console would. */
#pragma once

#include <cJSON.h>
#include <stddef.h>

/* An error comes without its stack. */
char *sc_console_value(const cJSON *object, size_t max_chars);

/* The arguments of a console call, with %s and the like filled in. */
char *sc_console_text(const cJSON *arguments, size_t max_chars);
