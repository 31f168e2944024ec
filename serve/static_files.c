#include "serve/static_files.h"

#include "model/each.h"
#include "model/text.h"
#include "serve/netlify/forms.h"
#include "serve/netlify/functions.h"
#include "serve/netlify/headers.h"

#include <string.h>

#define MAX_CALLED 100
#define MAX_NAMED_PATHS 10
#define FUNCTION_PATH "^/\\.netlify/(functions|builders)/[^/]+"
#define THANK_YOU \
    "<!doctype html><html lang=\"en\"><title>Thank you!</title><h1>Thank you!</h1>" \
    "<p>Your form submission has been received.</p></html>"
#define UTF8 "; charset=utf-8"

static const struct {
    const char *type;
    const char *extensions[4];
} types[] = {
    {"text/html" UTF8, {"html", "htm"}},
    {"application/xhtml+xml", {"xhtml"}},
    {"text/css" UTF8, {"css"}},
    {"text/javascript" UTF8, {"js", "mjs", "cjs"}},
    {"text/plain" UTF8, {"txt"}},
    {"text/markdown" UTF8, {"md"}},
    {"text/csv" UTF8, {"csv"}},
    {"text/vtt" UTF8, {"vtt"}},
    {"text/calendar" UTF8, {"ics"}},
    {"application/json", {"json", "map"}},
    {"application/ld+json", {"jsonld"}},
    {"application/manifest+json", {"webmanifest"}},
    {"application/xml", {"xml", "xsl"}},
    {"application/rss+xml", {"rss"}},
    {"application/atom+xml", {"atom"}},
    {"application/wasm", {"wasm"}},
    {"application/pdf", {"pdf"}},
    {"application/zip", {"zip"}},
    {"application/gzip", {"gz"}},
    {"image/svg+xml", {"svg"}},
    {"image/png", {"png"}},
    {"image/apng", {"apng"}},
    {"image/jpeg", {"jpg", "jpeg", "jfif"}},
    {"image/gif", {"gif"}},
    {"image/webp", {"webp"}},
    {"image/avif", {"avif"}},
    {"image/jxl", {"jxl"}},
    {"image/bmp", {"bmp"}},
    {"image/tiff", {"tif", "tiff"}},
    {"image/x-icon", {"ico"}},
    {"font/woff", {"woff"}},
    {"font/woff2", {"woff2"}},
    {"font/ttf", {"ttf"}},
    {"font/otf", {"otf"}},
    {"application/vnd.ms-fontobject", {"eot"}},
    {"video/mp4", {"mp4", "m4v"}},
    {"video/quicktime", {"mov"}},
    {"video/webm", {"webm"}},
    {"video/ogg", {"ogv"}},
    {"application/vnd.apple.mpegurl", {"m3u8"}},
    {"audio/mpeg", {"mp3"}},
    {"audio/mp4", {"m4a"}},
    {"audio/aac", {"aac"}},
    {"audio/ogg", {"ogg", "oga", "opus"}},
    {"audio/wav", {"wav"}},
    {"audio/flac", {"flac"}},
    {"model/gltf-binary", {"glb"}},
    {"model/gltf+json", {"gltf"}},
};

static const char *media_type_of(const char *path)
{
    const char *dot = strrchr(path, '.');
    g_autofree char *extension = g_ascii_strdown(dot != NULL ? dot + 1 : "", -1);
    for (size_t i = 0; i < G_N_ELEMENTS(types); i++) {
        if (g_strv_contains(types[i].extensions, extension))
            return types[i].type;
    }
    return "application/octet-stream";
}

static ScReply send_file(const char *path, int status)
{
    g_autoptr(GBytes) bytes = sc_file_read(path);
    if (bytes == NULL)
        return sc_reply_plain(403);
    return (ScReply){.status = status,
                     .content_type = media_type_of(path),
                     .body = sc_file_is_page(path) ? sc_forms_deploy(bytes) : g_bytes_ref(bytes)};
}

/* Netlify takes the submission of a form that it knows, and shows the page that it was sent to. */
static ScReply answer_write(const ScFolder *folder, const ScServerRequest *request, const ScRoute *route)
{
    g_autofree char *name = folder->files.is_netlify_site && g_str_equal(request->method, "POST")
                                ? sc_form_name_posted(request->body)
                                : NULL;
    if (name == NULL || !g_hash_table_contains(folder->forms, name))
        return sc_reply_plain(405);
    if (g_hash_table_lookup(folder->forms, name) != NULL)
        return send_file(route->file, 200);
    return (ScReply){.status = 200,
                     .content_type = "text/html" UTF8,
                     .body = g_bytes_new_static(THANK_YOU, strlen(THANK_YOU))};
}

