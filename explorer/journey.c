#include "explorer/journey.h"

#include "browser/steps/steps.h"

#define PICTURE_TIMEOUT_MS 10000

typedef enum {
    ACTING,
    AUDITING,
    PICTURING,
} Phase;

typedef struct {
    Phase phase;
    ScVariant variant;
    bool has_changed; /* Since the last audit. */
} Replaying;

static void next_step(ScStep *step);
static void on_failure(ScStep *step, ScFailure failure, const char *reason);

static ScPlayback *playback_of(const ScStep *step)
{
    return (ScPlayback *)step->argument;
}

void sc_playback_clear(ScPlayback *playback)
{
    g_free(playback->failure);
    g_clear_pointer(&playback->screenshot, g_bytes_unref);
    sc_performer_clear(&playback->performer);
    sc_url_free(playback->window);
    sc_url_free(playback->address);
    sc_trail_free(playback->trail);
    *playback = (ScPlayback){0};
}

static const ScRecordedStep *current_step(const ScPlayback *playback)
{
    return &g_array_index(playback->recording->steps, ScRecordedStep, playback->position - 1);
}

char *sc_playback_describe_failure(const ScPlayback *playback)
{
    g_autofree char *sentence = sc_trail_sentence(&current_step(playback)->does);
    return g_strdup_printf("Step %u of %u (%s) failed: %s", playback->position,
                           playback->recording->steps->len, sentence, playback->failure);
}

/* Without a picture the failure is still reported. */
static void on_screenshot(cJSON *result, G_GNUC_UNUSED const char *error, void *data)
{
    const char *encoded = sc_json_string(result, "data");
    gsize length = 0;
    guchar *jpeg = encoded != NULL ? g_base64_decode(encoded, &length) : NULL;
    playback_of(data)->screenshot = jpeg != NULL ? g_bytes_new_take(jpeg, length) : NULL;
    sc_step_done(data);
}

static void photograph(ScStep *step)
{
    ((Replaying *)step->state)->phase = PICTURING;
    sc_step_allow(step, PICTURE_TIMEOUT_MS);
    sc_tab_call(step->page->tab,
                (ScCall){NULL, "Page.captureScreenshot", cJSON_Parse("{\"format\":\"jpeg\",\"quality\":70}"),
                         on_screenshot, step, PICTURE_TIMEOUT_MS});
}

static void on_audited(ScStep *step)
{
    if (playback_of(step)->failure != NULL) {
        photograph(step);
        return;
    }
    sc_live_page_mark(step->page);
    next_step(step);
}

static void audit(ScStep *step)
{
    ScPlayback *playback = playback_of(step);
    Replaying *replaying = step->state;
    sc_trail_free(playback->trail);
    playback->trail =
        sc_recording_trail(playback->recording, playback->position - (playback->failure != NULL));
    *replaying = (Replaying){AUDITING, {.steps = playback->trail}, false};
    sc_step_allow(step, step->page->settings->timeout_ms);
    sc_step_run(step,
                SC_STEPS({&sc_step_settle_input, NULL},
                         {playback->audits && !playback->performer.is_offline ? &sc_step_audit_state : NULL,
                          &replaying->variant}),
                on_audited);
}

/* While we wait for a page to settle, a message that the next step asserts may come and go. */
static bool must_follow_at_once(ScVerb next)
{
    return next == SC_VERB_KEY_UP || next == SC_VERB_WAIT_FOR_ELEMENT || next == SC_VERB_WAIT_FOR_EXPRESSION;
}

static void on_acted(ScStep *step)
{
    const ScPlayback *playback = playback_of(step);
    if (playback->performer.problem != NULL) {
        on_failure(step, SC_FAILURE_OTHER, playback->performer.problem);
        return;
    }
    Replaying *replaying = step->state;
    ScVerb act = current_step(playback)->does.verb;
    bool is_typing = act == SC_VERB_CHANGE || act == SC_VERB_KEY_DOWN;
    bool is_hurried = playback->position < playback->recording->steps->len &&
                      (is_typing || must_follow_at_once(current_step(playback)[1].does.verb));
    replaying->has_changed |= act != SC_VERB_SET_VIEWPORT && act != SC_VERB_EMULATE_NETWORK;
    if (replaying->has_changed && sc_live_page_has_loaded(step->page) && !is_hurried)
        audit(step);
    else
        next_step(step);
}

