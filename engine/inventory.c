#include "engine/inventory.h"

#include "engine/stages/enter.h"
#include "engine/site_files.h"
#include "cli/output/console.h"
#include "engine/stages/list_crawled.h"
#include "model/text.h"
#include "sitemap/crawled.h"
#include "sitemap/registry.h"

#include <string.h>

static void note_host(ScGathering *gathering, const char *href)
{
    const ScOptions *options = gathering->session->options;
    const ScUrl *home = options->base_url != NULL ? options->base_url : gathering->session->site.start;
    size_t length = (size_t)(sc_url_text_local(href) - href);
    if (gathering->first_origin == NULL)
        gathering->first_origin = g_strndup(href, length);
    if (length == strlen(home->origin) && g_str_has_prefix(href, home->origin))
        return;
    if (gathering->other_count++ == 0)
        gathering->other_host = g_strndup(href, length);
}

static void on_entry(const ScEntry *entry, void *data)
{
    ScGathering *gathering = data;
    note_host(gathering, entry->url);
    sc_inventory_output_add(gathering->output, entry, gathering->source);
}

static void begin_source(ScGathering *gathering, const char *source)
{
    const ScOptions *options = gathering->session->options;
    const ScUrl *start = gathering->session->site.start;
    ScListingSettings settings = {.base_url = options->base_url,
                                  .parent_host =
                                      options->include_subdomains && start != NULL ? start->host : NULL,
                                  .excludes = options->excludes,
                                  .keeps = options->keeps,
                                  .robots = gathering->robots,
                                  .respect_robots = options->respect_robots,
                                  .for_search_engines = options->listing_format == SC_LISTING_XML,
                                  .on_entry = on_entry,
                                  .data = gathering};
    sc_listing_free(gathering->listing);
    gathering->listing = sc_listing_new(&settings);
    gathering->source = source;
    gathering->truncated = false;
}

static void warn_of_each(const GPtrArray *sentences)
{
    for (guint i = 0; i < sentences->len; i++)
        sc_console_say("Warning: %s", (const char *)sentences->pdata[i]);
}

static void count_omissions(const ScGathering *gathering)
{
    const ScOptions *options = gathering->session->options;
    g_autofree char *omissions = sc_listing_describe_omissions(gathering->listing);
    if (omissions != NULL && (!options->quiet || sc_listing_counts(gathering->listing)->listed == 0))
        sc_console_say("Left out: %s.%s", omissions,
                       options->listing_format == SC_LISTING_XML ? " --keep GLOB lists a path anyway." : "");
}

bool sc_gather_registries(ScGathering *gathering, GError **error)
{
    const ScOptions *options = gathering->session->options;
    begin_source(gathering, "registry");
    g_autoptr(GPtrArray) warnings =
        sc_registries_read(options->registries, options->base_url, gathering->listing, error);
    if (warnings == NULL)
        return false;
    warn_of_each(warnings);
    count_omissions(gathering);
    return true;
}

static bool on_published_url(const ScUrl *url, const char *lastmod, void *data)
{
    return sc_listing_offer(((ScGathering *)data)->listing,
                            &(ScCandidate){.url = url, .entry = {.lastmod = lastmod}});
}

static void read_sitemaps(ScGathering *gathering)
{
    ScSession *session = gathering->session;
    begin_source(gathering, "sitemap");
    ScSitemapReading reading = {
        .site = &session->site, .robots = gathering->robots, .on_url = on_published_url, .data = gathering};
    g_autoptr(GPtrArray) problems = sc_inventory_read_sitemaps(session, &reading);
    if (sc_listing_counts(gathering->listing)->is_full)
        g_ptr_array_add(problems, g_strdup_printf("Only the first %d URLs are listed.", SC_MAX_LISTED_URLS));
    gathering->truncated = problems->len > 0;
    warn_of_each(problems);
    count_omissions(gathering);
}

