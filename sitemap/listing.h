/* Decides which URLs an inventory lists, and under which address. It keeps 16 bytes of each, not the URL. */
#pragma once

#include "sitemap/entry.h"
#include "sitemap/robots.h"

#define SC_MAX_LISTED_URLS 10000000

typedef enum {
    SC_OMIT_NONE,
    /* The user asked for these, so they hold in every format. */
    SC_OMIT_EXCLUDED,
    SC_OMIT_ROBOTS,
    /* These only keep a URL from search engines. */
    SC_OMIT_REDIRECT,
    SC_OMIT_ERROR,
    SC_OMIT_SOFT_404,
    SC_OMIT_UNVERIFIED,
    SC_OMIT_NOINDEX,
    SC_OMIT_CANONICAL,
    SC_OMIT_QUERY,
    SC_OMIT_HASH_ROUTE,
    SC_OMIT_API,
    SC_OMIT_TOO_LONG,
    SC_OMIT_COUNT,
} ScOmission;

typedef struct {
    const ScUrl *url;
    ScEntry entry;       /* The listing fills in `url`. */
    ScOmission omission; /* What a crawl saw that should keep a search engine away. */
    bool is_page;        /* A crawl found an HTML document here. */
} ScCandidate;

/* The pointers are borrowed for the listing's life. All but `on_entry` may be NULL. */
typedef struct {
    const ScUrl *base_url;
    /* With `base_url`: this host's subdomains become subdomains of the base URL's host. */
    const char *parent_host;
    char *const *excludes;
    char *const *keeps;
    const ScRobots *robots;
    bool respect_robots;
    bool for_search_engines;
    void (*on_entry)(const ScEntry *entry, void *data);
    void *data;
} ScListingSettings;

typedef struct {
    size_t listed;
    size_t omitted[SC_OMIT_COUNT];
    bool is_full; /* SC_MAX_LISTED_URLS left some out. */
} ScListingCounts;

typedef struct ScListing ScListing;

ScListing *sc_listing_new(const ScListingSettings *settings);
void sc_listing_free(ScListing *listing);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScListing, sc_listing_free)

/* Lists the candidate unless it is a repeat or to be left out. Returns false once the listing is full. */
bool sc_listing_offer(ScListing *listing, const ScCandidate *candidate);

const ScListingCounts *sc_listing_counts(const ScListing *listing);

/* Such as "2 redirected, 1 noindex", or NULL if nothing was left out. */
char *sc_listing_describe_omissions(const ScListing *listing);
