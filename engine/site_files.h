/* Reads what a site publishes about itself: robots.txt and sitemaps. */
#pragma once

#include "engine/state.h"
#include "sitemap/discover.h"

/* Never NULL. A 4xx or an HTML fallback allows everything; a 5xx, a 429 or no answer disallows everything
 * (see sc_robots_is_unreachable). */
ScRobots *sc_engine_read_robots(ScEngine *engine, const ScSite *site);

/* Reads the sitemaps that the side's robots.txt, or the one in `settings`, leads to. `settings` needs
 * `move_onto_site`, `on_url` and `data`. Returns a sentence (char *) for each that could not be read whole;
 * the caller frees the array. */
GPtrArray *sc_engine_read_sitemaps(ScEngine *engine, const ScSide *side, ScDiscoverySettings settings);
