/* Lists a site's URLs for the engine's caller: from registry files, from its sitemaps, or else from a crawl.
 */
#include "checks/triage/triage.h"
#include "engine/stages/stages.h"
#include "model/text.h"
#include "sitemap/crawled.h"
#include "sitemap/registry.h"

#include <string.h>

static void on_entry(const ScEntry *entry, void *data)
{
    ScEngine *engine = data;
    ScInventory *inventory = &engine->inventory;
    const ScUrl *home =
        engine->job->base_url != NULL ? engine->job->base_url : engine->sides[SC_SIDE_CHECKED].site.start;
    size_t length = (size_t)(sc_url_text_local(entry->url) - entry->url);
    if (inventory->count++ == 0)
        inventory->first_origin = g_strndup(entry->url, length);
    bool is_home = length == strlen(home->origin) && g_str_has_prefix(entry->url, home->origin);
    if (!is_home && inventory->other_count++ == 0)
        inventory->other_host = g_strndup(entry->url, length);
    engine->job->on_entry(entry, inventory->source, engine->job->entry_data);
}

static void begin_source(ScEngine *engine, const char *source)
{
    const ScJob *job = engine->job;
    const ScSide *side = &engine->sides[SC_SIDE_CHECKED];
    const ScUrl *start = side->site.start;
    ScListingSettings settings = {.base_url = job->base_url,
                                  .parent_host =
                                      job->include_subdomains && start != NULL ? start->host : NULL,
                                  .excludes = job->excludes,
                                  .keeps = job->keeps,
                                  .robots = side->robots,
                                  .respect_robots = job->respect_robots,
                                  .for_search_engines = job->for_search_engines,
                                  .on_entry = on_entry,
                                  .data = engine};
    sc_listing_free(engine->listing);
    engine->listing = sc_listing_new(&settings);
    engine->inventory.source = source;
}

/* Passes on the warnings (char *), and says what the source left out. */
static void end_source(const ScEngine *engine, const GPtrArray *warnings)
{
    SC_EACH_POINTER (const char, warning, warnings)
        sc_engine_notify(engine, SC_NOTICE_WARNING, "%s", warning);
    g_autofree char *omissions = sc_listing_describe_omissions(engine->listing);
    if (omissions != NULL)
        sc_engine_notify(engine, engine->inventory.count > 0 ? SC_NOTICE_STATUS : SC_NOTICE_RESULT,
                         "Left out: %s.%s", omissions,
                         engine->job->for_search_engines ? " --keep GLOB lists a path anyway." : "");
}

bool sc_engine_has_urls(const ScEngine *engine)
{
    if (engine->listing == NULL)
        return false;
    const ScListingCounts *counts = sc_listing_counts(engine->listing);
    size_t found = counts->listed;
    for (ScOmission omission = SC_OMIT_REDIRECT; omission < SC_OMIT_COUNT; omission++)
        found += counts->omitted[omission];
    return found > 0 || (counts->omitted[SC_OMIT_ROBOTS] > 0 && !engine->job->respect_robots);
}

/* Lists the URLs in the job's registry files. */
static void list_registries(ScEngine *engine)
{
    g_autoptr(GError) error = NULL;
    begin_source(engine, "registry");
    g_autoptr(GPtrArray) warnings =
        sc_registries_read(engine->job->registries, engine->job->base_url, engine->listing, &error);
    if (warnings == NULL)
        sc_engine_fail(engine, error);
    else
        end_source(engine, warnings);
}

const ScStage sc_stage_list_registries = {.finish = list_registries};

typedef struct {
    ScDiscovery *discovery; /* NULL unless the sitemaps are read. */
} Reading;

static bool on_url(const ScUrl *url, const char *lastmod, void *data)
{
    const ScEngine *engine = data;
    return sc_listing_offer(engine->listing, &(ScCandidate){.url = url, .entry = {.lastmod = lastmod}});
}

static void read_sitemaps(ScEngine *engine)
{
    if (engine->job->always_crawl) {
        sc_stage_done(engine);
        return;
    }
    begin_source(engine, "sitemap");
    ScDiscoverySettings settings = {
        .robots = sc_stage_side(engine)->robots, .on_url = on_url, .on_done = sc_stage_done};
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

static void start_published(ScEngine *engine)
{
    const ScSide *side = sc_stage_side(engine);
    ScRequest request = {.url = side->site.start, .site = &side->site, .accept = SC_ACCEPT_DOCUMENT};
    if (sc_robots_is_unreachable(side->robots))
        sc_stage_fetch(engine, request, on_start_page);
    else
        read_sitemaps(engine);
}

static void finish_published(ScEngine *engine)
{
    g_autoptr(ScDiscovery) discovery = ((Reading *)engine->stage_state)->discovery;
    if (discovery != NULL) {
        g_autoptr(GPtrArray) problems = sc_discovery_problems(discovery);
        if (sc_listing_counts(engine->listing)->is_full)
            g_ptr_array_add(problems,
                            g_strdup_printf("Only the first %d URLs are listed.", SC_MAX_LISTED_URLS));
        engine->inventory.truncated = problems->len > 0;
        end_source(engine, problems);
    }
    if (engine->stopped == NULL && !sc_engine_has_urls(engine))
        sc_engine_notify(engine, SC_NOTICE_STATUS, "%sCrawling %s.",
                         engine->job->always_crawl ? "" : "No sitemap gave a URL. ",
                         sc_stage_side(engine)->site.start->href);
}

const ScStage sc_stage_list_published = {
    .state_size = sizeof(Reading), .start = start_published, .finish = finish_published};

static size_t count_skipped(const ScRun *run, const char *reason)
{
    size_t count = 0;
    SC_EACH (const ScSkipped, skipped, run->skipped)
        count += g_str_equal(skipped->reason, reason);
    return count;
}

static void warn_of_cap(ScEngine *engine, const char *reason, const char *option, unsigned cap)
{
    size_t count = count_skipped(engine->run, reason);
    engine->inventory.truncated |= count > 0;
    if (count > 0)
        sc_engine_notify(engine, SC_NOTICE_WARNING,
                         "%s %u left out at least %zu URL%s; raise it to list more.", option, cap, count,
                         sc_text_plural(count));
}

static void list_crawled(ScEngine *engine)
{
    ScRun *run = engine->run;
    sc_checks_finish(run, (const ScRun *const[]){NULL});
    if (!sc_crawled_has_page(run)) {
        const ScFinding *cause = run->findings->len > 0 ? &g_array_index(run->findings, ScFinding, 0) : NULL;
        if (cause != NULL)
            sc_engine_stop(engine, "%s: %s. Start from a page that works", cause->page, cause->message);
        return;
    }
    begin_source(engine, "crawl");
    sc_crawled_offer(run, engine->listing, engine->job->for_search_engines);
    engine->inventory.truncated = run->truncated || count_skipped(run, SC_SKIP_UNFINISHED) > 0;
    warn_of_cap(engine, SC_SKIP_LIMIT, "--max-pages", engine->job->max_pages);
    warn_of_cap(engine, SC_SKIP_DEPTH, "--max-depth", engine->job->max_depth);
    end_source(engine, run->gaps);
}

const ScStage sc_stage_list_crawled = {.finish = list_crawled};
