/* One visit of a repeat. */
#include "browser/action/outcome.h"
#include "browser/pool/retry.h"
#include "browser/steps/steps.h"
#include "explorer/repeat/repeat.h"
#include "model/known.h"
#include "model/record/record.h"

#define LINGER_MS 2000
#define HURRIED_LINGER_MS 200

#define ARMING_POLL_MS 5
#define MIN_USEFUL_ITEMS 4
#define PULSE_TIMEOUT_MS SC_LAST_CHANCE_MS

/* Actions share one loaded page while that is safe. */
typedef enum {
    PAGE_FRESH, /* Nothing has been done to it. */
    PAGE_USED,
    PAGE_DENIED_A_WRITE, /* It showed nothing of that, but may do so after a later action. */
    PAGE_NEEDS_RELOAD,
} PageState;

typedef struct {
    PageState page_state;
    ScVariant window;
    ScFailure failure; /* That ended the visit. */
} Visit;

static void perform_next(ScStep *step);

static ScRepeat *repeat_of(const ScStep *step)
{
    return (ScRepeat *)step->argument;
}

static void call_tab(ScStep *step, const char *method, cJSON *params, ScReplyFunc on_reply)
{
    sc_step_allow(step, 2 * PULSE_TIMEOUT_MS);
    sc_tab_call(step->page->tab, (ScCall){NULL, method, params, on_reply, step, PULSE_TIMEOUT_MS});
}

/* The page is unloaded while the guard still watches it. The tab is closed next, even after an error. */
static void leave(ScStep *step)
{
    call_tab(step, "Page.navigate", sc_params("url", cJSON_CreateString("about:blank"), NULL),
             sc_step_done_on_reply);
}

static void on_pulse(G_GNUC_UNUSED cJSON *result, const char *error, void *data)
{
    ScStep *step = data;
    ScRepeat *repeat = repeat_of(step);
    ScPerformer *performer = &repeat->performer;
    bool went_on = performer->has_left || step->page->phase != SC_PAGE_READY ||
                   ((const Visit *)step->state)->failure == SC_FAILURE_TIMEOUT;
    if (performer->outcome != NULL && error != NULL && !performer->has_left)
        sc_outcome_set(performer, "hung");
    if (performer->outcome != NULL && (went_on || error != NULL))
        sc_outcome_set(performer, "leadsOn");
    else if (repeat->attempt == NULL)
        /* Our own script failed, so nothing is known of the action. It is tried again. */
        g_clear_pointer(&performer->outcome, cJSON_Delete);
    if (performer->outcome != NULL)
        sc_repeat_end_attempt(repeat);
    (error == NULL ? leave : sc_step_done)(step);
}

/* A page that never settles is not one that hangs, so it is asked for a sign of life. */
static void on_failure(ScStep *step, ScFailure failure, G_GNUC_UNUSED const char *reason)
{
    ((Visit *)step->state)->failure = failure;
    call_tab(step, "Runtime.evaluate", sc_params("expression", cJSON_CreateString("0"), NULL), on_pulse);
}

/* Sorting and paging show nothing of a list that has been filtered down. */
static bool has_spoiled_page(const ScAttempt *attempt)
{
    const ScOutcome *outcome = &attempt->outcome;
    const ScListChange *list = sc_outcome_changed_list(outcome);
    if (attempt->verb == SC_VERB_BACK)
        return outcome->aim != SC_AIM_REACHED;
    /* Any action moves the focus, and scrolls. */
    if (attempt->verb == SC_VERB_TAB && !outcome->is_interrupted && outcome->address == NULL)
        return outcome->came.count + outcome->went.count > 0;
    if (sc_action_kind(attempt->verb)->spoils_page)
        return sc_outcome_effects(outcome) != 0;
    return list != NULL && !list->is_gone && list->after->len < MIN(list->before->len, MIN_USEFUL_ITEMS);
}

/* If the page reacted to a request that we held, or the action broke it, later actions would be judged on a
 * damaged page, so it is loaded again. */
static void end_attempt(ScStep *step)
{
    ScRepeat *repeat = repeat_of(step);
    const ScExploreSettings *settings = &repeat->settings;
    PageState *state = &((Visit *)step->state)->page_state;
    const ScAttempt *attempt = sc_repeat_end_attempt(repeat);
    const ScOutcome *outcome = &attempt->outcome;
    bool has_changed = outcome->came.count + outcome->went.count > 0 || outcome->is_routed;
    bool has_failed = settings->has_failed != NULL &&
                      settings->has_failed(repeat->side, repeat->page, attempt, settings->data);
    if (!has_failed)
        sc_repeat_plan_sequels(repeat, attempt);
    if ((outcome->is_interrupted && has_changed) || has_failed || has_spoiled_page(attempt))
        *state = PAGE_NEEDS_RELOAD;
    else if (outcome->is_interrupted && outcome->held_write)
        *state = PAGE_DENIED_A_WRITE;
    else if (*state == PAGE_FRESH)
        *state = PAGE_USED;
    perform_next(step);
}

