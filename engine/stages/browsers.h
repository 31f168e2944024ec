/* Sets the crawler up as the options ask. */
#pragma once

#include "engine/engine.h"
#include "crawler/frontier/scope.h"
#include "crawler/pool/loader.h"
#include "sitemap/robots.h"

/* Once a session. The loader ends the session if it cannot go on. `links_only` is for a crawl that no audit
 * follows. */
ScLoader *sc_browsers_start(ScSession *session, bool links_only);

/* `robots` may be NULL. It is borrowed, like `prefix`. */
ScScope sc_browsers_scope(const ScSession *session, const ScSite *site, const char *prefix,
                          const ScRobots *robots);
