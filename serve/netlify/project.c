#include "serve/netlify/project.h"

#include "model/text.h"
#include "serve/netlify/toml.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *root; /* The build folder's real path. */
    ScProject *project;
    char *passed_over; /* The nearest file that has rules for some other folder, or NULL. */
} Search;

void sc_project_clear(ScProject *project)
{
    g_free(project->file);
    cJSON_Delete(project->config);
    g_free(project->base);
    *project = (ScProject){0};
}

static bool go_up(char *folder)
{
    char *slash = strrchr(folder, '/');
    if (slash == NULL || g_str_equal(folder, "/"))
        return false;
    slash[slash == folder] = '\0';
    return true;
}

/* A context's own, or else that of [build]. Netlify ignores the case of these names' first letters. */
static const char *build_setting(const cJSON *config, const cJSON *context, const char *name)
{
    const cJSON *const tables[] = {context, sc_json_get(context, "build"),
                                   cJSON_GetObjectItem(config, "build")};
    const char *value = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(tables) && value == NULL; i++)
        value = cJSON_GetStringValue(cJSON_GetObjectItem(tables[i], name));
    return value;
}

static bool leads_to(const char *base, const char *publish, const char *root)
{
    g_autofree char *path = g_build_filename(base, publish, NULL);
    g_autofree char *real = realpath(path, NULL);
    return sc_text_equal(real, root);
}

/* The folder from which `publish` leads to `root`, or NULL. In a repository of several sites, `base` and
 * `publish` may start from a folder above the file's `home`. */
static char *base_for(const cJSON *config, const cJSON *context, const char *home, const char *root)
{
    const char *publish = build_setting(config, context, "publish");
    const char *base = build_setting(config, context, "base");
    g_autofree char *start = g_strdup(home);
    for (bool has_start = publish != NULL; has_start; has_start = go_up(start)) {
        g_autofree char *below = g_build_filename(start, base, NULL);
        if (leads_to(below, publish, root))
            return g_strdup(g_str_equal(start, home) ? below : home);
        if (leads_to(start, publish, root))
            return g_strdup(home);
    }
    return NULL;
}

/* The folder is judged as what production would get, unless only another context builds it. */
static bool adopt(ScProject *project, const char *home, const char *root)
{
    const cJSON *contexts = sc_json_get(project->config, "context");
    const cJSON *production = sc_json_get(contexts, "production");
    project->context = production;
    project->base = base_for(project->config, production, home, root);
    if (project->base == NULL && production != NULL) {
        project->context = NULL;
        project->base = base_for(project->config, NULL, home, root);
    }
    for (const cJSON *other = contexts != NULL ? contexts->child : NULL;
         other != NULL && project->base == NULL; other = other->next) {
        project->context = other;
        project->base = base_for(project->config, other, home, root);
    }
    if (project->base == NULL && leads_to(home, ".", root)) {
        project->context = production;
        project->base = g_strdup(home);
    }
    return project->base != NULL;
}

/* Without the current folder, if it is below that. */
static char *short_name(const char *home)
{
    g_autofree char *current = g_get_current_dir();
    g_autofree char *prefix = g_build_filename(current, "/", NULL);
    g_autofree char *path = g_build_filename(home, "netlify.toml", NULL);
    return g_strdup(g_str_has_prefix(path, prefix) ? path + strlen(prefix) : path);
}

static bool parse_file(ScProject *project, GError **error)
{
    g_autofree char *text = sc_text_read_file(project->file, error);
    if (text == NULL)
        return false;
    project->config = sc_text_matches(project->file, "\\.json$") ? sc_json_parse(text, project->file, error)
                                                                 : sc_toml_parse(text, project->file, error);
    return project->config != NULL;
}

bool sc_project_read(ScProject *project, const char *file, GError **error)
{
    project->file = g_strdup(file);
    if (!parse_file(project, error))
        return false;
    project->context = sc_json_get(sc_json_get(project->config, "context"), "production");
    const char *base = build_setting(project->config, project->context, "base");
    g_autofree char *path = g_canonicalize_filename(file, NULL);
    g_autofree char *home = g_path_get_dirname(path);
    project->base = g_build_filename(home, base, NULL);
    /* As in a repository of several sites, `base` may not start from the file's folder. */
    if (!g_file_test(project->base, G_FILE_TEST_IS_DIR)) {
        g_free(project->base);
        project->base = g_steal_pointer(&home);
    }
    return true;
}

static bool try_file(Search *search, const char *home, GError **error)
{
    g_auto(ScProject) project = {.file = short_name(home)};
    if (!g_file_test(project.file, G_FILE_TEST_IS_REGULAR))
        return true;
    if (!parse_file(&project, error))
        return false;
    if (adopt(&project, home, search->root)) {
        *search->project = project;
        project = (ScProject){0};
    } else if (search->passed_over == NULL && (sc_json_get(project.config, "redirects") != NULL ||
                                               sc_json_get(project.config, "headers") != NULL ||
                                               sc_json_bool(project.config, "spa_fallback"))) {
        search->passed_over = g_strdup(project.file);
    }
    return true;
}

/* Up to the top of the repository. A build folder may itself be a checkout, of the branch that is deployed.
 */
static bool search_from(Search *search, const char *folder, GError **error)
{
    g_autofree char *home = g_canonicalize_filename(folder, NULL);
    for (bool is_above = false; search->project->file == NULL; is_above = true) {
        g_autofree char *repository = g_build_filename(home, ".git", NULL);
        if (!try_file(search, home, error))
            return false;
        if ((is_above && g_file_test(repository, G_FILE_TEST_EXISTS)) || !go_up(home))
            break;
    }
    return true;
}

bool sc_project_find(ScProject *project, const char *folder, GPtrArray *warnings, GError **error)
{
    g_autofree char *root = realpath(folder, NULL);
    Search search = {root, project, NULL};
    /* Either the folder as it is named or the one that it links to may lie in the project. */
    bool is_read = root == NULL || (search_from(&search, folder, error) && search_from(&search, root, error));
    g_autofree char *passed_over = search.passed_over;
    if (is_read && project->file == NULL && passed_over != NULL)
        g_ptr_array_add(warnings,
                        g_strdup_printf("%s is not used for %s, since its `publish` does not name that "
                                        "folder. Copy that build's netlify.toml into the folder",
                                        passed_over, folder));
    return is_read;
}
