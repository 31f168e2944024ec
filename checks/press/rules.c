/* The rules of the pass press. Only an attempt that `is_careful` can give a finding. */
#include "checks/compare/failed_files.h"
#include "checks/press/press.h"
#include "model/identity.h"
#include "model/pairing/peers.h"
#include "model/text.h"

static ScFinding evidence_of(const ScControl *control, const ScTrail *steps)
{
    return (ScFinding){.subject = control->name,
                       .selector = control->selector,
                       .variant = sc_control_variant(control, steps)};
}

static const char *outcome_of(const ScOutcome *outcome, bool has_failed)
{
    unsigned effects = sc_outcome_effects(outcome);
    if (has_failed)
        return SC_PRESSED_FAILED;
    if (outcome->held_write)
        return SC_PRESSED_HELD;
    if (effects & SC_EFFECT_LEADS)
        return SC_PRESSED_LED;
    if (effects & (SC_EFFECT_SHOWS | SC_EFFECT_CLOSES) || outcome->aim == SC_AIM_REACHED)
        return SC_PRESSED_SHOWED;
    return effects != 0 ? SC_PRESSED_ASKED : SC_PRESSED_NOTHING;
}

static void list_press(const ScCheck *check, const ScAttempt *attempt, bool has_failed)
{
    const ScControl *control = attempt->control;
    const ScOutcome *outcome = &attempt->outcome;
    ScPressed pressed = {sc_run_intern(check->run, control->name),
                         sc_run_intern(check->run, control->selector),
                         outcome_of(outcome, has_failed),
                         sc_run_intern_variant(check->run, attempt->variant),
                         sc_run_intern(check->run, control->address),
                         sc_run_intern(check->run, control->link)};
    /* A link that loads a new document is only a link, and what has no control to close it was not closed. */
    bool is_action = sc_attempt_is_judged_by_aim(attempt)
                         ? outcome->aim != SC_AIM_UNKNOWN
                         : control->link == NULL || outcome->is_routed || outcome->address == NULL;
    if (is_action || has_failed)
        g_array_append_val(check->page->pressed, pressed);
}

static void remember_lead(const ScCheck *check, const ScUrl *url)
{
    g_autofree char *href = sc_url_same_origin(url, check->facts->final_url) ? sc_url_page_href(url) : NULL;
    if (href != NULL)
        sc_check_remember(check, SC_PRESS_LEADS, href);
}

static void remember_leads(const ScCheck *check)
{
    g_autoptr(GPtrArray) results = sc_exploration_results(&check->facts->exploration);
    SC_EACH_POINTER (const ScAttempt, attempt, results) {
        g_autoptr(ScUrl) url = sc_url_parse(attempt->outcome.address);
        if (url != NULL)
            remember_lead(check, url);
    }
    SC_EACH_POINTER (const ScFacts, state, check->facts->states) {
        SC_EACH (const ScSeenLink, link, state->links)
            remember_lead(check, link->url);
    }
}

/* The careful press of the button that `attempt` sent its form with, or NULL. What is wrong with that is said
 * once. */
static const ScAttempt *press_of_button(const GPtrArray *results, const ScAttempt *attempt)
{
    SC_EACH_POINTER (const ScAttempt, press, results) {
        if (attempt->verb == SC_VERB_SUBMIT && press->verb == SC_VERB_PRESS && press->is_careful &&
            g_str_equal(press->control->name, attempt->control->name))
            return press;
    }
    return NULL;
}

static bool breaks_page(const ScCheck *check, const ScAttempt *attempt)
{
    const ScLogEntry *thrown = NULL;
    g_autofree char *failure =
        attempt != NULL ? sc_attempt_failure(check->settings, check->facts, attempt, &thrown) : NULL;
    return failure != NULL;
}

static void check_presses(const ScCheck *check)
{
    g_autoptr(GPtrArray) results = sc_exploration_results(&check->facts->exploration);
    for (ScLeft why = 0; why < SC_LEFT_COUNT; why++)
        check->page->unpressed[why] = (unsigned)check->facts->exploration.left[why];
    SC_EACH_POINTER (const ScAttempt, attempt, results) {
        const ScLogEntry *thrown = NULL;
        g_autofree char *failure =
            attempt->is_careful ? sc_attempt_failure(check->settings, check->facts, attempt, &thrown) : NULL;
        list_press(check, attempt, failure != NULL);
        check->page->unpressed[SC_LEFT_FIELD] += (unsigned)MAX(attempt->outcome.fields_left, 0);
        if (failure == NULL || sc_attempt_repeats_a_fault(check, attempt) ||
            breaks_page(check, press_of_button(results, attempt)))
            continue;
        g_autofree char *source = thrown != NULL && thrown->source != NULL
                                      ? g_strdup_printf("%s:%d", thrown->source, thrown->line)
                                      : NULL;
        ScFinding evidence = evidence_of(attempt->control, attempt->variant.steps);
        evidence.source = source;
        evidence.stack = thrown != NULL ? thrown->stack : NULL;
        if (thrown != NULL && sc_text_matches(thrown->text, SC_LACKS_CODE))
            evidence.clues = SC_CLUE_FOLLOWS(SC_SCRIPT_STOPPED);
        g_autofree char *doing = sc_trail_doing(attempt->variant.steps);
        sc_check_emit(check, evidence, "%s %s", doing, failure);
    }
}

