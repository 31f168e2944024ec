#include "serve/redirects.h"

#include "model/each.h"
#include "model/url.h"

#include <string.h>

#define MAX_SPLATS 3
#define URL_PUNCTUATION \
    G_URI_RESERVED_CHARS_GENERIC_DELIMITERS G_URI_RESERVED_CHARS_SUBCOMPONENT_DELIMITERS "%"

typedef struct {
    char *source;      /* With normalized escapes, and no trailing slash. */
    GPtrArray *params; /* char *: the query conditions, each NAME=VALUE or NAME=:PLACEHOLDER. */
    char *target;
    int status;
    bool forced;
    bool foreign; /* For one domain, country, language, role or cookie: never for an anonymous local visit. */
} Rule;

static void free_rule(Rule *rule)
{
    g_free(rule->source);
    g_ptr_array_unref(rule->params);
    g_free(rule->target);
    g_free(rule);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Rule, free_rule)

bool sc_redirects_status_moves(int status)
{
    return status == 301 || status == 302 || status == 303 || status == 307 || status == 308;
}

/* The words of a line, up to any comment. */
static char **split_words(const char *line)
{
    g_auto(GStrv) pieces = g_strsplit_set(line, " \t", -1);
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    for (char **piece = pieces; *piece != NULL && **piece != '#'; piece++) {
        if (**piece != '\0')
            g_strv_builder_add(words, *piece);
    }
    return g_strv_builder_end(words);
}

/* The readers return what is wrong, or NULL. */
static const char *read_source(Rule *rule, const char *word)
{
    rule->foreign = sc_url_text_is_absolute(word);
    if (*word != '/' && !rule->foreign)
        return "the source must start with a slash";
    /* Each one multiplies the ways in which a path may be divided. */
    unsigned splats = 0;
    for (const char *at = word; *at != '\0'; at++)
        splats += *at == '*';
    if (splats > MAX_SPLATS)
        return "the source may have at most " G_STRINGIFY(MAX_SPLATS) " *";
    rule->source = sc_url_normalize_escapes(word);
    if (g_str_has_suffix(rule->source, "/"))
        rule->source[strlen(rule->source) - 1] = '\0';
    return NULL;
}

static const char *read_status(Rule *rule, const char *word)
{
    rule->forced = g_str_has_suffix(word, "!");
    g_autofree char *digits = g_strndup(word, strlen(word) - rule->forced);
    guint64 status = 0;
    bool is_number = g_ascii_string_to_unsigned(digits, 10, 200, 599, &status, NULL);
    rule->status = (int)status;
    if (is_number && (status == 200 || status >= 400 || sc_redirects_status_moves(rule->status)))
        return NULL;
    return "the status must be 200, a redirect such as 301, or an error such as 404";
}

static const char *read_rule(Rule *rule, char **word)
{
    const char *fault = read_source(rule, *word++);
    if (fault != NULL)
        return fault;
    for (; *word != NULL && **word != '/' && !sc_url_text_is_absolute(*word) && strchr(*word, '=') != NULL;
         word++)
        g_ptr_array_add(rule->params, g_strdup(*word));
    if (*word == NULL || (*word)[strspn(*word, G_CSET_DIGITS "!")] == '\0')
        return "the target is missing";
    rule->target = g_strdup(*word++);
    if (*word != NULL && strchr(*word, '=') == NULL)
        fault = read_status(rule, *word++);
    for (; fault == NULL && *word != NULL; word++) {
        if (strchr(*word, '=') == NULL)
            return "only conditions such as Country=nz can follow the status";
        rule->foreign |= g_ascii_strncasecmp(*word, "sign", 4) != 0;
    }
    return fault;
}

static const char *add_line(ScRedirects *redirects, const char *line)
{
    g_auto(GStrv) words = split_words(line);
    if (words[0] == NULL)
        return NULL;
    g_autoptr(Rule) rule = g_new(Rule, 1);
    *rule = (Rule){.params = g_ptr_array_new_with_free_func(g_free), .status = 301};
    const char *fault = read_rule(rule, words);
    if (fault == NULL && !rule->foreign)
        g_ptr_array_add(redirects->rules, g_steal_pointer(&rule));
    return fault;
}

