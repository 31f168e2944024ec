/* The steps of the passes look and phone, which measure the drawn page with inject/look/. */
#include "browser/steps/steps.h"

/* A page with more is measured only once it has been given the time for that. */
#define ELEMENTS_IN_ONE_TIMEOUT 30000
#define MAX_ERRORS 3
#define RETRY_DELAY_MS 50

typedef struct {
    bool is_large;
    bool is_at_top;  /* The last answer says so, and the next call need not scroll there. */
    unsigned errors; /* Mostly of a document that is being replaced. */
} Measuring;

static void on_measured(cJSON *found, const char *error, void *data);

static const ScLook *look_of(const ScStep *step)
{
    return sc_facts_get(sc_live_page_latest(step->page), step->argument);
}

static bool is_measured(const ScLook *look)
{
    return look != NULL && look->is_whole;
}

static void ask(ScStep *step)
{
    if (step->page->phase == SC_PAGE_ENDED) {
        sc_step_done(step);
        return;
    }
    Measuring *measuring = step->state;
    const ScLook *look = look_of(step);
    const ScLoadSettings *settings = step->page->settings;
    int limit = measuring->is_large ? SC_LOOK_MAX_ELEMENTS : ELEMENTS_IN_ONE_TIMEOUT;
    bool is_compared =
        settings->sites[SC_SIDE_REFERENCE] != NULL && !look->is_resized && !look->is_dark && !look->is_state;
    cJSON *options =
        sc_params("properties", cJSON_CreateStringArray(sc_css_names, SC_CSS_COUNT), "inlineCount",
                  cJSON_CreateNumber(SC_CSS_INLINE_COUNT), "maxElements", cJSON_CreateNumber(limit), "masks",
                  sc_json_strings(settings->masks), "withPixels", cJSON_CreateBool(is_compared), "fromTop",
                  cJSON_CreateBool(!look->is_state && !measuring->is_at_top), "shortcuts",
                  cJSON_CreateBool(!settings->no_shortcuts), "mayWait",
                  cJSON_CreateBool(!sc_navigation_forbids_scripts(step->page->navigation)), NULL);
    measuring->is_at_top = false;
    sc_step_call(step, "gatherLook", options, on_measured);
}

static void settle_and_ask(ScStep *step)
{
    sc_step_run(step, SC_STEPS({&sc_step_settle, NULL}), ask);
}

/* After an error the look stays incomplete, and the pass is reported as unfinished. */
static void on_measured(cJSON *found, const char *error, void *data)
{
    ScStep *step = data;
    Measuring *measuring = step->state;
    const ScLook *look = look_of(step);
    bool is_last = sc_json_get(found, "rest") != NULL || sc_json_bool(found, "isTooLarge");
    if (error != NULL && look->styles->len == 0 && ++measuring->errors < MAX_ERRORS) {
        sc_step_wake_in(step, RETRY_DELAY_MS);
    } else if (error != NULL) {
        sc_step_done(step);
    } else if (sc_json_bool(found, "wasScrolled")) {
        measuring->is_at_top = true;
        settle_and_ask(step);
    } else if (sc_json_bool(found, "isTooLarge") && !measuring->is_large) {
        gint64 time_ms =
            (gint64)step->page->settings->timeout_ms * SC_LOOK_MAX_ELEMENTS / ELEMENTS_IN_ONE_TIMEOUT;
        measuring->is_large = measuring->is_at_top = true;
        sc_step_allow(step, (int)MIN(time_ms, G_MAXINT));
        ask(step);
    } else {
        sc_record_set(sc_live_page_latest(step->page), sc_json_steal(found), "%s",
                      (const char *)step->argument);
        if (is_last)
            sc_step_done(step);
        else
            sc_step_call(step, "nextLookPart", NULL, on_measured);
    }
}

/* Some pages load themselves again when the window's width changes, or every few seconds. */
static void on_document_end(ScStep *step)
{
    const ScLook *look = look_of(step);
    (!look->is_state && look->styles->len == 0 ? settle_and_ask : sc_step_done)(step);
}

/* Its argument is the name of the section to fill, which has been started. */
static const ScStepKind measure = {.repeatable = true,
                                   .state_size = sizeof(Measuring),
                                   .start = ask,
                                   .on_wake = settle_and_ask,
                                   .on_document_end = on_document_end};

static void start_on_screen(ScStep *step)
{
    ScScreenSection *section = step->state;
    *section = sc_screen_section(*(const ScScreen *)step->argument);
    sc_record_set(step->page->facts, cJSON_CreateObject(), "%s", section->name);
    sc_step_allow(step, step->page->settings->timeout_ms);
    const ScStepOrder steps[] = {{&sc_step_set_screen, step->argument}, {&measure, section->name}, {0}};
    bool is_on_it = sc_screen_equal(step->page->tab->screen, *(const ScScreen *)step->argument);
    sc_step_run(step, steps + is_on_it, sc_step_done);
}

