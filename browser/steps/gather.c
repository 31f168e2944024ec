/* The step that runs the gatherers. */
#include "browser/steps/steps.h"

#define RETRY_DELAY_MS 50
#define PASSES_WITH_STEPS (SC_PASS_A11Y | SC_PASS_PRESS | SC_PASS_LOOK | SC_PASS_PHONE)

static void start(ScStep *step);

static void settle_again(ScStep *step)
{
    sc_step_run(step, SC_STEPS({&sc_step_settle, NULL}), start);
}

static ScFacts *add_facts(const ScStep *step)
{
    ScLivePage *page = step->page;
    const ScVariant *variant = step->argument;
    ScFacts *facts = sc_live_page_describe(page);
    if (variant == NULL)
        return page->facts = facts;
    sc_record_set(facts, sc_fields_to_json(sc_variant_fields, variant), "variant");
    sc_record_add_state(page->facts, facts);
    return facts;
}

static void on_gathered(cJSON *answer, const char *error, void *data)
{
    ScStep *step = data;
    const ScLivePage *page = step->page;
    if (answer == NULL) {
        if (sc_step_tolerates_error(step, error))
            sc_step_wake_in(step, RETRY_DELAY_MS);
    } else if (!page->out_of_time && sc_live_page_is_leaving(page)) {
        settle_again(step);
    } else {
        ScFacts *facts = add_facts(step);
        bool is_unsettled = !page->readiness.quiet || page->readiness.cut_short || page->out_of_time ||
                            sc_requests_tally(page->requests).awaits_file;
        sc_record_set(facts, cJSON_CreateBool(is_unsettled), "load/unsettled");
        sc_record_set(facts, cJSON_CreateTrue(), "load/hasDocument");
        sc_record_add(facts, cJSON_DetachItemFromObject(answer, "found"));
        sc_record_set(facts, cJSON_DetachItemFromObject(answer, "clipped"), "clipped");
        SC_JSON_EACH (thrown, sc_json_get(answer, "thrown")) {
            g_debug("the gatherer %s threw %s", sc_json_string(thrown, "name"),
                    sc_json_string(thrown, "error"));
            sc_record_append(facts, sc_json_text(sc_json_string(thrown, "name")), "failed");
        }
        /* Until each one's step says otherwise, so that none is forgotten when a step before it fails. */
        if (page->load->steps == NULL)
            sc_record_set_unfinished(facts, page->settings->passes & PASSES_WITH_STEPS, true);
        sc_step_done(step);
    }
}

static void start(ScStep *step)
{
    ScLivePage *page = step->page;
    if (page->phase == SC_PAGE_ENDED || !sc_live_page_is_on_site(page)) {
        /* The tab may be in the middle of a navigation that cleaning would race with. */
        page->needs_new_tab |= add_facts(step)->failure != SC_FAILURE_NONE;
        sc_step_done(step);
        return;
    }
    cJSON *options = sc_params("names", sc_json_strings(page->settings->gatherers), "mayWait",
                               cJSON_CreateBool(!sc_navigation_forbids_scripts(page->navigation)), NULL);
    sc_json_add_string(options, "content", page->settings->content_selector);
    cJSON_AddItemToObject(options, "barred", sc_json_strings(page->settings->never_pressed));
    cJSON_AddBoolToObject(options, "namesLinks", page->settings->traffic->policy.has_credentials);
    cJSON_AddBoolToObject(options, "isLaterState", step->argument != NULL);
    sc_step_call(step, "gather", options, on_gathered);
}

const ScStepKind sc_step_gather = {.repeatable = true,
                                   .gets_last_chance = true,
                                   .start = start,
                                   .on_wake = settle_again,
                                   .on_document_end = settle_again};

static void audit_state(ScStep *step)
{
    sc_step_allow(step, step->page->settings->timeout_ms);
    sc_step_run(step,
                SC_STEPS({&sc_step_gather, step->argument}, {&sc_step_axe, NULL},
                         {&sc_step_look_at_state, NULL}, {&sc_step_picture, NULL}),
                sc_step_done);
}

const ScStepKind sc_step_audit_state = {.repeatable = true, .start = audit_state};
