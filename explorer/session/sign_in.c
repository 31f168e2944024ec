/* The step that finds a sign-in form, fills it in and sends it. It looks anew after every move. */
#include "browser/steps/input.h"
#include "browser/steps/steps.h"
#include "explorer/session/secret_places.h"
#include "explorer/session/steps.h"
#include "model/json.h"
#include "model/known.h"
#include "net/timer.h"

#define POLL_MS 100
/* How long a page that asks for nothing may take to draw its form, or to answer one. */
#define PATIENCE_MS 8000
#define DISABLED_PATIENCE_MS 2000
#define MAX_OPENERS 3

typedef struct {
    ScPointer pointer;
    gint64 moved_ms;
    bool asks_password;
    bool has_sent_name;
    bool has_typed_password;
    bool is_sending; /* The fields are filled, and the button is next. */
    bool has_waited; /* For the answer, so the page that it led to has yet to settle. */
} Signing;

static const ScKey end_key = {.name = "End"};
static const ScKey enter_key = {.name = "Enter"};

static void survey(ScStep *step);

static ScSignIn *sign_in_of(const ScStep *step)
{
    return (ScSignIn *)step->argument;
}

void sc_sign_in_clear(ScSignIn *sign_in)
{
    sc_playback_clear(&sign_in->playback);
    g_free(sign_in->obstacle);
    g_free(sign_in->message);
    sc_url_free(sign_in->landing);
    cJSON_Delete(sign_in->memory);
    cJSON_Delete(sign_in->before);
    cJSON_Delete(sign_in->after);
    *sign_in = (ScSignIn){0};
}

static void finish(ScStep *step)
{
    ScLivePage *page = step->page;
    sc_facts_free(page->facts);
    page->facts = sc_live_page_describe(page);
    sign_in_of(step)->landing = sc_url_copy(page->facts->final_url);
    sc_step_done(step);
}

static void save_and_finish(ScStep *step)
{
    sc_step_run(step, (const ScStepOrder[]){{&sc_step_save_state, &sign_in_of(step)->after}, {0}}, finish);
}

/* Takes `obstacle`. */
static void give_up(ScStep *step, char *obstacle)
{
    sign_in_of(step)->obstacle = obstacle;
    finish(step);
}

/* Without the query, which may hold a token. */
static char *place_of(const ScLivePage *page)
{
    const ScUrl *url = sc_navigation_url(page->navigation);
    return g_strconcat(url->origin, url->path, NULL);
}

static void on_failure(ScStep *step, G_GNUC_UNUSED ScFailure failure, const char *reason)
{
    g_autofree char *place = place_of(step->page);
    give_up(step, g_strdup_printf("%s failed: %s", place, reason));
}

static void give_up_replay(ScStep *step)
{
    const ScPlayback *playback = &sign_in_of(step)->playback;
    g_autofree char *failure = sc_playback_describe_failure(playback);
    give_up(step, g_strdup_printf("%s: %s", playback->recording->path, failure));
}

static void on_settled(ScStep *step)
{
    ((Signing *)step->state)->moved_ms = sc_now_ms();
    sc_step_allow(step, step->page->settings->timeout_ms + PATIENCE_MS);
    survey(step);
}

static void settle(ScStep *step)
{
    sc_step_allow(step, step->page->settings->timeout_ms);
    sc_step_run(step, (const ScStepOrder[]){{&sc_step_settle_input, NULL}, {0}}, on_settled);
}

static void on_aimed(cJSON *aim, G_GNUC_UNUSED const char *error, void *data)
{
    ScStep *step = data;
    Signing *signing = step->state;
    signing->pointer = (ScPointer){.x = cJSON_GetNumberValue(sc_json_get(aim, "x")),
                                   .y = cJSON_GetNumberValue(sc_json_get(aim, "y"))};
    if (sc_json_get(aim, "x") != NULL)
        sc_step_run(step,
                    (const ScStepOrder[]){
                        {&sc_step_hover, &signing->pointer}, {&sc_step_click, &signing->pointer}, {0}},
                    settle);
    else if (aim == NULL || sc_json_bool(aim, "isPressed") || !signing->is_sending)
        settle(step);
    else if (sc_json_bool(aim, "isDisabled") && sc_now_ms() < signing->moved_ms + DISABLED_PATIENCE_MS)
        sc_step_wake_in(step, POLL_MS);
    else
        sc_step_run(step, (const ScStepOrder[]){{&sc_step_key, &enter_key}, {0}}, settle);
}

static void send_form(ScStep *step)
{
    sc_step_call(step, "aimAtSignInControl", NULL, on_aimed);
}

