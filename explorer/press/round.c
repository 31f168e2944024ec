#include "explorer/press/round.h"

#include "explorer/press/visits.h"
#include "model/pairing/controls.h"

/* So few changes may be a ticker's. */
#define FEW_CHANGES 3

struct ScRound {
    ScRoundSettings settings;
    ScFacts *const *pages;
    ScPressing *sides[SC_SIDE_COUNT]; /* NULL for one that is not pressed. */
    GPtrArray *errands;
    GPtrArray *reloads;
    unsigned awaited;
    bool is_confirming;
};

/* A route that seemed to fail is loaded afresh, since it may be broken however it is reached. */
typedef struct {
    ScRound *round;
    int side;
    const ScControl *control;
    ScFacts *facts;
} Reload;

static void free_reload(gpointer data)
{
    sc_facts_free(((Reload *)data)->facts);
    g_free(data);
}

static bool has_failed(const ScRound *round, int side, const ScPress *press)
{
    const ScPressSettings *settings = round->settings.settings;
    return press != NULL && settings->has_failed(side, round->pages[side], press, settings->data);
}

static void confirm(ScRound *round);

static void count_down(ScRound *round)
{
    if (--round->awaited == 0 && !round->is_confirming)
        confirm(round);
    if (round->awaited == 0)
        round->settings.on_done(round->settings.data);
}

/* A careful press takes the place of the first. */
static void take_presses(const ScRound *round, ScErrand *errand)
{
    ScPressing *pressing = round->sides[errand->side];
    while (errand->presses->len > 0) {
        ScPress *press = g_ptr_array_steal_index(errand->presses, 0);
        ScPress *first = sc_pressing_find(pressing, press->control);
        if (first == NULL) {
            g_ptr_array_add(pressing->presses, press);
            continue;
        }
        ScPress replaced = *first;
        *first = *press;
        *press = replaced;
        sc_press_free(press);
    }
}

static void on_errand_done(ScErrand *errand)
{
    take_presses(errand->data, errand);
    if (errand->is_unfinished)
        sc_record_set_unfinished(errand->loaded, SC_PASS_PRESS, true);
    count_down(errand->data);
}

static void send_errand(ScRound *round, ScErrand order)
{
    if (g_queue_is_empty(&order.controls))
        return;
    order.settings = round->settings.settings;
    order.chooser = round->settings.chooser;
    order.loaded = round->pages[order.side];
    order.on_done = on_errand_done;
    order.data = round;
    round->awaited++;
    g_ptr_array_add(round->errands, sc_errand_start(&order));
}

static void on_reloaded(ScFacts *facts, void *data)
{
    Reload *reload = data;
    reload->facts = facts;
    count_down(reload->round);
}

static void load_afresh(ScRound *round, int side, const ScControl *control, const char *lead)
{
    const ScPressSettings *settings = round->settings.settings;
    g_autoptr(ScUrl) target = sc_url_parse(lead);
    /* A link is only pressed if it leads to one of the crawl's pages. */
    bool is_risky =
        control->link == NULL && sc_chooser_risk(round->settings.chooser, control) != SC_RISK_NONE;
    g_autoptr(ScUrl) on_preview =
        target != NULL ? sc_url_on_origin(target, settings->scope->site->start->origin) : NULL;
    if (target == NULL || is_risky || sc_scope_ban(settings->scope, on_preview, true) != NULL)
        return;
    g_autoptr(ScUrl) url = sc_url_on_origin(target, round->pages[side]->final_url->origin);
    Reload *reload = g_new(Reload, 1);
    *reload = (Reload){round, side, control, NULL};
    g_ptr_array_add(round->reloads, reload);
    round->awaited++;
    sc_press_read_page(settings, side, url, on_reloaded, reload);
}

static bool may_press(const ScControl *control)
{
    return control != NULL && sc_control_is_pressable(control);
}

/* `failed_route` is where a routed press led and failed, on either site; or NULL. */
static void press_carefully(ScRound *round, ScErrand order, const ScControl *control,
                            const char *failed_route)
{
    if (!may_press(control))
        return;
    order.careful = true;
    g_queue_push_tail(&order.controls, (gpointer)control);
    send_errand(round, order);
    if (failed_route != NULL)
        load_afresh(round, order.side, control, failed_route);
}

static const char *failed_route_of(const ScRound *round, int side, const ScPress *press)
{
    return has_failed(round, side, press) && press->is_routed ? press->lead : NULL;
}

/* What little it did may have happened by itself. */
static bool is_faint(const ScPress *press, const ScPress *reference)
{
    return press->came <= FEW_CHANGES && press->went <= FEW_CHANGES && !press->is_cut &&
           press->lead == NULL &&
           ((reference->effects & ~press->effects) != 0 || press->gist != reference->gist);
}

static bool reveals_newly_disabled(const ScRound *round, const ScControl *opener)
{
    const ScPressing *own = round->sides[SC_SIDE_CHECKED];
    for (guint i = 0; i < own->controls->len; i++) {
        const ScControl *control = own->controls->pdata[i];
        const ScControl *theirs = control->opener == opener && control->disabled
                                      ? sc_control_peer(own, control, round->sides[SC_SIDE_REFERENCE])
                                      : NULL;
        if (theirs != NULL && !theirs->disabled)
            return true;
    }
    return false;
}

