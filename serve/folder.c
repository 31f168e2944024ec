#include "serve/folder.h"

#include "model/each.h"
#include "model/error.h"
#include "model/text.h"
#include "serve/netlify/forms.h"
#include "serve/netlify/functions.h"
#include "serve/netlify/headers.h"
#include "serve/netlify/project.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

/* Frameworks add their rules here, in the shape of netlify.toml's. */
#define FRAMEWORK_CONFIG ".netlify/v1/config.json"
#define SPA_FALLBACK "/* /index.html 200"

typedef struct {
    char *path;
    char *text; /* Empty if there is no such file. */
} TextFile;

static void clear_text_file(TextFile *file)
{
    g_free(file->path);
    g_free(file->text);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TextFile, clear_text_file)

static void note_setting(ScFolder *folder, const char *name, const char *text)
{
    g_autofree char *line = g_strdup_printf("%s %s\n", name, text);
    g_checksum_update(folder->settings, (const guchar *)line, -1);
    folder->files.is_netlify_site = true;
}

/* `home` may be NULL. */
static bool read_text_file(ScFolder *folder, TextFile *file, const char *home, const char *name,
                           GError **error)
{
    file->path = g_build_filename(home, name, NULL);
    bool is_there = home != NULL && g_file_test(file->path, G_FILE_TEST_IS_REGULAR);
    file->text = is_there ? sc_text_read_file(file->path, error) : g_strdup("");
    if (is_there && file->text != NULL)
        note_setting(folder, name, file->text);
    return file->text != NULL;
}

static void read_config(ScFolder *folder, const cJSON *config, const char *name)
{
    ScRuleFile file = {name, folder->warnings};
    sc_redirects_read_tables(folder->redirects, sc_json_get(config, "redirects"), file);
    sc_header_rules_read_tables(folder->headers, sc_json_get(config, "headers"), file);
    const cJSON *processing = sc_json_get(sc_json_get(config, "build"), "processing");
    const cJSON *html =
        sc_json_get(processing != NULL ? processing : sc_json_get(config, "processing"), "html");
    if (cJSON_IsBool(sc_json_get(html, "pretty_urls")))
        folder->has_pretty_urls = sc_json_bool(html, "pretty_urls");
}

static void add_spa_fallback(ScFolder *folder)
{
    SC_EACH_POINTER (const ScRedirect, rule, folder->redirects) {
        if (sc_redirect_catches_all(rule))
            return;
    }
    sc_redirects_read_lines(folder->redirects, SPA_FALLBACK, (ScRuleFile){"spa_fallback", folder->warnings});
}

/* In Netlify's order: the first redirect that matches wins, and the last header. */
static bool read_rules(ScFolder *folder, const char *path, const ScProject *project, GError **error)
{
    g_auto(TextFile) redirects = {0};
    g_auto(TextFile) headers = {0};
    g_auto(TextFile) generated = {0};
    if (!read_text_file(folder, &redirects, path, "_redirects", error) ||
        !read_text_file(folder, &headers, path, "_headers", error) ||
        !read_text_file(folder, &generated, project->base, FRAMEWORK_CONFIG, error))
        return false;
    g_autoptr(cJSON) framework =
        sc_json_parse(*generated.text != '\0' ? generated.text : "{}", generated.path, error);
    if (framework == NULL)
        return false;
    sc_redirects_read_tables(folder->redirects, sc_json_get(framework, "redirects!"),
                             (ScRuleFile){generated.path, folder->warnings});
    sc_redirects_read_lines(folder->redirects, redirects.text,
                            (ScRuleFile){redirects.path, folder->warnings});
    sc_header_rules_read_lines(folder->headers, headers.text, (ScRuleFile){headers.path, folder->warnings});
    read_config(folder, project->config, project->file);
    read_config(folder, project->context, project->file);
    read_config(folder, framework, generated.path);
    sc_redirects_drop_repeats(folder->redirects);
    const cJSON *fallback = sc_json_get(project->context, "spa_fallback");
    fallback = fallback != NULL ? fallback : sc_json_get(project->config, "spa_fallback");
    if (cJSON_IsTrue(fallback != NULL ? fallback : sc_json_get(framework, "spa_fallback")))
        add_spa_fallback(folder);
    return true;
}

static bool read_settings(ScFolder *folder, const char *path, const char *config_file, GError **error)
{
    g_auto(ScProject) project = {0};
    bool is_read = config_file != NULL ? sc_project_read(&project, config_file, error)
                                       : sc_project_find(&project, path, folder->warnings, error);
    if (!is_read || !read_rules(folder, path, &project, error))
        return false;
    g_autofree char *config = project.config != NULL ? cJSON_PrintUnformatted(project.config) : NULL;
    if (config != NULL)
        note_setting(folder, project.context != NULL ? project.context->string : "netlify.toml", config);
    folder->functions = sc_function_routes_find(project.config, project.base);
    SC_EACH_POINTER (const ScFunctionRoute, route, folder->functions)
        note_setting(folder, route->is_edge ? "edge function" : "function", route->path);
    return true;
}

static void register_forms(ScFolder *folder)
{
    SC_EACH_POINTER (const char, page, folder->pages) {
        g_autofree char *path = g_strconcat(folder->files.root, page, NULL);
        g_autoptr(GBytes) html = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? sc_file_read(path) : NULL;
        if (html != NULL)
            sc_forms_register(folder->forms, html);
    }
}

ScFolder *sc_folder_open(const char *path, const char *config, GError **error)
{
    g_autofree char *itself = g_build_filename(path, ".", NULL);
    g_autofree char *root = realpath(itself, NULL);
    if (root == NULL || access(root, R_OK | X_OK) != 0) {
        sc_input_fail(error, "cannot read the folder %s: %s", path, g_strerror(errno));
        return NULL;
    }
    g_autoptr(ScFolder) folder = g_new(ScFolder, 1);
    *folder = (ScFolder){.redirects = sc_redirects_new(),
                         .headers = sc_header_rules_new(),
                         .forms = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                         .has_pretty_urls = true,
                         .settings = g_checksum_new(G_CHECKSUM_SHA1),
                         .warnings = g_ptr_array_new_with_free_func(g_free)};
    sc_files_init(&folder->files, g_steal_pointer(&root));
    if (!read_settings(folder, path, config, error))
        return NULL;
    folder->pages = sc_files_list_pages(&folder->files);
    register_forms(folder);
    return g_steal_pointer(&folder);
}

void sc_folder_free(ScFolder *folder)
{
    if (folder == NULL)
        return;
    sc_files_clear(&folder->files);
    g_clear_pointer(&folder->pages, g_ptr_array_unref);
    g_ptr_array_unref(folder->redirects);
    g_ptr_array_unref(folder->headers);
    g_clear_pointer(&folder->functions, g_ptr_array_unref);
    g_hash_table_unref(folder->forms);
    g_checksum_free(folder->settings);
    g_ptr_array_unref(folder->warnings);
    g_free(folder);
}

bool sc_folders_share_rules(const ScFolder *one, const ScFolder *other)
{
    return g_str_equal(g_checksum_get_string(one->settings), g_checksum_get_string(other->settings));
}

bool sc_folder_lacks_a_form(const ScFolder *now, const ScFolder *before)
{
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, before->forms);
    for (gpointer name; g_hash_table_iter_next(&iterator, &name, NULL);) {
        if (!g_hash_table_contains(now->forms, name))
            return true;
    }
    return false;
}
