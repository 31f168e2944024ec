/* The steps of the passes look and phone, which measure the drawn page with js/look/. */
#include "browser/gather/look_reader.h"
#include "browser/gather/readers.h"
#include "browser/steps/controls.h"
#include "browser/steps/steps.h"

/* A page with more is measured only once it has been given the time for that. */
#define ELEMENTS_IN_ONE_TIMEOUT 30000
#define MAX_ERRORS 3
#define RETRY_DELAY_MS 50

static const ScVariant phone = {.viewport = "phone"};

typedef struct {
    bool is_large;
    unsigned errors; /* Mostly of a document that is being replaced. */
} Measuring;

static void on_measured(cJSON *found, const char *error, void *data);

static ScLook *put_look(ScFacts *facts, const char *name)
{
    ScLook *look = sc_look_new();
    sc_facts_put(facts, name, look, (GDestroyNotify)sc_look_free);
    return look;
}

static bool is_measured(const ScLook *look)
{
    return look != NULL && look->is_whole;
}

static void ask(ScStep *step, bool from_top)
{
    const ScLook *look = step->argument;
    const ScLoadSettings *settings = step->page->settings;
    int limit = ((const Measuring *)step->state)->is_large ? SC_LOOK_MAX_ELEMENTS : ELEMENTS_IN_ONE_TIMEOUT;
    bool is_compared = settings->sites[SC_SIDE_REFERENCE] != NULL && !look->is_resized && !look->is_state;
    cJSON *options =
        sc_params("properties", cJSON_CreateStringArray(sc_css_names, SC_CSS_COUNT), "inlineCount",
                  cJSON_CreateNumber(SC_CSS_INLINE_COUNT), "maxElements", cJSON_CreateNumber(limit), "masks",
                  sc_json_strings(settings->masks), "withPixels", cJSON_CreateBool(is_compared), "fromTop",
                  cJSON_CreateBool(from_top), "shortcuts", cJSON_CreateBool(!settings->no_shortcuts),
                  "mayWait", cJSON_CreateBool(!sc_navigation_forbids_scripts(step->page->navigation)), NULL);
    sc_step_call(step, "gatherLook", options, on_measured);
}

static void ask_again(ScStep *step)
{
    ask(step, false);
}

static void settle_then(ScStep *step, ScStepFunc *resume)
{
    sc_step_run(step, (const ScStepOrder[]){{&sc_step_settle, NULL}, {0}}, resume);
}

static void ask_with_more_time(ScStep *step)
{
    gint64 time_ms =
        (gint64)step->page->settings->timeout_ms * SC_LOOK_MAX_ELEMENTS / ELEMENTS_IN_ONE_TIMEOUT;
    ((Measuring *)step->state)->is_large = true;
    sc_step_allow(step, (int)MIN(time_ms, G_MAXINT));
    ask_again(step);
}

static void end_measuring(ScStep *step, const cJSON *rest)
{
    ScLook *look = (ScLook *)step->argument;
    ScFacts *facts = step->page->facts;
    facts = look->is_state ? facts->states->pdata[facts->states->len - 1] : facts;
    sc_read_look_rest(look, rest);
    sc_read_texts(facts, rest, "clipped", facts->clipped);
    sc_step_done(step);
}

static void on_measured(cJSON *found, G_GNUC_UNUSED const char *error, void *data)
{
    ScStep *step = data;
    ScLook *look = (ScLook *)step->argument;
    look->is_too_large = sc_json_bool(found, "isTooLarge");
    sc_read_look_part(look, found);
    if (sc_json_bool(found, "wasScrolled"))
        settle_then(step, ask_again);
    else if (look->is_too_large && !((const Measuring *)step->state)->is_large)
        ask_with_more_time(step);
    else if (sc_json_get(found, "rest") != NULL)
        end_measuring(step, sc_json_get(found, "rest"));
    else if (found != NULL && !look->is_too_large)
        sc_step_call(step, "nextLookPart", NULL, on_measured);
    else if (found == NULL && look->styles->len == 0 && ++((Measuring *)step->state)->errors < MAX_ERRORS)
        sc_step_wake_in(step, RETRY_DELAY_MS);
    else
        sc_step_done(step);
}

static void start_measuring(ScStep *step)
{
    if (step->page->phase == SC_PAGE_ENDED)
        sc_step_done(step);
    else
        ask(step, !((const ScLook *)step->argument)->is_state);
}

static void start_anew(ScStep *step)
{
    settle_then(step, start_measuring);
}

/* Some pages load themselves again when the window's width changes, or every few seconds. */
static void on_change(ScStep *step, ScNavigationChange change)
{
    const ScLook *look = step->argument;
    if (change == SC_NAVIGATION_DOCUMENT && !look->is_state && look->styles->len == 0)
        start_anew(step);
    else
        sc_step_end_with_document(step, change);
}

