/* Reads JSON a piece at a time, since a cJSON tree takes several times the memory of its text. */
#pragma once

#include "model/json.h"

typedef struct {
    const char *at; /* After a failure, where the text stops being JSON. */
    const char *end;
} ScJsonCursor;

ScJsonCursor sc_json_cursor(const char *text);

/* Moves past `mark`, and the space around it, if that comes next. */
bool sc_json_take(ScJsonCursor *cursor, char mark);

/* The next value, or NULL if it is not JSON. */
cJSON *sc_json_take_value(ScJsonCursor *cursor);

/* Like sc_json_parse, but in the arrays with these `names` (NULL-terminated) each entry is only a place in
 * `text`, for sc_json_expand. That holds for members of the top object, and of the objects in it. */
cJSON *sc_json_parse_outline(const char *text, const char *const *names, const char *path, GError **error);
cJSON *sc_json_expand(const cJSON *place);
