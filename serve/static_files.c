#include "serve/static_files.h"

#include "model/error.h"
#include "model/text.h"
#include "serve/route.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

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

/* A mapped file goes from the page cache to the socket, however large it is. */
static ScReply send_file(const char *path, int status)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, false, NULL);
    if (file == NULL)
        return sc_reply_plain(403);
    return (ScReply){
        .status = status, .content_type = media_type_of(path), .body = g_mapped_file_get_bytes(file)};
}

static ScReply on_request(const ScServerRequest *request, void *data)
{
    const ScStaticSite *site = data;
    g_auto(ScRoute) route = sc_static_route(site->root, site->redirects, request->path, request->query);
    if (route.location != NULL)
        return (ScReply){.status = route.status, .location = g_steal_pointer(&route.location)};
    if (route.file == NULL)
        return sc_reply_plain(route.status);
    if (route.status == 200 && !sc_server_request_reads(request))
        return sc_reply_plain(405);
    return send_file(route.file, route.status);
}

static bool open_folder(ScStaticSite *site, const char *folder, GError **error)
{
    g_autofree char *itself = g_build_filename(folder, ".", NULL);
    site->root = realpath(itself, NULL);
    if (site->root == NULL || access(site->root, R_OK | X_OK) != 0)
        return sc_input_fail(error, "cannot read the folder %s: %s", folder, g_strerror(errno));
    g_autofree char *path = g_build_filename(folder, "_redirects", NULL);
    g_autofree char *text =
        g_file_test(path, G_FILE_TEST_IS_REGULAR) ? sc_text_read_file(path, error) : g_strdup("");
    if (text != NULL)
        site->redirects = sc_redirects_parse(text, path);
    return text != NULL;
}

ScStaticSite *sc_static_site_start(uv_loop_t *loop, const char *folder, GError **error)
{
    g_autoptr(ScStaticSite) site = g_new0(ScStaticSite, 1);
    if (!open_folder(site, folder, error))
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
    sc_redirects_free(site->redirects);
    g_free(site->root);
    g_free(site);
}
