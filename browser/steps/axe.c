/* The step that runs axe-core. It has a deadline of its own, so that a huge page keeps its other facts. */
#include "browser/steps/steps.h"

static void give_up(ScStep *step)
{
    sc_record_set_unfinished(sc_live_page_latest(step->page), SC_PASS_A11Y, true);
    sc_record_set_unfinished(step->page->facts, SC_PASS_A11Y, true);
    sc_step_done(step);
}

static void on_answer(cJSON *answer, const char *error, void *data)
{
    ScStep *step = data;
    ScFacts *facts = sc_live_page_latest(step->page);
    sc_record_set(facts, sc_json_steal(answer), SC_VIOLATIONS);
    sc_record_set_unfinished(facts, SC_PASS_A11Y, false);
    (error != NULL ? give_up : sc_step_done)(step);
}

/* axe-core does not yield, so the steps that follow would take the page for one that hangs. */
static void on_failure(ScStep *step, G_GNUC_UNUSED ScFailure failure, G_GNUC_UNUSED const char *reason)
{
    step->page->needs_new_tab = true;
    sc_tab_call(step->page->tab, (ScCall){.method = "Runtime.terminateExecution"});
    sc_step_allow(step, step->page->settings->timeout_ms);
    give_up(step);
}

static void start(ScStep *step)
{
    const ScLivePage *page = step->page;
    bool has_failed_before = page->facts->states->len > 0 && page->facts->unfinished_passes & SC_PASS_A11Y;
    if (sc_navigation_forbids_scripts(page->navigation) || has_failed_before) {
        give_up(step);
        return;
    }
    sc_step_allow(step, page->settings->timeout_ms);
    sc_step_call(step, "findViolations", NULL, on_answer);
}

/* If the document goes, a page as it loaded stays unfinished. A later state may well be on its way elsewhere.
 */
const ScStepKind sc_step_axe = {.repeatable = true,
                                .passes = SC_PASS_A11Y,
                                .start = start,
                                .on_document_end = sc_step_done,
                                .on_failure = on_failure};
