/* Reads where an error was made from what the protocol says of it. */
#pragma once

#include "model/json.h"

/* The `stack` of an ScLogEntry, for the details of an exception, a console call or an entry of the browser's
 * log. Or NULL. Caller frees. */
char *sc_stack_of(const cJSON *details);