static bool has_enabled(const ScExploration *exploration, const ScControl *like)
{
    for (guint i = 0; exploration != NULL && i < exploration->controls->len; i++) {
        const ScControl *control = exploration->controls->pdata[i];
        if (!control->disabled && g_str_equal(control->label, like->label))
            return true;
    }
    return false;
}

/* A button may now wait for its form to be filled in, which is an action of its own. */
static bool awaits_its_form(const ScExploration *own, const ScControl *button)
{
    SC_EACH_POINTER (const ScControl, form, own->controls) {
        const ScAttempt *filled = sc_attempt_find(form, SC_VERB_SUBMIT);
        if (form->use == SC_USE_FORM && g_str_equal(form->name, button->name) &&
            (filled == NULL || filled->outcome.form.is_pressed || filled->outcome.fields_left > 0))
            return true;
    }
    return false;
}

static void check_disabled(const ScCheck *check, const ScExploration *own, const ScExploration *reference)
{
    SC_EACH_POINTER (const ScControl, control, own->controls) {
        if (!control->disabled || control->current || has_enabled(own, control) ||
            awaits_its_form(own, control))
            continue;
        const ScControl *theirs = sc_control_peer(own, control, reference);
        const ScAttempt *opening = sc_attempt_find(control->opener, SC_VERB_PRESS);
        if (theirs == NULL || theirs->disabled || !g_str_equal(theirs->label, control->label) ||
            (opening == NULL && !has_enabled(sc_exploration_of(check->reference_again), control)) ||
            sc_control_lacks_records(check, control))
            continue;
        ScFinding evidence = evidence_of(control, opening != NULL ? opening->variant.steps : NULL);
        evidence.reference_selector = theirs->selector;
        evidence.lacks_a_file = sc_code_newly_fails(check);
        evidence.clues = SC_CLUE_FOLLOWS(SC_SCRIPT_STOPPED);
        sc_check_emit(check, evidence, "\"%s\" is disabled, but not on production", control->name);
    }
}

const ScAttempt *sc_careful_peer(const ScCheck *check, const ScAttempt *ours)
{
    const ScControl *peer =
        sc_control_peer(sc_exploration_of(check->facts), ours->control, sc_exploration_of(check->reference));
    const ScAttempt *theirs = sc_attempt_find(peer, ours->verb);
    return theirs != NULL && ours->is_careful && theirs->is_careful ? theirs : NULL;
}

ScFinding sc_attempt_evidence(const ScCheck *check, const ScAttempt *ours, const ScAttempt *theirs)
{
    ScFinding evidence = evidence_of(ours->control, ours->variant.steps);
    g_autofree char *uid = ours->control->opener == NULL ? g_strdup_printf("%d", ours->control->uid) : NULL;
    evidence.reference_selector = theirs->control->selector;
    evidence.elements = sc_run_intern(check->run, uid);
    evidence.lacks_a_file = sc_code_newly_fails(check);
    return evidence;
}

static char *describe_deadness(const ScAttempt *ours, const ScAttempt *theirs)
{
    unsigned effects = sc_outcome_effects(&theirs->outcome);
    g_autofree char *loss = ours->verb != SC_VERB_PRESS ? sc_result_loss(ours, theirs) : NULL;
    if (loss != NULL)
        return g_strconcat("does nothing: it ", loss, NULL);
    return g_strconcat("does nothing; on production it ",
                       effects & SC_EFFECT_LEADS                        ? "leads to another address"
                       : effects & (SC_EFFECT_SHOWS | SC_EFFECT_CLOSES) ? "changes what is shown"
                                                                        : "asks for something",
                       NULL);
}

static char *fault_of(const ScCheck *check, const ScAttempt *ours, bool is_dead, ScLossFunc *describe)
{
    const ScAttempt *theirs = ours != NULL ? sc_careful_peer(check, ours) : NULL;
    return theirs != NULL && sc_attempt_seems_dead(ours, theirs) == is_dead ? describe(ours, theirs) : NULL;
}

/* Emits what `describe` says of each action that was tried carefully on both sites, and either `is_dead` or
 * not. */
