/* The step that does one recorded step. It tries until the step's element can be used, and then acts once. */
#include "browser/pool/alias.h"
#include "browser/steps/input.h"
#include "browser/steps/steps.h"
#include "explorer/journey/playback.h"
#include "explorer/session/secret_places.h"
#include "model/identity.h"
#include "model/text.h"
#include "net/timer.h"

#include <string.h>

#define POLL_MS 50
/* A spinner that lies over the element goes away, and a pulsing button never rests. */
#define MAX_UNSTEADY_MS 1000
#define MAX_TYPED_BYTES 100

typedef struct {
    gint64 until_ms;
    gint64 found_ms;
    ScPointer pointer;
    ScKey key;
    const char *text; /* What is typed. */
    bool is_secret;
    bool is_typed;
    bool has_acted;
} Acting;

static void look(ScStep *step);

static ScPlayback *playback_of(const ScStep *step)
{
    return (ScPlayback *)step->argument;
}

static const ScRecordedStep *recorded(const ScStep *step)
{
    return sc_playback_step(playback_of(step));
}

static double number_of(const cJSON *object, const char *name)
{
    const cJSON *item = sc_json_get(object, name);
    return cJSON_IsNumber(item) ? item->valuedouble : 0;
}

static ScUrl *moved(const ScStep *step, const char *field)
{
    return sc_recording_move(playback_of(step)->recording, sc_json_string(recorded(step)->fields, field),
                             step->page->load->site->start->origin);
}

static void try_again(ScStep *step, const char *problem)
{
    if (sc_now_ms() < ((const Acting *)step->state)->until_ms) {
        sc_step_wake_in(step, POLL_MS);
        return;
    }
    g_autofree char *reason =
        g_strdup_printf("%s (waited %g s)", problem, recorded(step)->timeout_ms / 1000.0);
    sc_step_fail(step, SC_FAILURE_OTHER, reason);
}

static void on_acted(ScStep *step)
{
    Acting *acting = step->state;
    acting->has_acted = true;
    acting->until_ms = sc_now_ms() + recorded(step)->timeout_ms;
    sc_step_allow(step, recorded(step)->timeout_ms + step->page->settings->timeout_ms);
    (recorded(step)->navigates ? look : sc_step_done)(step);
}

static void give_input(ScStep *step, ScStepOrder first, ScStepOrder second)
{
    step->page->input_session = playback_of(step)->reach.session;
    sc_step_run(step, (const ScStepOrder[]){first, second, {0}}, on_acted);
}

/* An absolute link may lead to the reference, or to where the recording was made: mostly production. */
static const char *forbidden_origin(const ScStep *step)
{
    const ScLivePage *page = step->page;
    const ScUrl *here = sc_navigation_url(page->navigation);
    const ScUrl *home = playback_of(step)->recording->home;
    bool is_home = home != NULL && sc_url_twin_origins(here, home) &&
                   !sc_url_twin_origins(here, page->load->site->start);
    return is_home || sc_is_other_side(page->settings, page->load->site, here) ? here->origin : NULL;
}

static void click(ScStep *step)
{
    static const char *const buttons[][2] = {
        {"auxiliary", "middle"}, {"secondary", "right"}, {"back", "back"}, {"forward", "forward"}};
    const ScRecordedStep *act = recorded(step);
    ScPointer *pointer = &((Acting *)step->state)->pointer;
    for (size_t i = 0; i < G_N_ELEMENTS(buttons); i++) {
        if (sc_text_equal(sc_json_string(act->fields, "button"), buttons[i][0]))
            pointer->button = buttons[i][1];
    }
    pointer->twice = act->does.verb == SC_VERB_DOUBLE_CLICK;
    pointer->hold_ms = sc_json_int(act->fields, "duration");
    sc_step_allow(step, pointer->hold_ms + step->page->settings->timeout_ms);
    give_input(step, (ScStepOrder){&sc_step_hover, pointer},
               (ScStepOrder){act->does.verb != SC_VERB_HOVER ? &sc_step_click : NULL, pointer});
}

