/* The step that waits for a page's requests, polls it and scrolls it, until readiness.c finds it drawn. */
#include "browser/steps/steps.h"
#include "model/json.h"
#include "net/timer.h"

#define POLL_MS 50

typedef struct {
    bool in_script;
    gint64 next_poll_ms;
    unsigned activity_at_poll;
} Settling;

static void advance(ScStep *step);

static void poll_in(ScStep *step, gint64 delay_ms)
{
    *(Settling *)step->state = (Settling){.next_poll_ms = sc_now_ms() + delay_ms};
    advance(step);
}

static void on_scrolled(G_GNUC_UNUSED cJSON *value, const char *error, void *data)
{
    ScStep *step = data;
    if (error != NULL && !sc_step_tolerates_error(step, error))
        return;
    sc_requests_renew_patience(step->page->requests, sc_now_ms());
    poll_in(step, 0);
}

static void scroll(ScStep *step)
{
    ScLivePage *page = step->page;
    page->scrolled = true;
    sc_navigation_fix_address(page->navigation);
    sc_requests_renew_patience(page->requests, sc_now_ms());
    sc_step_call(step, "scrollThrough", cJSON_CreateBool(!page->settings->no_shortcuts), on_scrolled);
}

static ScSettleAction next_action(const ScLivePage *page, const Settling *settling)
{
    gint64 now_ms = sc_now_ms();
    return sc_settle_next(&(ScSettleState){
        .readiness = page->readiness,
        .purpose = page->load->purpose,
        .status = sc_navigation_status(page->navigation),
        .since_ready_ms = now_ms - page->ready_ms,
        .since_progress_ms = now_ms - MAX(sc_requests_tally(page->requests).progress_ms, page->ready_ms),
        .network_moved = sc_requests_tally(page->requests).activity != settling->activity_at_poll ||
                         sc_live_page_is_leaving(page),
        .request_open = sc_live_page_awaits_request(page),
        .script_broke =
            sc_requests_tally(page->requests).script_failed || sc_page_log_has_exception(page->log),
    });
}

static void on_polled(cJSON *value, const char *error, void *data)
{
    ScStep *step = data;
    ScLivePage *page = step->page;
    if (error != NULL) {
        if (sc_step_tolerates_error(step, error))
            poll_in(step, POLL_MS);
        return;
    }
    page->readiness = sc_readiness_read(value);
    if (page->seems_busy_at_rest)
        page->readiness.loading = page->readiness.expects_more = false;
    page->readiness.expects_more |= sc_navigation_asks_refresh(page->navigation);
    ScSettleAction action = next_action(page, step->state);
    if (action == SC_SETTLE_WAIT)
        sc_requests_renew_patience(page->requests, sc_now_ms());
    if (action == SC_SETTLE_DONE)
        sc_step_done(step);
    else if (action == SC_SETTLE_SCROLL)
        scroll(step);
    else
        poll_in(step, action == SC_SETTLE_WAIT ? POLL_MS : 0);
}

static void poll_page(ScStep *step)
{
    ScLivePage *page = step->page;
    if (sc_navigation_forbids_scripts(page->navigation)) {
        page->readiness = (ScReadiness){.quiet = true};
        sc_step_done(step);
        return;
    }
    gint64 patience_ms = sc_requests_noise_until_ms(page->requests) - sc_now_ms();
    cJSON *options =
        sc_params("patienceMs", cJSON_CreateNumber((double)MAX(patience_ms, 0)), "scrolled",
                  cJSON_CreateBool(page->scrolled), "hadInput", cJSON_CreateBool(page->had_input),
                  "shortcuts", cJSON_CreateBool(!page->settings->no_shortcuts), NULL);
    sc_json_add_string(options, "waitFor", page->had_input ? NULL : page->settings->wait_for);
    *(Settling *)step->state = (Settling){true, 0, sc_requests_tally(page->requests).activity};
    sc_step_call(step, "settle", options, on_polled);
}

/* Polls the page as soon as nothing holds it up. */
static void advance(ScStep *step)
{
    const ScLivePage *page = step->page;
    const Settling *settling = step->state;
    if (page->phase == SC_PAGE_ENDED || (page->phase == SC_PAGE_READY && page->out_of_time)) {
        sc_step_done(step);
        return;
    }
    if (page->phase == SC_PAGE_LOADING || settling->in_script)
        return;
    gint64 now_ms = sc_now_ms();
    gint64 due_ms = MAX(settling->next_poll_ms, sc_requests_tally(page->requests).held_until_ms);
    if (sc_live_page_is_leaving(page))
        due_ms = MAX(due_ms, now_ms + POLL_MS);
    if (due_ms > now_ms)
        sc_step_wake_in(step, due_ms - now_ms);
    else
        poll_page(step);
}

static void on_change(ScStep *step, ScNavigationChange change)
{
    ((Settling *)step->state)->in_script &= change != SC_NAVIGATION_DOCUMENT;
    advance(step);
}

const ScStepKind sc_step_settle = {.repeatable = true,
                                   .gets_last_chance = true,
                                   .state_size = sizeof(Settling),
                                   .start = advance,
                                   .on_wake = advance,
                                   .on_change = on_change};
