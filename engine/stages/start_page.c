/* Loads the start page, and decides from it whether and where the job can go on. A site moves to the twin
 * that it redirects to. */
#include "engine/obstacle.h"
#include "engine/pictures/plan.h"
#include "engine/stages/enter.h"
#include "engine/stages/stages.h"
#include "model/identity.h"

typedef struct {
    ScEngine *engine;
    ScSide *side;
    bool done;
} PendingLoad;

static void on_loaded(ScFacts *facts, void *data)
{
    PendingLoad *load = data;
    load->side->start_page = facts;
    load->done = true;
}

static GPtrArray *plan_picture(const ScFacts *facts, void *data)
{
    return sc_screenshot_plan(((PendingLoad *)data)->engine, facts);
}

static void judge(ScEngine *engine, ScSite *site, const ScFacts *facts)
{
    bool is_reference = site == &engine->sides[SC_SIDE_REFERENCE].site;
    g_autofree char *obstacle = sc_find_obstacle(site, facts, is_reference, engine->job->urls != NULL);
    if (obstacle != NULL && !is_reference && engine->job->gate && sc_start_page_left(facts)) {
        /* compare/page-left blocks the release. If that is excused, still nothing was checked. */
        engine->run->incomplete = true;
        sc_run_add_gap(engine->run, "%s.", obstacle);
    } else if (obstacle != NULL)
        sc_engine_stop(engine, "%s%s", is_reference ? "--compare: " : "", obstacle);
    else if (sc_url_twin_origins(site->start, facts->final_url) &&
             !sc_site_move_to_twin(site, facts->final_url))
        sc_engine_stop(
            engine,
            "%s redirects to %s, which the credentials are not for. To send them there, give that address",
            facts->url->href, facts->final_url->origin);
}

static char *choose_prefix(const ScJob *job, const ScFacts *facts)
{
    if (job->path_prefix != NULL)
        return g_strdup(job->path_prefix);
    g_autofree char *prefix = sc_scope_prefix_of(facts->url);
    return facts->off_site || sc_path_is_within(facts->final_url->path, prefix)
               ? g_steal_pointer(&prefix)
               : sc_scope_prefix_of(facts->final_url);
}

static void load_start_page(PendingLoad *load)
{
    g_autofree char *href = sc_url_page_href(load->side->site.start);
    g_autoptr(ScUrl) url = sc_url_parse(href);
    g_clear_pointer(&load->side->start_page, sc_facts_free);
    load->done = false;
    sc_loader_add(load->engine->loader,
                  &(ScLoad){.site = &load->side->site,
                            .url = url,
                            .purpose = SC_PURPOSE_ENTRY,
                            .tries_writes = load->side == load->engine->sides,
                            .plan_picture = plan_picture,
                            .on_done = on_loaded,
                            .data = load},
                  false);
}

/* The preview may have shown meanwhile that the page needs a request which the reference's was denied. */
static bool await_start_page(PendingLoad *load)
{
    ScEngine *engine = load->engine;
    if (sc_engine_wait(engine, &load->done) && load->side != engine->sides &&
        sc_traffic_lacks_needed(engine->traffic, load->side->start_page))
        load_start_page(load);
    return sc_engine_wait(engine, &load->done);
}

void sc_stage_start_page(ScEngine *engine)
{
    ScSide *sides = engine->sides;
    PendingLoad loads[SC_SIDE_COUNT] = {{engine, &sides[0], false}, {engine, &sides[1], false}};
    for (int side = 0; side < engine->side_count; side++)
        load_start_page(&loads[side]);
    for (int side = 0; side < engine->side_count && await_start_page(&loads[side]); side++) {
        judge(engine, &sides[side].site, sides[side].start_page);
        sides[side].audit.expects_noindex = sc_facts_show_preview(sides[side].start_page);
    }
    for (int side = 0; side < engine->side_count; side++)
        sc_loader_cancel(engine->loader, &loads[side]);
    if (engine->stopped == NULL)
        engine->prefix = engine->lists_only ? g_strdup("/")
                                            : choose_prefix(engine->job, sides[SC_SIDE_CHECKED].start_page);
}
