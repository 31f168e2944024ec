#include "browser/visit/console_text.h"

#include "model/json.h"
#include "model/text.h"

#include <string.h>

static char *describe_preview(const cJSON *preview)
{
    bool is_array = sc_text_equal(sc_json_string(preview, "subtype"), "array");
    GString *text = g_string_new(is_array ? "[" : "{");
    SC_JSON_EACH (property, sc_json_get(preview, "properties")) {
        const char *name = sc_json_string(property, "name");
        const char *value = sc_json_string(property, "value");
        if (!is_array && name != NULL)
            g_string_append_printf(text, "%s: ", name);
        g_string_append_printf(text, "%s%s", value != NULL ? value : "…", property->next != NULL ? ", " : "");
    }
    return g_string_free(g_string_append(text, is_array ? "]" : "}"), FALSE);
}

static char *describe(const cJSON *object)
{
    const cJSON *value = sc_json_get(object, "value");
    const char *subtype = sc_json_string(object, "subtype");
    if (cJSON_IsBool(value))
        return g_strdup(cJSON_IsTrue(value) ? "true" : "false");
    if (sc_json_get(object, "preview") != NULL && (subtype == NULL || g_str_equal(subtype, "array")))
        return describe_preview(sc_json_get(object, "preview"));
    const char *const spellings[] = {cJSON_GetStringValue(value), sc_json_string(object, "description"),
                                     subtype, sc_json_string(object, "type")};
    for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++) {
        if (spellings[i] != NULL)
            return g_strdup(spellings[i]);
    }
    return g_strdup("");
}

char *sc_console_value(const cJSON *object, size_t max_chars)
{
    g_autofree char *described = describe(object);
    char *text = sc_text_clip(described, max_chars);
    char *stack = strstr(text, "\n    at ");
    if (stack != NULL)
        *stack = '\0';
    return text;
}

static const cJSON *append_formatted(GString *text, const cJSON *format, size_t max_chars)
{
    g_autofree char *pattern = sc_console_value(format, max_chars);
    const cJSON *argument = format->next;
    for (const char *at = pattern; *at != '\0'; at++) {
        if (*at != '%' || at[1] == '\0' || strchr("sdifoOc", at[1]) == NULL || argument == NULL) {
            g_string_append_c(text, *at);
            continue;
        }
        g_autofree char *value = sc_console_value(argument, max_chars);
        g_string_append(text, *++at == 'c' ? "" : value);
        argument = argument->next;
    }
    return argument;
}

char *sc_console_text(const cJSON *arguments, size_t max_chars)
{
    GString *text = g_string_new(NULL);
    const cJSON *argument = cJSON_IsArray(arguments) ? arguments->child : NULL;
    if (argument != NULL)
        argument = append_formatted(text, argument, max_chars);
    for (; argument != NULL && text->len <= max_chars * 4; argument = argument->next) {
        g_autofree char *value = sc_console_value(argument, max_chars);
        g_string_append_printf(text, " %s", value);
    }
    return g_strstrip(g_string_free(text, FALSE));
}
