#include "serve/static_files.h"

#include "model/error.h"
#include "model/text.h"
#include "serve/media_types.h"
#include "serve/route.h"
#include "serve/server.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

struct ScStaticSite {
    char *root;
    ScRedirects *redirects;
    ScServer *server;
};

/* A mapped file goes from the page cache to the socket, however large it is. */
static ScReply send_file(const char *path, int status)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, false, NULL);
    if (file == NULL)
        return sc_reply_plain(403);
    return (ScReply){
        .status = status, .content_type = sc_media_type_of(path), .body = g_mapped_file_get_bytes(file)};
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
    site->server = sc_server_start(loop, &settings, error);
    return site->server != NULL ? g_steal_pointer(&site) : NULL;
}

void sc_static_site_free(ScStaticSite *site)
{
    if (site == NULL)
        return;
    sc_server_free(site->server);
    sc_redirects_free(site->redirects);
    g_free(site->root);
    g_free(site);
}

int sc_static_site_port(const ScStaticSite *site)
{
    return sc_server_port(site->server);
}

const GPtrArray *sc_static_site_warnings(const ScStaticSite *site)
{
    return sc_redirects_warnings(site->redirects);
}
