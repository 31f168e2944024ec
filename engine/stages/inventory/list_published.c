/* Reads the site's robots.txt, and lists the URLs in its sitemaps. */
#include "engine/obstacle.h"
#include "engine/site_files.h"
#include "engine/stages/inventory/listing.h"
#include "engine/stages/stages.h"

static void stop_if_down(ScEngine *engine, const ScSite *site)
{
    g_autoptr(ScResponse) response =
        sc_engine_fetch(engine, &(ScRequest){.url = site->start, .site = site, .accept = SC_ACCEPT_DOCUMENT});
    if (response == NULL || response->status != 0)
        return;
    g_autofree char *cause = sc_explain_load_failure(response->url, response->failure, response->reason);
    sc_engine_stop(engine, "%s", cause);
}

static void read_robots(ScEngine *engine, ScSide *side)
{
    side->robots = sc_engine_read_robots(engine, &side->site);
    if (engine->stopped != NULL || !sc_robots_is_unreachable(side->robots))
        return;
    stop_if_down(engine, &side->site);
    if (engine->job->respect_robots)
        sc_engine_stop(engine,
                       "%s/robots.txt could not be read, which disallows everything; try again, or drop "
                       "--respect-robots",
                       side->site.start->origin);
    if (engine->stopped == NULL)
        sc_engine_notify(engine, SC_NOTICE_WARNING,
                         "%s/robots.txt could not be read, so its sitemaps and rules are not known.",
                         side->site.start->origin);
}

static bool on_url(const ScUrl *url, const char *lastmod, void *listing)
{
    return sc_listing_offer(listing, &(ScCandidate){.url = url, .entry = {.lastmod = lastmod}});
}

static void read_sitemaps(ScEngine *engine, const ScSide *side)
{
    sc_engine_begin_source(engine, "sitemap");
    g_autoptr(GPtrArray) problems = sc_engine_read_sitemaps(
        engine, side, (ScDiscoverySettings){.on_url = on_url, .data = engine->listing});
    if (sc_listing_counts(engine->listing)->is_full)
        g_ptr_array_add(problems, g_strdup_printf("Only the first %d URLs are listed.", SC_MAX_LISTED_URLS));
    engine->inventory.truncated = problems->len > 0;
    sc_engine_end_source(engine, problems);
}

void sc_stage_list_published(ScEngine *engine)
{
    ScSide *side = &engine->sides[SC_SIDE_CHECKED];
    read_robots(engine, side);
    if (engine->stopped == NULL && !engine->job->always_crawl)
        read_sitemaps(engine, side);
    if (engine->stopped == NULL && !sc_engine_has_urls(engine))
        sc_engine_notify(engine, SC_NOTICE_STATUS, "%sCrawling %s.",
                         engine->job->always_crawl ? "" : "No sitemap gave a URL. ", side->site.start->href);
}
