/* For a snapshot: has the site's answers recorded, and in the end fetches those that no page has given. */
#include "engine/stages/stages.h"
#include "model/snapshot/recorder.h"

/* Until now, the answers were those for a visitor who has not signed in. */
static void begin(ScEngine *engine)
{
    engine->sides[SC_SIDE_CHECKED].site.recorder = engine->job->recorder;
}

const ScStage sc_stage_begin_recording = {.finish = begin};

static unsigned count_wanted(const ScEngine *engine)
{
    return sc_recorder_wanted(engine->job->recorder)->len;
}

static void on_fetched(ScEngine *engine, G_GNUC_UNUSED const ScResponse *response)
{
    sc_stage_done(engine);
}

static void fetch_wanted(ScEngine *engine)
{
    g_autoptr(ScUrl) url = sc_url_parse(sc_recorder_wanted(engine->job->recorder)->pdata[engine->repetition]);
    if (url == NULL || sc_url_matches_glob(url, engine->job->excludes))
        sc_stage_done(engine);
    else
        sc_stage_fetch(engine,
                       (ScRequest){.url = url,
                                   .site = &engine->sides[SC_SIDE_CHECKED].site,
                                   .max_body_bytes = SC_MAX_RECORDED_BYTES,
                                   .no_redirects = true},
                       on_fetched);
}

const ScStage sc_stage_record_wanted = {.repetitions = count_wanted, .start = fetch_wanted};

static void end(ScEngine *engine)
{
    ScRecorder *recorder = engine->job->recorder;
    const ScRun *run = engine->run;
    if (!sc_run_has_working_page(run))
        sc_engine_stop(engine, "no page of %s works, so no snapshot was taken. `sitecheck check` says why",
                       run->start_url);
    engine->is_complete = engine->stopped == NULL;
    engine->sides[SC_SIDE_CHECKED].site.recorder = NULL;
    sc_traffic_report(engine->traffic, engine->run);
    sc_recorder_add_secrets(recorder, run->secrets);
    cJSON *log = sc_recorder_log(recorder);
    cJSON *page = cJSON_Parse("{\"id\":\"start\",\"pageTimings\":{}}");
    sc_json_add_string(page, "startedDateTime", run->started_at);
    sc_json_add_string(page, "title", engine->sides[SC_SIDE_CHECKED].site.start->origin);
    cJSON_AddItemToArray(cJSON_AddArrayToObject(log, "pages"), page);
    cJSON_AddBoolToObject(log, "_signedIn", engine->traffic->policy.has_credentials);
}

const ScStage sc_stage_end_recording = {.finish = end};
