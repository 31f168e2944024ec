/* Takes out of names and messages what changes with every build. */
#pragma once

#include <glib.h>

typedef struct ScStableNames ScStableNames;

ScStableNames *sc_stable_names_new(void);
void sc_stable_names_free(ScStableNames *stable);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScStableNames, sc_stable_names_free)

/* A finding's subject without origins. */
char *sc_without_origins(const ScStableNames *stable, const char *subject);

/* Also without content hashes, cache busters, line numbers, times and minified names. */
char *sc_stable_subject(const ScStableNames *stable, const char *subject);

/* A class name without its hashes; empty if it is nothing else. */
char *sc_stable_class(const ScStableNames *stable, const char *name);