static void point(ScStep *step, const cJSON *seen)
{
    Acting *acting = step->state;
    const ScReach *reach = &playback_of(step)->reach;
    ScPointer now = {.x = reach->x + number_of(seen, "x"), .y = reach->y + number_of(seen, "y")};
    bool is_first = acting->found_ms == 0;
    bool is_steady = ABS(now.x - acting->pointer.x) + ABS(now.y - acting->pointer.y) < 1 &&
                     !sc_json_bool(seen, "isCovered");
    acting->pointer = now;
    if (is_first)
        acting->found_ms = sc_now_ms();
    if (is_first || (!is_steady && sc_now_ms() < acting->found_ms + MAX_UNSTEADY_MS))
        sc_step_wake_in(step, POLL_MS);
    else
        click(step);
}

static void on_field_ready(cJSON *result, G_GNUC_UNUSED const char *error, void *data)
{
    static const ScKey end = {.name = "End"};
    static const ScKey delete = {.name = "Delete"};
    ScStep *step = data;
    const Acting *acting = step->state;
    const cJSON *answer = sc_reply_value(result);
    const char *problem = sc_json_string(answer, "problem");
    /* A list that leaves the page when it is set may not get to answer. */
    if (problem != NULL || (answer == NULL && acting->is_typed))
        try_again(step, problem != NULL ? problem : "its element went away");
    else if (!acting->is_typed)
        on_acted(step);
    else if (*acting->text == '\0')
        give_input(step, (ScStepOrder){&sc_step_key, &delete}, (ScStepOrder){0});
    else if (acting->is_secret || strlen(acting->text) > MAX_TYPED_BYTES)
        give_input(step, (ScStepOrder){&sc_step_insert, acting->text}, (ScStepOrder){&sc_step_key, &end});
    else
        give_input(step, (ScStepOrder){&sc_step_type, acting->text}, (ScStepOrder){0});
}

static void fill(ScStep *step, const cJSON *field)
{
    const ScPlayback *playback = playback_of(step);
    const ScRecordedStep *act = recorded(step);
    Acting *acting = step->state;
    bool is_password = sc_json_bool(field, "isPassword");
    const char *own =
        is_password ? playback->password : (sc_json_bool(field, "isName") ? playback->user : NULL);
    acting->text = own != NULL ? own : act->value;
    acting->is_secret = act->is_secret || is_password;
    acting->is_typed = sc_json_bool(field, "isTyped");
    g_autofree char *refusal = acting->is_secret
                                   ? sc_page_refuse_secret(step->page, sc_json_string(field, "origin"),
                                                           sc_json_string(field, "action"))
                                   : NULL;
    if (own == NULL && acting->is_secret && playback->withholds_secrets)
        sc_step_fail(
            step, SC_FAILURE_OTHER,
            "it types a secret that is for the checked site alone. Pass --compare-storage-state instead");
    else if (refusal != NULL)
        sc_step_fail(step, SC_FAILURE_OTHER, refusal);
    else
        sc_reach_run(&playback->reach, step, sc_replay_function("prepareChange"),
                     sc_params("step", cJSON_Duplicate(act->fields, true), "isSecret",
                               cJSON_CreateBool(acting->is_secret), "value",
                               acting->is_typed ? cJSON_CreateNull() : cJSON_CreateString(acting->text),
                               NULL),
                     on_field_ready);
}

static void move_key(ScStep *step)
{
    ScPlayback *playback = playback_of(step);
    ScKey *key = &((Acting *)step->state)->key;
    bool is_down = recorded(step)->does.verb == SC_VERB_KEY_DOWN;
    const char *name = sc_json_string(recorded(step)->fields, "key");
    playback->modifiers =
        is_down ? playback->modifiers | sc_key_modifier(name) : playback->modifiers & ~sc_key_modifier(name);
    *key = (ScKey){name, is_down ? SC_KEY_DOWN : SC_KEY_UP, playback->modifiers};
    give_input(step, (ScStepOrder){&sc_step_key, key}, (ScStepOrder){0});
}

