/* The rules of the pass press. Only a careful press can be at fault. */
#include "checks/check.h"
#include "checks/look/look.h"
#include "checks/press/failure.h"
#include "checks/press/idle.h"
#include "model/identity.h"
#include "model/pairing/controls.h"

static ScFinding evidence_of(const ScControl *control, const ScTrail *steps)
{
    return (ScFinding){.subject = control->name,
                       .selector = control->selector,
                       .variant = sc_control_variant(control, steps)};
}

static const char *outcome_of(const ScPress *press, bool has_failed)
{
    if (has_failed)
        return SC_PRESSED_FAILED;
    if (press->is_cut)
        return SC_PRESSED_HELD;
    if (press->effects & SC_EFFECT_LEADS)
        return SC_PRESSED_LED;
    if (press->effects & (SC_EFFECT_SHOWS | SC_EFFECT_CLOSES))
        return SC_PRESSED_SHOWED;
    return press->effects != 0 ? SC_PRESSED_ASKED : SC_PRESSED_NOTHING;
}

static void list_press(const ScCheck *check, const ScPress *press, bool has_failed)
{
    const ScControl *control = press->control;
    ScVariant variant = sc_control_variant(control, press->steps);
    ScPressed pressed = {sc_run_intern(check->run, control->name),
                         sc_run_intern(check->run, control->selector), outcome_of(press, has_failed),
                         sc_run_intern_variant(check->run, variant)};
    /* A link that loads a new document is only a link. */
    if (control->link == NULL || press->is_routed || press->lead == NULL || has_failed)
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
    const GPtrArray *presses = sc_pressing_of(check->facts)->presses;
    for (guint i = 0; i < presses->len; i++) {
        g_autoptr(ScUrl) url = sc_url_parse(((const ScPress *)presses->pdata[i])->lead);
        if (url != NULL)
            remember_lead(check, url);
    }
    for (guint i = 0; i < check->facts->states->len; i++) {
        SC_EACH (const ScSeenLink, link, ((const ScFacts *)check->facts->states->pdata[i])->links)
            remember_lead(check, link->url);
    }
}

static void check_presses(const ScCheck *check)
{
    const ScPressing *pressing = sc_pressing_of(check->facts);
    for (ScLeft why = 0; why < SC_LEFT_COUNT; why++)
        check->page->unpressed[why] = pressing->left[why];
    for (guint i = 0; i < pressing->presses->len; i++) {
        const ScPress *press = pressing->presses->pdata[i];
        const ScLogEntry *thrown = NULL;
        g_autofree char *failure =
            press->careful ? sc_press_failure(check->settings, check->facts, press, &thrown) : NULL;
        list_press(check, press, failure != NULL);
        if (failure == NULL)
            continue;
        g_autofree char *source = thrown != NULL && thrown->source != NULL
                                      ? g_strdup_printf("%s:%d", thrown->source, thrown->line)
                                      : NULL;
        ScFinding evidence = evidence_of(press->control, press->steps);
        evidence.source = source;
        sc_check_emit(check, evidence, "%s \"%s\" %s",
                      press->control->link != NULL ? "Following the link" : "Pressing", press->control->name,
                      failure);
    }
}

static bool has_enabled(const ScPressing *pressing, const ScControl *like)
{
    for (guint i = 0; pressing != NULL && i < pressing->controls->len; i++) {
        const ScControl *control = pressing->controls->pdata[i];
        if (!control->disabled && g_str_equal(control->label, like->label))
            return true;
    }
    return false;
}

static void check_disabled(const ScCheck *check, const ScPressing *own, const ScPressing *reference)
{
    for (guint i = 0; i < own->controls->len; i++) {
        const ScControl *control = own->controls->pdata[i];
        if (!control->disabled || control->current || has_enabled(own, control))
            continue;
        const ScControl *theirs = sc_control_peer(own, control, reference);
        const ScPress *opening = sc_pressing_find(own, control->opener);
        if (theirs == NULL || theirs->disabled || !g_str_equal(theirs->label, control->label) ||
            (opening == NULL && !has_enabled(sc_pressing_of(check->reference_again), control)) ||
            sc_control_lacks_records(check, control))
            continue;
        ScFinding evidence = evidence_of(control, opening != NULL ? opening->steps : NULL);
        evidence.reference_selector = theirs->selector;
        sc_check_emit(check, evidence, "\"%s\" is disabled, but not on the reference", control->name);
    }
}

static void check_dead(const ScCheck *check)
{
    const ScPressing *own = sc_pressing_of(check->facts);
    const ScPressing *reference = sc_pressing_of(check->reference);
    for (guint i = 0; i < own->presses->len; i++) {
        const ScPress *press = own->presses->pdata[i];
        const ScControl *control = press->control;
        const ScPress *theirs = sc_pressing_find(reference, sc_control_peer(own, control, reference));
        if (theirs == NULL || !press->careful || !theirs->careful || !sc_press_seems_dead(press, theirs) ||
            sc_control_lacks_records(check, control))
            continue;
        g_autofree char *detail =
            theirs->sample != NULL ? g_strdup_printf("On the reference it shows: %s", theirs->sample) : NULL;
        ScFinding evidence = evidence_of(control, press->steps);
        evidence.reference_selector = theirs->control->selector;
        evidence.elements = control->selector;
        evidence.detail = detail;
        sc_check_emit(check, evidence, "Pressing \"%s\" does nothing; on the reference it %s", control->name,
                      theirs->effects & SC_EFFECT_LEADS                        ? "leads to another address"
                      : theirs->effects & (SC_EFFECT_SHOWS | SC_EFFECT_CLOSES) ? "changes what is shown"
                                                                               : "asks for something");
    }
    check_disabled(check, own, reference);
}

const ScRule sc_press_rules[] = {
    SC_RULE(
        "press/failed", ERROR, "Control that breaks the page",
        "A press threw an uncaught exception, blanked, hung or crashed the page, needed one of the site's "
        "own scripts that failed, or asked for an address with `undefined` as a segment. Or a write that "
        "--allow-preview-write let through failed.",
        "Repeat the steps with the developer tools open, and fix the control's handler.",
        .pass = SC_PASS_PRESS, .reads = {SC_FACT_PRESSING}, .subject_is_message = true, .page = check_presses,
        .remember = remember_leads),
    SC_RULE(
        "compare/control-dead", ERROR, "Control that does nothing",
        "On the reference a press shows or asks for something, and here it does not; or the control is now "
        "disabled.",
        "Check that its handler is still attached, and that what it opens has kept its id and "
        "classes." SC_IF_INTENDED,
        .pass = SC_PASS_PRESS, .reads = {SC_FACT_PRESSING}, .subject_is_message = true,
        .quotes_preview_only = true, .pair = check_dead,
        /* Without its script or its styles, every control of a page may be dead. */
        SC_EXPLAINED_BY({.rule = "resource/broken"}, {.rule = "compare/unstyled"},
                        {"press/failed", .relation = SC_SAME_SUBJECT},
                        {"compare/control-missing", .relation = SC_SAME_ELEMENT},
                        SC_BROKEN_ELEMENT(SC_SAME_ELEMENT))),
    {0},
};