static void report_cap(ScGathering *gathering, const ScRun *run, const char *reason, const char *option,
                       unsigned cap)
{
    size_t count = 0;
    for (guint i = 0; i < run->skipped->len; i++)
        count += g_str_equal(g_array_index(run->skipped, ScSkipped, i).reason, reason);
    gathering->truncated |= count > 0;
    if (count > 0)
        sc_console_say("Warning: %s %u left out at least %zu URL%s; raise it to list more.", option, cap,
                       count, sc_text_plural(count));
}

static void crawl(ScGathering *gathering)
{
    ScSession *session = gathering->session;
    const ScOptions *options = session->options;
    if (!options->quiet)
        sc_console_say("%sCrawling %s.", options->crawl ? "" : "No sitemap gave a URL. ",
                       session->site.start->href);
    g_autoptr(ScRun) run = sc_survey_crawl(session, options->respect_robots ? gathering->robots : NULL);
    begin_source(gathering, "crawl");
    if (!sc_crawled_has_page(run)) {
        const ScFinding *cause = run->findings->len > 0 ? &g_array_index(run->findings, ScFinding, 0) : NULL;
        if (cause != NULL)
            sc_session_end(session, "%s: %s. Start from a page that works", cause->page, cause->message);
        return;
    }
    sc_crawled_offer(run, gathering->listing, options->listing_format == SC_LISTING_XML);
    gathering->truncated = run->truncated;
    report_cap(gathering, run, SC_SKIP_LIMIT, "--max-pages", options->max_pages);
    report_cap(gathering, run, SC_SKIP_DEPTH, "--max-depth", options->max_depth);
    warn_of_each(run->gaps);
    count_omissions(gathering);
}

static void end_if_site_is_down(ScSession *session)
{
    ScRequest request = {.url = session->site.start, .site = &session->site, .accept = SC_ACCEPT_DOCUMENT};
    g_autoptr(ScResponse) response = sc_session_fetch(session, &request);
    if (response == NULL || response->status != 0)
        return;
    g_autofree char *cause = sc_access_explain_failure(response->url, response->failure, response->reason);
    sc_session_end(session, "%s", cause);
}

/* Returns whether the session can go on. */
static bool read_robots(ScGathering *gathering)
{
    ScSession *session = gathering->session;
    gathering->robots = sc_inventory_read_robots(session, &session->site);
    if (session->ended == NULL && sc_robots_is_unreachable(gathering->robots))
        end_if_site_is_down(session);
    if (session->ended != NULL || !sc_robots_is_unreachable(gathering->robots))
        return session->ended == NULL;
    const char *origin = session->site.start->origin;
    if (session->options->respect_robots)
        sc_session_end(session,
                       "%s/robots.txt could not be read, which disallows everything; try again, or drop "
                       "--respect-robots",
                       origin);
    else
        sc_console_say("Warning: %s/robots.txt could not be read, so its sitemaps and rules are not known.",
                       origin);
    return session->ended == NULL;
}

void sc_gather_site(ScGathering *gathering)
{
    ScSession *session = gathering->session;
    if (!sc_access_enter(session) || !read_robots(gathering))
        return;
    if (!session->options->crawl)
        read_sitemaps(gathering);
    if (!sc_gathering_has_urls(gathering) && session->ended == NULL)
        crawl(gathering);
}

bool sc_gathering_has_urls(const ScGathering *gathering)
{
    if (gathering->listing == NULL)
        return false;
    const ScListingCounts *counts = sc_listing_counts(gathering->listing);
    size_t found = counts->listed;
    for (ScOmission omission = SC_OMIT_REDIRECT; omission < SC_OMIT_COUNT; omission++)
        found += counts->omitted[omission];
    return found > 0 || (counts->omitted[SC_OMIT_ROBOTS] > 0 && !gathering->session->options->respect_robots);
}

void sc_gathering_clear(ScGathering *gathering)
{
    sc_listing_free(gathering->listing);
    sc_robots_free(gathering->robots);
    g_free(gathering->first_origin);
    g_free(gathering->other_host);
}