/* Fills its argument, an empty ScLook. */
static const ScStepKind measure = {.repeatable = true,
                                   .state_size = sizeof(Measuring),
                                   .start = start_measuring,
                                   .on_wake = start_anew,
                                   .on_change = on_change};

static void end_narrow(ScStep *step)
{
    ScFacts *facts = step->page->facts;
    if (is_measured(sc_facts_get(facts, SC_FACT_PHONE_LOOK)))
        facts->unfinished_passes &= ~(unsigned)SC_PASS_PHONE;
    sc_step_done(step);
}

static void start_narrow(ScStep *step)
{
    const ScLivePage *page = step->page;
    const ScLook *wide = sc_facts_get(page->facts, SC_FACT_LOOK);
    if (is_measured(wide))
        page->facts->unfinished_passes &= ~(unsigned)(SC_PASS_LOOK | (wide->is_phone ? SC_PASS_PHONE : 0));
    if (!(page->settings->passes & SC_PASS_PHONE) || wide->is_phone || !is_measured(wide)) {
        sc_step_done(step);
        return;
    }
    ScLook *look = put_look(page->facts, SC_FACT_PHONE_LOOK);
    look->is_phone = look->is_resized = true;
    sc_step_allow(step, page->settings->timeout_ms);
    /* A page that is only read ends here, and cleaning its tab widens the window. */
    const ScStepKind *widen = page->load->steps != NULL ? &sc_step_resize : NULL;
    sc_step_run(step,
                (const ScStepOrder[]){{&sc_step_resize, &phone},
                                      {&measure, look},
                                      {&sc_step_list_phone_controls, NULL},
                                      {widen, NULL},
                                      {0}},
                end_narrow);
}

static void start(ScStep *step)
{
    ScLivePage *page = step->page;
    ScLook *look = put_look(page->facts, SC_FACT_LOOK);
    look->is_phone = page->settings->mobile;
    /* From the start, so that a page that fails on the way is named as not covered. */
    page->facts->unfinished_passes |= page->settings->passes & (SC_PASS_LOOK | SC_PASS_PHONE);
    sc_step_allow(step, page->settings->timeout_ms);
    sc_step_run(step, (const ScStepOrder[]){{&measure, look}, {0}}, start_narrow);
}

const ScStepKind sc_step_look = {.repeatable = true, .start = start};

static void narrow_window(ScStep *step)
{
    sc_tab_resize(step->page->tab, true);
    sc_step_done(step);
}

static void start_on_phone(ScStep *step)
{
    ScLivePage *page = step->page;
    ScLook *look = put_look(page->facts, SC_FACT_PHONE_LOOK);
    /* As for the drawing that it confirms, so that the same faults are looked for. */
    look->is_phone = look->is_resized = true;
    sc_step_allow(step, page->settings->timeout_ms);
    bool is_page =
        page->facts->has_document && page->facts->status < 400 && page->facts->stalled_file == NULL;
    sc_step_run(step, (const ScStepOrder[]){{is_page ? &measure : NULL, look}, {0}}, sc_step_done);
}

static const ScStepKind narrow = {.repeatable = true, .start = narrow_window};
static const ScStepKind look_on_phone = {.repeatable = true, .start = start_on_phone};

const ScStepOrder sc_steps_on_phone[] = {
    {&narrow, NULL},
    {&sc_step_load, NULL},
    {&sc_step_settle, NULL},
    {&sc_step_gather, NULL},
    {&sc_step_marks, NULL},
    {&look_on_phone, NULL},
    {0},
};

/* A state that is unmeasured for another reason gave way to the next document, which is judged instead. */
static void end_at_state(ScStep *step)
{
    const GPtrArray *states = step->page->facts->states;
    ScFacts *state = states->pdata[states->len - 1];
    if (((const ScLook *)sc_facts_get(state, SC_FACT_LOOK))->is_too_large)
        state->unfinished_passes |= SC_PASS_LOOK;
    sc_step_done(step);
}

static void start_at_state(ScStep *step)
{
    const ScFacts *loaded = step->page->facts;
    ScFacts *state = loaded->states->pdata[loaded->states->len - 1];
    const ScLook *arrival =
        sc_facts_get(loaded, state->variant.viewport != NULL ? SC_FACT_PHONE_LOOK : SC_FACT_LOOK);
    if (arrival != NULL && !is_measured(arrival)) {
        sc_step_done(step);
        return;
    }
    ScLook *look = put_look(state, SC_FACT_LOOK);
    look->is_state = true;
    look->arrival = arrival;
    sc_step_run(step, (const ScStepOrder[]){{&measure, look}, {0}}, end_at_state);
}

const ScStepKind sc_step_look_at_state = {.repeatable = true, .start = start_at_state};
