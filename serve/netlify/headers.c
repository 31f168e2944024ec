#include "serve/netlify/headers.h"

#include "model/each.h"
#include "model/text.h"
#include "model/url.h"

#include <string.h>

#define MAX_VALUE_BYTES 32768
#define HEADER_NAME "^[-!#$%&'*+.^_`|~0-9a-z]+\\z"

/* Netlify's servers set these themselves. Basic-Auth lists passwords, and is an order to them. */
#define NOT_CUSTOM \
    "^(accept-ranges|age|allow|alt-svc|basic-auth|connection|content-(encoding|length|range)|date|location|" \
    "server|trailer|transfer-encoding|upgrade)$"

typedef struct {
    GRegex *paths; /* Or NULL. */
    cJSON *values;
} Block;

static void free_block(Block *block)
{
    g_clear_pointer(&block->paths, g_regex_unref);
    cJSON_Delete(block->values);
    g_free(block);
}

GPtrArray *sc_header_rules_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)free_block);
}

GRegex *sc_path_pattern_compile(const char *pattern)
{
    g_autofree char *encoded = sc_url_normalize_escapes(pattern);
    g_auto(GStrv) segments = g_strsplit(encoded, "/", -1);
    g_autoptr(GString) expression = g_string_new("^");
    for (char **segment = segments; *segment != NULL; segment++) {
        g_autofree char *plain = g_regex_escape_string(*segment, -1);
        g_autofree char *starred = sc_text_replace(plain, "\\*", ".*");
        if (**segment != '\0')
            g_string_append_printf(expression, "/%s%s", g_str_equal(*segment, "*") ? "?" : "",
                                   **segment == ':' ? "[^/]+" : starred);
    }
    return g_regex_new(g_string_append(expression, "/?$")->str, G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);
}

static void add_block(GPtrArray *rules, const char *path)
{
    Block *block = g_new(Block, 1);
    *block = (Block){sc_path_pattern_compile(path), cJSON_CreateObject()};
    g_ptr_array_add(rules, block);
}

/* Adds to the last block. The readers return what is wrong, or NULL. */
static const char *add_value(GPtrArray *rules, const char *name, const char *value)
{
    if (!sc_text_matches(name, HEADER_NAME))
        return "a header's name may hold only letters, digits and dashes";
    cJSON *values = ((Block *)rules->pdata[rules->len - 1])->values;
    const char *earlier = sc_json_string(values, name);
    g_autofree char *joined = earlier != NULL ? g_strconcat(earlier, ", ", value, NULL) : g_strdup(value);
    if (strlen(joined) > MAX_VALUE_BYTES)
        return "a header's value may have at most " G_STRINGIFY(MAX_VALUE_BYTES) " bytes";
    /* A value in TOML may span lines. */
    g_autofree char *line = g_regex_replace_literal(
        sc_text_regex("[ \\x00-\\x1f\\x7f]*[\\x00-\\x1f\\x7f][ ]*"), joined, -1, 0, " ", 0, NULL);
    g_autofree char *list =
        g_regex_replace_literal(sc_text_regex(" *, *"), g_strstrip(line), -1, 0, ", ", 0, NULL);
    cJSON_DeleteItemFromObjectCaseSensitive(values, name);
    cJSON_AddStringToObject(values, name, g_strstrip(list));
    return NULL;
}

static const char *add_line(GPtrArray *rules, const char *line)
{
    if (*line == '/') {
        add_block(rules, line);
        return NULL;
    }
    g_auto(GStrv) parts = g_strsplit(line, ":", 2);
    if (parts[1] == NULL)
        return "a line must be a path that starts with a slash, or NAME: VALUE";
    if (rules->len == 0)
        return "a path must come before the first header";
    if (*g_strstrip(parts[1]) == '\0')
        return "the header's value is missing";
    return add_value(rules, g_strstrip(parts[0]), parts[1]);
}

static const char *add_member(GPtrArray *rules, const cJSON *member)
{
    g_autofree char *name = g_strstrip(g_strdup(member->string));
    const char *fault = NULL;
    if (!cJSON_IsArray(member))
        return cJSON_IsString(member) ? add_value(rules, name, member->valuestring)
                                      : "a header's value must be in quotes";
    for (const cJSON *item = member->child; item != NULL && fault == NULL; item = item->next)
        fault = cJSON_IsString(item) ? add_value(rules, name, item->valuestring)
                                     : "a header's value must be in quotes";
    return fault;
}

static const char *add_table(GPtrArray *rules, const cJSON *table)
{
    const cJSON *values = sc_json_get(table, "values");
    if (sc_json_string(table, "for") == NULL)
        return "the path (for) is missing";
    if (!cJSON_IsObject(values))
        return "[headers.values] is missing";
    g_autofree char *path = g_strstrip(g_strdup(sc_json_string(table, "for")));
    add_block(rules, path);
    const char *fault = NULL;
    for (const cJSON *member = values->child; member != NULL && fault == NULL; member = member->next)
        fault = add_member(rules, member);
    if (fault != NULL)
        g_ptr_array_remove_index(rules, rules->len - 1);
    return fault;
}

void sc_header_rules_read_lines(GPtrArray *rules, const char *text, ScRuleFile file)
{
    sc_rules_read_lines(rules, text, add_line, file);
}

void sc_header_rules_read_tables(GPtrArray *rules, const cJSON *tables, ScRuleFile file)
{
    sc_rules_read_tables(rules, tables, add_table, file);
}

cJSON *sc_header_rules_match(const GPtrArray *rules, const char *path)
{
    g_autofree char *encoded = sc_url_normalize_escapes(path);
    cJSON *headers = cJSON_CreateObject();
    SC_EACH_POINTER (const Block, block, rules) {
        if (block->paths == NULL || !g_regex_match(block->paths, encoded, 0, NULL))
            continue;
        for (const cJSON *value = block->values->child; value != NULL; value = value->next) {
            cJSON_DeleteItemFromObject(headers, value->string);
            if (!sc_text_matches(value->string, NOT_CUSTOM))
                cJSON_AddStringToObject(headers, value->string, value->valuestring);
        }
    }
    return headers;
}
