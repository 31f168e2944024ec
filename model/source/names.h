/* The names that build tools give source files. */
#pragma once

#include "model/url.h"

/* The path that a developer knows a map's `source` by: within the project, or absolute if the map has it so.
 * `base` is the address of the map, or of what holds it. Caller frees. */
char *sc_source_path(const char *source, const ScUrl *base);

/* Whether that path or address is of a dependency's code, or of what a build tool adds. */
bool sc_source_is_foreign(const char *name);
