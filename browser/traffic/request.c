#include "browser/traffic/request.h"

#include "browser/traffic/acting.h"
#include "model/identity.h"
#include "model/json.h"
#include "model/text.h"

#include <string.h>

#define MAX_PERSISTED 10000
#define MAX_PROCEDURE_CHARS 100

/* Whole paths. */
/* clang-format off */
#define READ_PATHS \
    "^/1/indexes/(\\*/queries|[^/]+/query)$"                 /* Algolia */ \
    "|^/(multi[-_]search|indexes/[^/]+/search)$"             /* Meilisearch, Typesense */ \
    "|^(/[^/]+)?/_(m?search|count)$"                         /* Elasticsearch */ \
    "|^/v1\\w*/projects/.+/documents(/.+)?:(runQuery|runAggregationQuery|batchGet)$" \
    "|^/google\\.firestore\\.v1\\.Firestore/Listen/channel$"
#define WRITE_PATHS \
    "^/1/indexes/[^/]+(/batch)?$" \
    "|^/v1\\w*/projects/.+/documents:commit$|^/google\\.firestore\\.v1\\.Firestore/Write/channel$"
/* clang-format on */
#define WRITING_METHOD "^\\s*(put|patch|delete)\\s*$"

bool sc_request_is_document(const ScOutgoing *request)
{
    return request->kind == SC_REQUEST_PAGE || request->kind == SC_REQUEST_FRAME;
}

bool sc_method_is_safe(const char *method)
{
    static const char *const safe[] = {"GET", "HEAD", "OPTIONS", NULL};
    return method != NULL && g_strv_contains(safe, method);
}

/* Of a query or a form's body; NULL if it has no such field. */
static char *field_of(const char *fields, const char *name)
{
    if (fields == NULL || strstr(fields, name) == NULL)
        return NULL;
    g_auto(GStrv) pairs = g_strsplit(fields, "&", -1);
    for (char **pair = pairs; *pair != NULL; pair++) {
        if (g_str_has_prefix(*pair, name) && (*pair)[strlen(name)] == '=')
            return g_uri_unescape_string(g_strdelimit(*pair + strlen(name) + 1, "+", ' '), NULL);
    }
    return NULL;
}

static const char *hash_of(const cJSON *extensions)
{
    return sc_json_string(sc_json_get(extensions, "persistedQuery"), "sha256Hash");
}

static ScNature nature_of_document(const char *document, const cJSON *extensions, GHashTable *persisted)
{
    const char *hash = document == NULL && persisted != NULL ? hash_of(extensions) : NULL;
    const ScNature *known = hash != NULL ? g_hash_table_lookup(persisted, hash) : NULL;
    return known != NULL ? *known : sc_graphql_nature(document);
}

/* With another member it may be a query that is being saved, and not run. */
static bool is_graphql_call(const cJSON *call)
{
    static const char *const members[] = {"query", "operationName", "variables", "extensions", "id", NULL};
    for (const cJSON *member = call->child; member != NULL; member = member->next) {
        if (member->string == NULL || !g_strv_contains(members, member->string))
            return false;
    }
    return true;
}

/* One call, or an array of them. */
static const cJSON *first_call(const cJSON *body)
{
    return cJSON_IsArray(body) ? cJSON_GetArrayItem(body, 0) : body;
}

static ScNature nature_of_body(const char *text, GHashTable *persisted)
{
    g_autoptr(cJSON) body = text != NULL ? cJSON_ParseWithOpts(text, NULL, true) : NULL;
    if (first_call(body) == NULL) {
        /* An upload is multipart, with the call in a field. */
        bool uploads = text != NULL && g_str_has_prefix(text, "--") &&
                       sc_text_matches(text, "name=\"(operations\"|query\"\\s+mutation\\b)");
        g_autofree char *field = field_of(text, "query");
        return uploads || sc_graphql_nature(field) == SC_NATURE_WRITE
                   ? SC_NATURE_WRITE
                   : sc_graphql_nature(body == NULL ? text : NULL);
    }
    ScNature worst = SC_NATURE_READ;
    for (const cJSON *call = first_call(body); call != NULL; call = call->next) {
        ScNature nature =
            nature_of_document(sc_json_string(call, "query"), sc_json_get(call, "extensions"), persisted);
        worst = MAX(worst, MAX(nature, is_graphql_call(call) ? SC_NATURE_READ : SC_NATURE_UNKNOWN));
    }
    return worst;
}

