/* Finds the files of a build folder by the names under which Netlify serves them. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    char *root;           /* The folder's real path. */
    bool is_netlify_site; /* It has Netlify's files, so Netlify's rules for names hold. */
    GHashTable
        *listings; /* For each folder that has been searched: its entries, by their names in lower case. */
} ScFiles;

/* Takes `root`. */
void sc_files_init(ScFiles *files, char *root);
void sc_files_clear(ScFiles *files);

/* The real path of the regular file for the percent-encoded `path`, always inside the folder. Or NULL. If
 * Pretty URLs spells its name otherwise, that name is put in `pretty`, decoded and without a first slash. */
char *sc_files_find(const ScFiles *files, const char *path, char **pretty);

/* The paths (char *) of the HTML files, sorted. They start with a slash, and are not encoded. */
GPtrArray *sc_files_list_pages(const ScFiles *files);

bool sc_file_is_page(const char *name);

/* NULL if it cannot be read. */
GBytes *sc_file_read(const char *path);
