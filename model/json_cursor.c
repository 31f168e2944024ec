#include "model/json_cursor.h"

#include <string.h>

#define OUTLINED_LEVELS 2

ScJsonCursor sc_json_cursor(const char *text)
{
    return (ScJsonCursor){text, text + strlen(text)};
}

/* To cJSON, every control character is white space. */
static void skip_space(ScJsonCursor *cursor)
{
    while (cursor->at < cursor->end && (guchar)*cursor->at <= ' ')
        cursor->at++;
}

bool sc_json_take(ScJsonCursor *cursor, char mark)
{
    skip_space(cursor);
    if (*cursor->at != mark)
        return false;
    cursor->at++;
    skip_space(cursor);
    return true;
}

cJSON *sc_json_take_value(ScJsonCursor *cursor)
{
    return cJSON_ParseWithLengthOpts(cursor->at, (size_t)(cursor->end - cursor->at) + 1, &cursor->at, false);
}

static cJSON *take_places(ScJsonCursor *cursor)
{
    g_autoptr(cJSON) places = cJSON_CreateArray();
    if (sc_json_take(cursor, ']'))
        return g_steal_pointer(&places);
    do {
        const char *start = cursor->at;
        g_autoptr(cJSON) entry = sc_json_take_value(cursor);
        if (entry == NULL)
            return NULL;
        cJSON *place = cJSON_CreateStringReference(start);
        place->valuedouble = (double)(cursor->at - start);
        cJSON_AddItemToArray(places, place);
    } while (sc_json_take(cursor, ','));
    return sc_json_take(cursor, ']') ? g_steal_pointer(&places) : NULL;
}

static cJSON *take_outline(ScJsonCursor *cursor, const char *const *names, int levels)
{
    if (levels == 0 || !sc_json_take(cursor, '{'))
        return sc_json_take_value(cursor);
    g_autoptr(cJSON) object = cJSON_CreateObject();
    if (sc_json_take(cursor, '}'))
        return g_steal_pointer(&object);
    do {
        g_autoptr(cJSON) name = *cursor->at == '"' ? sc_json_take_value(cursor) : NULL;
        if (name == NULL || !sc_json_take(cursor, ':'))
            return NULL;
        bool is_long = g_strv_contains(names, name->valuestring) && sc_json_take(cursor, '[');
        cJSON *value = is_long ? take_places(cursor) : take_outline(cursor, names, levels - 1);
        if (value == NULL)
            return NULL;
        cJSON_AddItemToObject(object, name->valuestring, value);
    } while (sc_json_take(cursor, ','));
    return sc_json_take(cursor, '}') ? g_steal_pointer(&object) : NULL;
}

cJSON *sc_json_parse_outline(const char *text, const char *const *names, const char *path, GError **error)
{
    ScJsonCursor cursor = sc_json_cursor(text);
    g_autoptr(cJSON) root = take_outline(&cursor, names, OUTLINED_LEVELS);
    if (root != NULL)
        skip_space(&cursor);
    if (root != NULL && cursor.at == cursor.end)
        return g_steal_pointer(&root);
    sc_json_fail_syntax(text, cursor.at, path, error);
    return NULL;
}

cJSON *sc_json_expand(const cJSON *place)
{
    return cJSON_ParseWithLength(place->valuestring, (size_t)place->valuedouble);
}
