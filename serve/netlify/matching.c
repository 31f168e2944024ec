#include "serve/netlify/matching.h"

#include "model/each.h"
#include "model/text.h"
#include "model/url.h"

#include <string.h>

#define URL_PUNCTUATION \
    G_URI_RESERVED_CHARS_GENERIC_DELIMITERS G_URI_RESERVED_CHARS_SUBCOMPONENT_DELIMITERS "%"

/* Who `netlify serve` takes a visitor for. */
#define DEFAULT_COUNTRY "us"
#define DEFAULT_LANGUAGE "en"

/* What a placeholder or the splat stands for. Both point into the rule or the request. */
typedef struct {
    const char *name;
    size_t name_length;
    const char *text;
    size_t length;
} Value;

static bool path_matches(const char *source, const char *path, GArray *values);

/* A splat takes all that it can, while what follows it in the source still matches. */
static bool splat_matches(const char *rest, const char *path, bool has_prefix, GArray *values)
{
    guint count = values->len;
    for (size_t length = strlen(path) + 1; length-- > 0;) {
        if (path[length] != '\0' && path[length] != '/')
            continue;
        size_t skipped = has_prefix && length > 0 && *path == '/';
        g_array_set_size(values, count);
        g_array_append_val(values, ((Value){"splat", strlen("splat"), path + skipped, length - skipped}));
        if (path_matches(rest, path + length, values))
            return true;
    }
    return false;
}

/* A segment of the source is a placeholder, ends in a splat, or is plain text. A trailing slash makes no
 * difference. */
static bool path_matches(const char *source, const char *path, GArray *values)
{
    while (*source == '/') {
        size_t wanted = strcspn(++source, "/");
        bool has_splat = wanted > 0 && source[wanted - 1] == '*' && *source != ':';
        if (has_splat && wanted == 1) {
            guint count = values->len;
            if (*path == '/' && splat_matches(source + 1, path + 1, false, values))
                return true;
            g_array_set_size(values, count);
            g_array_append_val(values, ((Value){"splat", strlen("splat"), path, 0}));
            source++;
            continue;
        }
        if (*path++ != '/')
            return false;
        size_t length = strcspn(path, "/");
        if (has_splat)
            return strncmp(source, path, wanted - 1) == 0 &&
                   splat_matches(source + wanted, path + wanted - 1, true, values);
        if (*source == ':' && wanted > 1 && length > 0)
            g_array_append_val(values, ((Value){source + 1, wanted - 1, path, length}));
        else if (length != wanted || strncmp(source, path, length) != 0)
            return false;
        source += wanted;
        path += length;
    }
    return *path == '\0' || g_str_equal(path, "/");
}

bool sc_source_matches(const char *source, const char *path)
{
    g_autoptr(GArray) values = g_array_new(FALSE, FALSE, sizeof(Value));
    return path_matches(source, path, values);
}

/* Of NAME=VALUE, NAME=VALUE and so on. The last of a name counts, and each value is encoded as a form's is.
 */
static GHashTable *pairs_of(const char *text, const char *separator)
{
    GHashTable *pairs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_auto(GStrv) fields = g_strsplit(text != NULL ? text : "", separator, -1);
    for (char **field = fields; *field != NULL; field++) {
        g_auto(GStrv) parts = g_strsplit(g_strstrip(*field), "=", 2);
        if (g_strv_length(parts) < 2)
            continue;
        g_autofree char *decoded = sc_url_decode(g_strdelimit(parts[1], "+", ' '));
        g_hash_table_insert(pairs, sc_url_decode(parts[0]),
                            g_strdelimit(g_uri_escape_string(decoded, " ", false), " ", '+'));
    }
    return pairs;
}

static bool query_matches(const cJSON *query, GHashTable *fields, GArray *values)
{
    for (const cJSON *wanted = query->child; wanted != NULL; wanted = wanted->next) {
        const char *text = g_hash_table_lookup(fields, wanted->string);
        if (text == NULL)
            return false;
        const char *value = wanted->valuestring;
        g_autofree char *encoded = g_strdelimit(g_uri_escape_string(value, " ", false), " ", '+');
        if (*value == ':')
            g_array_append_val(values, ((Value){value + 1, strlen(value + 1), text, strlen(text)}));
        else if (!g_str_equal(text, encoded))
            return false;
    }
    return true;
}

