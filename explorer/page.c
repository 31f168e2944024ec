#include "explorer/page.h"

#include "explorer/repeat/repeat.h"
#include "model/pairing/peers.h"
#include "model/record/record.h"
#include "model/snapshot/snapshot.h"
#include "model/text.h"

/* So few changes may be a ticker's. */
#define FEW_CHANGES 3
/* A server may choose at random, so a difference must show on this many loads of each site. */
#define AGREEING_LOADS 5
/* While none has wavered, so many of a page's differences stand for all of them. */
#define SAMPLED_DIFFERENCES 3
#define BUSY_PAGE_ACTIONS 6

/* A route that seemed to fail is loaded afresh, since it may be broken however it is reached. */
typedef struct {
    ScRepeat *load;
    const ScControl *control;
    ScVerb verb;
} FreshLoad;

struct ScExploredPage {
    const ScExploreSettings *settings;
    ScFacts *const *records;
    const ScExploration *own, *reference; /* NULL for a side that is not explored. */
    GArray *planned;                      /* Only while the checked site stands for both. */
    GPtrArray *repeats;
    GArray *fresh_loads;
    unsigned awaited;
    unsigned loads;      /* On which the actions that are in doubt have been tried. */
    GPtrArray *in_doubt; /* ScAttempt *: the checked site's that were last repeated. */
    bool has_wavered;    /* A difference that a careful attempt showed was gone on a later one. */
    void (*on_done)(void *data);
    void *data;
};

const ScExploration *sc_explorable(const ScFacts *page)
{
    return page != NULL && !page->like_not_found ? sc_exploration_of(page) : NULL;
}

static bool has_failed(const ScExploredPage *page, int side, const ScAttempt *attempt)
{
    return attempt != NULL &&
           page->settings->has_failed(side, page->records[side], attempt, page->settings->data);
}

static const ScControl *peer_of(const ScExploredPage *page, const ScControl *control)
{
    return sc_control_peer(page->own, control, page->reference);
}

static void confirm(ScExploredPage *page);
static void confirm_again(ScExploredPage *page);

static void on_repeated(ScRepeat *repeat)
{
    ScExploredPage *page = repeat->data;
    unsigned repeats = page->settings->is_hurried ? 1 : AGREEING_LOADS - 1;
    if (--page->awaited == 0 && page->planned == NULL && page->loads++ < repeats)
        (page->loads == 1 ? confirm : confirm_again)(page);
    if (page->awaited == 0)
        page->on_done(page->data);
}

static ScRepeat *start_repeat(ScExploredPage *page, ScRepeat order)
{
    if (order.url == NULL && g_queue_is_empty(&order.actions))
        return NULL;
    order.settings = *page->settings;
    order.page = order.url == NULL ? page->records[order.side] : NULL;
    order.on_done = on_repeated;
    order.data = page;
    page->awaited++;
    ScRepeat *repeat = sc_repeat_start(&order);
    g_ptr_array_add(page->repeats, repeat);
    return repeat;
}

static void load_afresh(ScExploredPage *page, int side, ScPlanned action, const char *address)
{
    g_autoptr(ScUrl) target = sc_url_parse(address);
    const ScScope *scope = page->settings->scope;
    /* A link is only followed if it leads to one of the crawl's pages. */
    if (target == NULL ||
        (action.control->link == NULL && sc_traffic_risk(scope->traffic, action.control) != SC_RISK_NONE))
        return;
    g_autoptr(ScUrl) on_preview = sc_url_on_origin(target, scope->site->start->origin);
    if (sc_scope_ban(scope, on_preview, true) != NULL)
        return;
    ScRepeat order = {.side = side, .url = target, .steps = sc_steps_without_passes};
    FreshLoad fresh = {start_repeat(page, order), action.control, action.kind->verb};
    g_array_append_val(page->fresh_loads, fresh);
}

/* `address` is to be loaded by itself too, or NULL. */
static void repeat_carefully(ScExploredPage *page, ScRepeat order, ScPlanned action, const char *address)
{
    if (action.control == NULL || !sc_control_is_usable(action.control))
        return;
    order.manner = SC_REPEAT_CAREFULLY;
    sc_repeat_add(&order, action);
    start_repeat(page, order);
    if (address != NULL)
        load_afresh(page, order.side, action, address);
}

