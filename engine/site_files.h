/* Reads what a site publishes about itself: robots.txt and sitemaps. Prints nothing. */
#pragma once

#include "engine/engine.h"
#include "sitemap/robots.h"

/* Never NULL. A 4xx or an HTML fallback allows everything; a 5xx, a 429 or no answer disallows everything
 * (see sc_robots_is_unreachable). */
ScRobots *sc_inventory_read_robots(ScSession *session, const ScSite *site);

typedef struct {
    const ScSite *site;
    const ScRobots *robots; /* Only its Sitemap lines are used. */
    /* Moves pages and child sitemaps that name another origin onto the site's, and never
     * contacts that one. */
    bool move_onto_site;
    /* Gets each URL in the published order, repeats included. `lastmod` may be NULL. Both are borrowed.
     * Returning false ends the reading. It must not start a fetch or wait. */
    bool (*on_url)(const ScUrl *url, const char *lastmod, void *data);
    void *data;
} ScSitemapReading;

/* Returns a sentence (char *) for each sitemap that could not be read whole; the caller frees the array.
 * A site without a sitemap is no problem. Returns early if the session ends. */
GPtrArray *sc_inventory_read_sitemaps(ScSession *session, const ScSitemapReading *reading);
