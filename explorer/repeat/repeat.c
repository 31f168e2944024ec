#include "explorer/repeat/repeat.h"

#include "browser/action/outcome.h"
#include "browser/pool/retry.h"
#include "browser/steps/steps.h"
#include "model/gathered/picture.h"
#include "model/record/record.h"

#define MAX_FRUITLESS_VISITS 2

const ScStepOrder sc_steps_without_passes[] = {
    {&sc_step_load, NULL}, {&sc_step_settle, NULL}, {&sc_step_gather, NULL}, {&sc_step_picture, NULL}, {0}};

static void order_visit(ScRepeat *repeat);

static GPtrArray *plan_picture(const ScFacts *facts, void *data)
{
    const ScRepeat *repeat = data;
    return repeat->plan_picture != NULL ? repeat->plan_picture(facts, repeat->data) : NULL;
}

/* Earlier pages wait for this one, so it goes ahead of the crawl's. */
static void load(ScRepeat *repeat, const ScUrl *url, ScLoad order)
{
    order.site = repeat->settings.sites[repeat->side];
    g_autoptr(ScUrl) moved = sc_url_on_origin(url, order.site->start->origin);
    order.url = repeat->side == SC_SIDE_REFERENCE ? moved : url;
    order.stands_for_both = repeat->stands_for_both;
    order.revalidates = repeat->confirms || repeat->manner == SC_REPEAT_CAREFULLY;
    order.plan_picture = plan_picture;
    order.data = repeat;
    sc_loader_add(repeat->settings.loader, &order, true);
}

static void on_read(ScFacts *facts, void *data)
{
    ScRepeat *repeat = data;
    if (!repeat->owns_page) {
        sc_facts_free(facts);
        order_visit(repeat);
        return;
    }
    repeat->page = facts;
    repeat->on_done(repeat);
}

/* Deals with an action that the end of its visit cut short. */
static void wind_up_action(ScRepeat *repeat, const ScFacts *visit)
{
    /* Only an action that is killed every time is taken to have used up the memory. */
    if (visit->killed && repeat->kills++ < SC_MAX_KILLED_RETRIES) {
        repeat->fruitless_visits = 0;
    } else if (repeat->performer.outcome != NULL) {
        if (visit->failure == SC_FAILURE_CRASHED)
            sc_outcome_set(&repeat->performer, "crashed");
        sc_repeat_end_attempt(repeat);
    }
    if (repeat->current != NULL)
        g_queue_push_head(&repeat->actions, g_steal_pointer(&repeat->current));
    repeat->attempt = NULL;
    sc_performer_clear(&repeat->performer);
}

static void on_visited(ScFacts *visit, void *data)
{
    ScRepeat *repeat = data;
    wind_up_action(repeat, visit);
    sc_pictures_move(&visit->pictures, &repeat->page->pictures);
    sc_facts_free(visit);
    if (sc_repeat_next_action(repeat) == NULL) {
        repeat->on_done(repeat);
    } else if (repeat->fruitless_visits >= MAX_FRUITLESS_VISITS) {
        sc_record_set_unfinished(repeat->page, SC_PASS_PRESS, true);
        repeat->on_done(repeat);
    } else if (repeat->fruitless_visits > 0) {
        /* The loader never retries a visit that acts. So after one that came to nothing, a plain load waits
         * out a rate limit or an outage, and renews a session. */
        load(repeat, repeat->page->url, (ScLoad){.steps = sc_steps_without_passes, .on_done = on_read});
    } else {
        order_visit(repeat);
    }
}

/* Whether the first attempt met a failure that our own load on the server may have caused. */
static bool confirms_a_hiccup(ScRepeat *repeat)
{
    const ScPlanned *action = g_queue_peek_head(&repeat->actions);
    const ScAttempt *first = sc_attempt_find(action->control, action->kind->verb);
    if (repeat->manner != SC_REPEAT_CAREFULLY || first == NULL || first->outcome.after == NULL)
        return false;
    SC_EACH (const ScResource, file, first->outcome.after->resources) {
        if (file->own && sc_resource_may_recover(file))
            return true;
    }
    return false;
}

static void order_visit(ScRepeat *repeat)
{
    bool alone = repeat->fruitless_visits++ > 0 || confirms_a_hiccup(repeat);
    load(repeat, repeat->page->url,
         (ScLoad){.alone = alone, .steps = repeat->visit_steps, .on_done = on_visited});
}

static void load_next_screens(ScRepeat *repeat);

static void on_screens_measured(ScFacts *facts, void *data)
{
    ScRepeat *repeat = data;
    sc_record_add_screen_load(repeat->page, facts);
    (repeat->screens.count > 0 ? load_next_screens : repeat->on_done)(repeat);
}

static void load_next_screens(ScRepeat *repeat)
{
    ScScreens all = repeat->screens;
    repeat->screens = repeat->visit_screens = (ScScreens){0};
    for (int i = 0; i < all.count; i++) {
        bool is_now = i == 0 || (repeat->shares_loads && all.at[i].is_dark == all.at[0].is_dark);
        if (is_now)
            sc_screens_add(&repeat->visit_screens, all.at[i], 0);
        if (!is_now || all.more_loads[i] > 0)
            sc_screens_add(&repeat->screens, all.at[i], all.more_loads[i] - is_now);
    }
    load(repeat, repeat->page->url, (ScLoad){.steps = repeat->visit_steps, .on_done = on_screens_measured});
}

static void start_on_screens(ScRepeat *repeat)
{
    if (repeat->owns_page)
        repeat->page = sc_facts_new(repeat->url);
    for (int i = 0; i < repeat->screens.count; i++)
        sc_record_append(repeat->page, sc_fields_to_json(sc_screen_fields, &repeat->screens.at[i]),
                         "screens");
    repeat->visit_steps[0] = (ScStepOrder){&sc_step_look_on_screens, &repeat->visit_screens};
    load_next_screens(repeat);
}

void sc_repeat_add(ScRepeat *order, ScPlanned action)
{
    g_queue_push_tail(&order->actions, g_memdup2(&action, sizeof action));
}

ScRepeat *sc_repeat_start(const ScRepeat *order)
{
    ScRepeat *repeat = g_memdup2(order, sizeof *order);
    repeat->owns_page = repeat->page == NULL;
    repeat->visit_steps[0] = (ScStepOrder){&sc_step_repeat_visit, repeat};
    /* A load for a picture or an inspection may fail without the site being taken for down. */
    ScPurpose purpose =
        repeat->plan_picture != NULL || repeat->inspection.kind != NULL ? SC_PURPOSE_ENTRY : SC_PURPOSE_PAGE;
    if (repeat->screens.count > 0)
        start_on_screens(repeat);
    else if (repeat->owns_page)
        load(repeat, repeat->url, (ScLoad){.purpose = purpose, .steps = repeat->steps, .on_done = on_read});
    else
        order_visit(repeat);
    return repeat;
}

void sc_repeat_free(ScRepeat *repeat)
{
    if (repeat == NULL)
        return;
    sc_loader_cancel(repeat->settings.loader, repeat);
    sc_performer_clear(&repeat->performer);
    if (repeat->owns_page)
        sc_facts_free(repeat->page);
    g_queue_clear_full(&repeat->actions, g_free);
    g_free(repeat->current);
    g_free(repeat);
}
