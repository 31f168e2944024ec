/* The step that stops a finished page where it is. inject/hook/shortcuts/stop_page.js is the page's side. */
#include "browser/steps/steps.h"

static bool is_at_rest(const ScLivePage *page)
{
    const ScFacts *facts = page->facts;
    return facts->has_document && page->readiness.quiet && !page->out_of_time && facts->pictures == NULL &&
           !page->needs_new_tab && page->phase == SC_PAGE_READY && !page->readiness.expects_more &&
           !sc_live_page_is_leaving(page) && !sc_navigation_forbids_scripts(page->navigation) &&
           sc_requests_are_over(page->requests);
}

static void on_answer(cJSON *value, const char *error, void *data)
{
    ScStep *step = data;
    step->page->stopped = error == NULL && cJSON_IsTrue(value) && is_at_rest(step->page);
    sc_step_done(step);
}

static void start(ScStep *step)
{
    if (step->page->settings->no_shortcuts || !is_at_rest(step->page)) {
        sc_step_done(step);
        return;
    }
    sc_step_allow(step, SC_LAST_CHANCE_MS);
    sc_step_call(step, "stopPage", NULL, on_answer);
}

const ScStepKind sc_step_stop_page = {.repeatable = true, .start = start, .on_document_end = sc_step_done};
