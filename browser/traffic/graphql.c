/* Reads GraphQL: whether a document changes anything, and whether an answer is a failure. */
#include "browser/traffic/request.h"

#include "model/json.h"
#include "model/text.h"

#include <string.h>

#define MAX_NAME_CHARS 60
#define NAME_CHARS G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_"

static const char *after_ignored(const char *at)
{
    for (;;) {
        at += strspn(at, " \t\r\n,\xEF\xBB\xBF");
        if (*at != '#')
            return at;
        at += strcspn(at, "\r\n");
    }
}

static const char *after_string(const char *at)
{
    const char *quote = g_str_has_prefix(at, "\"\"\"") ? "\"\"\"" : "\"";
    for (at += strlen(quote); *at != '\0'; at++) {
        /* In a block string, only three quotes can be escaped. */
        if (*at == '\\' && (quote[1] == '\0' ? at[1] != '\0' : g_str_has_prefix(at + 1, quote)))
            at += strlen(quote);
        else if (g_str_has_prefix(at, quote))
            return at + strlen(quote);
    }
    return at;
}

/* A definition ends with the brace that closes its selection. NULL if there is none. */
static const char *after_definition(const char *at)
{
    int depth = 0;
    for (; *at != '\0'; at = after_ignored(*at == '"' ? after_string(at) : at + 1)) {
        /* A JSON object, which some searches take as their "query", starts with a string. */
        if (*at == '{' && depth == 0 && *after_ignored(at + 1) == '"')
            return NULL;
        depth += (*at == '{' || *at == '(') - (*at == '}' || *at == ')');
        if (depth == 0 && *at == '}')
            return at + 1;
    }
    return NULL;
}

ScNature sc_graphql_nature(const char *document)
{
    bool has_query = false;
    bool has_other = false;
    const char *at = document != NULL ? after_ignored(document) : "";
    while (*at != '\0') {
        /* A description may precede the keyword. */
        at = *at == '"' ? after_ignored(after_string(at)) : at;
        g_autofree char *keyword = g_strndup(at, strspn(at, NAME_CHARS));
        bool is_query = *at == '{' || g_str_equal(keyword, "query");
        at = after_definition(at);
        if (at == NULL)
            return SC_NATURE_UNKNOWN;
        if (g_str_equal(keyword, "mutation"))
            return SC_NATURE_WRITE;
        has_query |= is_query;
        has_other |= !is_query && !g_str_equal(keyword, "fragment");
        at = after_ignored(at);
    }
    return has_query && !has_other ? SC_NATURE_READ : SC_NATURE_UNKNOWN;
}

bool sc_graphql_answer_failed(const char *json)
{
    g_autoptr(cJSON) root = json != NULL ? cJSON_Parse(json) : NULL;
    for (const cJSON *answer = cJSON_IsArray(root) ? cJSON_GetArrayItem(root, 0) : root; answer != NULL;
         answer = answer->next) {
        /* A mutation that fails may still be named, with null as its result. */
        bool has_data = false;
        const cJSON *result = NULL;
        cJSON_ArrayForEach (result, sc_json_get(answer, "data"))
            has_data |= !cJSON_IsNull(result);
        if (!has_data && cJSON_GetArraySize(sc_json_get(answer, "errors")) > 0)
            return true;
    }
    return false;
}

/* A client sends the query's hash first, and its text when told that the server does not know it. */
static bool asks_for_query(const cJSON *error)
{
    static const char code[] = "^Persisted_?Query_?Not_?(Found|Supported)$";
    return sc_text_matches(sc_json_string(error, "message"), code) ||
           sc_text_matches(sc_json_string(sc_json_get(error, "extensions"), "code"), code);
}

bool sc_graphql_answer_has_errors(const char *json)
{
    g_autoptr(cJSON) root = json != NULL && strstr(json, "\"errors\"") != NULL ? cJSON_Parse(json) : NULL;
    for (const cJSON *answer = cJSON_IsArray(root) ? cJSON_GetArrayItem(root, 0) : root; answer != NULL;
         answer = answer->next) {
        SC_JSON_EACH (error, sc_json_get(answer, "errors")) {
            if (!asks_for_query(error))
                return true;
        }
    }
    return false;
}

char *sc_graphql_first_field(const char *body)
{
    g_autoptr(cJSON) root = body != NULL ? cJSON_Parse(body) : NULL;
    const cJSON *call = cJSON_IsArray(root) ? cJSON_GetArrayItem(root, 0) : root;
    const char *document = sc_json_string(call, "query");
    const char *selection = document != NULL ? strchr(document, '{') : NULL;
    const char *name =
        selection != NULL ? after_ignored(selection + 1) : sc_json_string(call, "operationName");
    return name != NULL ? g_strndup(name, MIN(strspn(name, NAME_CHARS), MAX_NAME_CHARS)) : g_strdup("");
}