static void on_evaluated(cJSON *result, G_GNUC_UNUSED const char *error, void *data)
{
    const char *thrown =
        sc_json_string(sc_json_get(sc_json_get(result, "exceptionDetails"), "exception"), "description");
    g_autofree char *problem = thrown != NULL
                                   ? g_strdup_printf("it threw %.*s", (int)strcspn(thrown, "\n"), thrown)
                                   : g_strdup("it stayed false");
    if (cJSON_IsTrue(sc_reply_value(result)))
        on_acted(data);
    else
        try_again(data, problem);
}

/* The expression is the user's own script. One that awaits something gets no longer than the step has. */
static void evaluate(ScStep *step)
{
    g_autofree char *expression = g_strchomp(g_strdup(sc_json_string(recorded(step)->fields, "expression")));
    if (g_str_has_suffix(expression, ";"))
        expression[strlen(expression) - 1] = '\0';
    g_autofree char *declaration = g_strconcat(
        "async (ms) => Boolean(await Promise.race([(", expression,
        "\n), new Promise((end) => (AbortSignal.timeout(ms).onabort = () => end(false)))]))", NULL);
    gint64 left_ms = MAX(((const Acting *)step->state)->until_ms - sc_now_ms(), POLL_MS);
    sc_reach_run(&playback_of(step)->reach, step, declaration, cJSON_CreateNumber((double)left_ms),
                 on_evaluated);
}

static void on_closed(G_GNUC_UNUSED cJSON *result, G_GNUC_UNUSED const char *error, void *data)
{
    sc_step_done(data);
}

static void act_on(ScStep *step, const cJSON *seen)
{
    ScVerb act = recorded(step)->does.verb;
    if (act == SC_VERB_CLICK || act == SC_VERB_DOUBLE_CLICK || act == SC_VERB_HOVER)
        point(step, seen);
    else if (act == SC_VERB_CHANGE)
        fill(step, seen);
    else if (act == SC_VERB_KEY_DOWN || act == SC_VERB_KEY_UP)
        move_key(step);
    else if (act == SC_VERB_WAIT_FOR_EXPRESSION)
        evaluate(step);
    else if (act == SC_VERB_CLOSE)
        sc_reach_call(&playback_of(step)->reach, step, "Page.close", NULL, on_closed);
    else
        on_acted(step);
}

static void on_tried(cJSON *result, G_GNUC_UNUSED const char *error, void *data)
{
    ScStep *step = data;
    ScPlayback *playback = playback_of(step);
    sc_alias_restore(step->page->settings, result);
    const cJSON *seen = sc_reply_value(result);
    const char *problem = seen != NULL ? sc_json_string(seen, "problem") : "the page could not be read";
    const char *origin = forbidden_origin(step);
    g_autofree char *astray =
        origin != NULL
            ? g_strdup_printf("the page has left for %s, where the recording is not to run", origin)
            : NULL;
    if (astray != NULL || problem != NULL) {
        try_again(step, astray != NULL ? astray : problem);
        return;
    }
    /* What a key sets off is often recorded with its release. */
    if (recorded(step)->does.verb != SC_VERB_KEY_UP || playback->stamp == NULL) {
        g_free(playback->stamp);
        playback->stamp = g_strdup(sc_json_string(seen, "stamp"));
    }
    act_on(step, seen);
}