ScRedirects *sc_redirects_parse(const char *text, const char *name)
{
    ScRedirects *redirects = g_new(ScRedirects, 1);
    redirects->rules = g_ptr_array_new_with_free_func((GDestroyNotify)free_rule);
    redirects->warnings = g_ptr_array_new_with_free_func(g_free);
    for (unsigned number = 1; *text != '\0'; number++) {
        if (redirects->rules->len == SC_MAX_REDIRECT_RULES) {
            g_ptr_array_add(redirects->warnings, g_strdup_printf("%s:%u: only the first %d rules are used",
                                                                 name, number, SC_MAX_REDIRECT_RULES));
            break;
        }
        size_t length = strcspn(text, "\r\n");
        g_autofree char *line = g_strndup(text, length);
        const char *fault = add_line(redirects, line);
        if (fault != NULL)
            g_ptr_array_add(redirects->warnings,
                            g_strdup_printf("%s:%u: %s, so this line is not used", name, number, fault));
        text += length;
        text += strncmp(text, "\r\n", 2) == 0 ? 2 : *text != '\0';
    }
    return redirects;
}

void sc_redirects_free(ScRedirects *redirects)
{
    if (redirects == NULL)
        return;
    g_ptr_array_unref(redirects->rules);
    g_ptr_array_unref(redirects->warnings);
    g_free(redirects);
}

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

static bool param_matches(const char *param, char **fields, GArray *values)
{
    const char *wanted = strchr(param, '=') + 1;
    size_t name_length = (size_t)(wanted - param);
    for (char **field = fields; *field != NULL; field++) {
        if (strncmp(*field, param, name_length) != 0)
            continue;
        const char *text = *field + name_length;
        if (*wanted == ':' && wanted[1] != '\0')
            g_array_append_val(values, ((Value){wanted + 1, strlen(wanted + 1), text, strlen(text)}));
        return *wanted == ':' || g_str_equal(text, wanted);
    }
    return false;
}

static bool rule_matches(const Rule *rule, const char *path, char **fields, GArray *values)
{
    g_array_set_size(values, 0);
    bool matches = path_matches(rule->source, path, values);
    for (guint i = 0; matches && i < rule->params->len; i++)
        matches = param_matches(rule->params->pdata[i], fields, values);
    return matches;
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

static char *build_target(const Rule *rule, const GArray *values, const char *query)
{
    g_autoptr(GString) target = fill_placeholders(rule->target, values);
    /* A splat that starts with a slash must not turn a path into another host's address. */
    if (!sc_url_text_is_absolute(rule->target))
        g_string_prepend_c(g_string_erase(target, 0, (gssize)strspn(target->str, "/")), '/');
    if (query != NULL && rule->params->len == 0 && strchr(target->str, '?') == NULL) {
        g_autofree char *passed_on = g_strconcat("?", query, NULL);
        g_string_insert(target, (gssize)strcspn(target->str, "#"), passed_on);
    }
    return g_uri_escape_string(target->str, URL_PUNCTUATION, false);
}

char *sc_redirects_match(const ScRedirects *redirects, const ScRedirectRequest *request, int *status)
{
    g_autofree char *path = sc_url_normalize_escapes(request->path);
    g_auto(GStrv) fields = g_strsplit(request->query != NULL ? request->query : "", "&", -1);
    g_autoptr(GArray) values = g_array_new(FALSE, FALSE, sizeof(Value));
    SC_EACH_POINTER (const Rule, rule, redirects->rules) {
        if ((rule->forced || !request->has_file) && rule_matches(rule, path, fields, values)) {
            *status = rule->status;
            return build_target(rule, values, request->query);
        }
    }
    return NULL;
}
