/* Which files differ between two build folders. */
#pragma once

#include "model/url.h"

typedef struct {
    GHashTable *names; /* The set of the last names of the files that are new or changed. */
    GHashTable
        *unseen; /* The changed pages that the crawl has not met: the path of each, by sc_page_digest. */
    GHashTable
        *aimed; /* The set of the sc_folder_page_name of the pages that have a new link to an anchor. */
    bool has_only_pages; /* No file differs that a script might ask for by a name that it makes up. */
} ScFolderChanges;

/* Of two folders that are served by the same rules. NULL if a file is gone, since any page may feel that. */
ScFolderChanges *sc_folder_changes_new(const char *preview, const char *reference);
/* Accepts NULL. */
void sc_folder_changes_free(ScFolderChanges *changes);

char *sc_page_digest(const char *bytes, size_t length);

/* Equal for the addresses under which a folder serves one page. */
char *sc_folder_page_name(const ScUrl *url);
