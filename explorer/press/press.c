#include "explorer/press/press.h"

#include "browser/steps/controls.h"
#include "browser/steps/steps.h"
#include "model/text.h"

#define MAX_MOVES 8
/* Longer than a clock's tick. */
#define IDLE_MS 1200
#define LINGER_MS 2000
#define MIN_REVEALED_AT_ONCE 2

typedef struct {
    unsigned moves;
    ScVariant variant;
    ScFacts pictured; /* All that a plan for pictures needs of a state that was not audited. */
} Pressing;

static const ScKey escape = {.name = "Escape"};

static void move(ScStep *step);

static ScErrand *errand_of(const ScStep *step)
{
    return (ScErrand *)step->argument;
}

static const ScControl *control_of(const ScStep *step)
{
    return g_queue_peek_head(&errand_of(step)->controls);
}

/* Fails the step if the document is gone, or did not answer. */
static cJSON *answer_or_fail(ScStep *step, cJSON *value, const char *error)
{
    cJSON *answer = errand_of(step)->activity.has_left ? NULL : value;
    if (answer == NULL)
        sc_step_fail(step, SC_FAILURE_OTHER, error != NULL ? error : "the page was left");
    return answer;
}

static void judge(ScStep *step)
{
    ScErrand *errand = errand_of(step);
    ScPress *press = errand->press;
    const ScPressSettings *settings = errand->settings;
    bool is_changed = press->came + press->went > 0 || press->is_routed;
    errand->is_tainted |= press->held && press->is_cut;
    errand->is_spent = (press->held && is_changed) ||
                       settings->has_failed(errand->side, errand->loaded, press, settings->data);
    if (settings->plan_picture == NULL || press->is_audited || press->held) {
        sc_step_done(step);
        return;
    }
    ScFacts *state = &((Pressing *)step->state)->pictured;
    *state = (ScFacts){.has_document = true, .variant = sc_control_variant(press->control, press->steps)};
    sc_step_run(step, (const ScStepOrder[]){{&sc_step_picture, state}, {0}}, sc_step_done);
}

/* The risk is the control's own, or that of its opener, which may have to be pressed on the way to it. */
static void hold_back_for(ScStep *step, const ScControl *control)
{
    ScErrand *errand = errand_of(step);
    errand->risk =
        MAX(errand->risk, control != NULL ? sc_chooser_risk(errand->chooser, control) : SC_RISK_NONE);
    sc_guarded_tab_arm(sc_tab_guarded(step->page->tab), errand->risk);
}

static void on_gathered(ScStep *step)
{
    ScPress *press = errand_of(step)->press;
    ScFacts *state = sc_record_take_state(step->page->facts);
    sc_record_set(state, cJSON_CreateFalse(), "load/unsettled");
    /* A link that "Delete" has revealed may be its "Yes". Those that the crawl has met stay as they are. */
    SC_EACH (const ScSeenLink, link, state->links) {
        if (errand_of(step)->risk != SC_RISK_NONE && !sc_url_is_form(link->url))
            sc_record_set_link(state, link, "isBarred", cJSON_CreateTrue());
    }
    /* Something was stopped while the page was being described. */
    press->is_audited &= !press->held;
    if (press->held)
        sc_facts_free(state);
    else
        press->after = state;
    judge(step);
}

static bool has_trouble(const ScFacts *facts)
{
    SC_EACH (const ScResource, resource, facts->resources) {
        if (resource->status >= 400 || resource->failure != SC_FAILURE_NONE || resource->is_html)
            return true;
    }
    return facts->log->len + facts->mixed->len > 0;
}

static void describe(ScStep *step)
{
    ScPress *press = errand_of(step)->press;
    ScVariant *variant = &((Pressing *)step->state)->variant;
    g_autoptr(ScFacts) events = press->held ? NULL : sc_live_page_describe(step->page);
    if (events == NULL ||
        (press->came + press->went == 0 && !has_trouble(events) && !errand_of(step)->must_audit)) {
        press->after = events != NULL ? g_steal_pointer(&events) : press->after;
        judge(step);
        return;
    }
    /* Another page is audited as that page. */
    press->is_audited =
        errand_of(step)->must_audit || (!press->is_routed && (press->came > 0 || has_trouble(events)));
    *variant = sc_control_variant(press->control, press->steps);
    const ScStepKind *kind = press->is_audited ? &sc_step_audit_state : &sc_step_gather;
    sc_step_run(step, (const ScStepOrder[]){{kind, variant}, {0}}, on_gathered);
}

