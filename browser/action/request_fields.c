/* Names what a request sends, however it is encoded. */
#include "browser/action/outcome.h"
#include "model/text.h"

#include <string.h>

#define MAX_FIELDS 200
#define MAX_VALUE_CHARS 1000

static void add_field(cJSON *fields, const char *name, const char *value)
{
    g_autofree char *valid = g_utf8_make_valid(value, -1);
    g_autofree char *clipped = sc_text_clip(valid, MAX_VALUE_CHARS);
    int room = MAX_FIELDS - cJSON_GetArraySize(fields);
    if (room > 0 && g_utf8_validate(name, -1, NULL))
        cJSON_AddItemToArray(fields, sc_params("name", sc_json_text(room > 1 ? name : ""), "value",
                                               sc_json_text(room > 1 ? clipped : SC_UNREAD), NULL));
}

/* GLib's own parser gives up at the first value that is not UTF-8. */
static void add_encoded(cJSON *fields, const char *text, size_t length)
{
    g_autofree char *spaced = g_strdelimit(g_strndup(text, length), "+", ' ');
    g_auto(GStrv) pairs = g_strsplit(spaced, "&", MAX_FIELDS + 1);
    for (char **pair = pairs; *pair != NULL; pair++) {
        g_auto(GStrv) parts = g_strsplit(*pair, "=", 2);
        if (g_strv_length(parts) < 2)
            continue;
        g_autofree char *name = sc_url_decode(parts[0]);
        g_autofree char *value = sc_url_decode(parts[1]);
        add_field(fields, name, value);
    }
}

/* The items of a list share its name, as those of a form's multiple choice do. */
static void add_json(cJSON *fields, const char *name, const cJSON *value)
{
    for (const cJSON *member = value->child; member != NULL; member = member->next) {
        g_autofree char *inner = member->string == NULL
                                     ? g_strdup(name)
                                     : g_strconcat(name, *name ? "." : "", member->string, NULL);
        add_json(fields, inner, member);
    }
    if (cJSON_IsObject(value) || cJSON_IsArray(value))
        return;
    char *printed = cJSON_PrintUnformatted(value);
    add_field(fields, name, cJSON_IsString(value) ? value->valuestring : printed);
    cJSON_free(printed);
}

static void add_parts(cJSON *fields, const char *body)
{
    const GRegex *part = sc_text_regex("(?s)form-data; name=\"([^\"]*)\".*?\r\n\r\n(.*?)\r\n--");
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(part, body, 0, &match); g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_auto(GStrv) groups = g_match_info_fetch_all(match);
        add_field(fields, groups[1], groups[2]);
    }
}

cJSON *sc_request_fields(const char *url, const char *body)
{
    cJSON *fields = cJSON_CreateArray();
    const char *query = url + strcspn(url, "?#");
    if (*query == '?')
        add_encoded(fields, query + 1, strcspn(query + 1, "#"));
    if (body == NULL)
        return fields;
    /* Pages often send JSON as text/plain, so the body's shape says more than its Content-Type. */
    g_autoptr(cJSON) json = cJSON_ParseWithOpts(body, NULL, true);
    /* The browser gives each byte of a binary body as a character. */
    if (!g_utf8_validate(body, -1, NULL) || sc_text_matches(body, "^(?!--).*[\\x01-\\x08\\x0e-\\x1f]"))
        add_field(fields, "", SC_UNREAD);
    else if (json != NULL)
        add_json(fields, "", json);
    else if (g_str_has_prefix(body, "--"))
        add_parts(fields, body);
    else if (sc_text_matches(body, "^[^\\s<=]+="))
        add_encoded(fields, body, strlen(body));
    else
        add_field(fields, "", body);
    return fields;
}
