#include "cli/mcp/edits.h"

#include "model/text.h"

#include <stdbool.h>
#include <sys/stat.h>
#include <unistd.h>

/* The loop waits meanwhile. Folders are listed from the top down, so it is the deepest that are left out. */
#define MAX_ENTRIES 30000
#define OTHERS_FOLDERS "^(\\..*|node_modules|__pycache__|venv|vendor|logs?|tmp)$"
#define OTHERS_FILES "^site-check-|^nohup\\.out$|^\\.|\\.(log|har|pid|swp|db|sqlite3?)(-\\w+)?$"
#define SETTINGS "^\\.env"

typedef struct {
    GHashTable *files;
    GQueue folders;
    unsigned entries;
    struct stat own[3]; /* The folder of the browser's profile, and where our output goes. */
} Listing;

static bool is_own(const Listing *listing, const struct stat *status)
{
    for (size_t i = 0; i < G_N_ELEMENTS(listing->own); i++) {
        if (listing->own[i].st_ino == status->st_ino && listing->own[i].st_dev == status->st_dev)
            return true;
    }
    return false;
}

static void list_entry(Listing *listing, const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autofree char *shown = g_filename_display_name(name);
    struct stat status;
    if (lstat(path, &status) != 0 || is_own(listing, &status))
        return;
    if (S_ISDIR(status.st_mode) && !sc_text_matches(shown, OTHERS_FOLDERS))
        g_queue_push_tail(&listing->folders, g_steal_pointer(&path));
    else if (S_ISREG(status.st_mode) &&
             (!sc_text_matches(shown, OTHERS_FILES) || sc_text_matches(shown, SETTINGS)))
        g_hash_table_insert(listing->files, g_steal_pointer(&path),
                            g_strdup_printf("%lld.%ld %lld", (long long)status.st_mtim.tv_sec,
                                            status.st_mtim.tv_nsec, (long long)status.st_size));
}

GHashTable *sc_edits_list_files(void)
{
    Listing listing = {.files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
    (void)stat(g_get_tmp_dir(), &listing.own[0]);
    (void)fstat(STDOUT_FILENO, &listing.own[1]);
    (void)fstat(STDERR_FILENO, &listing.own[2]);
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
        if (!sc_text_equal(state, g_hash_table_lookup(others, path)))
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
