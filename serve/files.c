#include "serve/files.h"

#include "model/text.h"
#include "model/url.h"

#include <stdlib.h>
#include <string.h>

#define MAX_PAGES 200000
#define SETTINGS "^(\\.?/)*(_redirects|_headers|netlify\\.toml)/?$"
#define NOT_DEPLOYED "(^|/)(\\.(?!well-known(/|$))|__MACOSX/)"

void sc_files_init(ScFiles *files, char *root)
{
    files->root = root;
    files->listings =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_hash_table_unref);
}

void sc_files_clear(ScFiles *files)
{
    g_clear_pointer(&files->root, g_free);
    g_clear_pointer(&files->listings, g_hash_table_unref);
}

bool sc_file_is_page(const char *name)
{
    const char *dot = strrchr(name, '.');
    return dot != NULL && (g_ascii_strcasecmp(dot, ".html") == 0 || g_ascii_strcasecmp(dot, ".htm") == 0);
}

/* A mapped file goes from the page cache to the socket, however large it is. */
GBytes *sc_file_read(const char *path)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, false, NULL);
    return file != NULL ? g_mapped_file_get_bytes(file) : NULL;
}

static char *lower_case(const char *name)
{
    return g_utf8_validate(name, -1, NULL) ? g_utf8_strdown(name, -1) : g_strdup(name);
}

/* The folder's own spelling of `name`, or NULL. */
static const char *entry_like(const ScFiles *files, const char *path, const char *name)
{
    GHashTable *listing = g_hash_table_lookup(files->listings, path);
    g_autoptr(GDir) folder = listing == NULL ? g_dir_open(path, 0, NULL) : NULL;
    if (folder != NULL) {
        listing = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
        for (const char *entry; (entry = g_dir_read_name(folder)) != NULL;)
            g_hash_table_insert(listing, lower_case(entry), g_strdup(entry));
        g_hash_table_insert(files->listings, g_strdup(path), listing);
    }
    g_autofree char *lower = lower_case(name);
    return listing != NULL ? g_hash_table_lookup(listing, lower) : NULL;
}

static char *real_path_in_any_case(const ScFiles *files, const char *name)
{
    g_autoptr(GString) path = g_string_new(files->root);
    g_auto(GStrv) segments = g_strsplit(name, "/", -1);
    for (char **segment = segments; *segment != NULL; segment++) {
        if (**segment == '\0')
            continue;
        const char *entry = entry_like(files, path->str, *segment);
        if (entry == NULL)
            return NULL;
        g_string_append_printf(path, "/%s", entry);
    }
    return realpath(path->str, NULL);
}

/* The real path of `stem` with `ending`, if that is a regular file below the root. Otherwise NULL. */
static char *file_inside(const ScFiles *files, const char *stem, const char *ending, bool in_any_case)
{
    g_autofree char *name = g_strconcat(stem, ending, NULL);
    g_autofree char *joined = g_strconcat(files->root, "/", name, NULL);
    g_autofree char *prefix = g_build_filename(files->root, "/", NULL);
    g_autofree char *real = in_any_case ? real_path_in_any_case(files, name) : realpath(joined, NULL);
    bool inside = real != NULL && g_str_has_prefix(real, prefix) && g_file_test(real, G_FILE_TEST_IS_REGULAR);
    return inside ? g_steal_pointer(&real) : NULL;
}

/* `page` is "" or "/index". */
static char *page_inside(const ScFiles *files, const char *stem, const char *page, bool in_any_case)
{
    g_autofree char *name = g_strconcat(stem, page, NULL);
    char *file = file_inside(files, name, ".html", in_any_case);
    return file == NULL && files->is_netlify_site ? file_inside(files, name, ".htm", in_any_case) : file;
}

static bool is_deployed(const ScFiles *files, const char *name)
{
    g_autofree char *text = g_utf8_make_valid(name, -1);
    return !sc_text_matches(text, SETTINGS) &&
           !(files->is_netlify_site && sc_text_matches(text, NOT_DEPLOYED));
}

/* The file name that a path stands for, without leading slashes. NULL if it can name no file of the site. */
static char *decode(const ScFiles *files, const char *path)
{
    /* Servers and browsers alike take a stray percent sign for itself. */
    g_autofree char *normal = sc_url_normalize_escapes(path);
    g_autofree char *decoded = g_uri_unescape_string(normal, "/");
    if (decoded == NULL || strstr(decoded, "/../") != NULL || g_str_has_suffix(decoded, "/.."))
        return NULL;
    /* A rewrite's target may be ./index.html, which no browser has tidied. */
    g_autofree char *tidy = sc_text_replace(decoded, "/./", "/");
    const char *name = tidy + strspn(tidy, "/");
    return is_deployed(files, name) ? g_strdup(name) : NULL;
}

static char *find_file(const ScFiles *files, const char *name, bool in_any_case, char **pretty)
{
    bool asks_folder = *name == '\0' || g_str_has_suffix(name, "/");
    g_autofree char *stem = g_strndup(name, strlen(name) - g_str_has_suffix(name, "/"));
    g_autofree char *index = page_inside(files, stem, "/index", in_any_case);
    if (asks_folder && index != NULL)
        return g_steal_pointer(&index);
    char *file = asks_folder ? NULL : file_inside(files, stem, "", in_any_case);
    if (file == NULL && *stem != '\0')
        file = page_inside(files, stem, "", in_any_case);
    if (file != NULL && asks_folder)
        *pretty = g_strdup(stem);
    if (file == NULL && index != NULL)
        *pretty = g_strconcat(stem, "/", NULL);
    return file != NULL ? file : g_steal_pointer(&index);
}

char *sc_files_find(const ScFiles *files, const char *path, char **pretty)
{
    g_autofree char *name = decode(files, path);
    char *file = name != NULL ? find_file(files, name, false, pretty) : NULL;
    if (file != NULL || name == NULL)
        return file;
    g_autofree char *lower = lower_case(name);
    file = find_file(files, lower, files->is_netlify_site, pretty);
    bool is_respelled = file != NULL && !g_str_equal(lower, name);
    if (is_respelled && *pretty == NULL && (sc_file_is_page(file) || !files->is_netlify_site))
        *pretty = g_steal_pointer(&lower);
    return file;
}

/* Links are not followed, since they may lead in a circle or out of the folder. */
static void list_pages(const ScFiles *files, const char *path, GPtrArray *pages)
{
    g_autofree char *name = g_strconcat(files->root, path, NULL);
    g_autoptr(GDir) folder = g_file_test(name, G_FILE_TEST_IS_SYMLINK) ? NULL : g_dir_open(name, 0, NULL);
    for (const char *entry;
         folder != NULL && pages->len < MAX_PAGES && (entry = g_dir_read_name(folder)) != NULL;) {
        g_autofree char *inner = g_strconcat(path, "/", entry, NULL);
        if (*entry == '.' || g_str_equal(entry, "node_modules"))
            continue;
        if (sc_file_is_page(entry))
            g_ptr_array_add(pages, g_steal_pointer(&inner));
        else
            list_pages(files, inner, pages);
    }
}

GPtrArray *sc_files_list_pages(const ScFiles *files)
{
    GPtrArray *pages = g_ptr_array_new_with_free_func(g_free);
    list_pages(files, "", pages);
    g_ptr_array_sort(pages, sc_text_order);
    return pages;
}