static bool query_has_mutation(const ScUrl *url, GHashTable *persisted)
{
    g_autofree char *document = field_of(url->query, "query");
    g_autofree char *written = field_of(url->query, "extensions");
    g_autoptr(cJSON) extensions = written != NULL ? cJSON_Parse(written) : NULL;
    return nature_of_document(document, extensions, persisted) == SC_NATURE_WRITE;
}

static bool overrides_method(const ScOutgoing *request)
{
    g_autofree char *in_query = field_of(request->url->query, "_method");
    g_autofree char *in_body = field_of(request->body, "_method");
    return sc_text_matches(request->method_override, WRITING_METHOD) ||
           sc_text_matches(in_query, WRITING_METHOD) || sc_text_matches(in_body, WRITING_METHOD);
}

ScNature sc_request_nature(const ScOutgoing *request, GHashTable *persisted)
{
    if (overrides_method(request) || query_has_mutation(request->url, persisted))
        return SC_NATURE_WRITE;
    if (sc_method_is_safe(request->method))
        return SC_NATURE_READ;
    if (!sc_text_equal(request->method, "POST") || request->kind != SC_REQUEST_DATA)
        return SC_NATURE_WRITE;

    g_autofree char *path = sc_url_decode(request->url->path);
    if (sc_text_matches(path, READ_PATHS))
        return SC_NATURE_READ;
    if (sc_text_matches(path, WRITE_PATHS) || sc_url_acts(request->url, false))
        return SC_NATURE_WRITE;
    return nature_of_body(request->body, persisted);
}

void sc_request_note_persisted(const ScOutgoing *request, GHashTable *persisted)
{
    bool has_hash = request->body != NULL && strstr(request->body, "sha256Hash") != NULL;
    g_autoptr(cJSON) body = has_hash ? cJSON_Parse(request->body) : NULL;
    for (const cJSON *call = first_call(body); call != NULL; call = call->next) {
        const char *document = sc_json_string(call, "query");
        const char *hash = hash_of(sc_json_get(call, "extensions"));
        ScNature nature = sc_graphql_nature(document);
        if (document != NULL && hash != NULL && g_hash_table_size(persisted) < MAX_PERSISTED)
            g_hash_table_replace(persisted, g_strdup(hash), g_memdup2(&nature, sizeof nature));
    }
}

bool sc_body_is_graphql(const char *body)
{
    return nature_of_body(body, NULL) != SC_NATURE_UNKNOWN ||
           (body != NULL && strstr(body, "\"persistedQuery\"") != NULL);
}

char *sc_request_operation(const ScOutgoing *request)
{
    /* JSON-RPC, persisted GraphQL, and PHP's habit. */
    static const char *const names[] = {"method", "operationName", "action"};
    g_autofree char *route = sc_url_pattern(request->url, false);
    g_autoptr(cJSON) body = request->body != NULL ? cJSON_Parse(request->body) : NULL;
    GString *operation = g_string_new(route);
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *in_query = field_of(request->url->query, names[i]);
        g_autofree char *in_form = body == NULL ? field_of(request->body, names[i]) : NULL;
        if (in_query != NULL || in_form != NULL)
            g_string_append_printf(operation, " %.*s", MAX_PROCEDURE_CHARS,
                                   in_query != NULL ? in_query : in_form);
        for (const cJSON *call = first_call(body); call != NULL; call = call->next) {
            if (sc_json_string(call, names[i]) != NULL)
                g_string_append_printf(operation, " %.*s", MAX_PROCEDURE_CHARS,
                                       sc_json_string(call, names[i]));
        }
    }
    return g_string_free(operation, FALSE);
}

char *sc_request_digest(const ScOutgoing *request)
{
    g_autofree char *whole = g_strconcat(sc_url_local(request->url), "\n", request->body, NULL);
    return g_compute_checksum_for_string(G_CHECKSUM_SHA1, whole, -1);
}
