/* Tells when a file below a folder changes, dependencies and what tools write aside. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <uv.h>

typedef struct ScTree ScTree;

/* `path` is relative to the folder. */
typedef void ScSaveFunc(const char *path, void *data);

/* `outputs` is a NULL-terminated list of our own files and folders. The error is an SC_ERROR_INPUT. */
ScTree *sc_tree_watch(uv_loop_t *loop, const char *folder, const char *const *outputs, ScSaveFunc *on_save,
                      void *data, GError **error);
/* Accepts NULL. */
void sc_tree_free(ScTree *tree);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScTree, sc_tree_free)

/* Whether a change of that relative path is no edit of the site. */
bool sc_tree_ignores(const char *path);
/* Whether what we print has been sent to that file. */
bool sc_tree_is_our_stream(const char *path);
