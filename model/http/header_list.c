#include "model/http/header_list.h"

#include "model/text.h"

void sc_header_list_add(cJSON *list, const char *name, const char *value)
{
    cJSON *header = cJSON_CreateObject();
    sc_json_add_string(header, "name", name);
    sc_json_add_string(header, "value", value);
    cJSON_AddItemToArray(list, header);
}

char *sc_header_list_values(const cJSON *list, const char *name)
{
    GString *values = g_string_new(NULL);
    SC_JSON_EACH (header, list) {
        const char *own = sc_json_string(header, "name");
        const char *value = sc_json_string(header, "value");
        if (own != NULL && value != NULL && g_ascii_strcasecmp(own, name) == 0)
            g_string_append_printf(values, "%s%s", values->len > 0 ? "\n" : "", value);
    }
    return g_string_free(values, FALSE);
}

bool sc_header_list_matches(const cJSON *list, const char *name, const char *pattern)
{
    g_autofree char *values = sc_header_list_values(list, name);
    return sc_text_matches(values, pattern);
}

cJSON *sc_header_list_from_object(const cJSON *object)
{
    cJSON *list = cJSON_CreateArray();
    for (const cJSON *header = object != NULL ? object->child : NULL; header != NULL; header = header->next) {
        if (cJSON_IsString(header))
            sc_header_list_add(list, header->string, header->valuestring);
    }
    return list;
}

cJSON *sc_header_list_for_decoded(const cJSON *list)
{
    cJSON *kept = cJSON_CreateArray();
    SC_JSON_EACH (header, list) {
        const char *name = sc_json_string(header, "name");
        const char *value = sc_json_string(header, "value");
        /* HTTP/2's ":status" is listed by some tools, and is no header. */
        if (value == NULL || !sc_text_matches(name, "^[\\w!#$%&'*+.^`|~-]+$") ||
            sc_text_matches(name, "^(content-(encoding|length)|transfer-encoding)$"))
            continue;
        /* Some join a repeated header with line breaks, which no browser takes back. */
        g_auto(GStrv) lines = g_strsplit_set(value, "\r\n", -1);
        for (char **line = lines; *line != NULL; line++)
            sc_header_list_add(kept, name, *line);
    }
    return kept;
}
