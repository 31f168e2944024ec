/* The step that runs axe-core. It has a deadline of its own, so that a huge page keeps its other facts. */
#include "browser/steps/steps.h"
#include "model/gathered/violations.h"

static void give_up(ScStep *step)
{
    sc_record_set_unfinished(sc_live_page_latest(step->page), SC_PASS_A11Y, true);
    sc_record_set_unfinished(step->page->facts, SC_PASS_A11Y, true);
    sc_step_done(step);
}

static void on_answer(cJSON *answer, G_GNUC_UNUSED const char *error, void *data)
{
    ScStep *step = data;
    if (answer == NULL) {
        give_up(step);
        return;
    }
    sc_record_set(sc_live_page_latest(step->page), sc_json_steal(answer), SC_VIOLATIONS);
    sc_step_done(step);
}

/* axe-core does not yield, so the steps that follow would take the page for one that hangs. */
static void on_failure(ScStep *step, G_GNUC_UNUSED ScFailure failure, G_GNUC_UNUSED const char *reason)
{
    step->page->needs_new_tab = true;
    sc_tab_call(step->page->tab, (ScCall){.method = "Runtime.terminateExecution"});
    sc_step_allow(step, step->page->settings->timeout_ms);
    give_up(step);
}

/* A later state may well be on the way to another page. */
static void on_change(ScStep *step, ScNavigationChange change)
{
    if (sc_live_page_latest(step->page) != step->page->facts)
        sc_step_end_with_document(step, change);
    else if (change == SC_NAVIGATION_DOCUMENT || change == SC_NAVIGATION_ENDED)
        give_up(step);
}

static void start(ScStep *step)
{
    const ScLivePage *page = step->page;
    if (sc_navigation_forbids_scripts(page->navigation) || page->facts->unfinished_passes & SC_PASS_A11Y) {
        give_up(step);
        return;
    }
    sc_step_allow(step, page->settings->timeout_ms);
    sc_step_call(step, "findViolations", NULL, on_answer);
}

const ScStepKind sc_step_axe = {
    .repeatable = true, .start = start, .on_change = on_change, .on_failure = on_failure};
