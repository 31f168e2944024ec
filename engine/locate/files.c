#include "engine/locate/files.h"

#include <string.h>

#define MAX_KEPT_BYTES SC_MAX_SOURCE_MAP_BYTES

struct ScSiteFiles {
    ScEngine *engine;
    const ScSite *site;
    void (*on_arrival)(void *data);
    void *data;
    GHashTable *known; /* ScSiteFile, by kind and address. */
    size_t kept_bytes;

    /* What is on its way. */
    ScFetch *fetch;
    ScSiteFile *awaited;
    ScFileKind awaited_kind;
};

static void free_file(gpointer data)
{
    ScSiteFile *file = data;
    g_free(file->map_link);
    g_free(file->text);
    sc_source_map_free(file->map);
    g_free(file);
}

ScSiteFiles *sc_site_files_new(ScEngine *engine, const ScSite *site, void (*on_arrival)(void *data),
                               void *data)
{
    ScSiteFiles files = {engine, site, on_arrival, data,
                         .known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_file)};
    return g_memdup2(&files, sizeof files);
}

void sc_site_files_free(ScSiteFiles *files)
{
    g_clear_pointer(&files->fetch, sc_fetch_cancel);
    g_hash_table_unref(files->known);
    g_free(files);
}

void sc_site_files_trim(ScSiteFiles *files)
{
    if (files->kept_bytes <= MAX_KEPT_BYTES)
        return;
    g_hash_table_remove_all(files->known);
    files->kept_bytes = 0;
}

/* No browser has asked for what a script calls its map, so that is judged as a link is: it may be one that
 * signs out. */
static bool may_fetch(const ScUrl *url, void *data)
{
    const ScSiteFiles *files = data;
    bool is_unproven = files->awaited_kind == SC_FILE_MAP && !g_str_has_suffix(url->path, ".map");
    ScOutgoing request = {
        .method = "GET", .url = url, .kind = is_unproven ? SC_REQUEST_PAGE : SC_REQUEST_FILE};
    ScSituation situation = {.moment = SC_MOMENT_CRAWLING, .site = files->site};
    return sc_site_trusts(files->site, url) &&
           sc_policy_decide(&files->engine->traffic->policy, &situation, &request).treatment ==
               SC_TREATMENT_SEND;
}

static char *map_link_of(const ScResponse *response)
{
    const char *link = sc_headers_find(response->headers, "SourceMap", 0);
    link = link != NULL ? link : sc_headers_find(response->headers, "X-SourceMap", 0);
    return link != NULL ? g_strdup(link) : sc_source_map_link(response->body->str, response->body->len);
}

static void read_file(ScSiteFiles *files, const ScResponse *response)
{
    const GString *body = response->body;
    ScSiteFile *file = files->awaited;
    if (files->awaited_kind == SC_FILE_MAP)
        file->map = sc_source_map_parse(body->str, body->len);
    else if (files->awaited_kind == SC_FILE_PAGE)
        file->text = g_utf8_make_valid(body->str, (gssize)body->len);
    else
        file->map_link = map_link_of(response);
    files->kept_bytes += body->len;
}

static void on_response(ScResponse *answer, void *data)
{
    g_autoptr(ScResponse) response = answer;
    ScSiteFiles *files = data;
    files->fetch = NULL;
    if (response->status == 200 && response->failure == SC_FAILURE_NONE && !response->clipped)
        read_file(files, response);
    files->on_arrival(files->data);
}

const ScSiteFile *sc_site_files_get(ScSiteFiles *files, ScFileKind kind, const char *address)
{
    g_autofree char *key = g_strdup_printf("%d %s", kind, address);
    ScSiteFile *file = g_hash_table_lookup(files->known, key);
    if (file != NULL)
        return file;
    file = files->awaited = g_new0(ScSiteFile, 1);
    files->awaited_kind = kind;
    g_hash_table_insert(files->known, g_steal_pointer(&key), file);
    if (kind == SC_FILE_MAP && g_str_has_prefix(address, "data:")) {
        file->map = sc_source_map_from_data_url(address);
        files->kept_bytes += strlen(address);
        return file;
    }
    g_autoptr(ScUrl) url = sc_url_parse(address);
    if (url == NULL || !may_fetch(url, files))
        return file;
    files->fetch = sc_fetch_start(files->engine->fetcher,
                                  &(ScRequest){.url = url,
                                               .site = files->site,
                                               .accept = kind == SC_FILE_PAGE ? SC_ACCEPT_DOCUMENT : NULL,
                                               .max_body_bytes = SC_MAX_SOURCE_MAP_BYTES,
                                               .once = true,
                                               .may_follow = may_fetch,
                                               .on_done = on_response,
                                               .data = files});
    return NULL;
}
