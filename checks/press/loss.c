/* Compares the results of one action on the two sites. */
#include "checks/press/press.h"
#include "model/text.h"

#define MIN_FOLLOWING_TOGGLES 2

static int count_states(const ScOutcome *outcome, const ScControlState *like, bool changed)
{
    int count = 0;
    SC_EACH (const ScControlState, state, outcome->states)
        count += state->changed == changed && g_str_equal(state->property, like->property);
    return count;
}

/* The one of `ours` that should have changed as `theirs` did. Rows of other records have other labels. */
static const ScControlState *standing_peer(const ScOutcome *ours, const ScOutcome *reference,
                                           const ScControlState *theirs)
{
    bool is_one_of_many = g_str_equal(theirs->property, "checked") &&
                          MIN(count_states(reference, theirs, true), count_states(ours, theirs, false)) >=
                              MIN_FOLLOWING_TOGGLES;
    SC_EACH (const ScControlState, state, ours->states) {
        if (g_str_equal(state->property, theirs->property) && state->was == theirs->was &&
            (is_one_of_many || (*state->label != '\0' && g_str_equal(state->label, theirs->label))))
            return state;
    }
    return NULL;
}

static char *follower_loss(const ScAttempt *ours, const ScAttempt *theirs)
{
    SC_EACH (const ScControlState, state, theirs->outcome.states) {
        if (!state->changed || count_states(&ours->outcome, state, true) > 0 ||
            sc_attempt_takes_a_detour(ours, theirs))
            continue;
        const ScControlState *peer =
            ours->is_careful ? standing_peer(&ours->outcome, &theirs->outcome, state) : state;
        if (peer == NULL)
            continue;
        if (g_str_equal(peer->property, "checked"))
            return g_strdup("no longer ticks or clears the other boxes");
        return g_strdup_printf("no longer %s \"%s\"",
                               g_str_equal(peer->property, "disabled") ? "enables" : "updates", peer->label);
    }
    return NULL;
}

/* Of the data that the action asked for and got. */
static gint64 bytes_read(const ScOutcome *outcome)
{
    const ScFacts *after = outcome->after != NULL ? outcome->after : outcome->state;
    gint64 bytes = 0;
    SC_EACH (const ScAsked, request, outcome->requests) {
        const ScResource *got =
            request->kind == SC_ASKED_DATA && after != NULL ? sc_resource_find(after, request->url) : NULL;
        bytes += got != NULL && sc_status_is_success(got->status) ? got->bytes : 0;
    }
    return bytes;
}

/* With a much shorter answer, the preview may have no such records to show. */
static char *answer_loss(const ScAttempt *ours, const ScAttempt *theirs)
{
    const ScOutcome *here = &ours->outcome;
    const ScOutcome *there = &theirs->outcome;
    unsigned visible = SC_EFFECT_SHOWS | SC_EFFECT_LEADS | (there->went.count > 0 ? 0 : SC_EFFECT_CLOSES);
    bool is_lost = there->shows && sc_outcome_sample(there) != NULL && !there->is_restless &&
                   (sc_outcome_effects(here) & visible) == 0 && !here->showed_expected &&
                   !here->is_interrupted && here->prompts->len == 0 && bytes_read(there) > 0 &&
                   2 * bytes_read(here) >= bytes_read(there);
    return is_lost ? g_strdup("still gets its data, but no longer shows it") : NULL;
}

bool sc_attempt_takes_a_detour(const ScAttempt *ours, const ScAttempt *theirs)
{
    const ScOutcome *here = &ours->outcome;
    const ScOutcome *there = &theirs->outcome;
    return (here->is_interrupted && !there->is_interrupted) || (here->is_routed && !there->is_routed) ||
           here->prompts->len > there->prompts->len || (here->new_controls > 0 && there->new_controls == 0);
}

