/* Linked into the tarball's program only. It replaces the paths that the bundled libraries have compiled in,
 * which are right on the build machine alone, and does so without variables that Chromium would inherit. */
#define _GNU_SOURCE /* NOLINT: for RTLD_NEXT. */

#include <curl/curl.h>
#include <dlfcn.h>
#include <glib.h>
#include <libwebsockets.h>

static char *bundled_path(const char *name)
{
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *bin = g_path_get_dirname(program);
    return g_build_filename(bin, "..", name, NULL);
}

/* The result lives as long as the process. */
static const char *find_certificates(void)
{
    const char *const candidates[] = {
        g_getenv("SSL_CERT_FILE"),
        "/etc/ssl/certs/ca-certificates.crt", /* Debian, Ubuntu, Arch */
        "/etc/pki/ca-trust/extracted/pem/tls-ca-bundle.pem",
        "/etc/pki/tls/certs/ca-bundle.crt", /* Fedora and Red Hat, with the one above */
        "/etc/ssl/ca-bundle.pem",           /* SUSE */
    };
    for (size_t i = 0; i < G_N_ELEMENTS(candidates); i++) {
        if (candidates[i] != NULL && g_file_test(candidates[i], G_FILE_TEST_IS_REGULAR))
            return candidates[i];
    }
    /* Chromium has roots of its own, so a system with nothing else may have none. */
    g_autofree char *fallback = bundled_path("share/sitecheck/ca-certificates.crt");
    return g_intern_string(fallback);
}

/* NOLINTBEGIN(*-reserved-identifier,cert-dcl*,readability-identifier-naming): the linker's --wrap sets these.
 */
CURL *__real_curl_easy_init(void);
CURL *__wrap_curl_easy_init(void);
struct lws_context *__real_lws_create_context(const struct lws_context_creation_info *info);
struct lws_context *__wrap_lws_create_context(const struct lws_context_creation_info *info);

CURL *__wrap_curl_easy_init(void)
{
    CURL *easy = __real_curl_easy_init();
    curl_easy_setopt(easy, CURLOPT_CAINFO, find_certificates());
    curl_easy_setopt(easy, CURLOPT_CAPATH, NULL);
    return easy;
}

struct lws_context *__wrap_lws_create_context(const struct lws_context_creation_info *info)
{
    struct lws_context_creation_info changed = *info;
    if ((info->options & LWS_SERVER_OPTION_DO_SSL_GLOBAL_INIT) != 0)
        changed.client_ssl_ca_filepath = find_certificates();
    return __real_lws_create_context(&changed);
}
/* NOLINTEND(*-reserved-identifier,cert-dcl*,readability-identifier-naming) */

#if defined(LWS_WITH_EVLIB_PLUGINS)
/* libwebsockets calls this in place of its own, to load its libuv support. */
int lws_plugins_init(struct lws_plugin **head, G_GNUC_UNUSED const char *const *folders, const char *kind,
                     const char *filter, each_plugin_cb_t each, void *data)
{
    __typeof__(lws_plugins_init) *original = dlsym(RTLD_NEXT, "lws_plugins_init");
    g_autofree char *folder = bundled_path("lib");
    return original(head, (const char *const[]){folder, NULL}, kind, filter, each, data);
}
#endif
