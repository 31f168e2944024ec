#include "engine/engine.h"

#include "engine/stages/inventory/listing.h"
#include "engine/stages/sign_in.h"
#include "engine/stages/stages.h"
#include "engine/stages/survey.h"

typedef struct {
    void (*run)(ScEngine *engine);
    bool (*when)(const ScEngine *engine);
} Stage;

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

static bool wants_screenshots(const ScEngine *engine)
{
    return engine->job->screenshots && engine->loader != NULL;
}

static bool lacks_urls(const ScEngine *engine)
{
    return goes_on(engine) && !sc_engine_has_urls(engine);
}

static bool has_journeys(const ScEngine *engine)
{
    return has_run(engine) && engine->job->journeys != NULL;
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
static const Stage check_stages[] = {
    {sc_stage_open_sites,  always},
    {sc_stage_browsers,    goes_on},
    {sc_stage_enter,       goes_on},
    {sc_stage_sign_in,     goes_on},
    {sc_stage_start_page,  goes_on},
    {sc_stage_discover,    has_start_page},
    {sc_stage_crawl,       has_start_page},
    {sc_stage_survey,      has_start_page},
    {sc_stage_journeys,    has_journeys},
    {sc_stage_conclude,    has_run},
    {sc_stage_screenshots, wants_screenshots},
    {0},
};

static const Stage inventory_stages[] = {
    {sc_stage_list_registries, has_registries},
    {sc_stage_open_sites,      has_site},
    {sc_stage_enter,           goes_on},
    {sc_stage_browsers,        signs_in},
    {sc_stage_sign_in,         signs_in},
    {sc_stage_list_published,  goes_on},
    {sc_stage_browsers,        lacks_browser},
    {sc_stage_start_page,      lacks_urls},
    {sc_stage_discover,        has_start_page},
    {sc_stage_crawl,           has_start_page},
    {sc_stage_list_crawled,    has_start_page},
    {0},
};
/* clang-format on */

static void run_stages(ScEngine *engine, const Stage *stages)
{
    for (const Stage *stage = stages; stage->run != NULL; stage++) {
        if (stage->when(engine))
            stage->run(engine);
    }
    for (int side = 0; side < SC_SIDE_COUNT; side++)
        g_clear_pointer(&engine->sides[side].session, sc_session_free);
    /* The browsers close while the caller writes the result. */
    g_clear_pointer(&engine->loader, sc_loader_free);
}

ScRun *sc_engine_check(ScEngine *engine)
{
    gint64 began_ms = sc_now_ms();
    run_stages(engine, check_stages);
    if (has_run(engine))
        engine->run->duration_ms = sc_now_ms() - began_ms;
    return g_steal_pointer(&engine->run);
}

const ScInventory *sc_engine_list(ScEngine *engine,
                                  void (*on_entry)(const ScEntry *entry, const char *source, void *data),
                                  void *data)
{
    engine->lists_only = true;
    engine->inventory = (ScInventory){.on_entry = on_entry, .data = data};
    run_stages(engine, inventory_stages);
    return sc_engine_has_urls(engine) ? &engine->inventory : NULL;
}

void sc_engine_cancel(ScEngine *engine, const char *reason)
{
    sc_engine_stop(engine, "%s", reason);
}

const GError *sc_engine_error(const ScEngine *engine)
{
    return engine->is_complete ? NULL : engine->stopped;
}

static void on_deadline(void *data)
{
    ScEngine *engine = data;
    sc_engine_stop(engine, "the run reached --max-time (%g s). Raise it, or check fewer pages",
                   (double)engine->job->max_time_ms / 1000);
}

ScEngine *sc_engine_new(uv_loop_t *loop, const ScJob *job, const ScListener *listener)
{
    ScEngine *engine = g_new(ScEngine, 1);
    *engine = (ScEngine){
        .loop = loop, .job = job, .listener = *listener, .deadline = sc_timer_new(loop, on_deadline, engine)};
    engine->pictured = sc_picture_tally_new();
    uv_prepare_init(loop, &engine->watcher);
    engine->watcher.data = engine;
    if (job->max_time_ms > 0)
        sc_timer_start(engine->deadline, job->max_time_ms);
    return engine;
}

void sc_engine_free(ScEngine *engine)
{
    for (int side = 0; side < SC_SIDE_COUNT; side++)
        g_clear_pointer(&engine->sides[side].server, sc_static_site_free);
    sc_sockets_close(engine->sockets);
    sc_fetcher_free(engine->fetcher);
    sc_timer_free(engine->deadline);
    uv_close((uv_handle_t *)&engine->watcher, NULL);
    uv_run(engine->loop, UV_RUN_DEFAULT);
    sc_sockets_free(engine->sockets);

    for (ScSide *side = engine->sides; side < engine->sides + SC_SIDE_COUNT; side++) {
        sc_url_free(side->address);
        sc_url_free(side->site.start);
        sc_robots_free(side->robots);
        sc_survey_clear(&side->survey);
        sc_facts_free(side->start_page);
    }
    sc_picture_tally_free(engine->pictured);
    sc_traffic_free(engine->traffic);
    sc_listing_free(engine->listing);
    sc_run_free(engine->run);
    g_free(engine->inventory.first_origin);
    g_free(engine->inventory.other_host);
    g_free(engine->prefix);
    g_strfreev(engine->allowed_hosts);
    g_strfreev(engine->gatherers);
    g_clear_error(&engine->stopped);
    g_free(engine);
}
