#include "serve/route.h"

#include "serve/netlify/functions.h"
#include "serve/netlify/matching.h"

#include <string.h>

#define PATH_PUNCTUATION G_URI_RESERVED_CHARS_ALLOWED_IN_PATH

static char *file_for(const ScFolder *folder, const char *path)
{
    g_autofree char *pretty = NULL;
    return sc_files_find(&folder->files, path, &pretty);
}

static ScRoute not_found(const ScFolder *folder)
{
    return (ScRoute){.status = 404, .file = file_for(folder, "/404.html")};
}

static ScRoute show(const ScFolder *folder, const char *path, int status)
{
    char *file = file_for(folder, path);
    if (file != NULL || status >= 400)
        return (ScRoute){.status = status, .file = file};
    return sc_function_route_for(folder->functions, path) != NULL ? (ScRoute){.status = SC_STATUS_NOT_PROXIED}
                                                                  : not_found(folder);
}

/* The image CDN resizes the site's own images, for which the original will do. */
static ScRoute netlify_service(const ScFolder *folder, const char *path, const char *query)
{
    g_autoptr(GHashTable) fields =
        g_uri_parse_params(query != NULL ? query : "", -1, "&", G_URI_PARAMS_NONE, NULL);
    const char *image = fields != NULL ? g_hash_table_lookup(fields, "url") : NULL;
    if (!g_str_equal(path, "/.netlify/images") || image == NULL || strstr(image, "//") != NULL)
        return (ScRoute){.status = SC_STATUS_NOT_PROXIED};
    g_autofree char *target = g_strdup_printf("/%.*s", (int)strcspn(image, "?#"), image);
    return show(folder, target, 200);
}

static ScRoute apply(const ScFolder *folder, const ScRedirect *rule, const char *target)
{
    if (sc_redirect_moves(rule))
        return (ScRoute){.status = rule->status, .location = g_strdup(target)};
    if (*target != '/')
        return (ScRoute){.status = SC_STATUS_NOT_PROXIED};
    g_autofree char *path = g_strndup(target, strcspn(target, "?#"));
    const char *query = strchr(target, '?');
    return g_str_has_prefix(path, "/.netlify/")
               ? netlify_service(folder, path, query != NULL ? query + 1 : NULL)
               : show(folder, path, rule->status);
}

static ScRoute redirect_to_name(const char *name, const char *query)
{
    g_autofree char *path = g_uri_escape_string(name, PATH_PUNCTUATION, false);
    g_autofree char *rest = g_uri_escape_string(query != NULL ? query : "", PATH_PUNCTUATION "?%[]", false);
    return (ScRoute){.status = 301, .location = g_strconcat("/", path, query != NULL ? "?" : "", rest, NULL)};
}

ScRoute sc_static_route(const ScFolder *folder, const ScServerRequest *request)
{
    if (g_str_has_prefix(request->path, "/.netlify/"))
        return netlify_service(folder, request->path, request->query);
    g_autofree char *pretty = NULL;
    g_autofree char *file = sc_files_find(&folder->files, request->path, &pretty);
    const ScFunctionRoute *function = sc_function_route_for(folder->functions, request->path);
    /* A function's own path comes before the rules. One for every path gets what they leave. */
    if (function != NULL && (!sc_server_request_reads(request) || (file == NULL && !function->catches_all)))
        return (ScRoute){.status = SC_STATUS_NOT_PROXIED};
    ScRedirectMatch match = sc_redirects_match(folder->redirects, request, file != NULL);
    g_autofree char *target = match.target;
    if (match.rule != NULL) {
        ScRoute route = apply(folder, match.rule, target);
        route.rule = match.rule;
        return route;
    }
    if (match.is_refused || (file == NULL && function == NULL))
        return not_found(folder);
    if (pretty != NULL && folder->has_pretty_urls && sc_server_request_reads(request))
        return redirect_to_name(pretty, request->query);
    int status = file != NULL ? 200 : SC_STATUS_NOT_PROXIED;
    return (ScRoute){.status = status, .file = g_steal_pointer(&file)};
}

bool sc_folder_leaves_to_netlify(const ScFolder *folder, const ScUrl *url, bool is_data)
{
    g_auto(ScRoute) route =
        sc_static_route(folder, &(ScServerRequest){.method = "GET", .path = url->path, .query = url->query});
    const ScFunctionRoute *function = sc_function_route_for(folder->functions, url->path);
    bool by_catch_all =
        route.rule != NULL ? sc_redirect_catches_all(route.rule) : function != NULL && function->catches_all;
    return route.status == SC_STATUS_NOT_PROXIED && (is_data || !by_catch_all);
}

void sc_static_route_clear(ScRoute *route)
{
    g_clear_pointer(&route->file, g_free);
    g_clear_pointer(&route->location, g_free);
}
