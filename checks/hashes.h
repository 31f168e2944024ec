/* Takes out of names and messages what changes with every build. */
#pragma once

#include <glib.h>

typedef struct ScHashFolder ScHashFolder;

ScHashFolder *sc_hash_folder_new(void);
void sc_hash_folder_free(ScHashFolder *folder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScHashFolder, sc_hash_folder_free)

/* A finding's subject without origins. */
char *sc_fold_origins(const ScHashFolder *folder, const char *subject);

/* Also without content hashes, cache busters, line numbers, times and minified names. */
char *sc_fold_subject(const ScHashFolder *folder, const char *subject);

/* A class name without its hashes; empty if it is nothing else. */
char *sc_fold_class(const ScHashFolder *folder, const char *name);
