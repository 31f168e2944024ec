#include "cli/mcp/edits.h"

#include "cli/watch/tree.h"
#include "model/text.h"

#include <sys/stat.h>

/* The loop waits meanwhile. Folders are listed from the top down, so it is the deepest that are left out. */
#define MAX_ENTRIES 30000

typedef struct {
    GHashTable *files;
    GQueue folders;
    unsigned entries;
    struct stat temporary; /* The folder of the browser's profile. */
} Listing;

static void list_entry(Listing *listing, const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(g_str_equal(folder, ".") ? "" : folder, name, NULL);
    g_autofree char *shown = g_filename_display_name(path);
    struct stat status;
    if (sc_tree_ignores(shown) || lstat(path, &status) != 0 ||
        (status.st_ino == listing->temporary.st_ino && status.st_dev == listing->temporary.st_dev))
        return;
    if (S_ISDIR(status.st_mode))
        g_queue_push_tail(&listing->folders, g_steal_pointer(&path));
    else if (S_ISREG(status.st_mode))
        g_hash_table_insert(listing->files, g_steal_pointer(&path),
                            g_strdup_printf("%lld.%ld %lld", (long long)status.st_mtim.tv_sec,
                                            status.st_mtim.tv_nsec, (long long)status.st_size));
}

GHashTable *sc_edits_list_files(void)
{
    Listing listing = {.files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
    (void)stat(g_get_tmp_dir(), &listing.temporary);
    g_queue_push_tail(&listing.folders, g_strdup("."));
    while (listing.folders.length > 0) {
        g_autofree char *path = g_queue_pop_head(&listing.folders);
        g_autoptr(GDir) folder = listing.entries < MAX_ENTRIES ? g_dir_open(path, 0, NULL) : NULL;
        const char *name = NULL;
        while (folder != NULL && (name = g_dir_read_name(folder)) != NULL && listing.entries++ < MAX_ENTRIES)
            list_entry(&listing, path, name);
    }
    return listing.files;
}

static const char *find_other(GHashTable *files, GHashTable *others)
{
    GHashTableIter each;
    gpointer path = NULL;
    gpointer state = NULL;
    g_hash_table_iter_init(&each, files);
    while (g_hash_table_iter_next(&each, &path, &state)) {
        if (!sc_text_equal(state, g_hash_table_lookup(others, path)) && !sc_tree_is_our_stream(path))
            return path;
    }
    return NULL;
}

char *sc_edits_find(GHashTable *before)
{
    g_autoptr(GHashTable) now = sc_edits_list_files();
    const char *path = find_other(now, before);
    return g_strdup(path != NULL ? path : find_other(before, now));
}
