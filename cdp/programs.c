#include "cdp/programs.h"

#include <glib.h>
#include <string.h>

/* Full Chromium is up to four times slower than the shell. */
static const char *const on_path[] = {
    "chromium-headless-shell", "chrome-headless-shell", "headless_shell",   "chromium",
    "google-chrome-stable",    "google-chrome",         "chromium-browser", "chrome",
    "microsoft-edge",
};

/* A download is CACHE/`folder`/`prefix`VERSION/PLATFORM/PROGRAM. */
typedef struct {
    char *(*find_cache)(void);
    const char *folder;
    const char *prefix;
} Layout;

static const char *variable(const char *name)
{
    const char *value = g_getenv(name);
    return value != NULL && *value != '\0' ? value : NULL;
}

static char *find_playwright_cache(void)
{
    const char *chosen = variable("PLAYWRIGHT_BROWSERS_PATH");
    if (chosen == NULL)
        return g_build_filename(g_get_user_cache_dir(), "ms-playwright", NULL);
    return g_strdup(g_str_equal(chosen, "0") ? "node_modules/playwright-core/.local-browsers" : chosen);
}

/* Unlike Playwright, it pays no heed to XDG_CACHE_HOME. */
static char *find_puppeteer_cache(void)
{
    const char *chosen = variable("PUPPETEER_CACHE_DIR");
    return chosen != NULL ? g_strdup(chosen) : g_build_filename(g_get_home_dir(), ".cache/puppeteer", NULL);
}

static const Layout layouts[] = {
    {find_playwright_cache, "", "chromium_headless_shell-"},
    {find_puppeteer_cache, "chrome-headless-shell", ""},
    {find_playwright_cache, "", "chromium-"},
    {find_puppeteer_cache, "chrome", ""},
    {find_puppeteer_cache, "chromium", ""},
};

/* Numbers compare by their value, so 1260 comes before 999. */
static int compare_newest_first(const void *a, const void *b)
{
    g_autofree char *key_a = g_utf8_collate_key_for_filename(*(char *const *)a, -1);
    g_autofree char *key_b = g_utf8_collate_key_for_filename(*(char *const *)b, -1);
    return strcmp(key_b, key_a);
}

/* Hidden names are left out: they are downloads in progress. */
static GPtrArray *list_names(const char *folder, const char *prefix)
{
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    for (const char *name; dir != NULL && (name = g_dir_read_name(dir)) != NULL;) {
        if (*name != '.' && g_str_has_prefix(name, prefix) && g_str_is_ascii(name))
            g_ptr_array_add(names, g_strdup(name));
    }
    g_ptr_array_sort(names, compare_newest_first);
    return names;
}

static void add_if_runnable(GPtrArray *paths, const char *program)
{
    g_autofree char *path = program != NULL ? g_find_program_in_path(program) : NULL;
    if (path != NULL && !g_ptr_array_find_with_equal_func(paths, path, g_str_equal, NULL))
        g_ptr_array_add(paths, g_steal_pointer(&path));
}

/* The names of the platform's folder and of the program have changed from release to release. */
static void add_download(GPtrArray *paths, const char *download)
{
    g_autoptr(GPtrArray) platforms = list_names(download, "chrome-");
    for (guint i = 0; i < platforms->len; i++) {
        for (size_t name = 0; name < G_N_ELEMENTS(on_path); name++) {
            g_autofree char *path = g_build_filename(download, platforms->pdata[i], on_path[name], NULL);
            add_if_runnable(paths, path);
        }
    }
}

static void add_downloads(GPtrArray *paths, const Layout *layout)
{
    g_autofree char *cache = layout->find_cache();
    g_autofree char *folder = g_build_filename(cache, layout->folder, NULL);
    g_autoptr(GPtrArray) versions = list_names(folder, layout->prefix);
    for (guint i = 0; i < versions->len; i++) {
        g_autofree char *download = g_build_filename(folder, versions->pdata[i], NULL);
        add_download(paths, download);
    }
}

char **sc_programs_list(void)
{
    GPtrArray *paths = g_ptr_array_new();
    for (size_t i = 0; i < G_N_ELEMENTS(on_path); i++)
        add_if_runnable(paths, on_path[i]);
    add_if_runnable(paths, variable("PUPPETEER_EXECUTABLE_PATH"));
    for (size_t i = 0; i < G_N_ELEMENTS(layouts); i++)
        add_downloads(paths, &layouts[i]);
    g_ptr_array_add(paths, NULL);
    return (char **)g_ptr_array_free(paths, FALSE);
}
