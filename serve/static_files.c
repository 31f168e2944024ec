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
    const char *extension;
    const char *type;
} types[] = {
    {"html", "text/html" UTF8},
    {"htm", "text/html" UTF8},
    {"xhtml", "application/xhtml+xml"},
    {"css", "text/css" UTF8},
    {"js", "text/javascript" UTF8},
    {"mjs", "text/javascript" UTF8},
    {"cjs", "text/javascript" UTF8},
    {"txt", "text/plain" UTF8},
    {"md", "text/markdown" UTF8},
    {"csv", "text/csv" UTF8},
    {"vtt", "text/vtt" UTF8},
    {"ics", "text/calendar" UTF8},
    {"json", "application/json"},
    {"map", "application/json"},
    {"jsonld", "application/ld+json"},
    {"webmanifest", "application/manifest+json"},
    {"xml", "application/xml"},
    {"xsl", "application/xml"},
    {"rss", "application/rss+xml"},
    {"atom", "application/atom+xml"},
    {"wasm", "application/wasm"},
    {"pdf", "application/pdf"},
    {"zip", "application/zip"},
    {"gz", "application/gzip"},
    {"svg", "image/svg+xml"},
    {"png", "image/png"},
    {"apng", "image/apng"},
    {"jpg", "image/jpeg"},
    {"jpeg", "image/jpeg"},
    {"jfif", "image/jpeg"},
    {"gif", "image/gif"},
    {"webp", "image/webp"},
    {"avif", "image/avif"},
    {"jxl", "image/jxl"},
    {"bmp", "image/bmp"},
    {"tif", "image/tiff"},
    {"tiff", "image/tiff"},
    {"ico", "image/x-icon"},
    {"woff", "font/woff"},
    {"woff2", "font/woff2"},
    {"ttf", "font/ttf"},
    {"otf", "font/otf"},
    {"eot", "application/vnd.ms-fontobject"},
    {"mp4", "video/mp4"},
    {"m4v", "video/mp4"},
    {"mov", "video/quicktime"},
    {"webm", "video/webm"},
    {"ogv", "video/ogg"},
    {"m3u8", "application/vnd.apple.mpegurl"},
    {"mp3", "audio/mpeg"},
    {"m4a", "audio/mp4"},
    {"aac", "audio/aac"},
    {"ogg", "audio/ogg"},
    {"oga", "audio/ogg"},
    {"opus", "audio/ogg"},
    {"wav", "audio/wav"},
    {"flac", "audio/flac"},
    {"glb", "model/gltf-binary"},
    {"gltf", "model/gltf+json"},
};

static const char *media_type_of(const char *path)
{
    const char *dot = strrchr(path, '.');
    for (size_t i = 0; dot != NULL && i < G_N_ELEMENTS(types); i++) {
        if (g_ascii_strcasecmp(dot + 1, types[i].extension) == 0)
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
    if (site->root == NULL || access(site->root, R_OK | X_OK) != 0) {
        g_set_error(error, SC_ERROR, SC_ERROR_INPUT, "cannot read the folder %s: %s", folder,
                    g_strerror(errno));
        return false;
    }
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