/* Some go next, while they are in sight. The rest wait for what the limit leaves, before the links. */
static void queue_revealed(ScErrand *errand, const cJSON *answer)
{
    const ScControl *opener = errand->explored = errand->press->control;
    guint first =
        sc_controls_read(errand->loaded, answer, (ScControl){.opener = opener, .on_phone = opener->on_phone});
    g_autoptr(GPtrArray) chosen =
        sc_chooser_choose_revealed(errand->chooser, sc_pressing_of(errand->loaded), first);
    int planned = 0;
    for (const GList *each = errand->controls.head; each != NULL; each = each->next)
        planned += ((const ScControl *)each->data)->link == NULL;
    int spare = (int)(errand->settings->max_presses - errand->pressed) - planned;
    int at_once = spare >= (int)chosen->len ? spare : MAX(spare / 2, MIN_REVEALED_AT_ONCE);
    for (int i = 0; i < (int)chosen->len; i++)
        g_queue_push_nth(&errand->controls, chosen->pdata[i], (i < at_once ? 1 : planned) + i);
}

/* Earlier presses may have disabled a control of a menu, or kept the menu shut, so a careful press has the
 * say. */
static void correct_revealed(const ScErrand *errand, const cJSON *answer)
{
    const GPtrArray *controls = sc_pressing_of(errand->loaded)->controls;
    const ScControl *opener = errand->press->control;
    bool are_known = false;
    for (guint i = 0; i < controls->len; i++) {
        ScControl *control = controls->pdata[i];
        are_known |= control->opener == opener;
        SC_JSON_EACH (item, sc_json_get(control->opener == opener ? answer : NULL, "controls")) {
            if (sc_text_equal(control->label, sc_json_string(item, "label")) &&
                control->nth == sc_json_int(item, "nth"))
                control->disabled = sc_json_bool(item, "disabled");
        }
    }
    if (!are_known)
        sc_controls_read(errand->loaded, answer, (ScControl){.opener = opener, .on_phone = opener->on_phone});
}

/* What it brought may be owed to the write that was refused earlier, so it is left to a fresh page. */
static bool must_be_repeated(const ScStep *step)
{
    const ScErrand *errand = errand_of(step);
    if (!errand->is_tainted || errand->press->held)
        return false;
    g_autoptr(ScFacts) events = sc_live_page_describe(step->page);
    return errand->press->came > 0 || has_trouble(events);
}

static void on_seen(cJSON *value, const char *error, void *data)
{
    ScStep *step = data;
    ScErrand *errand = errand_of(step);
    ScPress *press = errand->press;
    const cJSON *answer = answer_or_fail(step, value, error);
    if (answer == NULL)
        return;
    press->effects |= (sc_json_bool(answer, "shows") ? SC_EFFECT_SHOWS : 0) |
                      (sc_json_bool(answer, "closes") ? SC_EFFECT_CLOSES : 0);
    press->came = sc_json_int(answer, "came");
    press->went = sc_json_int(answer, "went");
    press->gist = sc_json_int(answer, "gist");
    const char *sample = sc_json_string(answer, "sample");
    press->sample = sc_text_is_blank(sample) ? NULL : sc_facts_keep(errand->loaded, sample);
    press->is_routed = sc_json_bool(answer, "isElsewhere");
    if (must_be_repeated(step)) {
        errand->activity.press = NULL;
        g_clear_pointer(&errand->press, sc_press_free);
        errand->is_reached = false;
        sc_step_done(step);
        return;
    }
    if (errand->careful)
        correct_revealed(errand, answer);
    else if (!press->held)
        queue_revealed(errand, answer);
    describe(step);
}

static void look_again(ScStep *step)
{
    const ScErrand *errand = errand_of(step);
    const ScControl *control = errand->press->control;
    /* On the reference, a longer wait could only make a control seem to work that does not. */
    bool lingers = errand->careful && errand->side == SC_SIDE_CHECKED && errand->press->effects == 0;
    bool explores = control->is_explored && control != errand->explored;
    sc_step_call_pressing(step, "afterPress",
                          sc_params("lingerMs", cJSON_CreateNumber(lingers ? LINGER_MS : 0), "wantsControls",
                                    cJSON_CreateBool(explores), NULL),
                          on_seen);
}

static void on_glanced(cJSON *value, const char *error, void *data)
{
    const cJSON *answer = answer_or_fail(data, value, error);
    if (answer != NULL)
        sc_step_run(data, (const ScStepOrder[]){{&sc_step_settle_input, NULL}, {0}}, look_again);
}

