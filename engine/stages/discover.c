/* Reads robots.txt, sets each site's scope, and fills the frontier from the start page, the sitemaps or the
 * job's list. */
#include "engine/stages/stages.h"

#include <string.h>

/* A fallback page may be served under any type, and a real robots.txt as text/html. */
static bool is_markup(const GString *body)
{
    return body->str[strspn(body->str, " \t\r\n\xEF\xBB\xBF")] == '<';
}

/* A 4xx or an HTML fallback allows everything; a 5xx, a 429 or no answer disallows everything. */
static ScRobots *robots_of(const ScResponse *response)
{
    if (response->status >= 500 || response->status == 429)
        return sc_robots_new_unreachable();
    /* RFC 9309 lets endless redirects count as no file, and so does one to a host that we may not contact. */
    bool has_none = response->failure == SC_FAILURE_REDIRECT_LOOP || response->failure == SC_FAILURE_BLOCKED;
    if (response->failure != SC_FAILURE_NONE && !has_none)
        return sc_robots_new_unreachable();
    bool is_file = sc_status_is_success(response->status) && !is_markup(response->body);
    return sc_robots_parse(response->body->str, is_file ? response->body->len : 0);
}

static void on_robots(ScEngine *engine, const ScResponse *response)
{
    ScSide *side = sc_stage_side(engine);
    bool is_unrecorded = side->site.snapshot != NULL && response->failure == SC_FAILURE_BLOCKED;
    side->robots = is_unrecorded ? sc_robots_new_unreachable() : robots_of(response);
    sc_stage_done(engine);
}

static void fetch_robots(ScEngine *engine)
{
    const ScSite *site = &sc_stage_side(engine)->site;
    g_autoptr(ScUrl) url = sc_url_resolve(site->start, "/robots.txt");
    /* The extra byte shows the parser whether the limit cut a line. */
    ScRequest request = {.url = url,
                         .site = site,
                         .accept = "text/plain,*/*;q=0.8",
                         .max_body_bytes = SC_MAX_ROBOTS_BYTES + 1};
    sc_stage_fetch(engine, request, on_robots);
}

static void finish_robots(ScEngine *engine)
{
    if (sc_stage_side(engine)->robots == NULL)
        sc_stage_side(engine)->robots = sc_robots_new_unreachable();
}

const ScStage sc_stage_robots = {
    .repetitions = sc_stage_each_side, .start = fetch_robots, .finish = finish_robots};

bool sc_job_crawls_sitemap(const ScJob *job)
{
    return job->use_sitemap && job->urls == NULL;
}

ScDiscovery *sc_stage_read_sitemaps(ScEngine *engine, ScDiscoverySettings settings)
{
    settings.fetcher = engine->fetcher;
    settings.site = &sc_stage_side(engine)->site;
    settings.excludes = engine->job->excludes;
    settings.data = engine;
    return sc_discovery_start(engine->loop, &settings);
}

static bool robots_allow(const void *robots, const ScUrl *url)
{
    return sc_robots_allows(robots, url);
}

static void set_scope(ScEngine *engine, ScSide *side, bool obeys_robots)
{
    if (obeys_robots && sc_robots_is_unreachable(side->robots))
        sc_engine_stop(engine, "the site's robots.txt could not be read, which forbids every page. Try "
                               "again, or leave out --respect-robots");
    if (obeys_robots) {
        ScPolicy *policy = &engine->traffic->policy;
        policy->robots[!sc_policy_is_preview(policy, &side->site)] = side->robots;
        policy->robots_allow = robots_allow;
    }
    side->scope = (ScScope){&side->site, engine->prefix, engine->job->include_subdomains, engine->traffic};
}

/* The start page has been loaded already. */
static void add_page(ScEngine *engine, const ScUrl *url)
{
    ScCrawlPage *page = sc_frontier_add(engine->frontier, url);
    const ScFacts *loaded = engine->sides[SC_SIDE_CHECKED].start_page;
    if (page == NULL || loaded == NULL || !g_str_equal(page->url->href, loaded->url->href))
        return;
    for (int side = 0; side < engine->side_count; side++)
        page->facts[side] = g_steal_pointer(&engine->sides[side].start_page);
}

/* Signed in, a link may act, so nothing is asked for ahead of its page. */
static ScInputs *inputs_of(ScEngine *engine)
{
    const ScJob *job = engine->job;
    if (!job->gate || engine->side_count < SC_SIDE_COUNT || job->history != NULL ||
        engine->traffic->scouting != NULL || sc_job_has_session(job))
        return NULL;
    ScAnswersSettings settings = {
        engine->fetcher,
        engine->traffic,
        {&engine->sides[SC_SIDE_CHECKED].site, &engine->sides[SC_SIDE_REFERENCE].site},
        .is_kept_from_index = engine->sides[SC_SIDE_CHECKED].audit.expects_noindex};
    const ScStaticSite *preview = engine->sides[SC_SIDE_CHECKED].server;
    const ScStaticSite *production = engine->sides[SC_SIDE_REFERENCE].server;
    bool are_folders = preview != NULL && production != NULL;
    /* Under other rules, the same files may be served otherwise. */
    bool compares_files = are_folders && sc_folders_share_rules(preview->folder, production->folder);
    /* Any page's script may send the form that another file has stopped marking. */
    bool lacks_a_form = are_folders && sc_folder_lacks_a_form(preview->folder, production->folder);
    return sc_inputs_new(&settings,
                         (const char *[]){compares_files ? job->site.folder : NULL, job->reference.folder},
                         !job->load.no_shortcuts && !lacks_a_form);
}