static bool has_failed(const ScResource *file)
{
    return file->status >= 400 || file->failure != SC_FAILURE_NONE;
}

static bool has_trouble(const ScFacts *facts)
{
    SC_EACH (const ScResource, resource, facts->resources) {
        if (has_failed(resource) || resource->is_html)
            return true;
    }
    return facts->log->len + facts->mixed->len > 0;
}

/* Another page is audited as that page. */
static bool is_worth_auditing(const ScRepeat *repeat)
{
    const ScOutcome *outcome = &repeat->attempt->outcome;
    return repeat->must_audit ||
           (!outcome->is_routed && (outcome->came.count > 0 || has_trouble(repeat->performer.after)));
}

static void on_gathered(ScStep *step)
{
    ScRepeat *repeat = repeat_of(step);
    ScPerformer *performer = &repeat->performer;
    g_autoptr(ScFacts) state = sc_record_take_state(step->page->facts);
    sc_record_set(state, cJSON_CreateFalse(), "load/unsettled");
    /* A link that "Delete" has revealed may be its "Yes". Those that the crawl has met stay as they are. */
    SC_EACH (const ScSeenLink, link, state->links) {
        if (performer->risk != SC_RISK_NONE && !sc_url_is_form(link->url))
            sc_record_set_link(state, link, "isBarred", cJSON_CreateTrue());
    }
    /* Something may have been stopped while the page was being described. */
    if (!performer->is_interrupted) {
        sc_record_set(repeat->page, cJSON_CreateBool(is_worth_auditing(repeat)),
                      "exploration/attempts/%d/isAudited", repeat->attempt->index);
        sc_facts_free(performer->after);
        performer->after = g_steal_pointer(&state);
    }
    end_attempt(step);
}

static void describe_page(ScStep *step)
{
    ScRepeat *repeat = repeat_of(step);
    sc_repeat_record_outcome(repeat);
    sc_repeat_record_revealed(repeat);
    const ScOutcome *outcome = &repeat->attempt->outcome;
    if (outcome->is_interrupted || sc_attempt_is_judged_by_aim(repeat->attempt) ||
        (outcome->came.count + outcome->went.count == 0 && !has_trouble(repeat->performer.after) &&
         !repeat->must_audit)) {
        end_attempt(step);
        return;
    }
    const ScStepKind *kind = is_worth_auditing(repeat) ? &sc_step_audit_state : &sc_step_gather;
    sc_step_run(step, SC_STEPS({kind, &repeat->attempt->variant}, repeat->inspection), on_gathered);
}

/* What it brought may be owed to the write that an earlier action was denied. */
static bool is_in_doubt(const Visit *visit, const ScPerformer *performer)
{
    return visit->page_state == PAGE_DENIED_A_WRITE && !performer->is_interrupted &&
           (sc_json_int(sc_json_get(performer->outcome, "came"), "count") > 0 ||
            has_trouble(performer->after));
}

static void on_performed(ScStep *step)
{
    ScRepeat *repeat = repeat_of(step);
    ScPerformer *performer = &repeat->performer;
    const Visit *visit = step->state;
    if (performer->has_left) {
        on_failure(step, SC_FAILURE_OTHER, NULL);
    } else if (performer->problem == NULL && !is_in_doubt(visit, performer)) {
        describe_page(step);
    } else if (visit->page_state == PAGE_FRESH) {
        sc_repeat_leave_action(repeat, SC_LEFT_UNREACHABLE);
        perform_next(step);
    } else {
        /* The next visit begins with this action. */
        g_clear_pointer(&performer->outcome, cJSON_Delete);
        leave(step);
    }
}

