#include "engine/engine.h"

#include "engine/stages/inventory/listing.h"
#include "engine/stages/sign_in.h"
#include "engine/stages/site_files.h"
#include "engine/stages/stages.h"
#include "engine/stages/survey.h"

/* How often a job that has ended looks whether its pages have been closed. */
#define CLOSING_POLL_MS 5

struct ScStageRow {
    const ScStage *stage;
    bool (*when)(const ScEngine *engine);
};

static bool always(G_GNUC_UNUSED const ScEngine *engine)
{
    return true;
}

static bool has_site(const ScEngine *engine)
{
    return engine->job->registries == NULL;
}

static bool has_registries(const ScEngine *engine)
{
    return !has_site(engine);
}

static bool has_run(const ScEngine *engine)
{
    return engine->run != NULL;
}

static bool goes_on(const ScEngine *engine)
{
    return has_run(engine) && engine->stopped == NULL;
}

/* Also once the job has been stopped, so that the run shows that page and those that were left. */
static bool has_start_page(const ScEngine *engine)
{
    return engine->prefix != NULL;
}

static bool waits_for_site(const ScEngine *engine)
{
    return goes_on(engine) && engine->job->wait_for_site_ms > 0;
}

static bool needs_sitemaps(const ScEngine *engine)
{
    return has_start_page(engine) &&
           (sc_job_crawls_sitemap(engine->job) || engine->job->passes & SC_PASS_SITE);
}

static bool needs_robots(const ScEngine *engine)
{
    bool obeys = engine->job->respect_robots && engine->repetition == SC_SIDE_CHECKED;
    return needs_sitemaps(engine) || (has_start_page(engine) && obeys);
}

static bool wants_screenshots(const ScEngine *engine)
{
    return goes_on(engine) && engine->job->screenshots;
}

static bool lacks_urls(const ScEngine *engine)
{
    return goes_on(engine) && !sc_engine_has_urls(engine);
}

static bool signs_in(const ScEngine *engine)
{
    return goes_on(engine) && sc_job_has_session(engine->job);
}

static bool lacks_browser(const ScEngine *engine)
{
    return lacks_urls(engine) && engine->loader == NULL;
}

/* clang-format off */
static const ScStageRow check_stages[] = {
    {&sc_stage_open_sites,    always},
    {&sc_stage_browsers,      goes_on},
    {&sc_stage_wait_for_site, waits_for_site},
    {&sc_stage_unlock,        goes_on},
    {&sc_stage_sign_in,       goes_on},
    {&sc_stage_start_page,    goes_on},
    {&sc_stage_robots,        needs_robots},
    {&sc_stage_frontier,      has_start_page},
    {&sc_stage_sitemaps,      needs_sitemaps},
    {&sc_stage_crawl,         has_start_page},
    {&sc_stage_survey,        has_start_page},
    {&sc_stage_journey,       has_run},
    {&sc_stage_conclude,      has_run},
    {&sc_stage_screenshots,   wants_screenshots},
    {0},
};

static const ScStageRow inventory_stages[] = {
    {&sc_stage_list_registries, has_registries},
    {&sc_stage_open_sites,      has_site},
    {&sc_stage_wait_for_site,   waits_for_site},
    {&sc_stage_unlock,          goes_on},
    {&sc_stage_browsers,        signs_in},
    {&sc_stage_sign_in,         signs_in},
    {&sc_stage_robots,          goes_on},
    {&sc_stage_list_published,  goes_on},
    {&sc_stage_browsers,        lacks_browser},
    {&sc_stage_start_page,      lacks_urls},
    {&sc_stage_frontier,        has_start_page},
    {&sc_stage_sitemaps,        needs_sitemaps},
    {&sc_stage_crawl,           has_start_page},
    {&sc_stage_list_crawled,    has_start_page},
    {0},
};
/* clang-format on */

static void start_stage(ScEngine *engine)
{
    const ScStage *stage = engine->row->stage;
    engine->stage_state = g_malloc0(stage->state_size);
    engine->phase = stage->start != NULL ? SC_ENGINE_IN_STAGE : SC_ENGINE_STAGE_DONE;
    if (stage->start != NULL)
        stage->start(engine);
}

static void finish_stage(ScEngine *engine)
{
    g_clear_pointer(&engine->fetch, sc_fetch_cancel);
    if (engine->loader != NULL)
        sc_loader_cancel(engine->loader, engine);
    if (engine->row->stage->finish != NULL)
        engine->row->stage->finish(engine);
    g_clear_pointer(&engine->stage_state, g_free);
    engine->repetition++;
    engine->phase = SC_ENGINE_BETWEEN_STAGES;
}

static void return_browsers(ScEngine *engine)
{
    for (int side = 0; side < SC_SIDE_COUNT; side++)
        g_clear_pointer(&engine->sides[side].session, sc_session_free);
    g_clear_pointer(&engine->loader, sc_loader_free);
}