static void fill_frontier(ScEngine *engine)
{
    const ScJob *job = engine->job;
    const ScSide *checked = &engine->sides[SC_SIDE_CHECKED];
    for (int side = 0; side < engine->side_count; side++)
        set_scope(engine, &engine->sides[side], job->respect_robots && side == SC_SIDE_CHECKED);
    engine->inputs = inputs_of(engine);
    ScFrontierSettings settings = {checked->scope,
                                   job->max_pages,
                                   job->max_depth,
                                   engine->run->keep_query,
                                   job->urls != NULL,
                                   job->shard,
                                   job->gate && job->urls == NULL,
                                   engine->run->keep_query && !job->keep_query,
                                   job->gate && !job->load.no_shortcuts,
                                   engine->inputs,
                                   engine->inputs != NULL && job->urls == NULL && !job->no_link_probe,
                                   job->history};
    const ScFrontier *frontier = engine->frontier = sc_frontier_new(&settings, engine->run);
    g_autoptr(GPtrArray) due =
        job->history != NULL ? sc_history_due(job->history, checked->site.start) : NULL;
    const GPtrArray *urls = due != NULL && due->len > 0 ? due : job->urls;
    for (guint i = 0; urls != NULL && i < urls->len; i++) {
        g_autoptr(ScUrl) moved = sc_url_on_origin(urls->pdata[i], checked->site.start->origin);
        add_page(engine, moved);
    }
    if (urls == NULL)
        add_page(engine, checked->start_page != NULL ? checked->start_page->url : checked->site.start);
    if (frontier->size == 0 && job->shard.count == 0)
        sc_engine_stop(engine, "no URL of %s is left to check. Loosen --exclude or --respect-robots",
                       job->urls_name);
}

const ScStage sc_stage_frontier = {.finish = fill_frontier};

typedef struct {
    ScDiscovery *own;
    ScDiscovery *like_reference; /* Of the preview's sitemaps, where the reference has its own. Or NULL. */
    unsigned entries;
} Reading;

static bool on_sitemap_url(const ScUrl *url, G_GNUC_UNUSED const char *lastmod, void *data)
{
    ScEngine *engine = data;
    g_autoptr(ScUrl) moved = sc_url_on_origin(url, engine->sides[SC_SIDE_CHECKED].site.start->origin);
    if (sc_job_crawls_sitemap(engine->job))
        sc_frontier_add_listed(engine->frontier, (int)engine->repetition, moved);
    if (engine->job->passes & SC_PASS_SITE)
        sc_survey_add_entry(&sc_stage_side(engine)->survey, moved);
    ((Reading *)engine->stage_state)->entries++;
    return true;
}

static void on_read(void *data);

static ScDiscovery *read_sitemaps(ScEngine *engine, const ScRobots *robots)
{
    return sc_stage_read_sitemaps(
        engine, (ScDiscoverySettings){
                    .robots = robots, .move_onto_site = true, .on_url = on_sitemap_url, .on_done = on_read});
}

static void on_read(void *data)
{
    ScEngine *engine = data;
    Reading *reading = engine->stage_state;
    const ScRobots *of_reference = engine->sides[SC_SIDE_REFERENCE].robots;
    g_autoptr(GPtrArray) problems = sc_discovery_problems(reading->own);
    /* A preview's robots.txt often only disallows everything, and so names no sitemap. */
    if (engine->repetition == SC_SIDE_CHECKED && reading->like_reference == NULL && reading->entries == 0 &&
        problems->len == 0 && engine->job->passes & SC_PASS_SITE && of_reference != NULL &&
        sc_robots_sitemaps(of_reference)->len > 0)
        reading->like_reference = read_sitemaps(engine, of_reference);
    else
        sc_stage_done(engine);
}

static void start_reading(ScEngine *engine)
{
    ((Reading *)engine->stage_state)->own = read_sitemaps(engine, sc_stage_side(engine)->robots);
}

static void finish_reading(ScEngine *engine)
{
    const Reading *reading = engine->stage_state;
    g_autoptr(GPtrArray) problems = sc_discovery_problems(reading->own);
    if (problems->len > 0)
        sc_stage_side(engine)->survey.problem = g_strdup(problems->pdata[0]);
    for (guint i = 0; i < problems->len; i++)
        sc_run_add_gap(engine->run, "%s", (const char *)problems->pdata[i]);
    if (engine->repetition == SC_SIDE_CHECKED && reading->entries == 0 && engine->stopped == NULL &&
        sc_job_crawls_sitemap(engine->job))
        sc_run_add_gap(engine->run, "The site has no sitemap, so pages that nothing links to were not "
                                    "found. Name them with --urls.");
    engine->is_surveyed = engine->job->passes & SC_PASS_SITE && engine->stopped == NULL;
    sc_discovery_free(reading->own);
    sc_discovery_free(reading->like_reference);
}

const ScStage sc_stage_sitemaps = {.repetitions = sc_stage_each_side,
                                   .state_size = sizeof(Reading),
                                   .start = start_reading,
                                   .finish = finish_reading};
