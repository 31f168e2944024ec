/* The input of a verb that takes several, such as filling in a form. A script in the page decides on each,
 * since only it can see what the last one did. inject/action/script.js describes them. */
#include "browser/action/verbs.h"
#include "model/text.h"
#include "net/timer.h"

#define MAX_TYPED_BYTES 256

typedef struct {
    gint64 started_ms;
    char text[MAX_TYPED_BYTES];
    const char *untyped; /* The rest of `text`. */
} Script;

static void on_input(cJSON *input, const char *error, void *data);

static int count_writes(const cJSON *outcome)
{
    int count = 0;
    SC_JSON_EACH (request, sc_json_get(outcome, "requests")) {
        const char *method = sc_json_string(request, "method");
        count += method != NULL && !sc_method_is_safe(method) &&
                 !sc_text_equal(sc_json_string(request, "kind"), "beacon");
    }
    return count;
}

static cJSON *progress_of(const ScStep *step)
{
    gint64 spent_ms = sc_now_ms() - ((const Script *)step->state)->started_ms;
    return sc_params("isInterrupted", cJSON_CreateBool(sc_performer_of(step)->is_interrupted), "isLate",
                     cJSON_CreateBool(spent_ms > step->page->settings->timeout_ms / 2), "writes",
                     cJSON_CreateNumber(count_writes(sc_performer_of(step)->outcome)), NULL);
}

static void ask_next(ScStep *step)
{
    if (sc_performer_of(step)->has_left)
        sc_step_done(step);
    else
        sc_performer_call(step, "nextInput", progress_of(step), on_input);
}

/* Each key waits for the one before, since its handler may move the focus. See input.c for the error. */
static void type_next(G_GNUC_UNUSED cJSON *result, G_GNUC_UNUSED const char *error, void *data)
{
    ScStep *step = data;
    Script *script = step->state;
    if (*script->untyped == '\0')
        ask_next(step);
    else
        script->untyped = sc_type_character(step, script->untyped, type_next);
}

static void type(ScStep *step, const char *text)
{
    Script *script = step->state;
    g_autofree char *clipped = sc_text_clip(text, MAX_TYPED_BYTES / 4 - 1);
    g_strlcpy(script->text, clipped, sizeof script->text);
    script->untyped = script->text;
    type_next(NULL, NULL, step);
}

static void use_mouse(ScStep *step, const cJSON *point, bool clicks)
{
    ScPerformer *performer = sc_performer_of(step);
    performer->pointer = (ScPointer){cJSON_GetNumberValue(sc_json_get(point, "x")),
                                     cJSON_GetNumberValue(sc_json_get(point, "y"))};
    sc_step_run(step, SC_STEPS({&sc_step_hover, performer}, {clicks ? &sc_step_click : NULL, performer}),
                ask_next);
}

/* With credentials, a form with a password may change the one that the run signs in with. */
static void hold_back_form(ScStep *step, const char *stage)
{
    ScPerformer *performer = sc_performer_of(step);
    ScGuardedTab *tab = step->page->tab->guarded;
    bool is_vital = g_str_equal(stage, "password") && tab->traffic->run->policy.has_credentials;
    if (!g_str_equal(stage, "filled"))
        performer->risk = MAX(performer->risk, is_vital ? SC_RISK_DESTROYS : SC_RISK_CHANGES);
    tab->traffic->situation.has_made_up_data = true;
    sc_guarded_tab_arm(tab, performer->risk);
    ask_next(step);
}

static void on_input(cJSON *input, const char *error, void *data)
{
    ScStep *step = data;
    Script *script = step->state;
    const cJSON *point = sc_json_get(input, "point");
    sc_performer_hold_back_for(step, sc_performer_of(step)->action.control, sc_json_get(input, "control"));
    script->untyped = "";
    if (error != NULL)
        sc_step_fail(step, SC_FAILURE_OTHER, error);
    else if (point != NULL)
        use_mouse(step, point, sc_json_bool(input, "clicks"));
    else if (sc_json_string(input, "text") != NULL)
        type(step, sc_json_string(input, "text"));
    else if (sc_json_string(input, "key") != NULL)
        sc_strike_key(step, sc_json_string(input, "key"), type_next);
    else if (sc_json_string(input, "form") != NULL)
        hold_back_form(step, sc_json_string(input, "form"));
    else if (sc_json_bool(input, "waits"))
        ask_next(step);
    else if (sc_json_bool(input, "settles"))
        sc_step_run(step, SC_STEPS({&sc_step_settle_input, NULL}), ask_next);
    else
        sc_step_done(step);
}

static void start(ScStep *step)
{
    const ScAction *action = &sc_performer_of(step)->action;
    ((Script *)step->state)->started_ms = sc_now_ms();
    sc_performer_call(step, "startScript",
                      sc_params("verb", sc_json_text(sc_verb_name(action->verb)), "value",
                                sc_json_text(action->value), "isPatient",
                                cJSON_CreateBool(action->linger_ms > 0), "isCareful",
                                cJSON_CreateBool(action->watch == SC_WATCH_CAREFULLY), "barred",
                                sc_json_strings(step->page->settings->never_pressed), NULL),
                      on_input);
}

/* A call into the old document may never be answered. */
const ScStepKind sc_step_script = {
    .state_size = sizeof(Script), .start = start, .on_document_end = sc_step_done};
