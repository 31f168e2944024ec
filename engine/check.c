#include "engine/check.h"

#include "checks/triage/finish.h"
#include "cli/output/console.h"
#include "crawler/crawl.h"
#include "engine/site_files.h"
#include "engine/stages/audit.h"
#include "engine/stages/browsers.h"
#include "engine/stages/enter.h"
#include "engine/stages/screenshots.h"
#include "engine/stages/start_page.h"
#include "model/secrets/redact.h"

typedef struct {
    ScSession *session;
    const ScPipelineInput *input;
    ScRun *run;
    ScLoader *loader;
    ScStart start;
    ScRobots *robots[SC_SIDE_COUNT];
    ScRecorderSettings recording;
    ScFrontier *frontier;
    ScRecorder *recorder;
    int sitemap_side;
    unsigned sitemap_entries;
    unsigned pictures;
    bool crawled;
} Pipeline;

static int count_sides(const Pipeline *pipeline)
{
    return pipeline->run->reference != NULL ? SC_SIDE_COUNT : 1;
}

static const ScSite *site_of(const Pipeline *pipeline, int side)
{
    return side == SC_SIDE_CHECKED ? &pipeline->session->site : &pipeline->session->reference;
}

/* Taking a picture at once saves loading the page again, but only works where any error is a new one. */
static GPtrArray *plan_picture(const ScFacts *facts, void *data)
{
    Pipeline *pipeline = data;
    bool is_wanted = (pipeline->session->options->report_formats & SC_FORMAT_HTML) != 0 &&
                     pipeline->run->reference == NULL && pipeline->input->baseline == NULL &&
                     pipeline->pictures < SC_MAX_PICTURES;
    GPtrArray *selectors =
        is_wanted ? sc_pictures_plan(&pipeline->recording.audits[SC_SIDE_CHECKED], facts) : NULL;
    pipeline->pictures += selectors != NULL;
    return selectors;
}

static void read_robots(Pipeline *pipeline)
{
    ScSession *session = pipeline->session;
    const ScOptions *options = session->options;
    for (int side = 0; side < count_sides(pipeline); side++) {
        bool is_obeyed = options->respect_robots && side == SC_SIDE_CHECKED;
        if (is_obeyed || (options->use_sitemap && pipeline->input->urls == NULL))
            pipeline->robots[side] = sc_inventory_read_robots(session, site_of(pipeline, side));
        if (is_obeyed && sc_robots_is_unreachable(pipeline->robots[side]))
            sc_session_end(session, "the site's robots.txt could not be read, which forbids every page. Try "
                                    "again, or leave out --respect-robots");
        pipeline->recording.scopes[side] =
            sc_browsers_scope(session, site_of(pipeline, side), pipeline->start.prefix,
                              is_obeyed ? pipeline->robots[side] : NULL);
        pipeline->recording.audits[side].expects_noindex = sc_facts_show_preview(pipeline->start.facts[side]);
    }
}

static bool on_sitemap_url(const ScUrl *url, G_GNUC_UNUSED const char *lastmod, void *data)
{
    Pipeline *pipeline = data;
    g_autoptr(ScUrl) moved = sc_url_on_origin(url, pipeline->session->site.start->origin);
    sc_frontier_add_listed(pipeline->frontier, pipeline->sitemap_side, moved);
    pipeline->sitemap_entries++;
    return true;
}

static void read_sitemaps(Pipeline *pipeline)
{
    for (int side = 0; side < count_sides(pipeline); side++) {
        pipeline->sitemap_side = side;
        g_autoptr(GPtrArray) problems = sc_inventory_read_sitemaps(
            pipeline->session, &(ScSitemapReading){site_of(pipeline, side), pipeline->robots[side], true,
                                                   on_sitemap_url, pipeline});
        for (guint i = 0; i < problems->len; i++)
            sc_run_add_gap(pipeline->run, "%s", (const char *)problems->pdata[i]);
        if (side == SC_SIDE_CHECKED && pipeline->sitemap_entries == 0 && pipeline->session->ended == NULL)
            sc_run_add_gap(pipeline->run, "The site has no sitemap, so pages that nothing links to were not "
                                          "found. Name them with --urls.");
    }
}

/* The start page has been loaded already. */
static void add_page(Pipeline *pipeline, const ScUrl *url)
{
    ScCrawlPage *stop = sc_frontier_add(pipeline->frontier, url);
    ScFacts **facts = pipeline->start.facts;
    if (stop == NULL || facts[SC_SIDE_CHECKED] == NULL ||
        !g_str_equal(stop->url->href, facts[SC_SIDE_CHECKED]->url->href))
        return;
    for (int side = 0; side < SC_SIDE_COUNT; side++)
        stop->facts[side] = g_steal_pointer(&facts[side]);
}

