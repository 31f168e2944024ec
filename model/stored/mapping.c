#include "model/stored/mapping.h"

#include <string.h>

/* No run has more bytes or milliseconds, and sums of such numbers do not overflow. */
#define MAX_INT64 1e15

void sc_map_expect(ScMapping *map, bool holds, const char *field)
{
    if (!holds && map->bad_field == NULL)
        map->bad_field = field;
}

cJSON *sc_map_get(ScMapping *map, const cJSON *json, const char *name, int types)
{
    const cJSON *item = sc_json_get(json, name);
    bool fits = item != NULL && (item->type & types) != 0;
    sc_map_expect(map, fits || item == NULL || cJSON_IsNull(item), name);
    return fits ? (cJSON *)item : NULL;
}

cJSON *sc_map_object(ScMapping *map, cJSON *json, const char *name)
{
    return map->is_reading ? sc_map_get(map, json, name, cJSON_Object) : cJSON_AddObjectToObject(json, name);
}

void sc_map_flag(ScMapping *map, cJSON *json, const char *name, bool *flag)
{
    if (map->is_reading)
        *flag = cJSON_IsTrue(sc_map_get(map, json, name, cJSON_True | cJSON_False));
    else
        cJSON_AddBoolToObject(json, name, *flag);
}

static double read_number(ScMapping *map, const cJSON *json, const char *name, double max, double fallback)
{
    const cJSON *item = sc_map_get(map, json, name, cJSON_Number);
    bool fits = item != NULL && item->valuedouble >= 0 && item->valuedouble <= max;
    sc_map_expect(map, fits || item == NULL, name);
    return fits ? item->valuedouble : fallback;
}

void sc_map_count(ScMapping *map, cJSON *json, const char *name, unsigned *count)
{
    if (map->is_reading)
        *count = (unsigned)read_number(map, json, name, G_MAXUINT, *count);
    else
        cJSON_AddNumberToObject(json, name, *count);
}

void sc_map_optional_count(ScMapping *map, cJSON *json, const char *name, unsigned *count, unsigned max)
{
    if (map->is_reading)
        *count = (unsigned)read_number(map, json, name, max, *count);
    else
        cJSON_AddItemToObject(json, name, *count > 0 ? cJSON_CreateNumber(*count) : cJSON_CreateNull());
}

void sc_map_int64(ScMapping *map, cJSON *json, const char *name, gint64 *number)
{
    if (map->is_reading)
        *number = (gint64)read_number(map, json, name, MAX_INT64, (double)*number);
    else
        cJSON_AddNumberToObject(json, name, (double)*number);
}

void sc_map_text(ScMapping *map, cJSON *json, const char *name, const char **text)
{
    if (!map->is_reading)
        sc_json_add_string(json, name, *text);
    else if (sc_map_get(map, json, name, cJSON_String) != NULL)
        *text = sc_run_intern(map->run, sc_json_string(json, name));
}

void sc_map_required_text(ScMapping *map, cJSON *json, const char *name, const char **text)
{
    if (map->is_reading) {
        sc_map_expect(map, sc_json_string(json, name) != NULL, name);
        *text = "";
    }
    sc_map_text(map, json, name, text);
}

void sc_map_texts(ScMapping *map, cJSON *json, const char *name, GPtrArray *texts)
{
    if (!map->is_reading) {
        cJSON *list = texts != NULL ? cJSON_AddArrayToObject(json, name) : cJSON_AddNullToObject(json, name);
        for (guint i = 0; texts != NULL && i < texts->len; i++)
            cJSON_AddItemToArray(list, cJSON_CreateStringReference(texts->pdata[i]));
        return;
    }
    const cJSON *list = sc_map_get(map, json, name, cJSON_Array);
    SC_JSON_EACH (item, list) {
        sc_map_expect(map, cJSON_IsString(item), name);
        if (cJSON_IsString(item))
            g_ptr_array_add(texts, (gpointer)sc_run_intern(map->run, item->valuestring));
    }
}

void sc_map_lines(ScMapping *map, cJSON *json, const char *name, const char **text)
{
    if (!map->is_reading) {
        g_auto(GStrv) lines = *text != NULL ? g_strsplit(*text, "\n", -1) : NULL;
        cJSON_AddItemToObject(json, name, lines != NULL ? sc_json_strings(lines) : cJSON_CreateNull());
        return;
    }
    g_autoptr(GPtrArray) lines = g_ptr_array_new();
    sc_map_texts(map, json, name, lines);
    g_ptr_array_add(lines, NULL);
    g_autofree char *joined = lines->len > 1 ? g_strjoinv("\n", (char **)lines->pdata) : NULL;
    *text = sc_run_intern(map->run, joined);
}

void sc_map_trail(ScMapping *map, cJSON *json, const char *name, const ScTrail **trail)
{
    if (!map->is_reading) {
        g_autofree char *sentences = sc_trail_text(*trail, "\n");
        sc_map_lines(map, json, name, &(const char *){sentences});
        return;
    }
    g_autoptr(GPtrArray) sentences = g_ptr_array_new();
    g_autoptr(ScTrail) steps = NULL;
    sc_map_texts(map, json, name, sentences);
    for (guint i = 0; i < sentences->len; i++)
        steps = sc_trail_append_stored(steps, sentences->pdata[i]);
    *trail = sc_run_intern_trail(map->run, steps);
}

void sc_map_passes(ScMapping *map, cJSON *json, const char *name, unsigned *passes)
{
    if (map->is_reading) {
        const cJSON *names = sc_map_get(map, json, name, cJSON_Array);
        SC_JSON_EACH (item, names)
            *passes |= cJSON_IsString(item) ? sc_pass_parse(item->valuestring) : 0;
        return;
    }
    cJSON *names = cJSON_AddArrayToObject(json, name);
    for (unsigned i = 0; sc_pass_names[i] != NULL; i++) {
        if (*passes & 1U << i)
            cJSON_AddItemToArray(names, cJSON_CreateStringReference(sc_pass_names[i]));
    }
}

void sc_map_items(ScMapping *map, cJSON *json, const char *name, GArray *items,
                  void (*map_item)(ScMapping *map, cJSON *json, void *item))
{
    size_t size = g_array_get_element_size(items);
    if (!map->is_reading) {
        cJSON *list = cJSON_AddArrayToObject(json, name);
        for (guint i = 0; i < items->len; i++) {
            cJSON *item = cJSON_CreateObject();
            map_item(map, item, items->data + i * size);
            cJSON_AddItemToArray(list, item);
        }
        return;
    }
    const cJSON *list = sc_map_get(map, json, name, cJSON_Array);
    SC_JSON_EACH (item, list) {
        g_array_set_size(items, items->len + 1);
        map_item(map, item, memset(items->data + (items->len - 1) * size, 0, size));
    }
}
