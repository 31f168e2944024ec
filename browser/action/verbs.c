#include "browser/action/verbs.h"

#include "browser/action/secret_places.h"
#include "model/text.h"
#include "net/timer.h"

#include <string.h>

/* Longer text is pasted. */
#define MAX_TYPED_BYTES 100
#define MIN_EXPRESSION_MS 50

void sc_performer_call(ScStep *step, const char *function, cJSON *argument, ScReplyFunc on_value)
{
    const ScLivePage *page = step->page;
    sc_isolated_world_call(sc_performer_of(step)->action.control != NULL ? page->world : page->frame_world,
                           &(ScScriptCall){function, argument, on_value, step, false});
}

/* Takes `problem`, which may be NULL. */
static void end_with(ScStep *step, char *problem)
{
    sc_performer_of(step)->problem = problem;
    sc_step_done(step);
}

static void click(ScStep *step)
{
    static const char *const buttons[][2] = {
        {"auxiliary", "middle"}, {"secondary", "right"}, {"back", "back"}, {"forward", "forward"}};
    const ScAction *action = &sc_performer_of(step)->action;
    ScPointer *pointer = &sc_performer_of(step)->pointer;
    for (size_t i = 0; i < G_N_ELEMENTS(buttons); i++) {
        if (sc_text_equal(sc_json_string(action->details, "button"), buttons[i][0]))
            pointer->button = buttons[i][1];
    }
    pointer->twice = action->verb == SC_VERB_DOUBLE_CLICK;
    pointer->hold_ms = sc_json_int(action->details, "duration");
    if (pointer->hold_ms > 0)
        sc_step_allow(step, pointer->hold_ms + step->page->settings->timeout_ms);
    sc_step_run(step, SC_STEPS({&sc_step_click, pointer}), sc_step_done);
}

static void hover(ScStep *step)
{
    sc_step_run(step, SC_STEPS({&sc_step_hover, &sc_performer_of(step)->pointer}), sc_step_done);
}

static void move_key(ScStep *step)
{
    ScPerformer *performer = sc_performer_of(step);
    ScKeystroke *key = step->state;
    bool is_down = performer->action.verb == SC_VERB_KEY_DOWN;
    const char *name = sc_json_string(performer->action.details, "key");
    unsigned modifier = sc_key_modifier(name);
    performer->modifiers = is_down ? performer->modifiers | modifier : performer->modifiers & ~modifier;
    *key = (ScKeystroke){name, is_down ? SC_KEY_DOWN : SC_KEY_UP, performer->modifiers};
    sc_step_run(step, SC_STEPS({&sc_step_key, key}), sc_step_done);
}

typedef struct {
    const char *text;
    bool is_secret;
    bool is_typed; /* Otherwise a script sets it, as for a list or a date. */
} Filling;

static void on_field_ready(cJSON *problem, const char *error, void *data)
{
    static const ScKeystroke end = {.name = "End"};
    static const ScKeystroke delete = {.name = "Delete"};
    ScStep *step = data;
    const Filling *filling = step->state;
    /* A list that leaves the page when it is set may not get to answer. */
    if (cJSON_IsString(problem) || !filling->is_typed)
        end_with(step, g_strdup(cJSON_GetStringValue(problem)));
    else if (error != NULL)
        end_with(step, g_strdup("its element went away"));
    else if (*filling->text == '\0')
        sc_step_run(step, SC_STEPS({&sc_step_key, &delete}), sc_step_done);
    else if (filling->is_secret || strlen(filling->text) > MAX_TYPED_BYTES)
        /* The key is for a form that listens to nothing else. */
        sc_step_run(step, SC_STEPS({&sc_step_insert, filling->text}, {&sc_step_key, &end}), sc_step_done);
    else
        sc_step_run(step, SC_STEPS({&sc_step_type, filling->text}), sc_step_done);
}

static void fill(ScStep *step)
{
    const ScPerformer *performer = sc_performer_of(step);
    const cJSON *field = performer->field;
    bool is_password = sc_json_bool(field, "isPassword");
    const char *own =
        is_password ? performer->password : (sc_json_bool(field, "isName") ? performer->user : NULL);
    Filling *filling = step->state;
    *filling = (Filling){own != NULL ? own : performer->action.value,
                         performer->action.is_secret || is_password, sc_json_bool(field, "isTyped")};
    g_autofree char *refusal = filling->is_secret
                                   ? sc_page_refuse_secret(step->page, sc_json_string(field, "origin"),
                                                           sc_json_string(field, "action"))
                                   : NULL;
    if (own == NULL && filling->is_secret && performer->withholds_secrets)
        sc_step_fail(
            step, SC_FAILURE_OTHER,
            "it types a secret that is for the checked site alone. Pass --compare-storage-state instead");
    else if (refusal != NULL)
        sc_step_fail(step, SC_FAILURE_OTHER, refusal);
    else
        sc_performer_call(step, "prepareField",
                          sc_params("isSecret", cJSON_CreateBool(filling->is_secret), "value",
                                    sc_json_text(filling->is_typed ? NULL : filling->text), NULL),
                          on_field_ready);
}

