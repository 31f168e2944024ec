/* The steps of the passes look and phone, which measure the drawn page with js/look/. */
#include "cdp/message.h"
#include "crawler/gather/look_reader.h"
#include "crawler/press/controls.h"
#include "crawler/steps/steps.h"

static const ScVariant phone = {.viewport = "phone"};

static void on_measured(cJSON *value, const char *error, void *data);

static ScLook *put_look(ScFacts *facts, const char *name)
{
    ScLook *look = sc_look_new();
    sc_facts_put(facts, name, look, (GDestroyNotify)sc_look_free);
    return look;
}

static bool is_measured(const ScLook *look)
{
    return look != NULL && look->elements->len > 0;
}

static void ask(ScStep *step, bool from_top)
{
    const ScLook *look = step->argument;
    const ScLoadSettings *settings = step->page->settings;
    cJSON *masks = cJSON_CreateArray();
    for (char *const *mask = settings->masks; mask != NULL && *mask != NULL; mask++)
        cJSON_AddItemToArray(masks, cJSON_CreateString(*mask));
    bool is_compared = settings->sites[SC_SIDE_REFERENCE] != NULL && !look->is_resized && !look->is_state;
    cJSON *options = sc_params(
        "properties", cJSON_CreateStringArray(sc_css_names, SC_CSS_COUNT), "inlineCount",
        cJSON_CreateNumber(SC_CSS_INLINE_COUNT), "maxElements", cJSON_CreateNumber(SC_LOOK_MAX_ELEMENTS),
        "masks", masks, "withPixels", cJSON_CreateBool(is_compared), "fromTop", cJSON_CreateBool(from_top),
        "shortcuts", cJSON_CreateBool(!settings->no_shortcuts), "mayWait",
        cJSON_CreateBool(!sc_navigation_forbids_scripts(step->page->navigation)), NULL);
    sc_step_call(step, "gatherLook", options, on_measured);
}

static void ask_again(ScStep *step)
{
    ask(step, false);
}

static void on_measured(cJSON *value, G_GNUC_UNUSED const char *error, void *data)
{
    ScStep *step = data;
    g_autoptr(cJSON) found = cJSON_IsString(value) ? sc_message_parse(value->valuestring) : NULL;
    if (sc_json_bool(found, "wasScrolled")) {
        sc_step_run(step, (const ScStepOrder[]){{&sc_step_settle, NULL}, {0}}, ask_again);
        return;
    }
    sc_read_look((ScLook *)step->argument, found);
    sc_step_done(step);
}

static void start_measuring(ScStep *step)
{
    if (step->page->phase == SC_PAGE_ENDED)
        sc_step_done(step);
    else
        ask(step, !((const ScLook *)step->argument)->is_state);
}

/* Fills its argument, an empty ScLook. */
static const ScStepKind measure = {.repeatable = true, .start = start_measuring};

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
    sc_step_run(step, (const ScStepOrder[]){{&measure, look}, {0}}, sc_step_done);
}

const ScStepKind sc_step_look_at_state = {.repeatable = true, .start = start_at_state};
