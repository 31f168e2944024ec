/* Reading cJSON values that may be absent or of another type. */
#pragma once

#include <cJSON.h>
#include <glib.h>
#include <stdbool.h>

#ifndef SC_CJSON_CLEANUP
#define SC_CJSON_CLEANUP
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cJSON, cJSON_Delete)
#endif

#define SC_JSON_INVALID "not valid JSON"

/* The lookups accept a NULL object, and give NULL, 0 or false for what is not there. */
const cJSON *sc_json_get(const cJSON *object, const char *name);
const char *sc_json_string(const cJSON *object, const char *name);
int sc_json_int(const cJSON *object, const char *name);
bool sc_json_bool(const cJSON *object, const char *name);

/* Declares `item`, each item of `array` in turn. What is no array has none. */
#define SC_JSON_EACH(item, array) \
    for (cJSON * (item) = cJSON_IsArray(array) ? (array)->child : NULL; (item) != NULL; (item) = (item)->next)

/* Moves the members of a borrowed object into a new one. NULL stays NULL. */
cJSON *sc_json_steal(cJSON *object);

/* A string, or null for NULL. */
cJSON *sc_json_text(const char *text);
/* Adds `text`, or null for NULL. */
void sc_json_add_string(cJSON *object, const char *name, const char *text);

/* An array of the NULL-terminated `texts`, which may be NULL. */
cJSON *sc_json_strings(char *const *texts);

/* Parses the text of the file `path`. The error is an SC_ERROR_INPUT that names file and line. */
cJSON *sc_json_parse(const char *text, const char *path, GError **error);
/* Sets that error for a fault at `position`, and returns false. */
bool sc_json_fail_syntax(const char *text, const char *position, const char *path, GError **error);