static void on_filled(ScStep *step)
{
    Signing *signing = step->state;
    signing->is_sending = true;
    signing->moved_ms = sc_now_ms();
    sc_live_page_mark(step->page);
    if (signing->has_typed_password && sign_in_of(step)->playback.holds_landing)
        sc_tab_expect_landing(step->page->tab);
    send_form(step);
}

/* The key is for a form that listens to nothing else. */
static void type_and(ScStep *step, const char *text, ScStepFunc *resume)
{
    sc_step_run(step, (const ScStepOrder[]){{&sc_step_insert, text}, {&sc_step_key, &end_key}, {0}}, resume);
}

static void on_password_focused(cJSON *focused, G_GNUC_UNUSED const char *error, void *data)
{
    ScStep *step = data;
    ((Signing *)step->state)->has_typed_password = cJSON_IsTrue(focused);
    if (cJSON_IsTrue(focused))
        type_and(step, sign_in_of(step)->password, on_filled);
    else
        sc_step_wake_in(step, POLL_MS);
}

/* The page may have been replaced while the name was typed. */
static void fill_password(ScStep *step)
{
    const ScLivePage *page = step->page;
    g_autofree char *refusal = sc_page_refuse_secret(page, sc_navigation_url(page->navigation)->href, NULL);
    if (page->phase == SC_PAGE_READY && refusal == NULL)
        sc_step_call(step, "focusSignInField", cJSON_CreateString("password"), on_password_focused);
    else
        survey(step);
}

static void on_name_focused(cJSON *focused, G_GNUC_UNUSED const char *error, void *data)
{
    ScStep *step = data;
    Signing *signing = step->state;
    if (!cJSON_IsTrue(focused)) {
        sc_step_wake_in(step, POLL_MS);
        return;
    }
    signing->has_sent_name = !signing->asks_password;
    type_and(step, sign_in_of(step)->user, signing->asks_password ? fill_password : on_filled);
}

static void fill_form(ScStep *step, const cJSON *seen)
{
    Signing *signing = step->state;
    const ScLivePage *page = step->page;
    char *refusal = sc_page_refuse_secret(page, sc_navigation_url(page->navigation)->href,
                                          sc_json_string(seen, "action"));
    bool asks_name = sc_json_bool(seen, "hasName");
    signing->asks_password = sc_json_bool(seen, "hasPassword");
    cJSON_ReplaceItemInObject(sign_in_of(step)->memory, "known",
                              cJSON_Duplicate(sc_json_get(seen, "lines"), true));
    if (refusal != NULL)
        give_up(step, refusal);
    else if (asks_name && sign_in_of(step)->user == NULL)
        give_up(step, g_strdup("the form asks for a name too, and none was given"));
    else if (asks_name)
        sc_step_call(step, "focusSignInField", cJSON_CreateString("name"), on_name_focused);
    else
        fill_password(step);
}

static bool is_busy(const ScLivePage *page)
{
    return sc_live_page_is_leaving(page) || sc_requests_any_open(page->requests, false);
}

static bool is_worth_waiting(const ScStep *step)
{
    const Signing *signing = step->state;
    return sc_now_ms() < signing->moved_ms + MIN(PATIENCE_MS, step->page->settings->timeout_ms) ||
           is_busy(step->page);
}

static void keep_message(ScSignIn *sign_in, const cJSON *seen)
{
    const char *alert = sc_json_string(seen, "alert");
    g_free(sign_in->message);
    sign_in->message =
        g_strdup(alert != NULL || sign_in->playback.recording != NULL ? alert : sc_json_string(seen, "news"));
}

static void look_for_form(ScStep *step, const cJSON *seen)
{
    Signing *signing = step->state;
    cJSON *pressed = cJSON_GetObjectItem(sign_in_of(step)->memory, "pressed");
    const char *opener = signing->has_sent_name ? NULL : sc_json_string(seen, "opener");
    g_autofree char *place = place_of(step->page);
    int status = sc_navigation_status(step->page->navigation);
    if (sc_json_bool(seen, "hasPassword") || (sc_json_bool(seen, "hasName") && !signing->has_sent_name)) {
        fill_form(step, seen);
    } else if (opener != NULL && cJSON_GetArraySize(pressed) < MAX_OPENERS) {
        cJSON *earlier = cJSON_Duplicate(pressed, true);
        cJSON_AddItemToArray(pressed, cJSON_CreateString(opener));
        sc_step_call(step, "aimAtSignInControl", earlier, on_aimed);
    } else if (status < 400 && !(signing->has_sent_name && sc_json_string(seen, "alert") != NULL) &&
               is_worth_waiting(step)) {
        sc_step_wake_in(step, POLL_MS);
    } else if (signing->has_sent_name) {
        keep_message(sign_in_of(step), seen);
        give_up(step, g_strdup_printf("%s took the name, and did not ask for a password", place));
    } else {
        give_up(step, g_strdup_printf("%s (status %d) shows no sign-in form, and no control that opens one. "
                                      "Check --login, or give it a recording",
                                      place, status));
    }
}

