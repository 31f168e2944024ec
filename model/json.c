#include "model/json.h"

#include "model/error.h"
#include "model/text.h"

const cJSON *sc_json_get(const cJSON *object, const char *name)
{
    return cJSON_IsObject(object) ? cJSON_GetObjectItemCaseSensitive(object, name) : NULL;
}

const char *sc_json_string(const cJSON *object, const char *name)
{
    return cJSON_GetStringValue(sc_json_get(object, name));
}

int sc_json_int(const cJSON *object, const char *name)
{
    const cJSON *item = sc_json_get(object, name);
    return cJSON_IsNumber(item) ? item->valueint : 0;
}

bool sc_json_bool(const cJSON *object, const char *name)
{
    return cJSON_IsTrue(sc_json_get(object, name));
}

cJSON *sc_json_steal(cJSON *object)
{
    cJSON *moved = cJSON_Duplicate(object, false);
    if (moved != NULL)
        moved->child = g_steal_pointer(&object->child);
    return moved;
}

cJSON *sc_json_text(const char *text)
{
    return text != NULL ? cJSON_CreateString(text) : cJSON_CreateNull();
}

void sc_json_add_string(cJSON *object, const char *name, const char *text)
{
    cJSON_AddItemToObject(object, name, sc_json_text(text));
}

cJSON *sc_json_strings(char *const *texts)
{
    cJSON *array = cJSON_CreateArray();
    for (char *const *text = texts; text != NULL && *text != NULL; text++)
        cJSON_AddItemToArray(array, cJSON_CreateString(*text));
    return array;
}

bool sc_json_fail_syntax(const char *text, const char *position, const char *path, GError **error)
{
    return sc_input_fail(error, "%s:%u: " SC_JSON_INVALID " (%s)", path, sc_text_line_at(text, position),
                         sc_text_is_blank(text)
                             ? "the file is empty"
                             : "look for a comment, or a missing or extra comma, quote or bracket");
}

cJSON *sc_json_parse(const char *text, const char *path, GError **error)
{
    const char *end = text;
    cJSON *root = cJSON_ParseWithOpts(text, &end, true);
    if (root == NULL)
        sc_json_fail_syntax(text, end, path, error);
    return root;
}
