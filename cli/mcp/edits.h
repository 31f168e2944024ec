/* Tells whether the project was edited since a run began, which makes that run's result out of date. */
#pragma once

#include <glib.h>

/* The state of the files below the current folder, but for dependencies and what programs write as they run.
 */
GHashTable *sc_edits_list_files(void);

/* The path of a file that has changed, come or gone since `before` was listed. NULL if there is none. */
char *sc_edits_find(GHashTable *before);
