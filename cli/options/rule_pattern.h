/* Picks rules by what a user typed, for `sitecheck rules` and the options that name rules. */
#pragma once

#include <glib.h>

/* const ScRule *: the rules that `pattern`, an id or a glob, matches. The caller frees the array.
 * If there is none, gives NULL and an SC_ERROR_INPUT that names the nearest rule. */
GPtrArray *sc_rules_select(const char *pattern, GError **error);
