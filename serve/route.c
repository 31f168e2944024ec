#include "serve/route.h"

#include "model/url.h"

#include <stdlib.h>
#include <string.h>

#define PATH_PUNCTUATION G_URI_RESERVED_CHARS_ALLOWED_IN_PATH

/* The real path of `name` with `ending`, if that is a regular file below `root`. Otherwise NULL. */
static char *file_inside(const char *root, const char *name, const char *ending)
{
    g_autofree char *joined = g_strconcat(root, "/", name, ending, NULL);
    g_autofree char *prefix = g_build_filename(root, "/", NULL);
    g_autofree char *real = realpath(joined, NULL);
    bool inside = real != NULL && g_str_has_prefix(real, prefix) && g_file_test(real, G_FILE_TEST_IS_REGULAR);
    return inside ? g_steal_pointer(&real) : NULL;
}

static bool is_settings_file(const char *name)
{
    return g_str_equal(name, "_redirects") || g_str_equal(name, "_headers");
}

/* The file name that a path stands for, without leading slashes. NULL if it can name no file of a site. */
static char *decode(const char *path)
{
    /* Servers and browsers alike take a stray percent sign for itself. */
    g_autofree char *normal = sc_url_normalize_escapes(path);
    g_autofree char *decoded = g_uri_unescape_string(normal, "/");
    if (decoded == NULL || strstr(decoded, "/../") != NULL || g_str_has_suffix(decoded, "/.."))
        return NULL;
    const char *name = decoded + strspn(decoded, "/");
    return is_settings_file(name) ? NULL : g_strdup(name);
}

/* Finds the file for `name`. If Pretty URLs spells the name otherwise, that spelling is put in `pretty`. */
static char *find_file(const char *root, const char *name, char **pretty)
{
    bool asks_folder = *name == '\0' || g_str_has_suffix(name, "/");
    g_autofree char *stem = g_strndup(name, strlen(name) - g_str_has_suffix(name, "/"));
    g_autofree char *index = file_inside(root, stem, "/index.html");
    if (asks_folder && index != NULL)
        return g_steal_pointer(&index);
    char *file = asks_folder ? NULL : file_inside(root, stem, "");
    if (file == NULL)
        file = file_inside(root, stem, ".html");
    if (file != NULL && asks_folder)
        *pretty = g_strdup(stem);
    if (file == NULL && index != NULL)
        *pretty = g_strconcat(stem, "/", NULL);
    return file != NULL ? file : g_steal_pointer(&index);
}

static char *look_up(const char *root, const char *path, char **pretty)
{
    g_autofree char *name = decode(path);
    if (name == NULL)
        return NULL;
    char *file = find_file(root, name, pretty);
    g_autofree char *lower = g_ascii_strdown(name, -1);
    if (file != NULL || g_str_equal(lower, name) || is_settings_file(lower))
        return file;
    file = find_file(root, lower, pretty);
    if (file != NULL && *pretty == NULL)
        *pretty = g_steal_pointer(&lower);
    return file;
}

static ScRoute not_found(const char *root)
{
    return (ScRoute){.status = 404, .file = file_inside(root, "404", ".html")};
}

/* Shows `target` in place of what was asked for. */
static ScRoute rewrite(const char *root, const char *target, int status)
{
    /* Another host, or a function that only runs on Netlify. */
    if (*target != '/' || g_str_has_prefix(target, "/.netlify/"))
        return (ScRoute){.status = SC_STATUS_NOT_PROXIED};
    g_autofree char *path = g_strndup(target, strcspn(target, "?#"));
    g_autofree char *pretty = NULL;
    char *file = look_up(root, path, &pretty);
    return file != NULL || status != 200 ? (ScRoute){.status = status, .file = file} : not_found(root);
}

/* The image CDN resizes the site's own images, for which the original will do. */
static ScRoute netlify_service(const char *root, const char *path, const char *query)
{
    g_autoptr(GHashTable) fields =
        g_uri_parse_params(query != NULL ? query : "", -1, "&", G_URI_PARAMS_NONE, NULL);
    const char *image = fields != NULL ? g_hash_table_lookup(fields, "url") : NULL;
    if (!g_str_equal(path, "/.netlify/images") || image == NULL || strstr(image, "//") != NULL)
        return (ScRoute){.status = SC_STATUS_NOT_PROXIED};
    g_autofree char *target = g_strconcat("/", image, NULL);
    return rewrite(root, target, 200);
}

static ScRoute redirect_to_name(const char *name, const char *query)
{
    g_autofree char *path = g_uri_escape_string(name, PATH_PUNCTUATION, false);
    g_autofree char *rest = g_uri_escape_string(query != NULL ? query : "", PATH_PUNCTUATION "?%[]", false);
    return (ScRoute){.status = 301, .location = g_strconcat("/", path, query != NULL ? "?" : "", rest, NULL)};
}

ScRoute sc_static_route(const char *root, const ScRedirects *redirects, const char *path, const char *query)
{
    if (g_str_has_prefix(path, "/.netlify/"))
        return netlify_service(root, path, query);
    g_autofree char *pretty = NULL;
    g_autofree char *file = look_up(root, path, &pretty);
    int status = 0;
    g_autofree char *target =
        sc_redirects_match(redirects, &(ScRedirectRequest){path, query, file != NULL}, &status);
    if (target != NULL && sc_redirects_status_moves(status))
        return (ScRoute){.status = status, .location = g_steal_pointer(&target)};
    if (target != NULL)
        return rewrite(root, target, status);
    if (pretty != NULL)
        return redirect_to_name(pretty, query);
    return file != NULL ? (ScRoute){.status = 200, .file = g_steal_pointer(&file)} : not_found(root);
}

void sc_static_route_clear(ScRoute *route)
{
    g_clear_pointer(&route->file, g_free);
    g_clear_pointer(&route->location, g_free);
}