static void on_stamped(cJSON *result, G_GNUC_UNUSED const char *error, void *data)
{
    ScStep *step = data;
    ScPlayback *playback = playback_of(step);
    sc_alias_restore(step->page->settings, result);
    const cJSON *seen = sc_reply_value(result);
    bool has_moved = seen != NULL && !sc_text_equal(sc_json_string(seen, "stamp"), playback->stamp);
    if (has_moved && !sc_json_bool(seen, "isLoading")) {
        g_clear_pointer(&playback->stamp, g_free);
        sc_step_done(step);
    } else if (has_moved || sc_live_page_is_leaving(step->page)) {
        sc_step_wake_in(step, POLL_MS);
    } else {
        try_again(step, "it did not lead to another page");
    }
}

static cJSON *describe_step(const ScStep *step)
{
    cJSON *fields = cJSON_Duplicate(recorded(step)->fields, true);
    g_autoptr(ScUrl) url = moved(step, "url");
    g_autofree char *href = url != NULL ? sc_alias_for_browser(step->page->settings, url->href) : NULL;
    if (href != NULL)
        cJSON_ReplaceItemInObjectCaseSensitive(fields, "url", cJSON_CreateString(href));
    return fields;
}

static void on_reached(ScStep *step)
{
    ScReach *reach = &playback_of(step)->reach;
    ScVerb act = recorded(step)->does.verb;
    bool has_acted = ((const Acting *)step->state)->has_acted;
    bool is_gone = reach->document == NULL && (reach->target != NULL || reach->frames != NULL);
    /* A pop-up may close itself, and take with it what was still to be done there. */
    if (is_gone && (has_acted || act == SC_VERB_CLOSE || act == SC_VERB_KEY_UP)) {
        sc_step_done(step);
    } else if (reach->document == NULL) {
        try_again(step, is_gone ? "its frame or window did not appear" : "the page could not be read");
    } else if (has_acted) {
        sc_reach_run(reach, step, sc_replay_function("documentStamp"), NULL, on_stamped);
    } else {
        sc_reach_run(reach, step, sc_replay_function("tryStampedStep"), describe_step(step), on_tried);
    }
}

static void look(ScStep *step)
{
    /* Until the step has acted, a likelier window may yet open. After that, its address may change. */
    if (!((const Acting *)step->state)->has_acted)
        g_clear_pointer(&playback_of(step)->reach.window, g_free);
    sc_step_run(step, (const ScStepOrder[]){{&sc_step_reach, &playback_of(step)->reach}, {0}}, on_reached);
}

static void begin(ScStep *step)
{
    ScReach *reach = &playback_of(step)->reach;
    const ScRecordedStep *act = recorded(step);
    const cJSON *frames = sc_json_get(act->fields, "frame");
    sc_url_free(reach->target);
    reach->target = moved(step, "target");
    reach->frames = cJSON_GetArraySize(frames) > 0 ? frames : NULL;
    reach->wants_pop_up = act->does.verb == SC_VERB_CLOSE;
    ((Acting *)step->state)->until_ms = sc_now_ms() + act->timeout_ms;
    sc_step_allow(step, act->timeout_ms + step->page->settings->timeout_ms);
    /* The tab itself is closed when the journey is over. */
    (act->does.verb == SC_VERB_CLOSE && reach->target == NULL ? sc_step_done : look)(step);
}

static void start(ScStep *step)
{
    ScLivePage *page = step->page;
    ScVerb act = recorded(step)->does.verb;
    sc_navigation_forget_way(page->navigation);
    sc_step_allow(step, page->settings->timeout_ms);
    if (act == SC_VERB_NAVIGATE || act == SC_VERB_SET_VIEWPORT || act == SC_VERB_EMULATE_NETWORK)
        sc_step_run(step, (const ScStepOrder[]){{&sc_step_steer, playback_of(step)}, {0}}, sc_step_done);
    else if (!sc_live_page_has_loaded(page))
        sc_step_run(step, (const ScStepOrder[]){{&sc_step_load, NULL}, {&sc_step_settle, NULL}, {0}}, begin);
    else
        begin(step);
}

const ScStepKind sc_step_act = {.state_size = sizeof(Acting), .start = start, .on_wake = look};
