#include "cli/watch/tree.h"

#include "model/error.h"
#include "model/text.h"

#include <glib/gstdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Linux watches one folder at a time. */
#define MAX_FOLDERS 20000

#define OF_TOOLS \
    "(^|/)(node_modules|bower_components|__pycache__|site-packages|" \
    "\\.(git|hg|svn|jj|idea|vscode|venv|yarn|pnpm-store|sitecheck[\\w-]*|next|nuxt|svelte-kit|astro|" \
    "angular|" \
    "docusaurus|vite|vite-temp|turbo|output|netlify|vercel|wrangler|react-router|([\\w-]+-)?cache|" \
    "vitepress/cache))(/|$)"
/* Editors' backups, and what a server writes as it answers. Vim tries whether it may write with "4913". */
#define NO_SOURCE \
    "(^|/)(4913|nohup\\.out|\\.DS_Store|\\.#[^/]*|#[^/]*#|site-check-(report|comment)\\.\\w+)$|" \
    "(~|\\.(sw[a-px]|tmp|log|pid|har|tsbuildinfo|(db|sqlite3?)(-\\w+)?))$"

struct ScTree {
    uv_loop_t *loop;
    char *root;
    GPtrArray *outputs;  /* char *: absolute. */
    GHashTable *folders; /* uv_fs_event_t, by their absolute paths. */
    ScSaveFunc *on_save;
    void *data;
};

typedef struct {
    uv_fs_event_t handle;
    ScTree *tree;
    char *path;
} Folder;

bool sc_tree_ignores(const char *path)
{
    return sc_text_matches(path, OF_TOOLS "|" NO_SOURCE);
}

static void free_folder(uv_handle_t *handle)
{
    g_free(((Folder *)handle)->path);
    g_free(handle);
}

static void close_folder(gpointer folder)
{
    uv_close(folder, free_folder);
}

static const char *below_root(const ScTree *tree, const char *path)
{
    return path + strlen(tree->root) + strspn(path + strlen(tree->root), "/");
}

bool sc_tree_is_our_stream(const char *path)
{
    GStatBuf file;
    GStatBuf stream;
    for (int number = STDOUT_FILENO; number <= STDERR_FILENO && g_stat(path, &file) == 0; number++) {
        if (fstat(number, &stream) == 0 && stream.st_dev == file.st_dev && stream.st_ino == file.st_ino)
            return true;
    }
    return false;
}

static bool is_ignored(const ScTree *tree, const char *path)
{
    return sc_tree_ignores(below_root(tree, path)) ||
           g_ptr_array_find_with_equal_func(tree->outputs, path, g_str_equal, NULL) ||
           sc_tree_is_our_stream(path);
}

static bool is_real_folder(const char *path)
{
    GStatBuf status;
    return g_lstat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

static bool add_folders(ScTree *tree, const char *top, GError **error);

static void on_change(uv_fs_event_t *handle, const char *name, int events, int status)
{
    const Folder *folder = (Folder *)handle;
    ScTree *tree = folder->tree;
    if (status < 0 || name == NULL)
        return;
    g_autofree char *path = g_build_filename(folder->path, name, NULL);
    if (is_ignored(tree, path))
        return;
    /* A new folder may have been filled before it is watched, so it counts as a save itself. One that cannot
     * be watched leaves the others as they are. */
    if (events & UV_RENAME && is_real_folder(path))
        add_folders(tree, path, NULL);
    else if (events & UV_RENAME)
        g_hash_table_remove(tree->folders, path);
    tree->on_save(below_root(tree, path), tree->data);
}

static bool add_folder(ScTree *tree, const char *path, GError **error)
{
    if (g_hash_table_size(tree->folders) == MAX_FOLDERS)
        return sc_input_fail(error, "%s has more than %d folders; name that of the site's source with --dir",
                             tree->root, MAX_FOLDERS);
    Folder *folder = g_new(Folder, 1);
    *folder = (Folder){.tree = tree, .path = g_strdup(path)};
    uv_fs_event_init(tree->loop, &folder->handle);
    int status = uv_fs_event_start(&folder->handle, on_change, path, 0);
    g_hash_table_replace(tree->folders, folder->path, folder);
    if (status == UV_ENOSPC || status == UV_EMFILE)
        return sc_input_fail(error,
                             "the system lets no more folders be watched; name that of the site's source "
                             "with --dir, or raise fs.inotify.max_user_watches");
    return status == 0 || !g_str_equal(path, tree->root) ||
           sc_input_fail(error, "--dir: cannot watch %s: %s", path, uv_strerror(status));
}

static bool add_folders(ScTree *tree, const char *top, GError **error)
{
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(paths, g_strdup(top));
    for (guint i = 0; i < paths->len; i++) {
        if (!add_folder(tree, paths->pdata[i], error))
            return false;
        g_autoptr(GDir) listing = g_dir_open(paths->pdata[i], 0, NULL);
        for (const char *name; listing != NULL && (name = g_dir_read_name(listing)) != NULL;) {
            g_autofree char *path = g_build_filename(paths->pdata[i], name, NULL);
            if (is_real_folder(path) && !is_ignored(tree, path))
                g_ptr_array_add(paths, g_steal_pointer(&path));
        }
    }
    return true;
}

static char *absolute(const char *path)
{
    char *real = realpath(path, NULL);
    return real != NULL ? real : g_canonicalize_filename(path, NULL);
}

ScTree *sc_tree_watch(uv_loop_t *loop, const char *folder, const char *const *outputs, ScSaveFunc *on_save,
                      void *data, GError **error)
{
    if (!g_file_test(folder, G_FILE_TEST_IS_DIR)) {
        sc_input_fail(error, "--dir: there is no folder \"%s\"", folder);
        return NULL;
    }
    g_autoptr(ScTree) tree = g_new(ScTree, 1);
    *tree = (ScTree){loop,
                     absolute(folder),
                     g_ptr_array_new_with_free_func(g_free),
                     g_hash_table_new_full(g_str_hash, g_str_equal, NULL, close_folder),
                     on_save,
                     data};
    for (const char *const *output = outputs; *output != NULL; output++)
        g_ptr_array_add(tree->outputs, absolute(*output));
    return add_folders(tree, tree->root, error) ? g_steal_pointer(&tree) : NULL;
}

void sc_tree_free(ScTree *tree)
{
    if (tree == NULL)
        return;
    g_hash_table_unref(tree->folders);
    g_ptr_array_unref(tree->outputs);
    g_free(tree->root);
    g_free(tree);
}