/* Measures the page on the screen of its argument (ScScreen). Cleaning the tab gives it its own back. */
static const ScStepKind measure_on_screen = {
    .repeatable = true, .state_size = sizeof(ScScreenSection), .start = start_on_screen};

static void end_narrow(ScStep *step)
{
    ScFacts *facts = step->page->facts;
    if (is_measured(sc_facts_get(facts, SC_FACT_PHONE_LOOK)))
        sc_record_set_unfinished(facts, SC_PASS_PHONE, false);
    sc_step_done(step);
}

static void start_narrow(ScStep *step)
{
    const ScLivePage *page = step->page;
    const ScLook *wide = sc_facts_get(page->facts, SC_FACT_LOOK);
    if (is_measured(wide))
        sc_record_set_unfinished(page->facts, SC_PASS_LOOK | (wide->is_phone ? SC_PASS_PHONE : 0), false);
    if (!(page->settings->passes & SC_PASS_PHONE) || wide->is_phone || !is_measured(wide)) {
        sc_step_done(step);
        return;
    }
    sc_step_run(step, SC_STEPS({&measure_on_screen, &sc_screen_phone}, {&sc_step_list_phone_controls, NULL}),
                end_narrow);
}

static void end_unmeasured(ScStep *step)
{
    sc_record_set_unfinished(step->page->facts, SC_PASS_LOOK | SC_PASS_PHONE, false);
    sc_tab_record_inputs(step->page->tab, step->page->facts);
    sc_step_done(step);
}

/* A narrow window may show other controls, and ask for other files. */
static void start_unmeasured(ScStep *step)
{
    const ScLoadSettings *settings = step->page->settings;
    if (settings->passes & SC_PASS_PHONE && !settings->mobile)
        sc_step_run(step,
                    SC_STEPS({&sc_step_set_screen, &sc_screen_phone}, {&sc_step_list_phone_controls, NULL}),
                    end_unmeasured);
    else
        end_unmeasured(step);
}

static void start(ScStep *step)
{
    ScLivePage *page = step->page;
    if (page->load->stands_for_both) {
        sc_step_allow(step, page->settings->timeout_ms);
        start_unmeasured(step);
        return;
    }
    sc_record_set(page->facts, cJSON_CreateBool(page->settings->mobile), SC_FACT_LOOK "/isPhone");
    sc_step_allow(step, page->settings->timeout_ms);
    sc_step_run(step, SC_STEPS({&measure, SC_FACT_LOOK}), start_narrow);
}

const ScStepKind sc_step_look = {.repeatable = true, .passes = SC_PASS_LOOK, .start = start};

static void measure_on_each(ScStep *step)
{
    const ScScreens *screens = step->argument;
    const ScFacts *facts = step->page->facts;
    bool is_page = facts->has_document && facts->status < 400 && facts->stalled_file == NULL;
    ScStepOrder steps[SC_MAX_SCREENS + 1] = {0};
    for (int i = 0; i < screens->count && is_page; i++)
        steps[i] = (ScStepOrder){&measure_on_screen, &screens->at[i]};
    sc_step_run(step, steps, sc_step_done);
}

static void load_on_first_screen(ScStep *step)
{
    const ScScreens *screens = step->argument;
    sc_step_run(step,
                SC_STEPS({&sc_step_set_screen, &screens->at[0]}, {&sc_step_load, NULL},
                         {&sc_step_settle, NULL}, {&sc_step_gather, NULL}, {&sc_step_session_signs, NULL}),
                measure_on_each);
}

const ScStepKind sc_step_look_on_screens = {.repeatable = true, .start = load_on_first_screen};

/* A state that is unmeasured for another reason gave way to the next document, which is judged instead. */
static void end_at_state(ScStep *step)
{
    ScFacts *state = sc_live_page_latest(step->page);
    if (((const ScLook *)sc_facts_get(state, SC_FACT_LOOK))->is_too_large)
        sc_record_set_unfinished(state, SC_PASS_LOOK, true);
    sc_step_done(step);
}

static void start_at_state(ScStep *step)
{
    sc_record_set(sc_live_page_latest(step->page), cJSON_CreateTrue(), SC_FACT_LOOK "/isState");
    sc_step_run(step, SC_STEPS({&measure, SC_FACT_LOOK}), end_at_state);
}

const ScStepKind sc_step_look_at_state = {
    .repeatable = true, .passes = SC_PASS_LOOK, .start = start_at_state};