static ScReply reply_by(const ScFolder *folder, const ScServerRequest *request, const ScRoute *route)
{
    if (route->location != NULL)
        return (ScReply){.status = route->status, .location = g_strdup(route->location)};
    if (route->file == NULL)
        return sc_reply_plain(route->status);
    if (route->status == 200 && !sc_server_request_reads(request))
        return answer_write(folder, request, route);
    return send_file(route->file, route->status);
}

/* Netlify serves over https and we do not, so a policy that allows all of https must allow the site itself.
 */
static void allow_own_origin(cJSON *headers)
{
    for (cJSON *header = headers->child; header != NULL; header = header->next) {
        if (!sc_text_matches(header->string, "^content-security-policy"))
            continue;
        g_autofree char *policy = g_regex_replace(sc_text_regex("(?<= )https:(//\\*)?(?=[ ;,]|$)"),
                                                  header->valuestring, -1, 0, "\\0 'self'", 0, NULL);
        cJSON_SetValuestring(header, policy);
    }
}

static void add_once(GPtrArray *paths, const char *path)
{
    if (paths->len < MAX_CALLED && !g_ptr_array_find_with_equal_func(paths, path, g_str_equal, NULL))
        g_ptr_array_add(paths, g_strdup(path));
}

static ScReply on_request(const ScServerRequest *request, void *data)
{
    const ScStaticSite *site = data;
    g_auto(ScRoute) route = sc_static_route(site->folder, request);
    ScReply reply = reply_by(site->folder, request, &route);
    g_autoptr(GMatchInfo) call = NULL;
    if (reply.status != SC_STATUS_NOT_PROXIED) {
        reply.headers = sc_header_rules_match(site->folder->headers, request->path);
        allow_own_origin(reply.headers);
    } else if (g_str_is_ascii(request->path) &&
               g_regex_match(sc_text_regex(FUNCTION_PATH), request->path, 0, &call)) {
        g_autofree char *function = g_match_info_fetch(call, 0);
        add_once(site->called, function);
    }
    if (site->relocation != NULL)
        sc_relocation_apply(site->relocation, &reply);
    return reply;
}

ScStaticSite *sc_static_site_start(uv_loop_t *loop, const char *folder, const char *config, GError **error)
{
    g_autoptr(ScStaticSite) site = g_new(ScStaticSite, 1);
    *site = (ScStaticSite){.folder = sc_folder_open(folder, config, error),
                           .called = g_ptr_array_new_with_free_func(g_free)};
    if (site->folder == NULL)
        return NULL;
    ScServerSettings settings = {.host = "127.0.0.1", .on_request = on_request, .data = site};
    site->http = sc_server_start(loop, &settings, error);
    return site->http != NULL ? g_steal_pointer(&site) : NULL;
}

void sc_static_site_free(ScStaticSite *site)
{
    if (site == NULL)
        return;
    sc_server_free(site->http);
    sc_folder_free(site->folder);
    sc_relocation_free(site->relocation);
    g_ptr_array_unref(site->called);
    g_free(site);
}

static void add_gap(GPtrArray *gaps, const char *need, GPtrArray *paths)
{
    g_ptr_array_sort(paths, sc_text_order);
    g_autofree char *names = sc_text_name_some(paths, MAX_NAMED_PATHS);
    if (paths->len > 0)
        g_ptr_array_add(gaps, g_strdup_printf("What needs %s was not covered: %s. Check a deploy for that.",
                                              need, names));
}

GPtrArray *sc_static_site_gaps(const ScStaticSite *site)
{
    g_autoptr(GPtrArray) functions = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) edge_functions = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) proxies = g_ptr_array_new_with_free_func(g_free);
    SC_EACH_POINTER (const char, path, site->called)
        add_once(functions, path);
    SC_EACH_POINTER (const ScFunctionRoute, route, site->folder->functions)
        add_once(route->is_edge ? edge_functions : functions, route->path);
    /* By its source, since a proxy's target may hold a key. */
    SC_EACH_POINTER (const ScRedirect, rule, site->folder->redirects) {
        bool is_proxy = *rule->target != '/';
        if (!sc_redirect_moves(rule) && (is_proxy || sc_text_matches(rule->target, FUNCTION_PATH)))
            add_once(is_proxy ? proxies : functions, *rule->source != '\0' ? rule->source : "/");
    }
    GPtrArray *gaps = g_ptr_array_new_with_free_func(g_free);
    add_gap(gaps, "a function", functions);
    add_gap(gaps, "an edge function", edge_functions);
    add_gap(gaps, "a proxy to another host", proxies);
    return gaps;
}