/* Where the action led, if that has to be loaded by itself to judge the action. Or NULL. */
static const char *address_to_load(const ScExploredPage *page, int side, const ScAttempt *attempt)
{
    /* It may hold what was filled in. */
    if (attempt->verb == SC_VERB_SUBMIT)
        return NULL;
    bool is_needed =
        sc_attempt_leads_to_results(attempt) ||
        ((attempt->outcome.is_routed || attempt->verb == SC_VERB_BACK) && has_failed(page, side, attempt));
    return is_needed ? attempt->outcome.address : NULL;
}

static bool bring_same_words(const GPtrArray *ours, const GPtrArray *theirs)
{
    bool are_same = ours->len == theirs->len;
    for (guint i = 0; i < ours->len && are_same; i++) {
        g_autofree char *one = sc_text_fold_digits(ours->pdata[i]);
        g_autofree char *other = sc_text_fold_digits(theirs->pdata[i]);
        are_same = g_str_equal(one, other);
    }
    return are_same;
}

/* What little it did may have happened by itself. */
static bool is_faint(const ScOutcome *ours, const ScOutcome *theirs)
{
    return ours->came.count <= FEW_CHANGES && ours->went.count <= FEW_CHANGES && !ours->held_write &&
           ours->address == NULL &&
           ((sc_outcome_effects(theirs) & ~sc_outcome_effects(ours)) != 0 ||
            !bring_same_words(ours->came.texts, theirs->came.texts));
}

static bool reveals_newly_disabled(const ScExploredPage *page, const ScControl *opener)
{
    SC_EACH_POINTER (const ScControl, control, page->own->controls) {
        const ScControl *theirs =
            control->opener == opener && control->disabled ? peer_of(page, control) : NULL;
        if (theirs != NULL && !theirs->disabled)
            return true;
    }
    return false;
}

static bool differs(const ScExploredPage *page, const ScAttempt *ours, const ScAttempt *theirs)
{
    return theirs != NULL && (sc_attempt_seems_dead(ours, theirs) ||
                              (page->settings->differs != NULL && page->settings->differs(ours, theirs)));
}

/* A snapshot has the results of only those searches that were tried when it was taken. */
static bool has_results_to_compare(const ScExploredPage *page, const ScAttempt *theirs)
{
    const struct ScSnapshot *snapshot = page->settings->sites[SC_SIDE_REFERENCE]->snapshot;
    return sc_attempt_leads_to_results(theirs) &&
           (snapshot == NULL || sc_snapshot_has(snapshot, theirs->outcome.address));
}

static bool is_suspect(const ScExploredPage *page, const ScAttempt *ours, const ScAttempt *theirs)
{
    if (has_failed(page, SC_SIDE_CHECKED, ours) || has_failed(page, SC_SIDE_REFERENCE, theirs) ||
        reveals_newly_disabled(page, ours->control))
        return true;
    /* A state may show on one site a moment sooner, with faults that both have. */
    if (ours->is_audited && theirs != NULL && !theirs->outcome.is_interrupted &&
        (!theirs->is_audited || ours->outcome.came.count > 2 * theirs->outcome.came.count + FEW_CHANGES))
        return true;
    if (page->reference == NULL || ours->control->current)
        return false;
    if (sc_attempt_is_judged_by_aim(ours))
        return theirs != NULL ? differs(page, ours, theirs)
                              : ours->outcome.aim == SC_AIM_MISSED && ours->verb != SC_VERB_HOVER_OVER;
    if (theirs == NULL)
        return ours->outcome.aim == SC_AIM_MISSED ||
               (ours->outcome.aim == SC_AIM_UNKNOWN && sc_outcome_effects(&ours->outcome) == 0);
    return differs(page, ours, theirs) || is_faint(&ours->outcome, &theirs->outcome) ||
           has_results_to_compare(page, theirs);
}

static const ScAttempt *attempt_of_peer(const ScExploredPage *page, const ScAttempt *ours)
{
    return sc_attempt_find(peer_of(page, ours->control), ours->verb);
}