static bool may_send_a_form(ScVerb verb)
{
    return verb == SC_VERB_NAVIGATE || verb == SC_VERB_CLICK || verb == SC_VERB_DOUBLE_CLICK ||
           verb == SC_VERB_CHANGE || verb == SC_VERB_KEY_DOWN;
}

static bool is_last_input(const ScPlayback *playback)
{
    for (guint i = playback->position; i < playback->recording->steps->len; i++) {
        if (may_send_a_form(g_array_index(playback->recording->steps, ScRecordedStep, i).does.verb))
            return false;
    }
    return may_send_a_form(current_step(playback)->does.verb);
}

static void move_to_site(const ScStep *step, ScUrl **url, const char *field)
{
    const ScPlayback *playback = playback_of(step);
    sc_url_free(*url);
    *url = sc_recording_move(playback->recording, sc_json_string(current_step(playback)->fields, field),
                             step->page->load->site->start->origin);
}

static void perform_step(ScStep *step)
{
    ScPlayback *playback = playback_of(step);
    const ScRecordedStep *recorded = current_step(playback);
    move_to_site(step, &playback->window, "target");
    move_to_site(step, &playback->address, "url");
    sc_perform(step, &playback->performer,
               &(ScAction){.verb = recorded->does.verb,
                           .details = recorded->fields,
                           .window = playback->window,
                           .address = playback->address,
                           .value = recorded->value,
                           .is_secret = recorded->is_secret,
                           .patience_ms = recorded->timeout_ms,
                           .follows_page = true,
                           .must_navigate = recorded->navigates},
               on_acted);
}

static void next_step(ScStep *step)
{
    ScPlayback *playback = playback_of(step);
    if (playback->position == playback->recording->steps->len) {
        playback->passed = true;
        sc_step_done(step);
        return;
    }
    playback->position++;
    /* A sign-in is over with the page that its last input leads to. */
    if (playback->holds_landing && is_last_input(playback))
        sc_tab_expect_landing(step->page->tab);
    ((Replaying *)step->state)->phase = ACTING;
    sc_navigation_forget_way(step->page->navigation);
    sc_step_allow(step, step->page->settings->timeout_ms);
    /* A recording that opens no address begins on the start page. */
    if (sc_verb_needs_page(current_step(playback)->does.verb) && !sc_live_page_has_loaded(step->page))
        sc_step_run(step, SC_STEPS({&sc_step_load, NULL}, {&sc_step_settle, NULL}), perform_step);
    else
        perform_step(step);
}

/* A page that hangs while it is audited fails the step that led to it. */
static void on_failure(ScStep *step, ScFailure failure, const char *reason)
{
    ScPlayback *playback = playback_of(step);
    Phase phase = ((const Replaying *)step->state)->phase;
    if (playback->failure == NULL)
        playback->failure = g_strdup(reason);
    if (phase == PICTURING || !playback->audits || !sc_live_page_has_loaded(step->page))
        sc_step_done(step);
    else if (phase == ACTING && failure != SC_FAILURE_TIMEOUT)
        audit(step);
    else
        photograph(step);
}

static void start(ScStep *step)
{
    ScLivePage *page = step->page;
    ScPlayback *playback = playback_of(step);
    playback->performer.forbidden = playback->recording->home;
    playback->performer.width = page->settings->mobile ? 390 : 1280;
    playback->performer.height = page->settings->mobile ? 844 : 800;
    sc_live_page_begin_user_steps(page);
    sc_live_page_expect(page, page->load->url);
    page->facts = sc_facts_new(page->load->url);
    next_step(step);
}

const ScStepKind sc_step_replay = {.state_size = sizeof(Replaying), .start = start, .on_failure = on_failure};
