/* Compares the actions that are judged by their aim alone: Hover, Close, Back and Tab. */
#include "checks/press/press.h"
#include "model/text.h"

static const char *describe_return(const ScAttempt *back)
{
    if (sc_text_equal(back->outcome.value, "replaced"))
        return "does not return: the new route took the page's place in the history";
    return sc_text_equal(back->outcome.value, "address") ? "returns to the address, but not to its content"
                                                         : "does not return to the page";
}

char *sc_aim_loss(const ScAttempt *ours, const ScAttempt *theirs)
{
    const ScOutcome *here = &ours->outcome;
    const ScOutcome *there = &theirs->outcome;
    if (here->aim != SC_AIM_MISSED || there->aim != SC_AIM_REACHED ||
        here->prompts->len > there->prompts->len)
        return NULL;
    if (ours->verb == SC_VERB_BACK)
        return g_strdup(describe_return(ours));
    /* A press that opened the menu on the reference too has not taken the hover's place. */
    if (ours->verb == SC_VERB_HOVER_OVER)
        return here->has_other_way && !there->has_other_way ? NULL : g_strdup("no longer shows its menu");
    return ours->verb == SC_VERB_ESCAPE ? g_strdup("no longer closes what that opened")
                                        : g_strdup_printf("fails: \"%s\" leaves it open", here->value);
}

static bool has_stop(const ScOutcome *outcome, const char *label, bool is_reached)
{
    SC_EACH (const ScTabStop, stop, outcome->stops) {
        if (stop->is_reached == is_reached && g_str_equal(stop->label, label))
            return true;
    }
    return false;
}

/* Controls of one name stand in for each other, since those of other records cannot be told apart. */
GPtrArray *sc_lost_stops(const ScAttempt *ours, const ScAttempt *theirs)
{
    GPtrArray *lost = g_ptr_array_new();
    SC_EACH (const ScTabStop, stop, ours->outcome.stops) {
        if (!stop->is_reached && !has_stop(&ours->outcome, stop->label, true) &&
            has_stop(&theirs->outcome, stop->label, true) && !has_stop(&theirs->outcome, stop->label, false))
            g_ptr_array_add(lost, (gpointer)stop);
    }
    return lost;
}

static bool is_lost(const ScCheck *check, const ScAttempt *ours)
{
    const ScAttempt *theirs = ours != NULL ? sc_careful_peer(check, ours) : NULL;
    g_autofree char *loss = theirs != NULL ? sc_aim_loss(ours, theirs) : NULL;
    return loss != NULL;
}

static bool has_failed(const ScCheck *check, const ScAttempt *attempt)
{
    const ScLogEntry *thrown = NULL;
    g_autofree char *failure = attempt != NULL && attempt->is_careful
                                   ? sc_attempt_failure(check->settings, check->facts, attempt, &thrown)
                                   : NULL;
    return failure != NULL;
}

/* The control that closes a dialog is also pressed like any other that the dialog has. */
static bool is_closer_blamed(const ScCheck *check, const ScAttempt *dismiss)
{
    SC_EACH_POINTER (const ScControl, control, check->facts->exploration.controls) {
        const ScAttempt *press = sc_attempt_find(control, SC_VERB_PRESS);
        if (press == NULL || control->opener != dismiss->control ||
            !sc_text_equal(control->name, dismiss->outcome.value))
            continue;
        const ScAttempt *theirs = sc_careful_peer(check, press);
        if (has_failed(check, press) || (theirs != NULL && sc_attempt_seems_dead(press, theirs)))
            return true;
    }
    return false;
}

bool sc_attempt_repeats_a_fault(const ScCheck *check, const ScAttempt *attempt)
{
    const ScAttempt *dismiss = sc_attempt_find(attempt->control, SC_VERB_DISMISS);
    if (attempt->verb == SC_VERB_DISMISS)
        return is_closer_blamed(check, attempt);
    if (attempt->verb == SC_VERB_ESCAPE)
        return is_lost(check, dismiss) || has_failed(check, dismiss);
    if (attempt->verb != SC_VERB_BACK)
        return false;
    /* Back is the router's, whichever control led away. */
    g_autoptr(GPtrArray) results = sc_exploration_results(&check->facts->exploration);
    SC_EACH_POINTER (const ScAttempt, other, results) {
        if (other == attempt)
            break;
        if (other->verb == SC_VERB_BACK && sc_text_equal(other->outcome.value, attempt->outcome.value) &&
            (is_lost(check, other) || has_failed(check, other)))
            return true;
    }
    return false;
}

static int uid_of(const ScExploration *exploration, const char *selector)
{
    SC_EACH_POINTER (const ScControl, control, exploration->controls) {
        if (control->opener == NULL && sc_text_equal(control->selector, selector))
            return control->uid;
    }
    return 0;
}

static void report_stops(const ScCheck *check, const ScAttempt *ours, const ScAttempt *theirs,
                         const GPtrArray *lost)
{
    const ScTabStop *first = lost->pdata[0];
    g_autoptr(GString) parts = g_string_new(NULL);
    SC_EACH_POINTER (const ScTabStop, stop, lost)
        g_string_append_printf(parts, "%s%s", parts->len > 0 ? "\n" : "", stop->label);
    g_autofree char *uid = g_strdup_printf("%d", uid_of(&check->facts->exploration, first->selector));
    g_autofree char *others = lost->len > 1 ? g_strdup_printf(" and %u more", lost->len - 1) : g_strdup("");
    ScFinding evidence = sc_attempt_evidence(check, ours, theirs);
    evidence.subject = first->name;
    evidence.selector = first->selector;
    evidence.reference_selector = NULL;
    evidence.elements = sc_run_intern(check->run, uid);
    evidence.parts = parts->str;
    evidence.detail = lost->len > 1 ? parts->str : NULL;
    sc_check_emit(check, evidence, "Tab no longer reaches \"%s\"%s", first->name, others);
}

void sc_check_keyboard(const ScCheck *check)
{
    g_autoptr(GPtrArray) results = sc_exploration_results(sc_exploration_of(check->facts));
    SC_EACH_POINTER (const ScAttempt, ours, results) {
        const ScAttempt *theirs = ours->verb == SC_VERB_TAB ? sc_careful_peer(check, ours) : NULL;
        g_autoptr(GPtrArray) lost = theirs != NULL ? sc_lost_stops(ours, theirs) : g_ptr_array_new();
        if (lost->len > 0)
            report_stops(check, ours, theirs, lost);
    }
}
