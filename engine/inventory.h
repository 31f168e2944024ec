/* Gathers the URLs for `sitecheck sitemap`: from registries, from a site's sitemaps, or else by a crawl. */
#pragma once

#include "cli/output/inventory_output.h"
#include "engine/engine.h"
#include "sitemap/listing.h"

typedef struct {
    ScSession *session;
    ScInventoryOutput *output;

    ScRobots *robots;
    ScListing *listing; /* Of the last source that was tried, or NULL. */
    const char *source;
    bool truncated;
    char *first_origin; /* Of the first URL listed, or NULL. */
    char *other_host;   /* The first listed host that is not the site's, or NULL. */
    size_t other_count; /* How many URLs have such a host. */
} ScGathering;

/* Each sends its entries to the output and prints its warnings. */
bool sc_gather_registries(ScGathering *gathering, GError **error);
/* If it fails, the session has ended. */
void sc_gather_site(ScGathering *gathering);

/* Whether there is an inventory to write. An XML one may be empty, if no URL is fit for search engines. */
bool sc_gathering_has_urls(const ScGathering *gathering);

void sc_gathering_clear(ScGathering *gathering);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ScGathering, sc_gathering_clear)
