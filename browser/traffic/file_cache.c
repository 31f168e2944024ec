#include "browser/traffic/file_cache.h"

#include "browser/visit/response.h"
#include "cdp/message.h"
#include "model/http/header_list.h"
#include "model/text.h"

#include <string.h>

/* As base64, which is how the browser gives and takes a body. */
#define MAX_BYTES ((size_t)40 * 1024 * 1024)
#define MAX_FILE_BYTES (MAX_BYTES / 4)
/* For a file's name and headers. */
#define OVERHEAD_BYTES 2048

typedef struct {
    char *key;
    cJSON *headers; /* As the protocol lists them. */
    char *body;
    size_t bytes;
    GList use;
} File;

struct ScFileCache {
    GHashTable *files;
    GQueue uses; /* The latest is last. */
    size_t bytes;
};

static void free_file(gpointer data)
{
    File *file = data;
    g_free(file->key);
    cJSON_Delete(file->headers);
    g_free(file->body);
    g_free(file);
}

ScFileCache *sc_file_cache_new(void)
{
    ScFileCache cache = {.files = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_file)};
    return g_memdup2(&cache, sizeof cache);
}

void sc_file_cache_free(ScFileCache *cache)
{
    if (cache == NULL)
        return;
    g_hash_table_unref(cache->files);
    g_free(cache);
}

static void forget(ScFileCache *cache, File *file)
{
    g_queue_unlink(&cache->uses, &file->use);
    cache->bytes -= file->bytes;
    g_hash_table_remove(cache->files, file->key);
}

/* NULL unless the request is for the whole of such a file. The two sites share nothing, since a third one may
 * answer each differently. */
static char *key_of(const ScSite *site, const cJSON *paused)
{
    const cJSON *request = sc_json_get(paused, "request");
    const char *type = sc_json_string(paused, "resourceType");
    if (!sc_text_matches(type, "^(Script|Stylesheet|Font|Image)$") ||
        !sc_text_equal(sc_json_string(request, "method"), "GET") ||
        sc_response_header(request, "Range") != NULL)
        return NULL;
    return g_strjoin(" ", site->start->origin, type, sc_json_string(request, "url"),
                     sc_response_header(request, "Origin"), NULL);
}

/* As a browser would keep it, and for every visitor alike. */
static bool may_be_kept(const cJSON *headers)
{
    g_autofree char *length = sc_header_list_values(headers, "Content-Length");
    return (sc_header_list_matches(headers, "ETag", ".") ||
            sc_header_list_matches(headers, "Last-Modified", ".") ||
            sc_header_list_matches(headers, "Cache-Control", "max-age=0*[1-9]")) &&
           !sc_header_list_matches(headers, "Cache-Control", "no-store") &&
           !sc_header_list_matches(headers, "Set-Cookie", ".") &&
           !sc_header_list_matches(headers, "Vary",
                                   "(^|[,\\n])\\s*+(?!(accept(-encoding)?|origin)\\s*([,\\n]|$))\\S") &&
           !sc_header_list_matches(headers, "Content-Type", "^multipart/") &&
           g_ascii_strtoull(length, NULL, 10) <= MAX_FILE_BYTES / 2;
}

static void give(ScFileCache *cache, File *file, ScCall *answer)
{
    g_queue_unlink(&cache->uses, &file->use);
    g_queue_push_tail_link(&cache->uses, &file->use);
    answer->method = "Fetch.fulfillRequest";
    cJSON_AddNumberToObject(answer->params, "responseCode", 200);
    cJSON_AddItemToObject(answer->params, "responseHeaders", cJSON_Duplicate(file->headers, true));
    cJSON_AddStringToObject(answer->params, "body", file->body);
}

static cJSON *conditional_headers(const File *file, const cJSON *paused)
{
    cJSON *headers = sc_header_list_from_object(sc_json_get(sc_json_get(paused, "request"), "headers"));
    g_autofree char *tag = sc_header_list_values(file->headers, "ETag");
    if (*tag != '\0' && strchr(tag, '\n') == NULL)
        sc_header_list_add(headers, "If-None-Match", tag);
    return headers;
}

void sc_file_cache_ask(ScFileCache *cache, const ScSite *site, const cJSON *paused, bool revalidates,
                       ScCall *answer)
{
    g_autofree char *key = key_of(site, paused);
    File *file = key != NULL ? g_hash_table_lookup(cache->files, key) : NULL;
    if (file != NULL && !revalidates) {
        give(cache, file, answer);
        return;
    }
    if (file != NULL)
        cJSON_AddItemToObject(answer->params, "headers", conditional_headers(file, paused));
    if (key != NULL && !cJSON_HasObjectItem(answer->params, "interceptResponse"))
        cJSON_AddTrueToObject(answer->params, "interceptResponse");
}

bool sc_file_cache_hear(ScFileCache *cache, const ScSite *site, const cJSON *paused, ScCall *answer)
{
    g_autofree char *key = key_of(site, paused);
    File *file = key != NULL ? g_hash_table_lookup(cache->files, key) : NULL;
    int status = sc_json_int(paused, "responseStatusCode");
    if (file != NULL && status == 304)
        give(cache, file, answer);
    return key != NULL && status == 200 && may_be_kept(sc_json_get(paused, "responseHeaders"));
}

void sc_file_cache_keep(ScFileCache *cache, const ScSite *site, const cJSON *paused, const cJSON *reply)
{
    const char *body = sc_json_string(reply, "body");
    size_t bytes = body != NULL ? strlen(body) : 0;
    if (!sc_json_bool(reply, "base64Encoded") || bytes == 0 || bytes > MAX_FILE_BYTES)
        return;
    File *file = g_new(File, 1);
    *file = (File){key_of(site, paused), sc_header_list_for_decoded(sc_json_get(paused, "responseHeaders")),
                   g_strdup(body), bytes + OVERHEAD_BYTES, .use.data = file};
    File *earlier = g_hash_table_lookup(cache->files, file->key);
    if (earlier != NULL)
        forget(cache, earlier);
    g_hash_table_insert(cache->files, file->key, file);
    g_queue_push_tail_link(&cache->uses, &file->use);
    for (cache->bytes += file->bytes; cache->bytes > MAX_BYTES;)
        forget(cache, cache->uses.head->data);
}