static void check_attempts(const ScCheck *check, bool is_dead, ScLossFunc *describe)
{
    g_autoptr(GPtrArray) results = sc_exploration_results(sc_exploration_of(check->facts));
    SC_EACH_POINTER (const ScAttempt, ours, results) {
        const ScAttempt *theirs = sc_careful_peer(check, ours);
        g_autofree char *fault = fault_of(check, ours, is_dead, describe);
        g_autofree char *of_button = fault_of(check, press_of_button(results, ours), is_dead, describe);
        if (fault == NULL || of_button != NULL || sc_attempt_repeats_a_fault(check, ours) ||
            sc_control_lacks_records(check, ours->control))
            continue;
        const char *sample = sc_outcome_sample(&theirs->outcome);
        g_autofree char *detail =
            sample != NULL ? g_strdup_printf("On production it shows: %s", sample) : NULL;
        g_autofree char *doing = sc_trail_doing(ours->variant.steps);
        ScFinding evidence = sc_attempt_evidence(check, ours, theirs);
        g_autofree char *clues = sc_attempt_clues(check, ours, theirs, fault);
        evidence.detail = detail;
        evidence.clues = clues;
        sc_check_emit(check, evidence, "%s %s", doing, fault);
    }
}

static void check_dead(const ScCheck *check)
{
    check_attempts(check, true, describe_deadness);
    check_disabled(check, sc_exploration_of(check->facts), sc_exploration_of(check->reference));
}

static void check_lost(const ScCheck *check)
{
    check_attempts(check, false, sc_result_loss);
}

static void check_changed(const ScCheck *check)
{
    check_attempts(check, false, sc_result_change);
}

static void check_requests(const ScCheck *check)
{
    check_attempts(check, false, sc_request_change);
}

const ScRule sc_press_rules[] = {
    SC_RULE(
        "press/failed", ERROR, "Control that breaks the page",
        "A press threw an uncaught exception, blanked, hung or crashed the page, needed one of the site's "
        "own scripts that failed, or asked for an address with `undefined` as a segment. Or a write that "
        "--allow-preview-write let through failed.",
        "Repeat the steps with the developer tools open, and fix the control's handler.",
        .pass = SC_PASS_PRESS, .reads = {SC_FACT_EXPLORATION}, .subject_is_message = true,
        .page = check_presses, .remember = remember_leads),
    SC_RULE("compare/control-dead", ERROR, "Control that does nothing",
            "On production a press shows or asks for something, and here it does not; or the control is now "
            "disabled.",
            "Check that its handler is still attached, and that what it opens has kept its id and "
            "classes." SC_IF_INTENDED,
            .pass = SC_PASS_PRESS, .reads = {SC_FACT_EXPLORATION}, .subject_is_message = true,
            .quotes_preview_only = true, .pair = check_dead, SC_EXPLAINED_BY(SC_BROKEN_CONTROL)),
    SC_RULE("compare/result-lost", WARNING, "Action that lost its result",
            "An action does something on both sites, but a part of production's result is missing: a list is "
            "not filtered, sorted or paged, or comes up empty; data arrives and is not shown; other controls "
            "do not follow; a dialog stays; typed text does not arrive; a form is not refused when empty, or "
            "not sent when filled in; or Back does not return.",
            "Repeat the steps on both sites, and compare what they show and send." SC_IF_INTENDED,
            .pass = SC_PASS_PRESS, .gate = SC_GATE_ERROR, .reads = {SC_FACT_EXPLORATION},
            .subject_is_message = true, .quotes_preview_only = true, .pair = check_lost,
            SC_EXPLAINED_BY(SC_BROKEN_CONTROL, {"compare/control-dead", .relation = SC_SAME_SUBJECT})),
    SC_RULE("compare/result-changed", WARNING, "Action with another result",
            "The two pages showed the same before an action, and other numbers or another order after it.",
            "Repeat the steps on both sites, and check which result is right." SC_IF_INTENDED,
            .pass = SC_PASS_PRESS, .reads = {SC_FACT_EXPLORATION}, .subject_is_message = true,
            .pair = check_changed,
            SC_EXPLAINED_BY(SC_BROKEN_CONTROL, {"compare/result-lost", .relation = SC_SAME_SUBJECT})),
    SC_RULE("compare/request-changed", WARNING, "Action that sends another request",
            "A write that was held back has another method or route than on production, or lacks a field "
            "that it has there.",
            "Check that the server expects the new request." SC_IF_INTENDED, .pass = SC_PASS_PRESS,
            .reads = {SC_FACT_EXPLORATION}, .subject_is_message = true, .pair = check_requests,
            SC_EXPLAINED_BY(SC_BROKEN_CONTROL, {"compare/result-lost", .relation = SC_SAME_SUBJECT})),
    SC_RULE(
        "compare/keyboard-lost", WARNING, "Control that the keyboard no longer reaches",
        "Tab reaches a control on production and passes over it here, although it is still shown. A group "
        "that the arrow keys move through needs only one stop.",
        "Make it a <button>, or a link with an href, and take away a negative tabindex." SC_IF_INTENDED,
        .pass = SC_PASS_PRESS, .gate = SC_GATE_ERROR, .reads = {SC_FACT_EXPLORATION},
        .quotes_preview_only = true, .pair = sc_check_keyboard,
        SC_EXPLAINED_BY(SC_BROKEN_CONTROL, {"compare/control-dead", .relation = SC_SAME_SUBJECT})),
    {0},
};
