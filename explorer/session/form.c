/* Finds a sign-in form, fills it in and sends it. It looks at the page anew after every action. */
#include "explorer/session/form.h"

#include "browser/steps/steps.h"
#include "model/known.h"

#define POLL_MS 100
/* How long a page that asks for nothing may take to draw its form, or to answer one. */
#define PATIENCE_MS 8000
#define DISABLED_PATIENCE_MS 2000
#define MAX_OPENERS 3

typedef struct {
    gint64 moved_us;
    bool asks_password;
    bool has_sent_name;
    bool is_typing_password;
    bool has_typed_password;
    bool has_waited; /* For the answer, so the page that it led to has yet to settle. */
} Signing;

static void survey(ScStep *step);

static ScFormTry *form_of(const ScStep *step)
{
    return (ScFormTry *)step->argument;
}

void sc_form_try_clear(ScFormTry *form)
{
    sc_playback_clear(&form->playback);
    g_free(form->obstacle);
    g_free(form->message);
    sc_url_free(form->landing);
    cJSON_Delete(form->memory);
    cJSON_Delete(form->details);
    cJSON_Delete(form->before);
    cJSON_Delete(form->after);
    *form = (ScFormTry){0};
}

static void finish(ScStep *step)
{
    ScLivePage *page = step->page;
    sc_facts_free(page->facts);
    page->facts = sc_live_page_describe(page);
    form_of(step)->landing = sc_url_copy(page->facts->final_url);
    sc_step_done(step);
}

static void save_and_finish(ScStep *step)
{
    sc_step_run(step, SC_STEPS({&sc_step_save_state, &form_of(step)->after}), finish);
}

/* Takes `obstacle`. */
static void give_up(ScStep *step, char *obstacle)
{
    form_of(step)->obstacle = obstacle;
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
    const ScPlayback *playback = &form_of(step)->playback;
    g_autofree char *failure = sc_playback_describe_failure(playback);
    give_up(step, g_strdup_printf("%s: %s", playback->recording->path, failure));
}

static void on_settled(ScStep *step)
{
    ((Signing *)step->state)->moved_us = g_get_monotonic_time();
    sc_step_allow(step, step->page->settings->timeout_ms + PATIENCE_MS);
    survey(step);
}

static void settle(ScStep *step)
{
    sc_step_allow(step, step->page->settings->timeout_ms);
    sc_step_run(step, SC_STEPS({&sc_step_settle_input, NULL}), on_settled);
}

/* Takes `details`. */
static void perform(ScStep *step, ScAction action, cJSON *details, ScStepFunc *resume)
{
    ScFormTry *form = form_of(step);
    cJSON_Delete(form->details);
    action.details = form->details = details;
    sc_perform(step, &form->playback.performer, &action, resume);
}

static cJSON *part_of_form(const char *name)
{
    return sc_params("signIn", sc_json_text(name), NULL);
}

static void release_enter(ScStep *step)
{
    perform(step, (ScAction){.verb = SC_VERB_KEY_UP}, sc_params("key", sc_json_text("Enter"), NULL), settle);
}

/* Enter sends a form that has no button, or whose button stays disabled. */
static void on_button_tried(ScStep *step)
{
    const ScPerformer *performer = &form_of(step)->playback.performer;
    if (performer->problem != NULL && !performer->has_left)
        perform(step, (ScAction){.verb = SC_VERB_KEY_DOWN}, sc_params("key", sc_json_text("Enter"), NULL),
                release_enter);
    else
        settle(step);
}

static void on_filled(ScStep *step);

static void fill(ScStep *step, bool is_password)
{
    const ScPerformer *performer = &form_of(step)->playback.performer;
    ((Signing *)step->state)->is_typing_password = is_password;
    perform(step,
            (ScAction){.verb = SC_VERB_CHANGE,
                       .value = is_password ? performer->password : performer->user,
                       .is_secret = true},
            part_of_form(is_password ? "password" : "name"), on_filled);
}

static void on_filled(ScStep *step)
{
    Signing *signing = step->state;
    const ScFormTry *form = form_of(step);
    if (form->playback.performer.problem != NULL) {
        /* The form may have been replaced since it was surveyed. */
        sc_step_wake_in(step, POLL_MS);
    } else if (signing->asks_password && !signing->is_typing_password) {
        fill(step, true);
    } else {
        signing->has_typed_password = signing->is_typing_password;
        signing->has_sent_name |= !signing->is_typing_password;
        sc_live_page_mark(step->page);
        if (signing->has_typed_password && form->playback.holds_landing)
            sc_tab_expect_landing(step->page->tab);
        perform(step, (ScAction){.verb = SC_VERB_CLICK, .patience_ms = DISABLED_PATIENCE_MS},
                part_of_form("submit"), on_button_tried);
    }
}

static bool is_busy(const ScLivePage *page)
{
    return sc_live_page_is_leaving(page) || sc_requests_tally(page->requests).awaits_answer;
}

static bool is_worth_waiting(const ScStep *step)
{
    const Signing *signing = step->state;
    gint64 waited_ms = (g_get_monotonic_time() - signing->moved_us) / G_TIME_SPAN_MILLISECOND;
    return waited_ms < MIN(PATIENCE_MS, step->page->settings->timeout_ms) || is_busy(step->page);
}

