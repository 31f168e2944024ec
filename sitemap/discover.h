/* Finds a site's sitemaps and expands their indexes. Files are fetched a few at a time, but their URLs always
 * come in the published order. */
#pragma once

#include "net/fetch.h"
#include "sitemap/robots.h"

#define SC_MAX_INDEX_LEVELS 5 /* Indexes above one sitemap. */
#define SC_MAX_SITEMAP_FILES 50000
#define SC_MAX_SITEMAP_PROBLEMS 100 /* Further ones are only counted. */
#define SC_SITEMAPS_AT_ONCE 4

/* The pointers are borrowed for the discovery's life. */
typedef struct {
    ScFetcher *fetcher;
    const ScSite *site;
    const ScRobots *robots;
    char *const *excludes; /* Globs for files that must not be requested, or NULL. */
    bool move_onto_site;   /* Put every URL on the site's origin, and contact no other. */
    /* Returning false ends the discovery. */
    bool (*on_url)(const ScUrl *url, const char *lastmod, void *data);
    void (*on_done)(void *data);
    void *data;
} ScDiscoverySettings;

typedef struct ScDiscovery ScDiscovery;

ScDiscovery *sc_discovery_start(uv_loop_t *loop, const ScDiscoverySettings *settings);
void sc_discovery_free(ScDiscovery *discovery);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScDiscovery, sc_discovery_free)

/* A new array with a sentence (char *) for each file that could not be read whole. */
GPtrArray *sc_discovery_problems(const ScDiscovery *discovery);
