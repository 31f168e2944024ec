#include "sitemap/template.h"

#include "model/text.h"

#include <string.h>

bool sc_template_is_valid(const char *template)
{
    return sc_text_matches(template, "^([^{}]*\\{[^{}]+\\})+[^{}]*$");
}

/* JSON writers differ in letter case, so a key that differs only in that will do. */
static const cJSON *field_of(const cJSON *item, const char *name)
{
    const cJSON *exact = sc_json_get(item, name);
    return exact != NULL ? exact : cJSON_IsObject(item) ? cJSON_GetObjectItem(item, name) : item;
}

static char *text_of(const cJSON *value)
{
    if (cJSON_IsNumber(value))
        return g_strdup_printf("%.16g", value->valuedouble);
    const char *text = cJSON_GetStringValue(value);
    return sc_text_is_blank(text) ? NULL : g_strstrip(g_strdup(text));
}

/* In a value, "?" and "#" are data: the slug "c#" must not start a fragment. Escapes stay as they are. */
static void append_value(GString *filled, const char *value)
{
    bool in_query = strchr(filled->str, '?') != NULL;
    if (g_str_has_suffix(filled->str, "/"))
        value += strspn(value, "/");
    g_string_append_uri_escaped(filled, value, in_query ? "!$'()*,;:@/%" : "!$&'()*+,;=:@/%", false);
}

char *sc_template_fill(const char *template, const cJSON *item, char **missing)
{
    g_autoptr(GString) filled = g_string_new(NULL);
    for (const char *at = template; *at != '\0'; at++) {
        if (*at != '{') {
            g_string_append_c(filled, *at);
            continue;
        }
        g_autofree char *name = g_strndup(at + 1, strcspn(at + 1, "}"));
        g_autofree char *value = text_of(field_of(item, name));
        if (value == NULL) {
            *missing = g_steal_pointer(&name);
            return NULL;
        }
        append_value(filled, value);
        at += strlen(name) + 1;
    }
    return g_strdup(filled->str);
}
