#include "sitemap/listing.h"

#include "model/identity.h"
#include "sitemap/protocol.h"
#include "sitemap/write.h"

#include <string.h>

#define DIGEST_BYTES 16

struct ScListing {
    ScListingSettings settings;
    ScListingCounts counts;
    GChecksum *checksum;
    GStringChunk *digests;
    GHashTable *seen;
};

static const char *const omission_names[SC_OMIT_COUNT] = {
    [SC_OMIT_EXCLUDED] = "excluded",   [SC_OMIT_ROBOTS] = "disallowed by robots.txt",
    [SC_OMIT_REDIRECT] = "redirected", [SC_OMIT_ERROR] = "with an error",
    [SC_OMIT_SOFT_404] = "soft 404",   [SC_OMIT_UNVERIFIED] = "unverified",
    [SC_OMIT_NOINDEX] = "noindex",     [SC_OMIT_CANONICAL] = "with another page as canonical",
    [SC_OMIT_QUERY] = "with a query",  [SC_OMIT_HASH_ROUTE] = "with a hash route",
    [SC_OMIT_API] = "below /api/",     [SC_OMIT_TOO_LONG] = "too long for a sitemap",
};

static guint hash_digest(const void *digest)
{
    guint hash = 0;
    memcpy(&hash, digest, sizeof hash);
    return hash;
}

static gboolean digests_equal(const void *a, const void *b)
{
    return memcmp(a, b, DIGEST_BYTES) == 0;
}

ScListing *sc_listing_new(const ScListingSettings *settings)
{
    ScListing *listing = g_new(ScListing, 1);
    *listing = (ScListing){.settings = *settings,
                           .checksum = g_checksum_new(G_CHECKSUM_MD5),
                           .digests = g_string_chunk_new((gsize)64 * 1024),
                           .seen = g_hash_table_new(hash_digest, digests_equal)};
    return listing;
}

void sc_listing_free(ScListing *listing)
{
    if (listing == NULL)
        return;
    g_hash_table_unref(listing->seen);
    g_string_chunk_free(listing->digests);
    g_checksum_free(listing->checksum);
    g_free(listing);
}

/* A URL that was left out does not stand in the way of a later one that may be listed. */
static bool is_new(ScListing *listing, const char *href, bool is_listed)
{
    guint8 digest[DIGEST_BYTES];
    gsize length = sizeof digest;
    g_checksum_reset(listing->checksum);
    g_checksum_update(listing->checksum, (const guchar *)href, (gssize)(strlen(href) + !is_listed));
    g_checksum_get_digest(listing->checksum, digest, &length);
    if (g_hash_table_contains(listing->seen, digest))
        return false;
    return g_hash_table_add(listing->seen,
                            g_string_chunk_insert_len(listing->digests, (char *)digest, sizeof digest));
}

static char *on_base(const ScListingSettings *settings, const ScUrl *url)
{
    const ScUrl *base = settings->base_url;
    if (base == NULL)
        return g_strdup(url->href);
    const char *host = sc_host_without_www(url->host);
    const char *parent = settings->parent_host != NULL ? sc_host_without_www(settings->parent_host) : host;
    if (!sc_host_is_within(host, parent) || g_str_equal(host, parent))
        return g_strconcat(base->origin, sc_url_local(url), NULL);
    const char *authority = strstr(base->origin, "//") + 2;
    return g_strdup_printf("%.*s%.*s%s%s", (int)(authority - base->origin), base->origin,
                           (int)(strlen(url->host) - strlen(parent)), url->host,
                           sc_host_without_www(authority), sc_url_local(url));
}

static char *address_of(const ScListingSettings *settings, const ScUrl *url)
{
    g_autofree char *href = on_base(settings, url);
    if (!settings->for_search_engines)
        return g_steal_pointer(&href);
    if (sc_url_route(url) == NULL)
        href[strcspn(href, "#")] = '\0';
    return sc_write_strict_url(href);
}

static char *final_address_of(const ScListingSettings *settings, const ScCandidate *candidate)
{
    g_autoptr(ScUrl) url = sc_url_parse(candidate->entry.final_url);
    bool is_on_site = url != NULL && sc_url_similar_origins(url, candidate->url);
    return is_on_site ? on_base(settings, url) : g_strdup(candidate->entry.final_url);
}

static ScOmission omission_for_search_engines(const ScListingSettings *settings, const ScCandidate *candidate)
{
    const ScUrl *url = candidate->url;
    const ScRobots *robots = settings->robots;
    if (candidate->omission != SC_OMIT_NONE)
        return candidate->omission;
    /* A robots.txt that could not be read says nothing about what the site wants. */
    if (robots != NULL && !sc_robots_is_unreachable(robots) && !sc_robots_allows(robots, url))
        return SC_OMIT_ROBOTS;
    if (url->query != NULL)
        return SC_OMIT_QUERY;
    if (sc_url_route(url) != NULL)
        return SC_OMIT_HASH_ROUTE;
    return g_str_has_prefix(url->path, "/api/") && !candidate->is_page ? SC_OMIT_API : SC_OMIT_NONE;
}

static ScOmission omission_of(const ScListingSettings *settings, const ScCandidate *candidate,
                              const char *address)
{
    if (sc_url_matches_glob(candidate->url, settings->excludes))
        return SC_OMIT_EXCLUDED;
    if (settings->respect_robots && settings->robots != NULL &&
        !sc_robots_allows(settings->robots, candidate->url))
        return SC_OMIT_ROBOTS;
    if (!settings->for_search_engines)
        return SC_OMIT_NONE;
    /* Not even --keep can list what would make the file invalid. */
    if (strlen(address) > SC_MAX_LOC_CHARS)
        return SC_OMIT_TOO_LONG;
    return sc_url_matches_glob(candidate->url, settings->keeps)
               ? SC_OMIT_NONE
               : omission_for_search_engines(settings, candidate);
}

bool sc_listing_offer(ScListing *listing, const ScCandidate *candidate)
{
    const ScListingSettings *settings = &listing->settings;
    listing->counts.is_full = g_hash_table_size(listing->seen) >= SC_MAX_LISTED_URLS;
    if (listing->counts.is_full)
        return false;
    g_autofree char *address = address_of(settings, candidate->url);
    ScOmission omission = omission_of(settings, candidate, address);
    if (!is_new(listing, address, omission == SC_OMIT_NONE))
        return true;
    if (omission != SC_OMIT_NONE) {
        listing->counts.omitted[omission]++;
        return true;
    }
    g_autofree char *final_address = final_address_of(settings, candidate);
    ScEntry entry = candidate->entry;
    entry.url = address;
    entry.final_url = final_address;
    listing->counts.listed++;
    settings->on_entry(&entry, settings->data);
    return true;
}

const ScListingCounts *sc_listing_counts(const ScListing *listing)
{
    return &listing->counts;
}

char *sc_listing_describe_omissions(const ScListing *listing)
{
    GString *text = g_string_new(NULL);
    for (ScOmission omission = 0; omission < SC_OMIT_COUNT; omission++) {
        size_t count = listing->counts.omitted[omission];
        if (count > 0)
            g_string_append_printf(text, "%s%zu %s", text->len > 0 ? ", " : "", count,
                                   omission_names[omission]);
    }
    return g_string_free(text, text->len == 0);
}
