/* Sets each site's scope, and fills the frontier from the start page, the sitemaps or the job's list. */
#include "engine/site_files.h"
#include "engine/stages/stages.h"
#include "engine/stages/survey.h"

static bool robots_allow(const void *robots, const ScUrl *url)
{
    return sc_robots_allows(robots, url);
}

static bool crawls_sitemap(const ScJob *job)
{
    return job->use_sitemap && job->urls == NULL;
}

static bool needs_sitemap(const ScJob *job)
{
    return crawls_sitemap(job) || job->passes & SC_PASS_SITE;
}

static void set_scope(ScEngine *engine, ScSide *side, bool obeys_robots)
{
    const ScJob *job = engine->job;
    if (side->robots == NULL && (obeys_robots || needs_sitemap(job)))
        side->robots = sc_engine_read_robots(engine, &side->site);
    if (obeys_robots && sc_robots_is_unreachable(side->robots))
        sc_engine_stop(engine, "the site's robots.txt could not be read, which forbids every page. Try "
                               "again, or leave out --respect-robots");
    side->scope = (ScScope){&side->site,
                            engine->prefix,
                            job->excludes,
                            job->include_subdomains,
                            obeys_robots ? robots_allow : NULL,
                            side->robots,
                            engine->traffic};
}

typedef struct {
    ScEngine *engine;
    int side;
    unsigned entries;
} SitemapReader;

static bool on_sitemap_url(const ScUrl *url, G_GNUC_UNUSED const char *lastmod, void *data)
{
    SitemapReader *reader = data;
    g_autoptr(ScUrl) moved = sc_url_on_origin(url, reader->engine->sides[SC_SIDE_CHECKED].site.start->origin);
    if (crawls_sitemap(reader->engine->job))
        sc_frontier_add_listed(reader->engine->frontier, reader->side, moved);
    if (reader->engine->job->passes & SC_PASS_SITE)
        sc_survey_add_entry(&reader->engine->sides[reader->side].survey, moved);
    reader->entries++;
    return true;
}

static void read_sitemaps(ScEngine *engine, int side)
{
    SitemapReader reader = {engine, side, 0};
    ScDiscoverySettings settings = {.move_onto_site = true, .on_url = on_sitemap_url, .data = &reader};
    g_autoptr(GPtrArray) problems = sc_engine_read_sitemaps(engine, &engine->sides[side], settings);
    /* A preview's robots.txt often only disallows everything, and so names no sitemap. */
    settings.robots = engine->sides[SC_SIDE_REFERENCE].robots;
    if (side == SC_SIDE_CHECKED && reader.entries == 0 && problems->len == 0 &&
        engine->job->passes & SC_PASS_SITE && settings.robots != NULL &&
        sc_robots_sitemaps(settings.robots)->len > 0)
        g_ptr_array_unref(sc_engine_read_sitemaps(engine, &engine->sides[side], settings));
    if (problems->len > 0)
        engine->sides[side].survey.problem = g_strdup(problems->pdata[0]);
    for (guint i = 0; i < problems->len; i++)
        sc_run_add_gap(engine->run, "%s", (const char *)problems->pdata[i]);
    if (side == SC_SIDE_CHECKED && reader.entries == 0 && engine->stopped == NULL &&
        crawls_sitemap(engine->job))
        sc_run_add_gap(engine->run, "The site has no sitemap, so pages that nothing links to were not "
                                    "found. Name them with --urls.");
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

void sc_stage_discover(ScEngine *engine)
{
    const ScJob *job = engine->job;
    const ScSide *checked = &engine->sides[SC_SIDE_CHECKED];
    for (int side = 0; side < engine->side_count; side++)
        set_scope(engine, &engine->sides[side], job->respect_robots && side == SC_SIDE_CHECKED);
    engine->frontier = sc_frontier_new(&(ScFrontierSettings){checked->scope, job->max_pages, job->max_depth,
                                                             engine->run->keep_query, job->urls != NULL,
                                                             job->shard, job->gate && job->urls == NULL,
                                                             engine->run->keep_query && !job->keep_query},
                                       engine->run);
    for (guint i = 0; job->urls != NULL && i < job->urls->len; i++) {
        g_autoptr(ScUrl) moved = sc_url_on_origin(job->urls->pdata[i], checked->site.start->origin);
        add_page(engine, moved);
    }
    if (job->urls == NULL)
        add_page(engine, checked->start_page->url);
    for (int side = 0; side < engine->side_count && needs_sitemap(job); side++)
        read_sitemaps(engine, side);
    engine->is_surveyed = job->passes & SC_PASS_SITE && engine->stopped == NULL;
    if (sc_frontier_size(engine->frontier) == 0 && job->shard.count == 0)
        sc_engine_stop(engine, "no URL of %s is left to check. Loosen --exclude or --respect-robots",
                       job->urls_name);
}
