#include "engine/engine.h"

#include "engine/stages/stages.h"
#include "model/counts.h"

/* How often a job that has ended looks whether its pages have been closed. */
#define CLOSING_POLL_MS 5

typedef enum {
    ALWAYS,
    HAS_RUN,
    GOES_ON,
    HAS_START_PAGE, /* Also once the job has been stopped, so that the run shows the pages that were left. */
    WAITS_FOR_SITE,
    SIGNS_IN,
    NEEDS_ROBOTS,
    NEEDS_SITEMAPS,
    LACKS_URLS,
    LACKS_BROWSER,
    WATCHES,
} Condition;

struct ScStageRow {
    const ScStage *stage;
    Condition when;
};

static bool holds(const ScEngine *engine, Condition condition)
{
    const ScJob *job = engine->job;
    bool goes_on = engine->run != NULL && engine->stopped == NULL;
    bool has_start_page = engine->prefix != NULL;
    bool wants_sitemaps = sc_job_crawls_sitemap(job) || job->passes & SC_PASS_SITE;
    bool obeys_robots = job->respect_robots && engine->repetition == SC_SIDE_CHECKED;
    const bool truth[] = {
        [ALWAYS] = true,
        [HAS_RUN] = engine->run != NULL,
        [GOES_ON] = goes_on,
        [HAS_START_PAGE] = has_start_page,
        [WAITS_FOR_SITE] = goes_on && job->wait_for_site_ms > 0,
        [SIGNS_IN] = goes_on && sc_job_has_session(job),
        [NEEDS_ROBOTS] = has_start_page && (wants_sitemaps || obeys_robots),
        [NEEDS_SITEMAPS] = has_start_page && wants_sitemaps,
        [LACKS_URLS] = goes_on && !sc_engine_has_urls(engine),
        [LACKS_BROWSER] = goes_on && !sc_engine_has_urls(engine) && engine->loader == NULL,
        [WATCHES] = goes_on && job->history != NULL,
    };
    return truth[condition];
}

/* clang-format off */
static const ScStageRow check_stages[] = {
    {&sc_stage_open_sites,    ALWAYS},
    {&sc_stage_browsers,      GOES_ON},
    {&sc_stage_wait_for_site, WAITS_FOR_SITE},
    {&sc_stage_await_restart, WATCHES},
    {&sc_stage_unlock,        GOES_ON},
    {&sc_stage_sign_in,       GOES_ON},
    {&sc_stage_find_touched,  WATCHES},
    {&sc_stage_start_page,    GOES_ON},
    {&sc_stage_robots,        NEEDS_ROBOTS},
    {&sc_stage_frontier,      HAS_START_PAGE},
    {&sc_stage_old_addresses, HAS_START_PAGE},
    {&sc_stage_sitemaps,      NEEDS_SITEMAPS},
    {&sc_stage_crawl,         HAS_START_PAGE},
    {&sc_stage_survey,        HAS_START_PAGE},
    {&sc_stage_journey,       HAS_RUN},
    {&sc_stage_conclude,      HAS_RUN},
    {&sc_stage_locate,        GOES_ON},
    {&sc_stage_keep_history,  WATCHES},
    {0},
};

static const ScStageRow snapshot_stages[] = {
    {&sc_stage_open_sites,      ALWAYS},
    {&sc_stage_browsers,        GOES_ON},
    {&sc_stage_wait_for_site,   WAITS_FOR_SITE},
    {&sc_stage_unlock,          GOES_ON},
    {&sc_stage_sign_in,         GOES_ON},
    {&sc_stage_begin_recording, GOES_ON},
    {&sc_stage_start_page,      GOES_ON},
    {&sc_stage_robots,          NEEDS_ROBOTS},
    {&sc_stage_frontier,        HAS_START_PAGE},
    {&sc_stage_sitemaps,        NEEDS_SITEMAPS},
    {&sc_stage_crawl,           HAS_START_PAGE},
    {&sc_stage_record_wanted,   GOES_ON},
    {&sc_stage_end_recording,   GOES_ON},
    {&sc_stage_keep_history,    WATCHES},
    {0},
};

static const ScStageRow inventory_stages[] = {
    {&sc_stage_open_sites,     ALWAYS},
    {&sc_stage_wait_for_site,  WAITS_FOR_SITE},
    {&sc_stage_unlock,         GOES_ON},
    {&sc_stage_browsers,       SIGNS_IN},
    {&sc_stage_sign_in,        SIGNS_IN},
    {&sc_stage_robots,         GOES_ON},
    {&sc_stage_list_published, GOES_ON},
    {&sc_stage_browsers,       LACKS_BROWSER},
    {&sc_stage_start_page,     LACKS_URLS},
    {&sc_stage_frontier,       HAS_START_PAGE},
    {&sc_stage_sitemaps,       NEEDS_SITEMAPS},
    {&sc_stage_crawl,          HAS_START_PAGE},
    {&sc_stage_list_crawled,   HAS_START_PAGE},
    {0},
};
/* clang-format on */

static const ScStageRow registry_stages[] = {{&sc_stage_list_registries, ALWAYS}, {0}};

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
        if (engine->run != NULL)
            engine->run->duration_ms = sc_now_ms() - engine->began_ms;
        engine->phase = SC_ENGINE_CLOSING;
    } else if (engine->repetition == (stage->repetitions != NULL ? stage->repetitions(engine) : 1)) {
        engine->row++;
        engine->repetition = 0;
    } else if (holds(engine, engine->row->when)) {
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

static const ScStageRow *stages_of(const ScJob *job)
{
    if (job->on_entry != NULL)
        return job->registries != NULL ? registry_stages : inventory_stages;
    return job->recorder != NULL ? snapshot_stages : check_stages;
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
                         .row = stages_of(job),
                         .wake = sc_timer_new(loop, advance, engine),
                         .deadline = sc_timer_new(loop, on_deadline, engine),
                         .began_ms = sc_now_ms(),
                         .pictured = sc_counts_new()};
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
    sc_inputs_free(engine->inputs);
    for (ScSide *side = engine->sides; side < engine->sides + SC_SIDE_COUNT; side++) {
        sc_static_site_free(side->server);
        g_clear_pointer(&side->audit.old_addresses, g_array_unref);
        sc_url_free(side->address);
        sc_url_free(side->site.start);
        sc_credentials_free(side->credentials);
        sc_robots_free(side->robots);
        g_clear_pointer(&side->survey.entries, g_hash_table_unref);
        g_clear_pointer(&side->survey.paths, g_hash_table_unref);
        g_free(side->survey.problem);
        sc_facts_free(side->start_page);
    }
    sc_timer_free(engine->wake);
    sc_timer_free(engine->deadline);
    g_hash_table_unref(engine->pictured);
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
