#include "serve/netlify/redirects.h"

#include "model/text.h"
#include "model/url.h"

#include <stdlib.h>
#include <string.h>

#define MAX_SPLATS 3

static void free_rule(ScRedirect *rule)
{
    if (rule == NULL)
        return;
    g_free(rule->source);
    cJSON_Delete(rule->query);
    g_free(rule->target);
    cJSON_Delete(rule->conditions);
    g_free(rule->written);
    g_free(rule);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScRedirect, free_rule)

GPtrArray *sc_redirects_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)free_rule);
}

bool sc_redirect_moves(const ScRedirect *rule)
{
    return (rule->status >= 301 && rule->status <= 303) || rule->status == 307 || rule->status == 308;
}

bool sc_redirect_catches_all(const ScRedirect *rule)
{
    return g_str_equal(rule->source, "/*");
}

/* Netlify still reads the names that a key used to have. `names` are separated by spaces. */
static const cJSON *value_of(const cJSON *table, const char *names)
{
    g_auto(GStrv) list = g_strsplit(names, " ", -1);
    const cJSON *value = NULL;
    for (char **name = list; *name != NULL && value == NULL; name++)
        value = sc_json_get(table, *name);
    return value;
}

/* A list is joined with commas. */
static char *text_of(const cJSON *value)
{
    if (cJSON_IsString(value))
        return g_strdup(value->valuestring);
    if (!cJSON_IsArray(value))
        return cJSON_PrintUnformatted(value);
    GString *text = g_string_new(NULL);
    SC_JSON_EACH (item, value)
        g_string_append_printf(text, "%s%s", text->len > 0 ? "," : "",
                               cJSON_IsString(item) ? item->valuestring : "");
    return g_string_free(text, FALSE);
}

static int by_name(gconstpointer a, gconstpointer b)
{
    return strcmp((*(const cJSON *const *)a)->string, (*(const cJSON *const *)b)->string);
}

/* Sorted by name, which is the order in which a query's placeholders are filled in. */
static cJSON *texts_of(const cJSON *table)
{
    g_autoptr(GPtrArray) members = g_ptr_array_new();
    for (cJSON *member = cJSON_IsObject(table) ? table->child : NULL; member != NULL; member = member->next)
        g_ptr_array_add(members, member);
    g_ptr_array_sort(members, by_name);
    cJSON *texts = cJSON_CreateObject();
    for (guint i = 0; i < members->len; i++) {
        const cJSON *member = members->pdata[i];
        g_autofree char *text = text_of(member);
        cJSON_AddStringToObject(texts, member->string, text);
    }
    return texts;
}

/* The readers return what is wrong, or NULL. */
static const char *read_source(ScRedirect *rule, const char *from)
{
    if (sc_text_is_blank(from))
        return "the source (from) is missing";
    if (g_str_has_prefix(from, "/.netlify"))
        return "the source may not start with /.netlify";
    /* Each one multiplies the ways in which a path may be divided. */
    unsigned splats = 0;
    for (const char *at = from; *at != '\0'; at++)
        splats += *at == '*';
    if (splats > MAX_SPLATS)
        return "the source may have at most " G_STRINGIFY(MAX_SPLATS) " *";
    g_autofree char *path = g_strconcat(*from == '/' ? "" : "/", from, NULL);
    rule->source = sc_url_normalize_escapes(path);
    if (g_str_has_suffix(rule->source, "/"))
        rule->source[strlen(rule->source) - 1] = '\0';
    rule->plain_hash = strpbrk(rule->source, ":*") == NULL ? g_str_hash(rule->source) : 0;
    return NULL;
}

static const char *read_status(ScRedirect *rule, const cJSON *status)
{
    g_autofree char *text = status != NULL ? text_of(status) : g_strdup("301");
    gint64 number = g_ascii_strtoll(text, NULL, 10);
    rule->status = (int)CLAMP(number, 0, 1000);
    if (rule->status / 100 == 2 || sc_redirect_moves(rule) || (rule->status >= 400 && rule->status < 600))
        return NULL;
    return "the status must be 200, a redirect such as 301, or an error such as 404";
}

