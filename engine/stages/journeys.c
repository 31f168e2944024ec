/* Replays the journeys on the checked site, one after the other and each once. */
#include "checks/registry.h"
#include "engine/pictures.h"
#include "engine/stages/stages.h"
#include "explorer/journey.h"

typedef struct {
    ScPlayback playback;
    ScStepOrder steps[2];
    ScFacts *facts; /* NULL if the job is stopped first. */
} Replay;

static void on_replayed(ScFacts *facts, void *data)
{
    ScEngine *engine = data;
    ((Replay *)engine->stage_state)->facts = facts;
    sc_stage_done(engine);
}

static void replay_journey(void *data)
{
    ScEngine *engine = data;
    Replay *replay = engine->stage_state;
    const ScSite *site = &engine->sides[SC_SIDE_CHECKED].site;
    replay->steps[0] = (ScStepOrder){&sc_step_replay, &replay->playback};
    sc_engine_notify(engine, SC_NOTICE_STATUS, "Replaying \"%s\".", replay->playback.recording->title);
    sc_loader_add(engine->loader,
                  &(ScLoad){.site = site,
                            .url = site->start,
                            .purpose = SC_PURPOSE_ENTRY,
                            .steps = replay->steps,
                            .plan_picture = sc_pictures_plan_state,
                            .on_done = on_replayed,
                            .data = engine},
                  false);
}

/* Shards share the journeys out, so that each is taken once. */
static guint journey_index(const ScJob *job, unsigned repetition)
{
    return job->shard.count > 0 ? repetition * job->shard.count + job->shard.index - 1 : repetition;
}

static unsigned count_journeys(const ScEngine *engine)
{
    unsigned count = 0;
    while (engine->job->journeys != NULL && journey_index(engine->job, count) < engine->job->journeys->len)
        count++;
    return count;
}

static void start(ScEngine *engine)
{
    const ScRecording *recording =
        engine->job->journeys->pdata[journey_index(engine->job, engine->repetition)];
    ((Replay *)engine->stage_state)->playback = (ScPlayback){.recording = recording, .audits = true};
    /* The journey before may have signed out. */
    sc_engine_confirm_session(engine, &engine->sides[SC_SIDE_CHECKED], replay_journey);
}

/* Moves the pictures of a visit to several pages to those of their findings, from `first_finding` on. */
static void file_pictures(ScRun *run, guint first_finding, ScFacts *facts)
{
    for (guint i = first_finding; facts->pictures != NULL && i < run->findings->len; i++) {
        const ScFinding *finding = &g_array_index(run->findings, ScFinding, i);
        g_autofree char *key = sc_picture_key(sc_rule_of(finding), finding);
        guint place = 0;
        if (!g_ptr_array_find(facts->pictures, sc_pictures_find(facts->pictures, key, false), &place))
            continue;
        GPtrArray *taken = sc_pictures_new();
        g_ptr_array_add(taken, g_ptr_array_steal_index(facts->pictures, place));
        SC_EACH_POINTER (ScPage, page, run->pages) {
            if (taken != NULL && page->url == finding->page)
                sc_pictures_move(&taken, &page->pictures);
        }
    }
}

/* Gives the last of the site's pages that the journey was on. Links are not probed: one may undo an order. */
static ScPage *audit_states(ScEngine *engine, ScFacts *facts)
{
    ScAuditSettings settings = engine->sides[SC_SIDE_CHECKED].audit;
    settings.probe_links = false;
    g_autoptr(ScAudit) audit = sc_audit_new(&settings, engine->run, NULL);
    ScPage *last = NULL;
    guint first_finding = engine->run->findings->len;
    for (guint i = 0; i < facts->states->len; i++) {
        ScPage *page = sc_audit_journey_state(audit, facts->states->pdata[i], i + 1 == facts->states->len);
        last = page != NULL ? page : last;
    }
    file_pictures(engine->run, first_finding, facts);
    if (last != NULL || engine->run->pages->len > 0)
        return last != NULL ? last : engine->run->pages->pdata[0];
    return sc_run_add_page(engine->run, engine->run->start_url);
}

static void add_picture(ScPage *page, const ScJourney *journey, ScPlayback *playback)
{
    ScFinding finding = {.rule = SC_RULE_STEP_FAILED, .page = page->url, .subject = journey->title};
    g_autofree char *key = sc_picture_key(sc_rule_of(&finding), &finding);
    ScPicture *picture = sc_picture_new(key, NULL);
    picture->after_steps = true;
    picture->jpeg = g_steal_pointer(&playback->screenshot);
    picture->width = playback->performer.width;
    picture->height = playback->performer.height;
    if (page->pictures == NULL)
        page->pictures = sc_pictures_new();
    g_ptr_array_add(page->pictures, picture);
}

static void finish(ScEngine *engine)
{
    Replay *replay = engine->stage_state;
    ScPlayback *playback = &replay->playback;
    const ScRecording *recording = playback->recording;
    g_autoptr(ScFacts) facts = replay->facts;
    ScJourney journey = {.title = recording->title, .file = recording->path, .steps = recording->steps->len};
    ScPage *page = facts != NULL ? audit_states(engine, facts) : NULL;
    journey.passed = playback->passed;
    if (page != NULL && !playback->passed && playback->failure == NULL)
        playback->failure = g_strdup(facts->reason);
    bool has_failed = page != NULL && playback->failure != NULL && playback->position > 0;
    g_autofree char *failure = has_failed ? sc_playback_describe_failure(playback) : NULL;
    g_autoptr(ScTrail) trail = has_failed ? sc_recording_trail(recording, playback->position - 1) : NULL;
    if (has_failed) {
        journey.failed_step = playback->position;
        journey.failure = failure;
        journey.page = page->url;
        journey.trail = trail;
    } else if (!journey.passed) {
        engine->run->incomplete = true;
        sc_run_add_gap(engine->run, "The journey \"%s\" was not replayed to its end.", recording->title);
    }
    sc_run_add_journey(engine->run, &journey);
    if (has_failed)
        add_picture(page, &g_array_index(engine->run->journeys, ScJourney, engine->run->journeys->len - 1),
                    playback);
    sc_playback_clear(playback);
}

const ScStage sc_stage_journey = {
    .repetitions = count_journeys, .state_size = sizeof(Replay), .start = start, .finish = finish};
