#include "explorer/press/visits.h"

#include "browser/pool/retry.h"
#include "browser/steps/steps.h"
#include "explorer/press/press.h"
#include "model/gathered/look.h"
#include "model/gathered/picture.h"
#include "model/known.h"

#define MAX_FRUITLESS_VISITS 2
/* After so many links that load a new document, the page is taken to have no router. */
#define MAX_PLAIN_LINKS 3
#define ARMING_POLL_MS 5
#define PULSE_TIMEOUT_MS SC_LAST_CHANCE_MS

static void press_next(ScStep *step);

static ScErrand *errand_of(const ScStep *step)
{
    return (ScErrand *)step->argument;
}

static void leave_first(ScErrand *errand, ScLeft why)
{
    const ScControl *control = g_queue_pop_head(&errand->controls);
    sc_pressing_of(errand->loaded)->left[why] += control->link == NULL && !errand->careful;
    errand->fruitless_visits = 0;
}

/* Drops those at the head of the list that are no longer wanted. */
static const ScControl *next_control(ScErrand *errand)
{
    for (const ScControl *control; (control = g_queue_peek_head(&errand->controls)) != NULL;) {
        if (control->link != NULL ? errand->plain_links < MAX_PLAIN_LINKS
                                  : errand->pressed < errand->settings->max_presses)
            return control;
        leave_first(errand, SC_LEFT_LIMIT);
    }
    return NULL;
}

static void keep_press(ScErrand *errand)
{
    ScPress *press = g_steal_pointer(&errand->press);
    errand->activity.press = NULL;
    g_queue_remove(&errand->controls, press->control);
    g_ptr_array_add(errand->presses, press);
    errand->fruitless_visits = errand->kills = 0;
    if (press->control->link == NULL)
        errand->pressed++;
    else
        errand->plain_links =
            press->held && press->lead != NULL && !press->is_routed ? errand->plain_links + 1 : 0;
}

static void on_left(G_GNUC_UNUSED cJSON *result, G_GNUC_UNUSED const char *error, void *data)
{
    sc_step_done(data);
}

/* The page goes while the guard is certain to be there. */
static void leave(ScStep *step)
{
    cJSON *params = sc_params("url", cJSON_CreateString("about:blank"), NULL);
    sc_step_allow(step, 2 * PULSE_TIMEOUT_MS);
    sc_tab_call(step->page->tab, (ScCall){NULL, "Page.navigate", params, on_left, step, PULSE_TIMEOUT_MS});
}

static void on_pulse(cJSON *result, G_GNUC_UNUSED const char *error, void *data)
{
    ScStep *step = data;
    ScErrand *errand = errand_of(step);
    if (errand->activity.press != NULL) {
        errand->press->hung = result == NULL && !errand->activity.has_left;
        /* Whatever else ended the visit, the press did something. */
        errand->press->effects |= SC_EFFECT_LEADS;
        keep_press(errand);
    }
    if (result != NULL)
        leave(step);
    else
        sc_step_done(step);
}

/* A page that never settles is not one that hangs. */
static void on_failure(ScStep *step, G_GNUC_UNUSED ScFailure failure, G_GNUC_UNUSED const char *reason)
{
    cJSON *params = sc_params("expression", cJSON_CreateString("0"), NULL);
    sc_step_allow(step, 2 * PULSE_TIMEOUT_MS);
    sc_tab_call(step->page->tab,
                (ScCall){NULL, "Runtime.evaluate", params, on_pulse, step, PULSE_TIMEOUT_MS});
}

static void after_press(ScStep *step)
{
    ScErrand *errand = errand_of(step);
    if (errand->is_reached)
        keep_press(errand);
    else if (errand->is_fresh)
        leave_first(errand, SC_LEFT_UNREACHABLE);
    else
        errand->is_spent = true;
    errand->is_fresh &= !errand->is_reached;
    press_next(step);
}

