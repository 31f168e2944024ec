/* Finds and reads the netlify.toml that belongs to a build folder. */
#pragma once

#include "model/json.h"

typedef struct {
    char *file; /* As messages call it. NULL if the folder has none, and then so is the rest. */
    cJSON *config;
    const cJSON *context; /* The part of `config` for the deploy context that builds the folder, or NULL. */
    char *base;           /* The folder in which the site is built. */
} ScProject;

/* Takes the netlify.toml in `folder`, or else the nearest above it whose `publish` names it. One on the way
 * that cannot be read is an SC_ERROR_INPUT. `warnings` (char *) gets a sentence if rules are passed over. */
bool sc_project_find(ScProject *project, const char *folder, GPtrArray *warnings, GError **error);
/* Takes `file` whatever its `publish` names. One named *.json has the same keys as JSON. */
bool sc_project_read(ScProject *project, const char *file, GError **error);
void sc_project_clear(ScProject *project);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ScProject, sc_project_clear)
