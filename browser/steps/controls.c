/* The steps that list a page's controls, with inject/action/controls.js. They press nothing. */
#include "browser/steps/steps.h"

/* A page that could not answer stays marked as unfinished, or has no controls of its narrow window. */
static void on_listed(cJSON *sections, const char *error, void *data)
{
    ScStep *step = data;
    if (error == NULL) {
        sc_record_add(step->page->facts, sc_json_steal(sections));
        sc_record_set_unfinished(step->page->facts, SC_PASS_PRESS, false);
    }
    sc_step_done(step);
}

static void ask(ScStep *step, bool on_phone)
{
    sc_step_call(step, "listControls",
                 sc_params("barred", sc_json_strings(step->page->settings->never_pressed), "onPhone",
                           cJSON_CreateBool(on_phone), NULL),
                 on_listed);
}

static void list_narrow(ScStep *step)
{
    if (sc_exploration_of(step->page->facts) == NULL || step->page->phase != SC_PAGE_READY)
        sc_step_done(step);
    else
        ask(step, true);
}

static void list(ScStep *step)
{
    const ScLivePage *page = step->page;
    ScFacts *facts = page->facts;
    if (!facts->drawn || facts->status >= 400 || sc_navigation_forbids_scripts(page->navigation)) {
        sc_record_set_unfinished(facts, SC_PASS_PRESS, false);
        sc_step_done(step);
        return;
    }
    sc_step_allow(step, page->settings->timeout_ms);
    ask(step, false);
}

const ScStepKind sc_step_list_controls = {
    .repeatable = true, .passes = SC_PASS_PRESS, .start = list, .on_document_end = sc_step_done};
const ScStepKind sc_step_list_phone_controls = {
    .repeatable = true, .start = list_narrow, .on_document_end = sc_step_done};
