#include "serve/netlify/functions.h"

#include "model/each.h"
#include "model/text.h"
#include "serve/netlify/headers.h"

#include <string.h>

#define MAX_ROUTES 1000
#define CODE_FILE "\\.[cm]?[jt]sx?$"
/* Netlify reads the object without running the code, so its paths are plain strings. */
#define PATHS_IN_CONFIG \
    "(?s)\\bconfig\\s*(?::\\s*[\\w.]+\\s*)?=\\s*\\{.{0,4000}?\\bpath[\"']?\\s*:\\s*\\K(?:\\[[^\\]]*|[^,}" \
    "\\n]*)"
#define QUOTED_PATH "[\"'`]\\K/[^\"'`]*"

static void free_route(ScFunctionRoute *route)
{
    g_free(route->path);
    g_regex_unref(route->paths);
    g_free(route);
}

/* A site's own edge function on every path is nearly always middleware. If it were taken to answer, no page
 * or file could be found missing. */
static void add_route(GPtrArray *routes, ScFunctionRoute route, const char *path, GRegex *paths)
{
    g_autoptr(GRegex) owned = paths;
    if (paths == NULL || routes->len == MAX_ROUTES)
        return;
    route.path = g_strdup(path);
    route.catches_all = g_regex_match(paths, "/any/path", 0, NULL) && g_regex_match(paths, "/other", 0, NULL);
    route.answers |= !route.catches_all || !route.is_edge;
    route.paths = g_steal_pointer(&owned);
    g_ptr_array_add(routes, g_memdup2(&route, sizeof route));
}

static void add_path(GPtrArray *routes, ScFunctionRoute kind, const char *path)
{
    /* These are URL patterns, in which a name may repeat or be left out. */
    g_autofree char *simple = g_regex_replace_literal(sc_text_regex("\\{?/:\\w+\\}?[*+?]|/\\(\\.\\*\\)"),
                                                      path, -1, 0, "/*", 0, NULL);
    if (simple != NULL)
        add_route(routes, kind, path, sc_path_pattern_compile(simple));
}

void sc_function_routes_read_code(GPtrArray *routes, const char *code, ScFunctionRoute kind)
{
    g_autoptr(GMatchInfo) config = NULL;
    if (!g_regex_match(sc_text_regex(PATHS_IN_CONFIG), code, 0, &config))
        return;
    g_autofree char *paths = g_match_info_fetch(config, 0);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(sc_text_regex(QUOTED_PATH), paths, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *path = g_match_info_fetch(match, 0);
        add_path(routes, kind, path);
    }
}

static void read_declarations(GPtrArray *routes, const cJSON *declarations, ScFunctionRoute kind)
{
    SC_JSON_EACH (declaration, declarations) {
        const char *path = sc_json_string(declaration, "path");
        const char *pattern = sc_json_string(declaration, "pattern");
        if (path != NULL)
            add_path(routes, kind, path);
        else if (pattern != NULL)
            add_route(routes, kind, pattern, g_regex_new(pattern, G_REGEX_RAW, G_REGEX_MATCH_ANCHORED, NULL));
    }
}

static void read_file(GPtrArray *routes, const char *path, ScFunctionRoute kind)
{
    bool is_manifest = kind.is_edge && g_str_has_suffix(path, "/manifest.json");
    bool is_wanted = is_manifest || sc_text_matches(path, CODE_FILE);
    g_autofree char *text =
        is_wanted && g_file_test(path, G_FILE_TEST_IS_REGULAR) ? sc_text_read_file(path, NULL) : NULL;
    g_autoptr(cJSON) manifest = text != NULL && is_manifest ? cJSON_Parse(text) : NULL;
    read_declarations(routes, sc_json_get(manifest, "functions"), kind);
    if (text != NULL && !is_manifest)
        sc_function_routes_read_code(routes, text, kind);
}

/* A function is a file, or a folder that has its main file at the top. */
static void read_folder(GPtrArray *routes, const char *path, ScFunctionRoute kind, bool is_function)
{
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    g_autoptr(GPtrArray) entries = g_ptr_array_new_with_free_func(g_free);
    for (const char *name; folder != NULL && (name = g_dir_read_name(folder)) != NULL;)
        g_ptr_array_add(entries, g_build_filename(path, name, NULL));
    g_ptr_array_sort(entries, sc_text_order);
    SC_EACH_POINTER (const char, entry, entries) {
        read_file(routes, entry, kind);
        if (!is_function)
            read_folder(routes, entry, kind, true);
    }
}

GPtrArray *sc_function_routes_find(const cJSON *config, const char *base)
{
    GPtrArray *routes = g_ptr_array_new_with_free_func((GDestroyNotify)free_route);
    read_declarations(routes, sc_json_get(config, "edge_functions"), (ScFunctionRoute){.is_edge = true});
    const cJSON *build = sc_json_get(config, "build");
    const char *own = sc_json_string(sc_json_get(config, "functions"), "directory");
    own = own != NULL ? own : sc_json_string(build, "functions");
    const char *own_edge = sc_json_string(build, "edge_functions");
    const struct {
        const char *folder;
        ScFunctionRoute kind;
    } places[] = {
        {own != NULL ? own : "netlify/functions", {0}},
        {own_edge != NULL ? own_edge : "netlify/edge-functions", {.is_edge = true}},
        /* Frameworks write theirs here, and render pages with them. */
        {".netlify/v1/functions", {0}},
        {".netlify/functions-internal", {0}},
        {".netlify/v1/edge-functions", {.is_edge = true, .answers = true}},
        {".netlify/edge-functions", {.is_edge = true, .answers = true}},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(places) && base != NULL; i++) {
        g_autofree char *path = g_build_filename(base, places[i].folder, NULL);
        read_folder(routes, path, places[i].kind, false);
    }
    return routes;
}

const ScFunctionRoute *sc_function_route_for(const GPtrArray *routes, const char *path)
{
    const ScFunctionRoute *found = NULL;
    SC_EACH_POINTER (const ScFunctionRoute, route, routes) {
        if (route->answers && (found == NULL || found->catches_all) &&
            g_regex_match(route->paths, path, 0, NULL))
            found = route;
    }
    return found;
}