static bool visitor_is(const char *condition, const char *value, const ScServerRequest *request,
                       GHashTable *cookies)
{
    const char *country = g_hash_table_lookup(cookies, "nf_country");
    const char *chosen = g_hash_table_lookup(cookies, "nf_lang");
    g_autofree char *accepted =
        g_strndup(request->languages != NULL ? request->languages : DEFAULT_LANGUAGE, 2);
    if (g_ascii_strcasecmp(condition, "country") == 0)
        return g_ascii_strcasecmp(value, country != NULL ? country : DEFAULT_COUNTRY) == 0;
    if (g_ascii_strcasecmp(condition, "language") == 0)
        return g_ascii_strcasecmp(value, chosen != NULL ? chosen : accepted) == 0;
    return g_ascii_strcasecmp(condition, "cookie") == 0 && g_hash_table_contains(cookies, value);
}

/* A role is left to the caller. */
static bool conditions_hold(const cJSON *conditions, const ScServerRequest *request, GHashTable *cookies)
{
    for (const cJSON *condition = conditions->child; condition != NULL; condition = condition->next) {
        g_auto(GStrv) values = g_strsplit(condition->valuestring, ",", -1);
        bool holds = g_ascii_strcasecmp(condition->string, "role") == 0;
        for (char **value = values; *value != NULL && !holds; value++)
            holds = visitor_is(condition->string, g_strstrip(*value), request, cookies);
        if (!holds)
            return false;
    }
    return true;
}

/* Netlify replaces the names as plain text, in the source's order: after :y, ":year" is its value and "ear".
 */
static const Value *value_named_at(const char *text, const GArray *values)
{
    SC_EACH (const Value, value, values) {
        if (strncmp(text, value->name, value->name_length) == 0)
            return value;
    }
    return NULL;
}

static GString *fill_placeholders(const char *pattern, const GArray *values)
{
    GString *filled = g_string_new(NULL);
    for (const char *at = pattern; *at != '\0'; at++) {
        const Value *value = *at == ':' ? value_named_at(at + 1, values) : NULL;
        if (value != NULL) {
            g_string_append_len(filled, value->text, (gssize)value->length);
            at += value->name_length;
        } else {
            g_string_append_c(filled, *at);
        }
    }
    return filled;
}

/* A rule that moves everything into /en/ leaves alone what is there already, and so do the rules after it. */
static bool would_loop(const ScRedirect *rule, const char *path, const GArray *values)
{
    if (rule->status == 200 || !sc_text_matches(rule->source, "/(?!:)[^/]*\\*"))
        return false;
    g_autofree char *start =
        g_regex_replace_literal(sc_text_regex("(?-i)/:splat(/.+)?$"), rule->target, -1, 0, "", 0, NULL);
    g_autoptr(GString) target = fill_placeholders(rule->target, values);
    return strlen(start) > 1 && g_str_has_prefix(path, start) && sc_source_matches(rule->source, target->str);
}

static char *build_target(const ScRedirect *rule, const GArray *values, const char *query)
{
    g_autoptr(GString) target = fill_placeholders(rule->target, values);
    /* A splat that starts with a slash must not turn a path into another host's address. */
    if (*rule->target == '/')
        g_string_prepend_c(g_string_erase(target, 0, (gssize)strspn(target->str, "/")), '/');
    if (query != NULL && strchr(target->str, '?') == NULL) {
        g_autofree char *passed_on = g_strconcat("?", query, NULL);
        g_string_insert(target, (gssize)strcspn(target->str, "#"), passed_on);
    }
    return g_uri_escape_string(target->str, URL_PUNCTUATION, false);
}

ScRedirectMatch sc_redirects_match(const GPtrArray *redirects, const ScServerRequest *request, bool has_file)
{
    g_autofree char *path = sc_url_normalize_escapes(request->path);
    g_autofree char *plain = g_strndup(path, strlen(path) - g_str_has_suffix(path, "/"));
    guint plain_hash = g_str_hash(plain);
    g_autoptr(GHashTable) fields = pairs_of(request->query, "&");
    g_autoptr(GHashTable) cookies = pairs_of(request->cookies, ";");
    g_autoptr(GArray) values = g_array_new(FALSE, FALSE, sizeof(Value));
    bool is_refused = false;
    SC_EACH_POINTER (const ScRedirect, rule, redirects) {
        if (rule->plain_hash != 0 && rule->plain_hash != plain_hash)
            continue;
        g_array_set_size(values, 0);
        if (!path_matches(rule->source, path, values))
            continue;
        if (would_loop(rule, path, values))
            break;
        if (!query_matches(rule->query, fields, values) ||
            !conditions_hold(rule->conditions, request, cookies))
            continue;
        /* Only Netlify can check the token, so whoever brings one has every role. */
        if (cJSON_HasObjectItem(rule->conditions, "role") && !g_hash_table_contains(cookies, "nf_jwt")) {
            is_refused = true;
            continue;
        }
        if (has_file && !rule->forced)
            return (ScRedirectMatch){0};
        return (ScRedirectMatch){.rule = rule, .target = build_target(rule, values, request->query)};
    }
    return (ScRedirectMatch){.is_refused = is_refused};
}