/* Both sites get the reference's value. */
static void repeat_on_both_sites(ScExploredPage *page, const ScAttempt *ours)
{
    const ScAttempt *theirs = attempt_of_peer(page, ours);
    ScPlanned action = {sc_action_kind(ours->verb), ours->control, (theirs != NULL ? theirs : ours)->value,
                        .explores = ours->explores};
    const char *address = ours->is_careful ? NULL : address_to_load(page, SC_SIDE_CHECKED, ours);
    repeat_carefully(
        page, (ScRepeat){.side = SC_SIDE_CHECKED, .expected = theirs != NULL ? &theirs->outcome : NULL},
        action, address);
    action.control = peer_of(page, ours->control);
    if (theirs != NULL && !ours->is_careful)
        address = address_to_load(page, SC_SIDE_REFERENCE, theirs);
    repeat_carefully(page, (ScRepeat){.side = SC_SIDE_REFERENCE, .must_audit = ours->is_audited}, action,
                     address);
}

static void confirm(ScExploredPage *page)
{
    g_autoptr(GPtrArray) results = sc_exploration_results(page->own);
    SC_EACH_POINTER (const ScAttempt, ours, results) {
        bool can_tell = peer_of(page, ours->control) != NULL || has_failed(page, SC_SIDE_CHECKED, ours);
        if (can_tell && is_suspect(page, ours, attempt_of_peer(page, ours)))
            repeat_on_both_sites(page, ours);
        /* A gate against the snapshot will want to see them. */
        else if (page->settings->sites[SC_SIDE_CHECKED]->recorder != NULL &&
                 sc_attempt_leads_to_results(ours))
            load_afresh(page, SC_SIDE_CHECKED,
                        (ScPlanned){sc_action_kind(ours->verb), .control = ours->control},
                        ours->outcome.address);
    }
}

/* Only the last attempt counts, so a difference that is once absent is not tried again, and is no finding. */
static void confirm_again(ScExploredPage *page)
{
    SC_EACH_POINTER (const ScAttempt, earlier, page->in_doubt) {
        const ScAttempt *ours = sc_attempt_find(earlier->control, earlier->verb);
        page->has_wavered |= !differs(page, ours, attempt_of_peer(page, ours));
    }
    g_ptr_array_set_size(page->in_doubt, 0);
    g_autoptr(GPtrArray) results = sc_exploration_results(page->own);
    SC_EACH_POINTER (const ScAttempt, ours, results) {
        if (!ours->is_careful || !differs(page, ours, attempt_of_peer(page, ours)) ||
            has_failed(page, SC_SIDE_CHECKED, ours) ||
            (page->in_doubt->len >= SAMPLED_DIFFERENCES && !page->has_wavered))
            continue;
        g_ptr_array_add(page->in_doubt, (gpointer)ours);
        repeat_on_both_sites(page, ours);
    }
}

/* Spreads the actions over tabs where they need nothing of each other. One that spoils its page would be
 * followed by a load anyway, and links come last. */
static void explore(ScExploredPage *page, int side, const GArray *planned)
{
    const ScRepeat empty = {
        .side = side, .manner = SC_REPEAT_EXPLORING, .stands_for_both = page->planned != NULL};
    ScRepeat most = empty;
    ScRepeat links = empty;
    SC_EACH (const ScPlanned, each, planned) {
        ScPlanned action = *each;
        action.control = side == SC_SIDE_CHECKED ? each->control : peer_of(page, each->control);
        if (side == SC_SIDE_REFERENCE &&
            !(action.kind->on_both_sites && sc_control_is_usable(action.control)))
            continue;
        if (sc_action_is_tried_apart(action.kind, action.control) && !action.is_extra) {
            ScRepeat apart = empty;
            apart.is_within_limit = true;
            most.tried_apart[action.control->shared]++;
            sc_repeat_add(&apart, action);
            start_repeat(page, apart);
        } else {
            sc_repeat_add(action.control->link != NULL && most.actions.length >= BUSY_PAGE_ACTIONS ? &links
                                                                                                   : &most,
                          action);
        }
    }
    /* The latest is loaded first, and this one takes longest. */
    start_repeat(page, links);
    start_repeat(page, most);
}

static void explore_reference(ScExploredPage *page, const GArray *planned)
{
    page->reference = sc_explorable(page->records[SC_SIDE_REFERENCE]);
    explore(page, SC_SIDE_REFERENCE, planned);
}