static void discover(Pipeline *pipeline)
{
    const ScOptions *options = pipeline->session->options;
    const GPtrArray *urls = pipeline->input->urls;
    read_robots(pipeline);
    ScFrontierSettings limits = {pipeline->recording.scopes[SC_SIDE_CHECKED],
                                 options->max_pages,
                                 options->max_depth,
                                 options->keep_query,
                                 urls != NULL,
                                 options->shard};
    pipeline->frontier = sc_frontier_new(&limits, pipeline->run);
    for (guint i = 0; urls != NULL && i < urls->len; i++) {
        g_autoptr(ScUrl) moved = sc_url_on_origin(urls->pdata[i], pipeline->session->site.start->origin);
        add_page(pipeline, moved);
    }
    if (urls == NULL)
        add_page(pipeline, pipeline->start.facts[SC_SIDE_CHECKED]->url);
    if (urls == NULL && options->use_sitemap)
        read_sitemaps(pipeline);
    if (sc_frontier_size(pipeline->frontier) == 0 && options->shard.count == 0)
        sc_session_end(pipeline->session,
                       "no URL of %s is left to check. Loosen --exclude or --respect-robots",
                       options->urls_file);
}

static void announce(const Pipeline *pipeline)
{
    const ScOptions *options = pipeline->session->options;
    unsigned chosen = sc_frontier_size(pipeline->frontier);
    unsigned found = pipeline->run->pages_found;
    g_autofree char *limit =
        options->max_pages == G_MAXUINT ? g_strdup("none") : g_strdup_printf("%u", options->max_pages);
    if (options->urls_file != NULL)
        sc_console_say("Found %u URLs in %s. Checking %u pages (limit: %s).", found, options->urls_file,
                       chosen, limit);
    else
        sc_console_say("Found %u links matching %s on %s. Checking %u pages (limit: %s).", found - 1,
                       pipeline->start.prefix, pipeline->run->start_url, chosen, limit);
}

static void on_page(ScCrawlPage *stop, void *data)
{
    Pipeline *pipeline = data;
    if (pipeline->run->pages->len == 0 && !pipeline->session->options->quiet)
        announce(pipeline);
    sc_recorder_add(pipeline->recorder, stop, sc_frontier_size(pipeline->frontier));
}

static void on_crawled(void *data)
{
    ((Pipeline *)data)->crawled = true;
}

static void crawl(Pipeline *pipeline)
{
    ScSession *session = pipeline->session;
    g_autoptr(ScRecorder) recorder = pipeline->recorder = sc_recorder_new(&pipeline->recording);
    ScCrawlSettings settings = {
        .frontier = pipeline->frontier,
        .loader = pipeline->loader,
        .fetcher = session->fetcher,
        .sites = {&session->site, count_sides(pipeline) > 1 ? &session->reference : NULL},
        .prefix = pipeline->start.prefix,
        .plan_picture = plan_picture,
        .on_page = on_page,
        .on_done = on_crawled,
        .data = pipeline};
    ScCrawl *crawling = sc_crawl_start(&session->loop, &settings);
    if (!sc_session_wait(session, &pipeline->crawled))
        sc_crawl_cut_short(crawling, pipeline->run);
    sc_crawl_free(crawling);
    sc_recorder_finish(recorder);
}

static void conclude(Pipeline *pipeline)
{
    const ScSession *session = pipeline->session;
    ScRun *run = pipeline->run;
    if (session->ended != NULL) {
        run->incomplete = true;
        sc_run_add_gap(run, "Not finished: %s.", session->ended->message);
    }
    sc_run_redact(run, session->site.credentials);
    sc_run_redact(run, session->reference.credentials);
    sc_checks_finish(run, (const ScRun *const[]){pipeline->input->baseline, NULL});
}

static void prepare_audits(Pipeline *pipeline)
{
    const ScOptions *options = pipeline->session->options;
    pipeline->recording =
        (ScRecorderSettings){.session = pipeline->session, .loader = pipeline->loader, .run = pipeline->run};
    for (int side = 0; side < count_sides(pipeline); side++)
        pipeline->recording.audits[side] = (ScAuditSettings){
            .site = site_of(pipeline, side),
            .production = options->compare_url,
            .probe_links = !options->no_link_probe,
            .unserved_status = side == SC_SIDE_CHECKED ? pipeline->input->unserved_status : 0};
}

const GError *sc_pipeline_run(ScSession *session, const ScPipelineInput *input, ScRun *run)
{
    g_autoptr(ScLoader) loader = sc_browsers_start(session, false);
    Pipeline pipeline = {.session = session, .input = input, .run = run, .loader = loader};
    prepare_audits(&pipeline);
    if (sc_access_enter(session) &&
        sc_start_load(session, loader, &(ScLoad){.plan_picture = plan_picture, .data = &pipeline},
                      &pipeline.start)) {
        discover(&pipeline);
        crawl(&pipeline);
    }
    conclude(&pipeline);
    /* The verdict does not rest on the pictures, so whatever ends the session from here on does not change
     * it. */
    const GError *unfinished = session->ended;
    if ((session->options->report_formats & SC_FORMAT_HTML) != 0)
        sc_pictures_complete(session, loader, run);

    sc_frontier_free(pipeline.frontier);
    sc_start_clear(&pipeline.start);
    for (int side = 0; side < SC_SIDE_COUNT; side++)
        sc_robots_free(pipeline.robots[side]);
    return unfinished;
}