static void choose_stage(ScEngine *engine)
{
    const ScStage *stage = engine->row->stage;
    if (stage == NULL) {
        return_browsers(engine);
        if (has_run(engine))
            engine->run->duration_ms = sc_now_ms() - engine->began_ms;
        engine->phase = SC_ENGINE_CLOSING;
    } else if (engine->repetition == (stage->repetitions != NULL ? stage->repetitions(engine) : 1)) {
        engine->row++;
        engine->repetition = 0;
    } else if (engine->row->when(engine)) {
        start_stage(engine);
    } else {
        engine->repetition++;
    }
}

/* Goes on until there is something to wait for. A stopped job waits for no stage, so all that are left run in
 * this one call, and nothing that they have started gets a turn on the loop. */
static void advance(void *data)
{
    ScEngine *engine = data;
    for (;;) {
        switch (engine->phase) {
        case SC_ENGINE_BETWEEN_STAGES:
            choose_stage(engine);
            break;
        case SC_ENGINE_IN_STAGE:
            if (engine->stopped == NULL)
                return;
            engine->phase = SC_ENGINE_STAGE_DONE;
            break;
        case SC_ENGINE_STAGE_DONE:
            finish_stage(engine);
            break;
        case SC_ENGINE_CLOSING:
            if (sc_browsers_are_cleaning(engine->browsers)) {
                sc_timer_start(engine->wake, CLOSING_POLL_MS);
                return;
            }
            engine->phase = SC_ENGINE_DONE;
            sc_timer_stop(engine->deadline);
            engine->on_done(engine->data);
            return;
        case SC_ENGINE_DONE:
            return;
        }
    }
}

static void on_deadline(void *data)
{
    ScEngine *engine = data;
    sc_engine_stop(engine, "the run reached --max-time (%g s). Raise it, or check fewer pages",
                   (double)engine->job->max_time_ms / 1000);
}

ScEngine *sc_engine_start(uv_loop_t *loop, ScBrowsers *browsers, const ScJob *job, const ScListener *listener,
                          void (*on_done)(void *data), void *data)
{
    ScEngine *engine = g_new(ScEngine, 1);
    *engine = (ScEngine){.loop = loop,
                         .browsers = browsers,
                         .job = job,
                         .listener = *listener,
                         .on_done = on_done,
                         .data = data,
                         .lists_only = job->on_entry != NULL,
                         .row = job->on_entry != NULL ? inventory_stages : check_stages,
                         .wake = sc_timer_new(loop, advance, engine),
                         .deadline = sc_timer_new(loop, on_deadline, engine),
                         .began_ms = sc_now_ms(),
                         .pictured = sc_picture_tally_new()};
    sc_timer_start(engine->wake, 0);
    if (job->max_time_ms > 0)
        sc_timer_start(engine->deadline, job->max_time_ms);
    return engine;
}

void sc_engine_cancel(ScEngine *engine, const char *reason)
{
    sc_engine_stop(engine, "%s", reason);
}

ScRun *sc_engine_take_run(ScEngine *engine)
{
    return g_steal_pointer(&engine->run);
}

const ScInventory *sc_engine_inventory(const ScEngine *engine)
{
    return sc_engine_has_urls(engine) ? &engine->inventory : NULL;
}

const GError *sc_engine_error(const ScEngine *engine)
{
    return engine->is_complete ? NULL : engine->stopped;
}

void sc_engine_free(ScEngine *engine)
{
    engine->listener = (ScListener){0};
    sc_engine_cancel(engine, "the job was freed");
    if (engine->phase == SC_ENGINE_IN_STAGE || engine->phase == SC_ENGINE_STAGE_DONE)
        finish_stage(engine);
    return_browsers(engine);
    sc_fetcher_free(engine->fetcher);
    sc_frontier_free(engine->frontier);
    for (ScSide *side = engine->sides; side < engine->sides + SC_SIDE_COUNT; side++) {
        sc_static_site_free(side->server);
        sc_url_free(side->address);
        sc_url_free(side->site.start);
        sc_credentials_free(side->site.credentials);
        sc_robots_free(side->robots);
        sc_survey_clear(&side->survey);
        sc_facts_free(side->start_page);
    }
    sc_timer_free(engine->wake);
    sc_timer_free(engine->deadline);
    sc_picture_tally_free(engine->pictured);
    sc_traffic_free(engine->traffic);
    sc_listing_free(engine->listing);
    sc_run_free(engine->run);
    g_free(engine->inventory.first_origin);
    g_free(engine->inventory.other_host);
    g_free(engine->prefix);
    g_strfreev(engine->allowed_hosts);
    g_strfreev(engine->gatherers);
    g_strfreev(engine->browser_arguments);
    g_clear_error(&engine->stopped);
    g_free(engine);
}