static bool is_suspect(const ScRound *round, const ScPress *press, const ScPress *theirs)
{
    if (has_failed(round, SC_SIDE_CHECKED, press) || has_failed(round, SC_SIDE_REFERENCE, theirs) ||
        reveals_newly_disabled(round, press->control))
        return true;
    /* A state may show on one site a moment sooner, with faults that both have. */
    if (press->is_audited && theirs != NULL && !theirs->held &&
        (!theirs->is_audited || press->came > 2 * theirs->came + FEW_CHANGES))
        return true;
    if (round->sides[SC_SIDE_REFERENCE] == NULL || press->control->current)
        return false;
    return theirs != NULL ? sc_press_seems_dead(press, theirs) || is_faint(press, theirs)
                          : press->effects == 0;
}

static void confirm(ScRound *round)
{
    const ScPressing *own = round->sides[SC_SIDE_CHECKED];
    const ScPressing *reference = round->sides[SC_SIDE_REFERENCE];
    round->is_confirming = true;
    for (guint i = 0; i < own->presses->len; i++) {
        const ScPress *press = own->presses->pdata[i];
        const ScControl *counterpart = sc_control_peer(own, press->control, reference);
        const ScPress *theirs = sc_pressing_find(reference, counterpart);
        bool can_tell = counterpart != NULL || has_failed(round, SC_SIDE_CHECKED, press);
        if (!can_tell || !is_suspect(round, press, theirs))
            continue;
        const char *route = failed_route_of(round, SC_SIDE_CHECKED, press);
        press_carefully(
            round, (ScErrand){.side = SC_SIDE_CHECKED, .expected = theirs != NULL ? theirs->sample : NULL},
            press->control, route);
        press_carefully(round, (ScErrand){.side = SC_SIDE_REFERENCE, .must_audit = press->is_audited},
                        counterpart,
                        theirs != NULL ? failed_route_of(round, SC_SIDE_REFERENCE, theirs) : route);
    }
}

static ScPressing *side_to_press(const ScFacts *facts)
{
    return facts != NULL && !facts->like_not_found ? sc_pressing_of(facts) : NULL;
}

ScRound *sc_round_start(const ScRoundSettings *settings, ScFacts *const *pages, const GPtrArray *controls)
{
    ScRound *round = g_new(ScRound, 1);
    *round = (ScRound){.settings = *settings,
                       .pages = pages,
                       .sides = {side_to_press(pages[0]), side_to_press(pages[1])},
                       .errands = g_ptr_array_new_with_free_func((GDestroyNotify)sc_errand_free),
                       .reloads = g_ptr_array_new_with_free_func(free_reload)};
    ScErrand own = {.side = SC_SIDE_CHECKED};
    ScErrand theirs = {.side = SC_SIDE_REFERENCE};
    for (guint i = 0; i < controls->len; i++) {
        ScControl *control = controls->pdata[i];
        ScControl *counterpart = sc_control_peer(round->sides[0], control, round->sides[1]);
        g_queue_push_tail(&own.controls, control);
        /* A link reveals nothing to compare, so the reference's is only pressed if this one goes wrong. */
        if (control->link != NULL || !may_press(counterpart))
            continue;
        counterpart->is_explored = control->is_explored;
        g_queue_push_tail(&theirs.controls, counterpart);
    }
    send_errand(round, theirs);
    send_errand(round, own);
    return round;
}

bool sc_round_is_done(const ScRound *round)
{
    return round->awaited == 0;
}

/* Without the reference's state, its old faults would seem new. */
static bool is_comparable(const ScRound *round, int side, const ScPress *press)
{
    const ScPressing *other = round->sides[SC_SIDE_REFERENCE];
    const ScControl *counterpart =
        side == SC_SIDE_CHECKED ? sc_control_peer(round->sides[side], press->control, other) : NULL;
    const ScPress *theirs = sc_pressing_find(other, counterpart);
    const ScPress *opening = sc_pressing_find(round->sides[side], press->control->opener);
    if (opening != NULL && !is_comparable(round, side, opening))
        return false;
    return !may_press(counterpart) || (theirs != NULL && !theirs->held);
}

/* An exception that did not fail its press has an excuse, which holds for what was logged with it too. */
static ScFacts *without_exceptions(ScFacts *state)
{
    bool has_thrown = false;
    SC_EACH (const ScLogEntry, entry, state->log)
        has_thrown |= entry->is_exception;
    if (has_thrown)
        sc_record_set(state, cJSON_CreateNull(), "log/errors");
    return state;
}

static void add_states(const ScRound *round, int side)
{
    const GPtrArray *presses = round->sides[side]->presses;
    for (guint i = 0; i < presses->len; i++) {
        ScPress *press = presses->pdata[i];
        if (press->is_audited && press->after != NULL && !has_failed(round, side, press) &&
            is_comparable(round, side, press))
            sc_record_add_state(round->pages[side], without_exceptions(g_steal_pointer(&press->after)));
    }
}

void sc_round_finish(ScRound *round)
{
    for (guint i = 0; i < round->reloads->len; i++) {
        Reload *reload = round->reloads->pdata[i];
        sc_loader_cancel(round->settings.settings->loader, reload);
        ScPress *press = sc_pressing_find(round->sides[reload->side], reload->control);
        if (press != NULL)
            press->afresh = g_steal_pointer(&reload->facts);
    }
    for (int side = 0; side < SC_SIDE_COUNT; side++) {
        if (round->sides[side] != NULL && !sc_round_is_done(round))
            sc_record_set_unfinished(round->pages[side], SC_PASS_PRESS, true);
        else if (round->sides[side] != NULL)
            add_states(round, side);
    }
    g_ptr_array_unref(round->reloads);
    g_ptr_array_unref(round->errands);
    g_free(round);
}