static void press_next(ScStep *step)
{
    ScErrand *errand = errand_of(step);
    ScVariant *window = step->state;
    const ScControl *control = next_control(errand);
    if (control == NULL || errand->is_spent || sc_chooser_risk(errand->chooser, control) < errand->risk ||
        errand->activity.has_left) {
        leave(step);
        return;
    }
    sc_step_allow(step, step->page->settings->timeout_ms);
    const ScStepOrder steps[] = {{&sc_step_resize, window}, {&sc_step_press, errand}, {0}};
    bool keeps_width = (window->viewport != NULL) == control->on_phone;
    *window = sc_control_variant(control, NULL);
    sc_step_run(step, steps + keeps_width, after_press);
}

static void await_guard(ScStep *step)
{
    if (sc_guarded_tab_is_armed(sc_tab_guarded(step->page->tab)))
        press_next(step);
    else
        sc_step_wake_in(step, ARMING_POLL_MS);
}

static bool is_the_page_again(const ScLivePage *page, const ScFacts *loaded)
{
    if (page->phase != SC_PAGE_READY || !sc_live_page_is_on_site(page))
        return false;
    return sc_navigation_status(page->navigation) < 400 &&
           (!sc_url_is_sign_in(sc_navigation_url(page->navigation)) || sc_url_is_sign_in(loaded->final_url));
}

static bool has_failed(const ScResource *file)
{
    return file->status >= 400 || file->failure != SC_FAILURE_NONE;
}

/* Its controls would then seem dead, or be gone. A load that had the site to itself is as good as it gets,
 * unless it lacks a script. */
static bool has_lost_a_file(const ScLivePage *page, const ScFacts *loaded)
{
    SC_EACH (const ScResource, file, page->facts->resources) {
        bool is_script = file->kind == SC_RESOURCE_SCRIPT;
        if (!file->own ||
            !(is_script ? has_failed(file) : sc_resource_may_recover(file) && !page->load->alone))
            continue;
        const ScResource *earlier = sc_resource_find(loaded, file->url);
        if (earlier != NULL && !has_failed(earlier))
            return true;
    }
    return page->facts->stalled && !loaded->stalled;
}

static void arm(ScStep *step)
{
    ScLivePage *page = step->page;
    ScErrand *errand = errand_of(step);
    page->facts = is_the_page_again(page, errand->loaded) ? sc_live_page_describe(page) : NULL;
    if (page->facts == NULL || has_lost_a_file(page, errand->loaded)) {
        sc_step_done(step);
        return;
    }
    errand->activity.has_left = false;
    sc_guarded_tab_arm(sc_tab_guarded(page->tab), SC_RISK_NONE);
    sc_tab_call(page->tab, (ScCall){.method = "Page.setInterceptFileChooserDialog",
                                    .params = sc_params("enabled", cJSON_CreateTrue(), NULL)});
    sc_step_allow(step, page->settings->timeout_ms);
    await_guard(step);
}

static void finish(ScStep *step)
{
    ScLivePage *page = step->page;
    if (page->facts == NULL)
        page->facts = sc_facts_new(page->load->url);
    sc_step_done(step);
}

static void load(ScStep *step)
{
    sc_step_run(step, (const ScStepOrder[]){{&sc_step_load, NULL}, {&sc_step_settle, NULL}, {0}}, arm);
}

/* Its state is the window's width. */
static const ScStepKind press_all = {
    .state_size = sizeof(ScVariant), .start = load, .on_wake = await_guard, .on_failure = on_failure};

static void start_visit(ScStep *step)
{
    ScLivePage *page = step->page;
    ScErrand *errand = errand_of(step);
    /* Nothing that a press stores, or leaves running, may meet another page. */
    page->needs_new_tab = true;
    errand->is_fresh = true;
    errand->risk = SC_RISK_NONE;
    errand->is_spent = errand->is_tainted = false;
    errand->activity = (ScActivity){.page = page, .loaded = errand->loaded};
    ScGuardHandlers handlers = sc_activity_handlers(&errand->activity);
    /* A visit must not end while it is being started. */
    if (sc_tab_guarded(page->tab) == NULL) {
        sc_step_wake_in(step, 0);
        return;
    }
    sc_guarded_tab_prepare(sc_tab_guarded(page->tab), &handlers);
    sc_step_run(step, (const ScStepOrder[]){{&press_all, errand}, {0}}, finish);
}