static void glance(ScStep *step)
{
    sc_step_call_pressing(step, "justAfterPress", NULL, on_glanced);
}

static ScTrail *steps_to(const ScControl *control)
{
    return sc_trail_append(
        control->opener != NULL ? steps_to(control->opener) : NULL,
        (ScTrailStep){control->link != NULL ? SC_VERB_FOLLOW : SC_VERB_PRESS, control->name, true, NULL});
}

static void on_ready(cJSON *value, const char *error, void *data)
{
    ScStep *step = data;
    ScErrand *errand = errand_of(step);
    const cJSON *answer = answer_or_fail(step, value, error);
    if (answer == NULL)
        return;
    if (!sc_json_bool(answer, "isAimed")) {
        move(step);
        return;
    }
    ScPress press = {.control = control_of(step),
                     .steps = steps_to(control_of(step)),
                     .careful = errand->careful,
                     .was_shown = sc_json_bool(answer, "showsExpected")};
    errand->activity.press = errand->press = g_memdup2(&press, sizeof press);
    errand->is_reached = true;
    hold_back_for(step, press.control);
    if (errand->careful)
        errand->press->idle = sc_live_page_describe(step->page);
    sc_step_allow(step, step->page->settings->timeout_ms + (errand->careful ? LINGER_MS : 0));
    sc_step_run(step, (const ScStepOrder[]){{&sc_step_click, &errand->pointer}, {0}}, glance);
}

static void get_ready(ScStep *step)
{
    ScErrand *errand = errand_of(step);
    cJSON *options =
        sc_params("x", cJSON_CreateNumber(errand->pointer.x), "y", cJSON_CreateNumber(errand->pointer.y),
                  "idleMs", cJSON_CreateNumber(errand->careful ? IDLE_MS : 0), NULL);
    sc_json_add_string(options, "expected", errand->expected);
    if (errand->careful && errand->activity.polls == NULL)
        errand->activity.polls = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    sc_step_allow(step, step->page->settings->timeout_ms + IDLE_MS);
    sc_step_call_pressing(step, "beforePress", options, on_ready);
}

static void on_move(cJSON *value, const char *error, void *data)
{
    ScStep *step = data;
    ScErrand *errand = errand_of(step);
    const cJSON *answer = answer_or_fail(step, value, error);
    if (answer == NULL)
        return;
    const char *name = sc_json_string(answer, "move");
    errand->pointer = (ScPointer){.x = cJSON_GetNumberValue(sc_json_get(answer, "x")),
                                  .y = cJSON_GetNumberValue(sc_json_get(answer, "y"))};
    const ScStepOrder hover = {&sc_step_hover, &errand->pointer};
    const ScStepOrder settle = {&sc_step_settle_input, NULL};
    sc_live_page_mark(step->page);
    if (sc_text_equal(name, "press"))
        sc_step_run(step, (const ScStepOrder[]){hover, {0}}, get_ready);
    else if (sc_text_equal(name, "click"))
        sc_step_run(step, (const ScStepOrder[]){hover, {&sc_step_click, &errand->pointer}, settle, {0}},
                    move);
    else if (sc_text_equal(name, "escape"))
        sc_step_run(step, (const ScStepOrder[]){{&sc_step_key, &escape}, settle, {0}}, move);
    else if (sc_text_equal(name, "wait"))
        sc_step_run(step, (const ScStepOrder[]){settle, {0}}, move);
    else
        sc_step_done(step);
}

static void move(ScStep *step)
{
    const ScErrand *errand = errand_of(step);
    unsigned *moves = &((Pressing *)step->state)->moves;
    if (++*moves > MAX_MOVES) {
        sc_step_done(step);
        return;
    }
    sc_step_allow(step, step->page->settings->timeout_ms);
    sc_step_call_pressing(step, "nextMove",
                          sc_params("wanted", sc_control_describe(step->page->settings, control_of(step)),
                                    "isFirstMove", cJSON_CreateBool(*moves == 1), "isFresh",
                                    cJSON_CreateBool(errand->is_fresh), NULL),
                          on_move);
}

static void start(ScStep *step)
{
    errand_of(step)->is_reached = false;
    hold_back_for(step, control_of(step)->opener);
    move(step);
}

static void on_change(ScStep *step, ScNavigationChange change)
{
    if (change == SC_NAVIGATION_DOCUMENT || change == SC_NAVIGATION_ENDED)
        sc_step_fail(step, SC_FAILURE_OTHER, "the page was left");
}

const ScStepKind sc_step_press = {.state_size = sizeof(Pressing), .start = start, .on_change = on_change};
