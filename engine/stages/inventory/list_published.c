/* Lists the URLs in the site's sitemaps. */
#include "engine/obstacle.h"
#include "engine/stages/inventory/listing.h"
#include "engine/stages/site_files.h"
#include "engine/stages/stages.h"

typedef struct {
    ScDiscovery *discovery; /* NULL unless the sitemaps are read. */
} Reading;

static bool on_url(const ScUrl *url, const char *lastmod, void *data)
{
    const ScEngine *engine = data;
    return sc_listing_offer(engine->listing, &(ScCandidate){.url = url, .entry = {.lastmod = lastmod}});
}

static void on_read(void *engine)
{
    sc_stage_done(engine);
}

static void read_sitemaps(ScEngine *engine)
{
    if (engine->job->always_crawl) {
        sc_stage_done(engine);
        return;
    }
    sc_engine_begin_source(engine, "sitemap");
    ScDiscoverySettings settings = {
        .robots = sc_stage_side(engine)->robots, .on_url = on_url, .on_done = on_read};
    ((Reading *)engine->stage_state)->discovery = sc_stage_read_sitemaps(engine, settings);
}

/* The start page tells whether only robots.txt is unreachable, or the whole site. */
static void on_start_page(ScEngine *engine, const ScResponse *response)
{
    const char *origin = sc_stage_side(engine)->site.start->origin;
    if (response->status == 0) {
        g_autofree char *cause = sc_explain_load_failure(response->url, response->failure, response->reason);
        sc_engine_stop(engine, "%s", cause);
    } else if (engine->job->respect_robots) {
        sc_engine_stop(engine,
                       "%s/robots.txt could not be read, which disallows everything; try again, or drop "
                       "--respect-robots",
                       origin);
    } else {
        sc_engine_notify(engine, SC_NOTICE_WARNING,
                         "%s/robots.txt could not be read, so its sitemaps and rules are not known.", origin);
        read_sitemaps(engine);
    }
}

static void start(ScEngine *engine)
{
    const ScSide *side = sc_stage_side(engine);
    ScRequest request = {.url = side->site.start, .site = &side->site, .accept = SC_ACCEPT_DOCUMENT};
    if (sc_robots_is_unreachable(side->robots))
        sc_stage_fetch(engine, request, on_start_page);
    else
        read_sitemaps(engine);
}

static void finish(ScEngine *engine)
{
    g_autoptr(ScDiscovery) discovery = ((Reading *)engine->stage_state)->discovery;
    if (discovery != NULL) {
        g_autoptr(GPtrArray) problems = sc_discovery_problems(discovery);
        if (sc_listing_counts(engine->listing)->is_full)
            g_ptr_array_add(problems,
                            g_strdup_printf("Only the first %d URLs are listed.", SC_MAX_LISTED_URLS));
        engine->inventory.truncated = problems->len > 0;
        sc_engine_end_source(engine, problems);
    }
    if (engine->stopped == NULL && !sc_engine_has_urls(engine))
        sc_engine_notify(engine, SC_NOTICE_STATUS, "%sCrawling %s.",
                         engine->job->always_crawl ? "" : "No sitemap gave a URL. ",
                         sc_stage_side(engine)->site.start->href);
}

const ScStage sc_stage_list_published = {.state_size = sizeof(Reading), .start = start, .finish = finish};