static const ScStepKind visit_step = {.start = start_visit, .on_wake = finish};

static void order_visit(ScErrand *errand);

static void forget_press(ScErrand *errand)
{
    errand->activity.press = NULL;
    g_clear_pointer(&errand->press, sc_press_free);
    g_clear_pointer(&errand->activity.polls, g_hash_table_unref);
}

static void on_read(ScFacts *facts, void *errand)
{
    sc_facts_free(facts);
    order_visit(errand);
}

void sc_press_read_page(const ScPressSettings *settings, int side, const ScUrl *url,
                        void (*on_done)(ScFacts *facts, void *data), void *data)
{
    static const ScStepOrder steps[] = {
        {&sc_step_load, NULL}, {&sc_step_settle, NULL}, {&sc_step_gather, NULL}, {0}};
    sc_loader_add(
        settings->loader,
        &(ScLoad){
            .site = settings->sites[side], .url = url, .on_done = on_done, .data = data, .steps = steps},
        true);
}

static void on_visited(ScFacts *facts, void *data)
{
    ScErrand *errand = data;
    /* Only a press that is killed every time is taken to have used up the memory. */
    if (facts->killed && errand->kills++ < SC_MAX_KILLED_RETRIES) {
        errand->fruitless_visits = 0;
    } else if (errand->activity.press != NULL) {
        errand->press->crashed = facts->failure == SC_FAILURE_CRASHED;
        keep_press(errand);
    }
    sc_pictures_move(&facts->pictures, &errand->loaded->pictures);
    sc_facts_free(facts);
    forget_press(errand);
    errand->is_unfinished = next_control(errand) != NULL && errand->fruitless_visits >= MAX_FRUITLESS_VISITS;
    /* A visit that presses is never retried. After one that came to nothing, a plain load waits out a rate
     * limit or an outage, and renews a session. */
    if (g_queue_is_empty(&errand->controls) || errand->is_unfinished)
        errand->on_done(errand);
    else if (errand->fruitless_visits > 0)
        sc_press_read_page(errand->settings, errand->side, errand->loaded->url, on_read, errand);
    else
        order_visit(errand);
}

static GPtrArray *plan_picture(const ScFacts *facts, void *data)
{
    const ScPressSettings *settings = ((const ScErrand *)data)->settings;
    return settings->plan_picture != NULL ? settings->plan_picture(facts, settings->data) : NULL;
}

/* Whether the press that this errand confirms met a failure that our own load may have caused. */
static bool confirms_a_hiccup(ScErrand *errand)
{
    const ScPress *first = errand->careful ? sc_pressing_find(sc_pressing_of(errand->loaded),
                                                              g_queue_peek_head(&errand->controls))
                                           : NULL;
    if (first == NULL || first->after == NULL)
        return false;
    SC_EACH (const ScResource, file, first->after->resources) {
        if (file->own && sc_resource_may_recover(file))
            return true;
    }
    return false;
}

static void order_visit(ScErrand *errand)
{
    bool alone = errand->fruitless_visits++ > 0 || confirms_a_hiccup(errand);
    sc_loader_add(errand->settings->loader,
                  &(ScLoad){.site = errand->settings->sites[errand->side],
                            .url = errand->loaded->url,
                            .alone = alone,
                            .plan_picture = plan_picture,
                            .on_done = on_visited,
                            .data = errand,
                            .steps = errand->steps},
                  true);
}

ScErrand *sc_errand_start(const ScErrand *order)
{
    ScErrand *errand = g_memdup2(order, sizeof *order);
    errand->presses = g_ptr_array_new_with_free_func((GDestroyNotify)sc_press_free);
    errand->steps[0] = (ScStepOrder){&visit_step, errand};
    order_visit(errand);
    return errand;
}

void sc_errand_free(ScErrand *errand)
{
    sc_loader_cancel(errand->settings->loader, errand);
    forget_press(errand);
    g_queue_clear(&errand->controls);
    g_ptr_array_unref(errand->presses);
    g_free(errand);
}