static const char *read_target(ScRedirect *rule, const char *from, const char *to)
{
    /* Such a rule only sets conditions for the files below its source. */
    if (to == NULL && g_str_has_suffix(from, "/*") && rule->status / 100 == 2) {
        rule->target = g_strdup_printf("%.*s:splat", (int)strlen(rule->source) - 1, rule->source);
        return NULL;
    }
    if (to == NULL || sc_text_is_blank(to))
        return "the target (to) is missing";
    const char *start = g_str_has_prefix(to, "//") ? "https:" : *to == '/' ? "" : "/";
    rule->target = g_strconcat(sc_url_text_is_absolute(to) ? "" : start, to, NULL);
    return NULL;
}

static const char *add_table(GPtrArray *redirects, const cJSON *table)
{
    const char *from = cJSON_GetStringValue(value_of(table, "from origin"));
    const char *to = cJSON_GetStringValue(value_of(table, "to destination"));
    const cJSON *status = sc_json_get(table, "status");
    const cJSON *force = sc_json_get(table, "force");
    if (force != NULL && !cJSON_IsBool(force))
        return "force must be true or false, without quotes";
    g_autoptr(ScRedirect) rule = g_new(ScRedirect, 1);
    *rule = (ScRedirect){.query = texts_of(value_of(table, "query params parameters")),
                         .forced = cJSON_IsTrue(force),
                         .conditions = texts_of(sc_json_get(table, "conditions"))};
    const char *fault = read_source(rule, from);
    fault = fault != NULL ? fault : read_status(rule, status);
    fault = fault != NULL ? fault : read_target(rule, from, to);
    /* A rule for one domain never holds on loopback. */
    if (fault != NULL || sc_url_text_is_absolute(from))
        return fault;
    g_autofree char *query = cJSON_PrintUnformatted(rule->query);
    g_autofree char *conditions = cJSON_PrintUnformatted(rule->conditions);
    rule->written = g_strdup_printf("%s %s %s %d %d %s", from, query, rule->target,
                                    status != NULL ? rule->status : 0, rule->forced, conditions);
    g_ptr_array_add(redirects, g_steal_pointer(&rule));
    return NULL;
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

/* Of NAME=VALUE. A word without a value is passed over. */
static void add_pair(cJSON *pairs, const char *word)
{
    g_auto(GStrv) parts = g_strsplit(word, "=", 3);
    cJSON_DeleteItemFromObjectCaseSensitive(pairs, parts[0]);
    if (parts[1] != NULL && !sc_words_have("Sign signed", parts[0]))
        cJSON_AddStringToObject(pairs, parts[0], parts[1]);
}

/* A line is SOURCE [FIELD=VALUE...] [TARGET] [STATUS[!]] [CONDITION=VALUES...]. */
static const char *add_line(GPtrArray *redirects, const char *line)
{
    g_auto(GStrv) words = split_words(line);
    char **word = words;
    g_autoptr(cJSON) table = cJSON_CreateObject();
    cJSON *query = cJSON_AddObjectToObject(table, "query");
    cJSON *conditions = cJSON_AddObjectToObject(table, "conditions");
    cJSON_AddStringToObject(table, "from", *word++);
    if (*word != NULL && !g_ascii_isdigit(**word)) {
        while (*word != NULL && **word != '/' && !sc_url_text_is_absolute(*word))
            add_pair(query, *word++);
        if (*word == NULL)
            return "the target must start with a slash, http:// or https://";
        cJSON_AddStringToObject(table, "to", *word++);
    }
    if (*word != NULL) {
        cJSON_AddStringToObject(table, "status", *word);
        cJSON_AddBoolToObject(table, "force", g_str_has_suffix(*word++, "!"));
    }
    while (*word != NULL)
        add_pair(conditions, *word++);
    return add_table(redirects, table);
}

void sc_redirects_read_lines(GPtrArray *redirects, const char *text, ScRuleFile file)
{
    sc_rules_read_lines(redirects, text, add_line, file);
}

void sc_redirects_read_tables(GPtrArray *redirects, const cJSON *tables, ScRuleFile file)
{
    sc_rules_read_tables(redirects, tables, add_table, file);
}

void sc_redirects_drop_repeats(GPtrArray *redirects)
{
    g_autoptr(GHashTable) later = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = redirects->len; i-- > 0;) {
        const ScRedirect *rule = redirects->pdata[i];
        if (g_hash_table_contains(later, rule->written))
            g_ptr_array_remove_index(redirects, i);
        else
            g_hash_table_add(later, rule->written);
    }
}