static bool was_turned_down(const ScLivePage *page)
{
    g_autoptr(ScFacts) facts = sc_live_page_describe(page);
    bool is_denied = facts->status >= 400;
    SC_EACH (const ScResource, resource, facts->resources)
        is_denied |= resource->kind == SC_RESOURCE_FETCH && resource->status >= 400 && !resource->noise;
    return is_denied;
}

/* Waits until the form is gone and we are back on the site, or the site has said no. */
static void await_answer(ScStep *step, const cJSON *seen)
{
    const ScLivePage *page = step->page;
    Signing *signing = step->state;
    ScSignIn *sign_in = sign_in_of(step);
    bool has_alert = sc_json_string(seen, "alert") != NULL;
    bool is_asking = sc_json_bool(seen, "hasPassword") || !sc_live_page_is_on_site(page);
    bool is_at_door = is_asking || sc_url_is_sign_in(sc_navigation_url(page->navigation));
    bool says_no = has_alert || (sc_json_string(seen, "news") != NULL && was_turned_down(page));
    if (is_at_door && (is_busy(page) || !says_no) && is_worth_waiting(step)) {
        signing->has_waited = true;
        sc_step_wake_in(step, POLL_MS);
    } else if (!is_at_door && signing->has_waited) {
        signing->has_waited = false;
        settle(step);
    } else {
        keep_message(sign_in, seen);
        sign_in->is_refused =
            is_asking || (is_at_door && says_no) || sc_navigation_status(page->navigation) >= 400;
        save_and_finish(step);
    }
}

static void on_surveyed(cJSON *seen, const char *error, void *data)
{
    ScStep *step = data;
    if (error != NULL) {
        if (sc_step_tolerates_error(step, error))
            sc_step_wake_in(step, POLL_MS);
    } else if (sign_in_of(step)->playback.failure != NULL) {
        keep_message(sign_in_of(step), seen);
        give_up_replay(step);
    } else if (((const Signing *)step->state)->has_typed_password) {
        await_answer(step, seen);
    } else {
        look_for_form(step, seen);
    }
}

static void survey(ScStep *step)
{
    const ScLivePage *page = step->page;
    Signing *signing = step->state;
    signing->is_sending = false;
    if (page->phase == SC_PAGE_LOADING) {
        settle(step);
    } else if (page->phase == SC_PAGE_READY) {
        sc_step_call(step, "surveySignIn", cJSON_Duplicate(sign_in_of(step)->memory, true), on_surveyed);
    } else {
        g_autoptr(ScFacts) facts = sc_live_page_describe(page);
        g_autofree char *status = g_strdup_printf("status %d, and no page", facts->status);
        /* A form may be answered with JSON, or with nothing but a status. */
        sign_in_of(step)->is_refused = facts->status >= 400;
        if (signing->has_typed_password && facts->status != 0)
            save_and_finish(step);
        else
            on_failure(step, facts->failure, facts->reason != NULL ? facts->reason : status);
    }
}

static void on_wake(ScStep *step)
{
    (((const Signing *)step->state)->is_sending ? send_form : survey)(step);
}

static void on_change(ScStep *step, ScNavigationChange change)
{
    if (change == SC_NAVIGATION_DOCUMENT || change == SC_NAVIGATION_ENDED)
        settle(step);
}

static void on_replayed(ScStep *step)
{
    ((Signing *)step->state)->has_typed_password = true;
    bool can_be_read = sc_live_page_has_loaded(step->page) && step->page->phase != SC_PAGE_ENDED;
    (can_be_read || sign_in_of(step)->playback.passed ? settle : give_up_replay)(step);
}

static void start(ScStep *step)
{
    ScSignIn *sign_in = sign_in_of(step);
    sign_in->memory = cJSON_Parse("{\"known\":[],\"pressed\":[]}");
    if (sign_in->playback.recording != NULL) {
        sc_step_run(step, (const ScStepOrder[]){{&sc_step_replay, &sign_in->playback}, {0}}, on_replayed);
        return;
    }
    sc_live_page_begin_user_steps(step->page);
    sc_step_run(
        step,
        (const ScStepOrder[]){
            {&sc_step_load, NULL}, {&sc_step_settle, NULL}, {&sc_step_save_state, &sign_in->before}, {0}},
        on_settled);
}

const ScStepKind sc_step_sign_in = {.state_size = sizeof(Signing),
                                    .start = start,
                                    .on_wake = on_wake,
                                    .on_change = on_change,
                                    .on_failure = on_failure};
