/* The step that runs axe-core. It has a deadline of its own, so that a huge page keeps its other facts. */
#include "browser/gather/readers.h"
#include "browser/steps/steps.h"
#include "model/gathered/violations.h"

static void read_violations(ScFacts *facts, const cJSON *answer)
{
    GArray *violations = g_array_new(FALSE, FALSE, sizeof(ScViolation));
    sc_facts_put(facts, SC_VIOLATIONS, violations, (GDestroyNotify)g_array_unref);
    sc_read_texts(facts, answer, "clipped", facts->clipped);
    EACH_ITEM (item, sc_json_get(answer, "found")) {
        ScViolation violation = {
            sc_read_text(facts, sc_json_get(item, "rule")), sc_read_optional_text(facts, item, "selector"),
            sc_read_text(facts, sc_json_get(item, "tag")),  sc_read_optional_text(facts, item, "classes"),
            sc_read_optional_text(facts, item, "name"),     sc_read_optional_text(facts, item, "fault"),
            sc_read_optional_text(facts, item, "measure"),  sc_json_bool(item, "basic")};
        g_array_append_val(violations, violation);
    }
}

static ScFacts *latest_facts(const ScStep *step)
{
    const GPtrArray *states = step->page->facts->states;
    return states->len > 0 ? states->pdata[states->len - 1] : step->page->facts;
}

static void give_up(ScStep *step)
{
    latest_facts(step)->unfinished_passes |= SC_PASS_A11Y;
    step->page->facts->unfinished_passes |= SC_PASS_A11Y;
    sc_step_done(step);
}

static void on_answer(cJSON *answer, G_GNUC_UNUSED const char *error, void *data)
{
    ScStep *step = data;
    if (answer == NULL) {
        give_up(step);
        return;
    }
    read_violations(latest_facts(step), answer);
    sc_step_done(step);
}

/* axe-core does not yield, so the steps that follow would take the page for one that hangs. */
static void on_failure(ScStep *step, G_GNUC_UNUSED ScFailure failure, G_GNUC_UNUSED const char *reason)
{
    step->page->spoiled = true;
    sc_tab_call(step->page->tab, (ScCall){.method = "Runtime.terminateExecution"});
    sc_step_allow(step, step->page->settings->timeout_ms);
    give_up(step);
}

/* A later state may well be on the way to another page. */
static void on_change(ScStep *step, ScNavigationChange change)
{
    if (latest_facts(step) != step->page->facts)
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