char *sc_result_loss(const ScAttempt *ours, const ScAttempt *theirs)
{
    static ScLossFunc *const parts[] = {
        sc_search_loss, sc_list_loss, sc_refusal_loss,

        follower_loss,  answer_loss,
    };
    if (sc_attempt_is_judged_by_aim(ours))
        return sc_aim_loss(ours, theirs);
    /* Its other controls are its own fields, which a form may keep or clear. */
    if (ours->verb == SC_VERB_SUBMIT)
        return sc_submit_loss(ours, theirs);
    char *loss = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(parts) && loss == NULL; i++)
        loss = parts[i](ours, theirs);
    return loss;
}

static bool are_equal(const GPtrArray *ours, const GPtrArray *theirs)
{
    bool are_same = ours->len == theirs->len;
    for (guint i = 0; i < ours->len && are_same; i++)
        are_same = g_str_equal(ours->pdata[i], theirs->pdata[i]);
    return are_same;
}

/* An order's number or a shuffled list is another each time. */
static bool is_repeatable(const ScAttempt *attempt)
{
    const ScListChange *list = sc_outcome_changed_list(&attempt->outcome);
    for (const ScAttempt *earlier = attempt->earlier; earlier != NULL; earlier = earlier->earlier) {
        if (earlier->verb != attempt->verb || !earlier->is_careful)
            continue;
        const ScListChange *before = sc_outcome_changed_list(&earlier->outcome);
        if (!are_equal(attempt->outcome.came.texts, earlier->outcome.came.texts) ||
            (list != NULL && (before == NULL || !are_equal(list->after, before->after))))
            return false;
    }
    return true;
}

static char *other_numbers(const GPtrArray *ours, const GPtrArray *theirs)
{
    guint first = ours->len;
    for (guint i = ours->len; ours->len == theirs->len && i-- > 0;) {
        g_autofree char *one = sc_text_fold_digits(ours->pdata[i]);
        g_autofree char *other = sc_text_fold_digits(theirs->pdata[i]);
        if (!g_str_equal(one, other))
            return NULL;
        first = g_str_equal(ours->pdata[i], theirs->pdata[i]) ? first : i;
    }
    return first == ours->len
               ? NULL
               : g_strdup_printf("shows \"%s\"; on production it shows \"%s\"",
                                 (const char *)ours->pdata[first], (const char *)theirs->pdata[first]);
}

static bool has_other_order(const ScListChange *ours, const ScListChange *theirs)
{
    return ours != NULL && theirs != NULL && are_equal(ours->before, theirs->before) &&
           !are_equal(ours->after, theirs->after);
}

char *sc_result_change(const ScAttempt *ours, const ScAttempt *theirs)
{
    const ScOutcome *here = &ours->outcome;
    const ScOutcome *there = &theirs->outcome;
    /* Another page is compared as that page. */
    if (here->shown_before != there->shown_before || here->shown_before == 0 || here->is_routed ||
        sc_attempt_is_judged_by_aim(ours) || g_strcmp0(ours->value, theirs->value) != 0 ||
        !is_repeatable(ours) || !is_repeatable(theirs))
        return NULL;
    const ScListChange *list = sc_outcome_changed_list(here);
    const ScListChange *peer = sc_outcome_changed_list(there);
    if (has_other_order(list, peer) && sc_items_are_reordered(list->after, peer->after))
        return g_strdup("puts the list in another order than on production");
    return other_numbers(here->came.texts, there->came.texts);
}

bool sc_results_differ(const ScAttempt *ours, const ScAttempt *theirs)
{
    g_autofree char *loss = sc_result_loss(ours, theirs);
    g_autofree char *change = sc_result_change(ours, theirs);
    g_autoptr(GPtrArray) stops = sc_lost_stops(ours, theirs);
    if (sc_attempt_is_judged_by_aim(ours))
        return loss != NULL || stops->len > 0;
    g_autofree char *request = sc_request_change(ours, theirs);
    /* On a page that other actions have used, a broken sort may still change the list. */
    return loss != NULL || change != NULL || request != NULL || sc_blanked_field(ours, theirs) != NULL ||
           (!ours->is_careful && has_other_order(sc_outcome_changed_list(&ours->outcome),
                                                 sc_outcome_changed_list(&theirs->outcome)));
}
