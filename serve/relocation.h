/* Makes a build that names its future address, as in <link href="https://shop.example/site.css">, use the
 * folder's own files. Those at that address are an earlier release's, or not there yet. */
#pragma once

#include "serve/server.h"

typedef struct ScRelocation ScRelocation;

/* From each of `origins` to `to`, which is an origin too. */
ScRelocation *sc_relocation_new(const char *const *origins, const char *to);
void sc_relocation_free(ScRelocation *relocation);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScRelocation, sc_relocation_free)

/* Changes the addresses in a redirect, a policy, a page's tags, styles, XML and plain text. A page's words
 * stay, since they are compared. So do scripts, which may have a hash or ask whether they run on production.
 */
void sc_relocation_apply(const ScRelocation *relocation, ScReply *reply);
