#include "browser/visit/visit.h"

#include "browser/steps/steps.h"
#include "net/timer.h"

#include <string.h>

#define PULSE_TIMEOUT_MS 10000
#define MAX_SCRIPT_ERRORS 20

struct ScVisit {
    ScLivePage page;
    ScVisitDoneFunc on_done;
    void *data;
    ScTimer *deadline;
    ScTimer *wake;
    int allowed_ms;
    unsigned script_errors;
    ScStep *step; /* The innermost that is running, or NULL at the end. */

    /* A step that ends while a `start` is still running is left in place until that has returned. */
    unsigned running_starts;
    bool has_ended;
    ScFailure failure;
    char *reason;
};

/* A pass that changes the page goes after those that only read it. */
static const ScStepOrder reading_steps[] = {
    {&sc_step_load, NULL},
    {&sc_step_settle, NULL},
    {&sc_step_gather, NULL},
    {&sc_step_session_signs, NULL},
    {&sc_step_picture, NULL},
    {&sc_step_inline_throws, NULL},
    {&sc_step_axe, NULL},
    {&sc_step_list_controls, NULL},
    {&sc_step_look, NULL},
    {&sc_step_stop_page, NULL},
    {0},
};

static void push_step(ScVisit *visit, ScStepOrder order)
{
    ScStep step = {.page = &visit->page,
                   .argument = order.argument,
                   .state = g_malloc0(order.kind->state_size),
                   .kind = order.kind,
                   .visit = visit,
                   .outer = visit->step,
                   .inner = g_array_new(FALSE, FALSE, sizeof(ScStepOrder))};
    visit->step = g_memdup2(&step, sizeof step);
}

static void stop_waiting(ScStep *step)
{
    sc_timer_stop(step->visit->wake);
    sc_connection_forget(step->page->tab->target->connection, step);
    sc_isolated_world_cancel(step->page->world);
    sc_isolated_world_cancel(step->page->frame_world);
}

static void pop_step(ScVisit *visit)
{
    ScStep *step = visit->step;
    stop_waiting(step);
    visit->step = step->outer;
    g_array_unref(step->inner);
    g_free(step->state);
    g_free(step);
}

static void end_visit(ScVisit *visit, ScVisitEnd end)
{
    visit->on_done(g_steal_pointer(&visit->page.facts), end, visit->data);
}

static void finish(ScStep *whole)
{
    ScVisitEnd end = whole->page->stopped ? SC_VISIT_STOPPED : SC_VISIT_CLEAN;
    end_visit(whole->visit, whole->page->needs_new_tab ? SC_VISIT_NEEDS_NEW_TAB : end);
}

static void on_pulse(G_GNUC_UNUSED cJSON *result, const char *error, void *data)
{
    end_visit(data, error != NULL ? SC_VISIT_BROWSER_FROZEN : SC_VISIT_NEEDS_NEW_TAB);
}

/* What was gathered before a later step failed still holds. */
static void give_up(ScStep *whole, ScFailure failure, const char *reason)
{
    ScVisit *visit = whole->visit;
    ScLivePage *page = whole->page;
    if (page->facts != NULL) {
        end_visit(visit, SC_VISIT_NEEDS_NEW_TAB);
        return;
    }
    page->facts = sc_live_page_describe(page);
    sc_record_set_failure(page->facts, failure, reason);
    pop_step(visit);
    sc_timer_stop(visit->deadline);
    /* Before a page is blamed, the browser must show that it is not the one that hangs. */
    sc_connection_call(page->tab->target->connection,
                       &(ScCall){NULL, "Browser.getVersion", NULL, on_pulse, visit, PULSE_TIMEOUT_MS});
}

static void end_step(ScVisit *visit);

static bool is_wanted(const ScStepKind *kind, const ScLivePage *page)
{
    return kind->passes == 0 ||
           (kind->passes & page->settings->passes && sc_live_page_latest(page)->has_document &&
            page->load->purpose != SC_PURPOSE_NOT_FOUND_PROBE);
}

static void start_next_inner(ScStep *step)
{
    if (step->inner->len == 0) {
        step->resume(step);
        return;
    }
    ScVisit *visit = step->visit;
    push_step(visit, g_array_index(step->inner, ScStepOrder, 0));
    g_array_remove_index(step->inner, 0);
    visit->running_starts++;
    (is_wanted(visit->step->kind, step->page) ? visit->step->kind->start : sc_step_done)(visit->step);
    if (--visit->running_starts == 0 && visit->has_ended)
        end_step(visit);
}

static void end_step(ScVisit *visit)
{
    g_autofree char *reason = g_steal_pointer(&visit->reason);
    visit->has_ended = false;
    if (reason == NULL) {
        pop_step(visit);
        start_next_inner(visit->step);
        return;
    }
    while (visit->step->kind->on_failure == NULL)
        pop_step(visit);
    stop_waiting(visit->step);
    visit->step->kind->on_failure(visit->step, visit->failure, reason);
}

