/* A build folder, with all that tells Netlify how to serve it. */
#pragma once

#include "serve/files.h"
#include "serve/netlify/redirects.h"

typedef struct {
    ScFiles files;
    GPtrArray *pages;     /* See sc_files_list_pages. */
    GPtrArray *redirects; /* ScRedirect * */
    GPtrArray *headers;   /* See netlify/headers.h. */
    GPtrArray *functions; /* ScFunctionRoute * */
    GHashTable *forms;    /* See sc_forms_register. */
    bool has_pretty_urls;
    GChecksum *settings; /* Equal for folders that are served by the same rules. */
    GPtrArray *warnings; /* A sentence (char *) for each rule or file that is not used. */
} ScFolder;

/* `config` names its netlify.toml, or is NULL to look for one. A folder or a file of settings that cannot be
 * read is an SC_ERROR_INPUT. */
ScFolder *sc_folder_open(const char *path, const char *config, GError **error);
void sc_folder_free(ScFolder *folder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScFolder, sc_folder_free)

/* Whether a file that both have is served alike by both. */
bool sc_folders_share_rules(const ScFolder *one, const ScFolder *other);

/* Whether `before` marks a form for Netlify whose name `now` does not. */
bool sc_folder_lacks_a_form(const ScFolder *now, const ScFolder *before);