static void fill_form(ScStep *step, const cJSON *seen)
{
    Signing *signing = step->state;
    const ScLivePage *page = step->page;
    char *refusal = sc_page_refuse_secret(page, sc_navigation_url(page->navigation)->href,
                                          sc_json_string(seen, "action"));
    bool asks_name = sc_json_bool(seen, "hasName");
    signing->asks_password = sc_json_bool(seen, "hasPassword");
    cJSON_ReplaceItemInObject(form_of(step)->memory, "known",
                              cJSON_Duplicate(sc_json_get(seen, "lines"), true));
    if (refusal != NULL)
        give_up(step, refusal);
    else if (asks_name && form_of(step)->playback.performer.user == NULL)
        give_up(step, g_strdup("the form asks for a name too, and none was given"));
    else if (!is_worth_waiting(step) && form_of(step)->playback.performer.problem != NULL)
        on_failure(step, SC_FAILURE_OTHER, "its form cannot be filled in");
    else
        fill(step, !asks_name);
}

static void keep_message(ScFormTry *form, const cJSON *seen)
{
    const char *alert = sc_json_string(seen, "alert");
    g_free(form->message);
    form->message =
        g_strdup(alert != NULL || form->playback.recording != NULL ? alert : sc_json_string(seen, "news"));
}

static void look_for_form(ScStep *step, const cJSON *seen)
{
    Signing *signing = step->state;
    cJSON *pressed = cJSON_GetObjectItem(form_of(step)->memory, "pressed");
    const char *opener = signing->has_sent_name ? NULL : sc_json_string(seen, "opener");
    g_autofree char *place = place_of(step->page);
    int status = sc_navigation_status(step->page->navigation);
    if (sc_json_bool(seen, "hasPassword") || (sc_json_bool(seen, "hasName") && !signing->has_sent_name)) {
        fill_form(step, seen);
    } else if (opener != NULL && cJSON_GetArraySize(pressed) < MAX_OPENERS) {
        cJSON *details =
            sc_params("signIn", sc_json_text("opener"), "pressed", cJSON_Duplicate(pressed, true), NULL);
        cJSON_AddItemToArray(pressed, cJSON_CreateString(opener));
        perform(step, (ScAction){.verb = SC_VERB_CLICK}, details, settle);
    } else if (status < 400 && !(signing->has_sent_name && sc_json_string(seen, "alert") != NULL) &&
               is_worth_waiting(step)) {
        sc_step_wake_in(step, POLL_MS);
    } else if (signing->has_sent_name) {
        keep_message(form_of(step), seen);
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
    ScFormTry *form = form_of(step);
    bool has_alert = sc_json_string(seen, "alert") != NULL;
    bool is_asking = sc_json_bool(seen, "hasPassword") || !sc_live_page_is_on_site(page);
    bool is_signing_in = is_asking || sc_url_is_sign_in(sc_navigation_url(page->navigation));
    bool says_no = has_alert || (sc_json_string(seen, "news") != NULL && was_turned_down(page));
    if (is_signing_in && (is_busy(page) || !says_no) && is_worth_waiting(step)) {
        signing->has_waited = true;
        sc_step_wake_in(step, POLL_MS);
    } else if (!is_signing_in && signing->has_waited) {
        signing->has_waited = false;
        settle(step);
    } else {
        keep_message(form, seen);
        form->is_refused =
            is_asking || (is_signing_in && says_no) || sc_navigation_status(page->navigation) >= 400;
        save_and_finish(step);
    }
}

static void on_surveyed(cJSON *seen, const char *error, void *data)
{
    ScStep *step = data;
    if (error != NULL) {
        if (sc_step_tolerates_error(step, error))
            sc_step_wake_in(step, POLL_MS);
    } else if (form_of(step)->playback.failure != NULL) {
        keep_message(form_of(step), seen);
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
    const Signing *signing = step->state;
    if (page->phase == SC_PAGE_LOADING) {
        settle(step);
    } else if (page->phase == SC_PAGE_READY) {
        sc_step_call(step, "surveySignIn", cJSON_Duplicate(form_of(step)->memory, true), on_surveyed);
    } else {
        g_autoptr(ScFacts) facts = sc_live_page_describe(page);
        g_autofree char *status = g_strdup_printf("status %d, and no page", facts->status);
        /* A form may be answered with JSON, or with nothing but a status. */
        form_of(step)->is_refused = facts->status >= 400;
        if (signing->has_typed_password && facts->status != 0)
            save_and_finish(step);
        else
            on_failure(step, facts->failure, facts->reason != NULL ? facts->reason : status);
    }
}

static void on_replayed(ScStep *step)
{
    ((Signing *)step->state)->has_typed_password = true;
    bool can_be_read = sc_live_page_has_loaded(step->page) && step->page->phase != SC_PAGE_ENDED;
    (can_be_read || form_of(step)->playback.passed ? settle : give_up_replay)(step);
}

static void start(ScStep *step)
{
    ScFormTry *form = form_of(step);
    form->memory = cJSON_Parse("{\"known\":[],\"pressed\":[]}");
    if (form->playback.recording != NULL) {
        sc_step_run(step, SC_STEPS({&sc_step_replay, &form->playback}), on_replayed);
        return;
    }
    sc_live_page_begin_user_steps(step->page);
    sc_step_run(
        step, SC_STEPS({&sc_step_load, NULL}, {&sc_step_settle, NULL}, {&sc_step_save_state, &form->before}),
        on_settled);
}

const ScStepKind sc_step_send_form = {.state_size = sizeof(Signing),
                                      .start = start,
                                      .on_wake = survey,
                                      .on_document_end = settle,
                                      .on_failure = on_failure};
