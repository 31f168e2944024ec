/* Reads robots.txt (RFC 9309) as the agent "sitecheck". */
#pragma once

#include "model/url.h"

/* RFC 9309 asks for at least 500 KiB. What follows this many bytes is not read. */
#define SC_MAX_ROBOTS_BYTES ((size_t)1024 * 1024)

typedef struct ScRobots ScRobots;

/* Never fails: lines that make no sense are skipped, as the RFC asks. */
ScRobots *sc_robots_parse(const char *text, size_t length);
/* What stands in for a file that the server could not give: it disallows everything. */
ScRobots *sc_robots_new_unreachable(void);
void sc_robots_free(ScRobots *robots);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScRobots, sc_robots_free)

/* Looks at the path and query only. */
bool sc_robots_allows(const ScRobots *robots, const ScUrl *url);
bool sc_robots_is_unreachable(const ScRobots *robots);

/* The line that keeps search engines ("*" or Googlebot) from `url`, if `before` let them in. Else NULL. */
char *sc_robots_new_ban(const ScRobots *robots, const ScRobots *before, const ScUrl *url);
/* Whether "*" is kept from the start page, and from whatever else is not named. */
bool sc_robots_bans_all(const ScRobots *robots, const ScUrl *start);

/* The values of the Sitemap lines (char *), as written. */
const GPtrArray *sc_robots_sitemaps(const ScRobots *robots);
