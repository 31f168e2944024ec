#include "engine/site_files.h"

#include <string.h>

/* A fallback page may be served under any type, and a real robots.txt as text/html. */
static bool is_markup(const GString *body)
{
    return body->str[strspn(body->str, " \t\r\n\xEF\xBB\xBF")] == '<';
}

ScRobots *sc_engine_read_robots(ScEngine *engine, const ScSite *site)
{
    g_autoptr(ScUrl) url = sc_url_resolve(site->start, "/robots.txt");
    /* The extra byte shows the parser whether the limit cut a line. */
    ScRequest request = {.url = url,
                         .site = site,
                         .accept = "text/plain,*/*;q=0.8",
                         .max_body_bytes = SC_MAX_ROBOTS_BYTES + 1};
    g_autoptr(ScResponse) response = sc_engine_fetch(engine, &request);
    if (response == NULL || response->status >= 500 || response->status == 429)
        return sc_robots_new_unreachable();
    /* RFC 9309 lets endless redirects count as no file, and so does one to a host that we may not contact. */
    bool has_none = response->failure == SC_FAILURE_REDIRECT_LOOP || response->failure == SC_FAILURE_BLOCKED;
    if (response->failure != SC_FAILURE_NONE && !has_none)
        return sc_robots_new_unreachable();
    bool is_file = sc_status_is_success(response->status) && !is_markup(response->body);
    return sc_robots_parse(response->body->str, is_file ? response->body->len : 0);
}

GPtrArray *sc_engine_read_sitemaps(ScEngine *engine, const ScSide *side, ScDiscoverySettings settings)
{
    settings.fetcher = engine->fetcher;
    settings.site = &side->site;
    settings.robots = settings.robots != NULL ? settings.robots : side->robots;
    settings.excludes = engine->job->excludes;
    bool done = false;
    g_autoptr(ScDiscovery) discovery = sc_discovery_start(&settings, &done);
    sc_engine_wait(engine, &done);
    return sc_discovery_problems(discovery);
}