void sc_step_run(ScStep *step, const ScStepOrder *steps, ScStepFunc *resume)
{
    stop_waiting(step);
    g_array_set_size(step->inner, 0);
    for (const ScStepOrder *order = steps; order->kind != NULL; order++)
        g_array_append_val(step->inner, *order);
    step->resume = resume;
    start_next_inner(step);
}

void sc_step_done(ScStep *step)
{
    step->visit->has_ended = true;
    if (step->visit->running_starts == 0)
        end_step(step->visit);
}

void sc_step_fail(ScStep *step, ScFailure failure, const char *reason)
{
    step->visit->failure = failure;
    step->visit->reason = g_strdup(reason != NULL ? reason : "it failed");
    sc_step_done(step);
}

void sc_step_done_on_reply(G_GNUC_UNUSED cJSON *result, G_GNUC_UNUSED const char *error, void *step)
{
    sc_step_done(step);
}

void sc_step_wake_in(ScStep *step, gint64 delay_ms)
{
    sc_timer_start(step->visit->wake, delay_ms);
}

void sc_step_allow(ScStep *step, int time_ms)
{
    step->page->out_of_time = false;
    step->visit->allowed_ms = time_ms;
    sc_timer_start(step->visit->deadline, time_ms);
}

void sc_step_call(ScStep *step, const char *function, cJSON *argument, ScReplyFunc on_value)
{
    sc_isolated_world_call(step->page->world, &(ScScriptCall){function, argument, on_value, step, false});
}

bool sc_step_tolerates_error(ScStep *step, const char *error)
{
    if (++step->visit->script_errors <= MAX_SCRIPT_ERRORS)
        return true;
    g_autofree char *reason =
        g_strdup_printf("it could not be inspected (%.*s)", (int)strcspn(error, "\n"), error);
    sc_step_fail(step, SC_FAILURE_OTHER, reason);
    return false;
}

static void on_wake(void *data)
{
    ScStep *step = ((ScVisit *)data)->step;
    step->kind->on_wake(step);
}

static void on_deadline(void *data)
{
    ScVisit *visit = data;
    ScStep *step = visit->step;
    const char *missing = sc_live_page_what_is_missing(&visit->page);
    if (missing == NULL && step->kind->gets_last_chance) {
        visit->page.out_of_time = true;
        sc_timer_start(visit->deadline, SC_LAST_CHANCE_MS);
        if (step->kind->on_change != NULL)
            step->kind->on_change(step, SC_NAVIGATION_PROGRESS);
        return;
    }
    g_autofree char *reason = g_strdup_printf(
        "%s within %g s", missing != NULL ? missing : "it stopped responding", visit->allowed_ms / 1000.0);
    sc_step_fail(step, SC_FAILURE_TIMEOUT, reason);
}

static void on_event(const char *method, cJSON *params, void *data)
{
    ScVisit *visit = data;
    ScStep *step = visit->step;
    if (step == NULL || visit->page.navigation == NULL)
        return;
    if (step->kind->on_event != NULL)
        step->kind->on_event(step, method, params);
    ScNavigationChange change = sc_live_page_event(&visit->page, method, params);
    if (step->kind->on_document_end != NULL &&
        (change == SC_NAVIGATION_DOCUMENT || change == SC_NAVIGATION_ENDED))
        step->kind->on_document_end(step);
    else if (step->kind->on_change != NULL)
        step->kind->on_change(step, change);
}

bool sc_visit_is_repeatable(const ScLoad *load)
{
    for (const ScStepOrder *order = load->steps; order != NULL && order->kind != NULL; order++) {
        if (!order->kind->repeatable)
            return false;
    }
    return true;
}

bool sc_visit_awaits_server(const ScVisit *visit)
{
    const ScLivePage *page = &visit->page;
    return page->phase != SC_PAGE_READY || sc_requests_tally(page->requests).awaits_file;
}

static void run_steps(ScStep *whole)
{
    const ScStepOrder *steps = whole->page->load->steps;
    sc_step_run(whole, steps != NULL ? steps : reading_steps, finish);
}

ScVisit *sc_visit_start(uv_loop_t *loop, ScTab *tab, const ScLoadSettings *settings, const ScLoad *load,
                        ScVisitDoneFunc on_done, void *data)
{
    static const ScStepKind whole = {.on_wake = run_steps, .on_failure = give_up};
    ScVisit *visit = g_new(ScVisit, 1);
    *visit = (ScVisit){.page = {.tab = tab, .settings = settings, .load = load},
                       .on_done = on_done,
                       .data = data,
                       .deadline = sc_timer_new(loop, on_deadline, visit),
                       .wake = sc_timer_new(loop, on_wake, visit)};
    tab->on_event = on_event;
    tab->event_data = visit;
    push_step(visit, (ScStepOrder){&whole, NULL});
    sc_step_allow(visit->step, settings->timeout_ms);
    sc_step_wake_in(visit->step, 0);
    return visit;
}

void sc_visit_free(ScVisit *visit)
{
    if (visit == NULL)
        return;
    while (visit->step != NULL)
        pop_step(visit);
    sc_connection_forget(visit->page.tab->target->connection, visit);
    sc_live_page_clear(&visit->page);
    sc_timer_free(visit->wake);
    sc_timer_free(visit->deadline);
    g_free(visit);
}
