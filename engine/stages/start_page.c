/* Loads the start page, and decides from it whether and where the job can go on. A site moves to the similar
 * origin that it redirects to. */
#include "engine/obstacle.h"
#include "engine/pictures/plan.h"
#include "engine/stages/enter.h"
#include "engine/stages/stages.h"
#include "model/identity.h"

typedef struct {
    int judged; /* How many of the sites. The checked one is first. */
    bool has_reloaded;
} Starting;

static GPtrArray *plan_picture(const ScFacts *facts, void *engine)
{
    return sc_screenshot_plan(engine, facts);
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
    else if (sc_url_similar_origins(site->start, facts->final_url) &&
             !sc_site_move_to_similar_origin(site, facts->final_url))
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

static void load_start_page(ScEngine *engine, int side);

static void on_loaded(ScEngine *engine, int loaded_side, ScFacts *facts)
{
    Starting *starting = engine->stage_state;
    engine->sides[loaded_side].start_page = facts;
    for (; starting->judged < engine->side_count; starting->judged++) {
        ScSide *side = &engine->sides[starting->judged];
        if (side->start_page == NULL || engine->stopped != NULL)
            return;
        /* The preview may have shown meanwhile that the page needs a request which the reference's was
         * denied. */
        if (starting->judged == SC_SIDE_REFERENCE && !starting->has_reloaded &&
            sc_traffic_lacks_needed(engine->traffic, side->start_page)) {
            starting->has_reloaded = true;
            load_start_page(engine, SC_SIDE_REFERENCE);
            return;
        }
        judge(engine, &side->site, side->start_page);
        side->audit.expects_noindex = sc_facts_show_preview(side->start_page);
    }
    if (engine->stopped == NULL)
        engine->prefix = engine->lists_only
                             ? g_strdup("/")
                             : choose_prefix(engine->job, engine->sides[SC_SIDE_CHECKED].start_page);
    sc_stage_done(engine);
}

static void on_checked_loaded(ScFacts *facts, void *engine)
{
    on_loaded(engine, SC_SIDE_CHECKED, facts);
}

static void on_reference_loaded(ScFacts *facts, void *engine)
{
    on_loaded(engine, SC_SIDE_REFERENCE, facts);
}

static void load_start_page(ScEngine *engine, int side)
{
    g_autofree char *href = sc_url_page_href(engine->sides[side].site.start);
    g_autoptr(ScUrl) url = sc_url_parse(href);
    g_clear_pointer(&engine->sides[side].start_page, sc_facts_free);
    sc_loader_add(engine->loader,
                  &(ScLoad){.site = &engine->sides[side].site,
                            .url = url,
                            .purpose = SC_PURPOSE_ENTRY,
                            .tries_writes = side == SC_SIDE_CHECKED,
                            .plan_picture = plan_picture,
                            .on_done = side == SC_SIDE_CHECKED ? on_checked_loaded : on_reference_loaded,
                            .data = engine},
                  false);
}

static void start(ScEngine *engine)
{
    for (int side = 0; side < engine->side_count; side++)
        load_start_page(engine, side);
}

const ScStage sc_stage_start_page = {.state_size = sizeof(Starting), .start = start};
