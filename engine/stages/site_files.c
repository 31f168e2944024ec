#include "engine/stages/site_files.h"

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
    sc_stage_side(engine)->robots = robots_of(response);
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
