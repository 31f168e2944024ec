/* Reads registries: the lists of routes and posts that a site already keeps, as text or JSON. */
#pragma once

#include "sitemap/listing.h"

/* Further ones are only counted. */
#define SC_MAX_REGISTRY_WARNINGS 20

/* Offers the URLs of each of the NULL-terminated `registries`, which are FILE or FILE=TEMPLATE, in order.
 * Returns warnings (char *) on dates that were not understood; the caller frees the array. A file or an item
 * that cannot be used gives NULL, and an SC_ERROR_INPUT that names file and line. */
GPtrArray *sc_registries_read(char *const *registries, const ScUrl *base_url, ScListing *listing,
                              GError **error);
