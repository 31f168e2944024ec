#include "crawler/inputs/folders.h"

#include "model/text.h"

#include <string.h>

/* Links may lead in a circle. */
#define MAX_DEPTH 32
#define FOR_SEARCH_ENGINES "/(robots\\.txt|sitemap[^/]*\\.xml(\\.gz)?)$"
/* These are served otherwise than they are written. */
#define FORM_TAGS "<form\\s[^>]*>(<input type=\"hidden\" name=\"form-name\"[^>]*>)?"
#define LINK_TO_ANCHOR "href\\s*=\\s*[\"']?\\K[^\"'#\\s>]+#[^\"'\\s>]+"

typedef struct {
    const char *preview, *reference;
    ScFolderChanges *changes;
} Walk;

char *sc_page_digest(const char *bytes, size_t length)
{
    bool has_form =
        g_strstr_len(bytes, (gssize)length, "<form") != NULL && g_utf8_validate_len(bytes, length, NULL);
    g_autofree char *rest =
        has_form ? g_regex_replace_literal(sc_text_regex(FORM_TAGS), bytes, (gssize)length, 0, "", 0, NULL)
                 : NULL;
    return rest != NULL ? g_compute_checksum_for_string(G_CHECKSUM_SHA1, rest, -1)
                        : g_compute_checksum_for_data(G_CHECKSUM_SHA1, (const guchar *)bytes, length);
}

char *sc_folder_page_name(const ScUrl *url)
{
    g_autofree char *path = g_ascii_strdown(url->path, -1);
    return g_regex_replace_literal(sc_text_regex("(/index)?(\\.html)?/?$"), path, -1, 0, "", 0, NULL);
}

/* NULL unless it is a file that can be read. */
static GBytes *bytes_of(const char *root, const char *path)
{
    g_autofree char *name = g_strconcat(root, path, NULL);
    g_autoptr(GMappedFile) file =
        g_file_test(name, G_FILE_TEST_IS_REGULAR) ? g_mapped_file_new(name, false, NULL) : NULL;
    return file != NULL ? g_mapped_file_get_bytes(file) : NULL;
}

static char *text_of(GBytes *bytes)
{
    return bytes == NULL || g_bytes_get_size(bytes) == 0
               ? g_strdup("")
               : g_utf8_make_valid(g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes));
}

static void note_new_links(ScFolderChanges *changes, const char *path, const char *now, const char *before)
{
    g_autofree char *href = g_strconcat("http://folder", path, NULL);
    g_autoptr(ScUrl) page = sc_url_parse(href);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(sc_text_regex(LINK_TO_ANCHOR), now, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *written = g_match_info_fetch(match, 0);
        g_autoptr(ScUrl) url = strstr(before, written) == NULL ? sc_url_resolve(page, written) : NULL;
        if (url != NULL)
            g_hash_table_add(changes->aimed, sc_folder_page_name(url));
    }
}

static bool compare_file(const Walk *walk, const char *path)
{
    ScFolderChanges *changes = walk->changes;
    g_autoptr(GBytes) ours = bytes_of(walk->preview, path);
    g_autoptr(GBytes) theirs = bytes_of(walk->reference, path);
    if (ours == NULL || (theirs != NULL && g_bytes_equal(ours, theirs)))
        return true;
    g_hash_table_add(changes->names, g_path_get_basename(path));
    g_autofree char *escaped = g_uri_escape_string(path, "/", false);
    g_autofree char *now = text_of(sc_text_matches(escaped, "\\.html?$") ? ours : NULL);
    /* Without a title, it is a part that scripts put into pages. */
    bool is_page = sc_text_matches(now, "<title");
    changes->has_only_pages &= is_page || sc_text_matches(escaped, FOR_SEARCH_ENGINES);
    if (is_page) {
        g_autofree char *before = text_of(theirs);
        note_new_links(changes, escaped, now, before);
    }
    if (is_page && theirs != NULL)
        g_hash_table_insert(changes->unseen,
                            sc_page_digest(g_bytes_get_data(ours, NULL), g_bytes_get_size(ours)),
                            g_strdup(escaped));
    return true;
}

static bool is_still_there(const Walk *walk, const char *path)
{
    g_autofree char *name = g_strconcat(walk->preview, path, NULL);
    return g_file_test(name, G_FILE_TEST_IS_REGULAR);
}

/* Whether `test` holds for each file below `path`. */
static bool each_file(const Walk *walk, const char *root, const char *path, int depth,
                      bool (*test)(const Walk *walk, const char *path))
{
    g_autofree char *name = g_strconcat(root, path, NULL);
    if (!g_file_test(name, G_FILE_TEST_IS_DIR))
        return !g_file_test(name, G_FILE_TEST_IS_REGULAR) || test(walk, path);
    g_autoptr(GDir) folder = depth < MAX_DEPTH ? g_dir_open(name, 0, NULL) : NULL;
    for (const char *entry; folder != NULL && (entry = g_dir_read_name(folder)) != NULL;) {
        g_autofree char *inner = g_strconcat(path, "/", entry, NULL);
        if (!each_file(walk, root, inner, depth + 1, test))
            return false;
    }
    return folder != NULL;
}

ScFolderChanges *sc_folder_changes_new(const char *preview, const char *reference)
{
    ScFolderChanges *changes = g_new(ScFolderChanges, 1);
    *changes = (ScFolderChanges){g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                                 g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                                 g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL), true};
    Walk walk = {preview, reference, changes};
    if (!each_file(&walk, reference, "", 0, is_still_there) ||
        !each_file(&walk, preview, "", 0, compare_file))
        g_clear_pointer(&changes, sc_folder_changes_free);
    return changes;
}

void sc_folder_changes_free(ScFolderChanges *changes)
{
    if (changes == NULL)
        return;
    g_hash_table_unref(changes->names);
    g_hash_table_unref(changes->unseen);
    g_hash_table_unref(changes->aimed);
    g_free(changes);
}
