/* Decides what may be published or committed of a run whose reference was signed in to. Everything is private
 * unless it is known to come from the preview. In other runs everything is public. */
#pragma once

#include "model/run.h"

typedef struct ScPrivacy ScPrivacy;

ScPrivacy *sc_privacy_new(const ScRun *run);
void sc_privacy_free(ScPrivacy *privacy);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScPrivacy, sc_privacy_free)

/* Whether the preview by itself leads to this URL or path. That it answers there proves nothing. */
bool sc_privacy_allows_address(const ScPrivacy *privacy, const char *address);

/* Whether the texts of the finding, but for its detail, may be shown. */
bool sc_privacy_allows_finding(const ScPrivacy *privacy, const ScRule *rule, const ScFinding *finding);

/* `text` with each private URL or path cut after its last public folder: "/teas/[private-3fa9c2d1e0b4]". */
char *sc_privacy_conceal(const ScPrivacy *privacy, const char *text);

/* `text` without the path of any URL in it, for when it is not yet known which are private. */
char *sc_conceal_urls(const char *text);

/* What stands for a private path, and is the same in every run: "/[private-3fa9c2d1e0b4]". */
char *sc_private_path(const char *path);