/* What one careful attempt has waited for in vain, the next need not wait for. */
static ScAction action_of(const ScRepeat *repeat, const ScPlanned *planned)
{
    bool is_careful = repeat->manner == SC_REPEAT_CAREFULLY;
    const ScAttempt *last = sc_attempt_find(planned->control, planned->kind->verb);
    bool is_first = last == NULL || !last->is_careful;
    /* A search form does not lead to its results by itself. */
    bool has_left = last != NULL && sc_attempt_leads_to_results(last);
    const ScOutcome *expected = repeat->expected;
    bool is_hurried = repeat->settings.is_hurried;
    bool may_be_restless = (is_first && !is_hurried) || (last != NULL && last->outcome.is_restless);
    /* On the reference it could only make a control seem to work that does not. */
    bool lingers = is_careful && is_first && repeat->side == SC_SIDE_CHECKED;
    return (ScAction){.verb = planned->kind->verb,
                      .control = planned->control,
                      .value = planned->value,
                      .watch = is_careful ? SC_WATCH_CAREFULLY : SC_WATCH_EFFECTS,
                      .idles = is_careful && !has_left && may_be_restless,
                      .linger_ms = lingers * (is_hurried ? HURRIED_LINGER_MS : LINGER_MS),
                      .lists_revealed = planned->explores,
                      .expected = expected != NULL ? sc_outcome_sample(expected) : NULL,
                      .expects_list = expected != NULL && sc_outcome_changed_list(expected) != NULL};
}

static void perform_next(ScStep *step)
{
    ScRepeat *repeat = repeat_of(step);
    Visit *visit = step->state;
    const ScPlanned *next = sc_repeat_next_action(repeat);
    if (next == NULL || visit->page_state == PAGE_NEEDS_RELOAD || repeat->performer.has_left ||
        sc_traffic_risk(step->page->settings->traffic, next->control) < repeat->performer.risk) {
        leave(step);
        return;
    }
    sc_step_allow(step, step->page->settings->timeout_ms);
    if ((visit->window.viewport != NULL) != next->control->on_phone) {
        visit->window = sc_control_variant(next->control, NULL);
        sc_step_run(step, SC_STEPS({&sc_step_resize, &visit->window}), perform_next);
        return;
    }
    repeat->current = g_queue_pop_head(&repeat->actions);
    ScAction action = action_of(repeat, repeat->current);
    sc_perform(step, &repeat->performer, &action, on_performed);
}

static void await_guard(ScStep *step)
{
    if (sc_guarded_tab_is_armed(step->page->tab->guarded))
        perform_next(step);
    else
        sc_step_wake_in(step, ARMING_POLL_MS);
}

static bool is_the_page_again(const ScLivePage *page, const ScFacts *earlier)
{
    if (page->phase != SC_PAGE_READY || !sc_live_page_is_on_site(page))
        return false;
    return sc_navigation_status(page->navigation) < 400 &&
           (!sc_url_is_sign_in(sc_navigation_url(page->navigation)) || sc_url_is_sign_in(earlier->final_url));
}

/* Its controls would then seem dead, or be gone. A load that had the site to itself is as good as it gets,
 * unless it lacks a script. */
static bool has_lost_a_file(const ScLivePage *page, const ScFacts *earlier)
{
    SC_EACH (const ScResource, file, page->facts->resources) {
        bool is_script = file->kind == SC_RESOURCE_SCRIPT;
        if (!file->own ||
            !(is_script ? has_failed(file) : sc_resource_may_recover(file) && !page->load->alone))
            continue;
        const ScResource *before = sc_resource_find(earlier, file->url);
        if (before != NULL && !has_failed(before))
            return true;
    }
    return page->facts->stalled && !earlier->stalled;
}

static void arm(ScStep *step)
{
    ScLivePage *page = step->page;
    const ScFacts *earlier = repeat_of(step)->page;
    bool is_same_page = is_the_page_again(page, earlier);
    if (is_same_page) {
        sc_facts_free(page->facts);
        page->facts = sc_live_page_describe(page);
    }
    if (!is_same_page || has_lost_a_file(page, earlier)) {
        sc_step_done(step);
        return;
    }
    repeat_of(step)->performer.page = page;
    sc_guarded_tab_arm(page->tab->guarded, SC_RISK_NONE);
    sc_tab_call(page->tab, (ScCall){.method = "Page.setInterceptFileChooserDialog",
                                    .params = sc_params("enabled", cJSON_CreateTrue(), NULL)});
    sc_step_allow(step, page->settings->timeout_ms);
    await_guard(step);
}

static void start(ScStep *step)
{
    ScLivePage *page = step->page;
    ScGuardHandlers handlers = sc_outcome_handlers(&repeat_of(step)->performer);
    page->facts = sc_facts_new(page->load->url);
    /* Nothing that an action stores, or leaves running, may meet another page. */
    page->needs_new_tab = true;
    if (page->tab->guarded == NULL) {
        sc_step_done(step);
        return;
    }
    sc_guarded_tab_prepare(page->tab->guarded, &handlers);
    sc_step_run(step, SC_STEPS({&sc_step_load, NULL}, {&sc_step_settle, NULL}), arm);
}

const ScStepKind sc_step_repeat_visit = {
    .state_size = sizeof(Visit), .start = start, .on_wake = await_guard, .on_failure = on_failure};