ScExploredPage *sc_explore_page(const ScExploreSettings *settings, ScFacts *const *pages, GArray *planned,
                                bool stands_for_both, void (*on_done)(void *data), void *data)
{
    ScExploredPage *page = g_new(ScExploredPage, 1);
    *page = (ScExploredPage){.settings = settings,
                             .records = pages,
                             .own = sc_explorable(pages[SC_SIDE_CHECKED]),
                             .planned = stands_for_both ? g_array_ref(planned) : NULL,
                             .repeats = g_ptr_array_new_with_free_func((GDestroyNotify)sc_repeat_free),
                             .fresh_loads = g_array_new(FALSE, FALSE, sizeof(FreshLoad)),
                             .in_doubt = g_ptr_array_new(),
                             .on_done = on_done,
                             .data = data};
    if (!stands_for_both)
        explore_reference(page, planned);
    explore(page, SC_SIDE_CHECKED, planned);
    return page;
}

bool sc_explored_page_needs_reference(const ScExploredPage *page)
{
    SC_EACH_POINTER (const ScAttempt, attempt, page->own->attempts) {
        if (has_failed(page, SC_SIDE_CHECKED, attempt) || sc_attempt_leads_to_results(attempt))
            return true;
    }
    return false;
}

void sc_explored_page_add_reference(ScExploredPage *page)
{
    g_autoptr(GArray) planned = g_steal_pointer(&page->planned);
    explore_reference(page, planned);
    if (page->awaited == 0 && page->loads++ == 0)
        confirm(page);
}

bool sc_explored_page_is_done(const ScExploredPage *page)
{
    return page->awaited == 0;
}

/* Without the reference's state, its old faults would seem new. */
static bool is_comparable(const ScExploredPage *page, const ScAttempt *ours)
{
    const ScControl *peer = peer_of(page, ours->control);
    const ScAttempt *theirs = sc_attempt_find(peer, ours->verb);
    const ScAttempt *opening = sc_attempt_find(ours->control->opener, SC_VERB_PRESS);
    if (opening != NULL && !is_comparable(page, opening))
        return false;
    return !sc_control_is_usable(peer) ||
           (theirs != NULL && !theirs->outcome.is_interrupted && g_strcmp0(ours->value, theirs->value) == 0);
}

/* An exception that did not fail its action has an excuse, which holds for what was logged with it too. */
static void forget_exceptions(ScFacts *state)
{
    bool has_thrown = false;
    SC_EACH (const ScLogEntry, entry, state->log)
        has_thrown |= entry->is_exception;
    if (has_thrown)
        sc_record_set(state, cJSON_CreateNull(), "log/errors");
}

static void add_states(const ScExploredPage *page, int side)
{
    g_autoptr(GPtrArray) results = sc_exploration_results(&page->records[side]->exploration);
    SC_EACH_POINTER (const ScAttempt, attempt, results) {
        if (!attempt->is_audited || has_failed(page, side, attempt) ||
            (side == SC_SIDE_CHECKED && !is_comparable(page, attempt)))
            continue;
        forget_exceptions(attempt->outcome.after);
        sc_record_append(page->records[side], cJSON_CreateNumber(attempt->index), "exploration/states");
    }
}

void sc_explored_page_finish(ScExploredPage *page)
{
    SC_EACH (const FreshLoad, fresh, page->fresh_loads) {
        const ScAttempt *attempt = sc_attempt_find(fresh->control, fresh->verb);
        if (attempt != NULL && fresh->load->page != NULL)
            sc_record_nest(page->records[fresh->load->side], g_steal_pointer(&fresh->load->page),
                           "exploration/attempts/%d/freshLoad", attempt->index);
    }
    for (int side = 0; side < SC_SIDE_COUNT; side++) {
        if (sc_explorable(page->records[side]) == NULL)
            continue;
        if (sc_explored_page_is_done(page))
            add_states(page, side);
        else
            sc_record_set_unfinished(page->records[side], SC_PASS_PRESS, true);
    }
    g_clear_pointer(&page->planned, g_array_unref);
    g_array_unref(page->fresh_loads);
    g_ptr_array_unref(page->in_doubt);
    g_ptr_array_unref(page->repeats);
    g_free(page);
}
