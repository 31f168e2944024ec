/* Turns TOML into JSON, through toml++. */
#pragma once

#include <cJSON.h>
#include <glib.h>

G_BEGIN_DECLS

/* `name` is what the error, an SC_ERROR_INPUT with the line, calls the file. Dates become null. */
cJSON *sc_toml_parse(const char *text, const char *name, GError **error);

/* The line on which one of its tables starts. 0 for an object that is not from TOML. */
unsigned sc_toml_line(const cJSON *table);

G_END_DECLS
