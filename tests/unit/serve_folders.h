/* Makes a build folder from a line of text. */
#pragma once

#include "serve/folder.h"

#include <string.h>

typedef char TempFolder;

static inline void remove_temp_folder(TempFolder *path)
{
    g_assert_true(g_spawn_sync(NULL, (char *[]){(char *)"rm", (char *)"-r", path, NULL}, NULL,
                               G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, NULL, NULL, NULL));
    g_free(path);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TempFolder, remove_temp_folder)

/* `files` are NAME or NAME>TEXT, with "|" between them. Without a text, a file holds its own name. */
static inline TempFolder *temp_folder_of(const char *files)
{
    char *top = g_dir_make_tmp(NULL, NULL);
    g_auto(GStrv) list = g_strsplit(files, "|", -1);
    for (char **file = list; *file != NULL; file++) {
        g_auto(GStrv) parts = g_strsplit(*file, ">", 2);
        g_autofree char *path = g_build_filename(top, parts[0], NULL);
        g_autofree char *parent = g_path_get_dirname(path);
        g_mkdir_with_parents(parent, 0700);
        g_assert_true(g_file_set_contents_full(path, parts[1] != NULL ? parts[1] : parts[0], -1,
                                               G_FILE_SET_CONTENTS_NONE, 0600, NULL));
    }
    return top;
}
