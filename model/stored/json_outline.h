/* Reads long JSON arrays an entry at a time, since a cJSON tree takes several times the memory of its text.
 * yajl checks the whole text and finds the entries; cJSON parses each when it is asked for. */
#pragma once

#include "model/json.h"

/* Set the first two fields, which are borrowed, and zero the rest. */
typedef struct {
    const char *text;
    const char *path;
    size_t length;
    cJSON *root;        /* All but the entries of the long arrays. */
    GPtrArray *entries; /* Where each starts in `text`, with NULL after each array. */
} ScJsonOutline;

/* An array is long if it is the whole text, or has one of these `names` (NULL-terminated) in the top object
 * or an object in it. Errors are those of sc_json_parse. */
bool sc_json_outline_parse(ScJsonOutline *outline, const char *const *names, GError **error);
void sc_json_outline_clear(ScJsonOutline *outline);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ScJsonOutline, sc_json_outline_clear)

/* The NULL-terminated starts of the entries of `array`, which is a long one in `root`, or NULL for none. */
const char *const *sc_json_outline_entries(const ScJsonOutline *outline, const cJSON *array);
cJSON *sc_json_outline_read(const ScJsonOutline *outline, const char *start, GError **error);