/* A call into the old document may never be answered. */
static void on_change_while_filling(ScStep *step, ScNavigationChange change)
{
    if (change == SC_NAVIGATION_DOCUMENT && sc_performer_of(step)->frame.session == NULL)
        on_field_ready(NULL, "the page was left", step);
}

static void on_evaluated(cJSON *result, const char *error, void *data)
{
    const char *thrown =
        sc_json_string(sc_json_get(sc_json_get(result, "exceptionDetails"), "exception"), "description");
    if (thrown != NULL)
        end_with(data, g_strdup_printf("it threw %.*s", (int)strcspn(thrown, "\n"), thrown));
    else if (error != NULL || !sc_json_bool(sc_json_get(result, "result"), "value"))
        end_with(data, g_strdup("it stayed false"));
    else
        end_with(data, NULL);
}

/* The expression is the user's own script. One that awaits something gets no longer than the action has. */
static void evaluate(ScStep *step)
{
    const ScPerformer *performer = sc_performer_of(step);
    g_autofree char *expression =
        g_strchomp(g_strdup(sc_json_string(performer->action.details, "expression")));
    if (g_str_has_suffix(expression, ";"))
        expression[strlen(expression) - 1] = '\0';
    g_autofree char *declaration = g_strconcat(
        "async (ms) => Boolean(await Promise.race([(", expression,
        "\n), new Promise((end) => (AbortSignal.timeout(ms).onabort = () => end(false)))]))", NULL);
    gint64 left_ms = performer->until_ms - sc_now_ms();
    sc_frame_run(&performer->frame, step, declaration,
                 cJSON_CreateNumber((double)MAX(left_ms, MIN_EXPRESSION_MS)), on_evaluated);
}

/* A window that has closed may not say so. */
static void on_closed(G_GNUC_UNUSED cJSON *result, G_GNUC_UNUSED const char *error, void *data)
{
    sc_step_done(data);
}

/* The tab itself is closed when its visit is over. */
static void close_window(ScStep *step)
{
    const ScFrame *frame = &sc_performer_of(step)->frame;
    if (frame->window != NULL)
        sc_frame_call(frame, step, "Page.close", NULL, on_closed);
    else
        sc_step_done(step);
}

const ScVerbRow *sc_verb_row(ScVerb verb)
{
    static const ScStepKind clicking = {.start = click};
    static const ScStepKind hovering = {.start = hover};
    static const ScStepKind filling = {
        .state_size = sizeof(Filling), .start = fill, .on_change = on_change_while_filling};
    static const ScStepKind moving_key = {.state_size = sizeof(ScKeystroke), .start = move_key};
    static const ScStepKind evaluating = {.start = evaluate};
    static const ScStepKind closing = {.start = close_window};
    static const ScVerbRow rows[] = {
        [SC_VERB_NAVIGATE] = {SC_AIM_AT_TAB, &sc_verb_navigate},
        [SC_VERB_SET_VIEWPORT] = {SC_AIM_AT_TAB, &sc_verb_set_viewport},
        [SC_VERB_EMULATE_NETWORK] = {SC_AIM_AT_TAB, &sc_verb_emulate_network},
        [SC_VERB_CLICK] = {SC_AIM_POINT, &clicking},
        [SC_VERB_DOUBLE_CLICK] = {SC_AIM_POINT, &clicking},
        [SC_VERB_PRESS] = {SC_AIM_POINT, &clicking},
        [SC_VERB_FOLLOW] = {SC_AIM_POINT, &clicking},
        [SC_VERB_HOVER] = {SC_AIM_HOLD_STILL, &hovering},
        [SC_VERB_CHANGE] = {SC_AIM_FIND, &filling},
        [SC_VERB_KEY_DOWN] = {SC_AIM_FIND, &moving_key},
        [SC_VERB_KEY_UP] = {SC_AIM_FIND, &moving_key},
        [SC_VERB_SCROLL] = {SC_AIM_FIND, NULL},
        [SC_VERB_WAIT_FOR_ELEMENT] = {SC_AIM_FIND, NULL},
        [SC_VERB_WAIT_FOR_URL] = {SC_AIM_FIND, NULL},
        [SC_VERB_WAIT_FOR_EXPRESSION] = {SC_AIM_FIND, &evaluating},
        [SC_VERB_CLOSE] = {SC_AIM_FIND, &closing},
    };
    g_assert(verb < G_N_ELEMENTS(rows));
    return &rows[verb];
}
