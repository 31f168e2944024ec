/* The input that each verb gives, once perform.c has found its target. */
#include "browser/action/verbs.h"

#include "net/timer.h"

#include <string.h>

/* Longer text is pasted. */
#define MAX_TYPED_BYTES 100
#define MIN_EXPRESSION_MS 50
#define MAX_WINDOW_PIXELS 10000

void sc_performer_call(ScStep *step, const char *function, cJSON *argument, ScReplyFunc on_value)
{
    const ScLivePage *page = step->page;
    sc_isolated_world_call(sc_performer_of(step)->action.control != NULL ? page->world : page->frame_world,
                           &(ScScriptCall){function, argument, on_value, step, false});
}

void sc_performer_finish(ScStep *step, char *problem)
{
    g_free(sc_performer_of(step)->problem);
    sc_performer_of(step)->problem = problem;
    sc_step_done(step);
}

static void on_set(G_GNUC_UNUSED cJSON *result, const char *error, void *data)
{
    if (error != NULL)
        sc_step_fail(data, SC_FAILURE_OTHER, error);
    else
        sc_step_done(data);
}

static void set_viewport(ScStep *step)
{
    ScPerformer *performer = sc_performer_of(step);
    const cJSON *fields = performer->action.details;
    performer->width = CLAMP(sc_json_int(fields, "width"), 1, MAX_WINDOW_PIXELS);
    performer->height = CLAMP(sc_json_int(fields, "height"), 1, MAX_WINDOW_PIXELS);
    sc_tab_call(
        step->page->tab,
        (ScCall){.method = "Emulation.setTouchEmulationEnabled",
                 .params = sc_params("enabled", cJSON_CreateBool(sc_json_bool(fields, "hasTouch")), NULL)});
    cJSON *screen = sc_params("width", cJSON_CreateNumber(performer->width), "height",
                              cJSON_CreateNumber(performer->height), "deviceScaleFactor",
                              cJSON_CreateNumber(CLAMP(sc_json_int(fields, "deviceScaleFactor"), 1, 3)),
                              "mobile", cJSON_CreateBool(sc_json_bool(fields, "isMobile")), NULL);
    sc_tab_call(step->page->tab,
                (ScCall){NULL, "Emulation.setDeviceMetricsOverride", screen, on_set, step, 0});
}

static cJSON *describe_network(const ScPerformer *performer)
{
    const cJSON *fields = performer->action.details;
    return sc_params("offline", cJSON_CreateBool(performer->is_offline), "latency",
                     cJSON_CreateNumber(sc_json_int(fields, "latency")), "downloadThroughput",
                     cJSON_CreateNumber(sc_json_int(fields, "download")), "uploadThroughput",
                     cJSON_CreateNumber(sc_json_int(fields, "upload")), NULL);
}

/* The second call is for navigator.onLine. Browsers that lack these two have one that does both. */
static void on_throttled(G_GNUC_UNUSED cJSON *result, const char *error, void *data)
{
    ScStep *step = data;
    const char *method = error == NULL ? "Network.overrideNetworkState" : "Network.emulateNetworkConditions";
    sc_tab_call(step->page->tab, (ScCall){NULL, method, describe_network(step->argument), on_set, step, 0});
}

static void emulate_network(ScStep *step)
{
    ScPerformer *performer = sc_performer_of(step);
    const cJSON *fields = performer->action.details;
    performer->is_offline = sc_json_int(fields, "download") == 0 && sc_json_int(fields, "upload") == 0;
    cJSON *rule = describe_network(performer);
    cJSON_AddStringToObject(rule, "urlPattern", "");
    cJSON *params = sc_params("emulateOfflineServiceWorker", cJSON_CreateBool(performer->is_offline), NULL);
    cJSON_AddItemToArray(cJSON_AddArrayToObject(params, "matchedNetworkConditions"), rule);
    sc_tab_call(step->page->tab,
                (ScCall){NULL, "Network.emulateNetworkConditionsByRule", params, on_throttled, step, 0});
}

static void on_change_while_navigating(ScStep *step, ScNavigationChange change)
{
    if (change != SC_NAVIGATION_DOM_READY && change != SC_NAVIGATION_ENDED)
        return;
    g_autoptr(ScFacts) facts = sc_live_page_describe(step->page);
    g_autofree char *reason = g_strconcat("the page did not load: ", facts->reason, NULL);
    if (facts->failure != SC_FAILURE_NONE && facts->status < 400)
        sc_step_fail(step, facts->failure, reason);
    else
        sc_step_done(step);
}

static void navigate(ScStep *step)
{
    ScLivePage *page = step->page;
    const ScUrl *url = sc_performer_of(step)->action.address;
    if (url == NULL) {
        sc_step_done(step);
    } else if (sc_is_other_side(page->settings, page->load->site, url)) {
        sc_step_fail(step, SC_FAILURE_OTHER,
                     "it leads to the other of the two sites, where the recording is not to run");
    } else {
        sc_live_page_expect(page, url);
        sc_tab_load(page->tab, page->load, url);
    }
}

static char *refuse(const ScLivePage *page, const ScUrl *url, const char *relation)
{
    const char *const *origins = (const char *const *)page->settings->login_origins;
    if (sc_is_other_side(page->settings, page->load->site, url))
        return g_strdup_printf("the form %s %s, and neither of the two sites gets the other's secrets",
                               relation, url->origin);
    if (sc_site_trusts(page->load->site, url) || sc_url_same_origin(page->load->url, url) ||
        (origins != NULL && g_strv_contains(origins, url->origin)))
        return NULL;
    return g_strdup_printf(
        "the form %s %s, where no secret is typed unless you allow it. If that is the site's identity "
        "or payment provider, pass --login-origin %s",
        relation, url->origin, url->origin);
}

char *sc_page_refuse_secret(const ScLivePage *page, const char *here, const char *action)
{
    g_autoptr(ScUrl) place = sc_url_parse(here);
    g_autoptr(ScUrl) target = sc_url_parse(action);
    if (place == NULL)
        return g_strdup("the form is in a frame without an address, where no secret is typed");
    char *refusal = refuse(page, place, "is on");
    return refusal != NULL || target == NULL ? refusal : refuse(page, target, "is sent to");
}

typedef struct {
    const char *text; /* What is still to be entered. */
    bool is_secret;
    bool is_typed; /* Otherwise a script sets it, as for a list or a date. */
    bool is_field_ready;
} Filling;

/* Each key waits for the one before, since its handler may move the focus. See input.c for the error. */
static void type_next(G_GNUC_UNUSED cJSON *result, G_GNUC_UNUSED const char *error, void *data)
{
    ScStep *step = data;
    Filling *filling = step->state;
    if (*filling->text == '\0')
        sc_step_done(step);
    else
        filling->text = sc_type_character(step, filling->text, type_next);
}

/* The key is for a form that listens to nothing else. */
static void on_pasted(G_GNUC_UNUSED cJSON *result, G_GNUC_UNUSED const char *error, void *step)
{
    sc_strike_key(step, "End", sc_step_done_on_reply);
}

static void on_field_ready(cJSON *problem, const char *error, void *data)
{
    ScStep *step = data;
    Filling *filling = step->state;
    filling->is_field_ready = true;
    /* A list that leaves the page when it is set may not get to answer. */
    if (cJSON_IsString(problem) || !filling->is_typed)
        sc_performer_finish(step, g_strdup(cJSON_GetStringValue(problem)));
    else if (error != NULL)
        sc_performer_finish(step, g_strdup("its element went away"));
    else if (*filling->text == '\0')
        sc_strike_key(step, "Delete", sc_step_done_on_reply);
    else if (filling->is_secret || strlen(filling->text) > MAX_TYPED_BYTES)
        /* All at once, so that none of it can go to another field or page. */
        sc_frame_call(step, "Input.insertText", sc_params("text", sc_json_text(filling->text), NULL),
                      on_pasted);
    else
        type_next(NULL, NULL, step);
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
                         performer->action.is_secret || is_password, sc_json_bool(field, "isTyped"), false};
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
    const Filling *filling = step->state;
    if (change == SC_NAVIGATION_DOCUMENT && !filling->is_field_ready &&
        sc_performer_of(step)->frame.session == NULL)
        on_field_ready(NULL, "the page was left", step);
}

static void on_evaluated(cJSON *result, const char *error, void *data)
{
    const char *thrown =
        sc_json_string(sc_json_get(sc_json_get(result, "exceptionDetails"), "exception"), "description");
    if (thrown != NULL)
        sc_performer_finish(data, g_strdup_printf("it threw %.*s", (int)strcspn(thrown, "\n"), thrown));
    else if (error != NULL || !sc_json_bool(sc_json_get(result, "result"), "value"))
        sc_performer_finish(data, g_strdup("it stayed false"));
    else
        sc_performer_finish(data, NULL);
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
    sc_frame_run(step, declaration, cJSON_CreateNumber((double)MAX(left_ms, MIN_EXPRESSION_MS)),
                 on_evaluated);
}

/* The tab itself is closed when its visit is over. A pop-up that has closed may answer with an error. */
static void close_window(ScStep *step)
{
    if (sc_performer_of(step)->action.window != NULL)
        sc_frame_call(step, "Page.close", NULL, sc_step_done_on_reply);
    else
        sc_step_done(step);
}

const ScVerbRow *sc_verb_row(ScVerb verb)
{
    static const ScStepKind navigating = {.start = navigate, .on_change = on_change_while_navigating};
    static const ScStepKind resizing = {.start = set_viewport};
    static const ScStepKind throttling = {.start = emulate_network};
    static const ScStepKind filling = {
        .state_size = sizeof(Filling), .start = fill, .on_change = on_change_while_filling};
    static const ScStepKind evaluating = {.start = evaluate};
    static const ScStepKind closing = {.start = close_window};
    static const ScVerbRow rows[] = {
        [SC_VERB_NAVIGATE] = {SC_AIM_AT_TAB, &navigating},
        [SC_VERB_SET_VIEWPORT] = {SC_AIM_AT_TAB, &resizing},
        [SC_VERB_EMULATE_NETWORK] = {SC_AIM_AT_TAB, &throttling},
        [SC_VERB_CLICK] = {SC_AIM_POINT, &sc_step_click},
        [SC_VERB_DOUBLE_CLICK] = {SC_AIM_POINT, &sc_step_click},
        [SC_VERB_PRESS] = {SC_AIM_POINT, &sc_step_click},
        [SC_VERB_FOLLOW] = {SC_AIM_POINT, &sc_step_click},
        [SC_VERB_TYPE] = {SC_AIM_POINT, &sc_step_script},
        [SC_VERB_CHOOSE] = {SC_AIM_POINT, &sc_step_script},
        [SC_VERB_SUBMIT] = {SC_AIM_POINT, &sc_step_script},
        [SC_VERB_HOVER_OVER] = {SC_AIM_FIND, &sc_step_script},
        [SC_VERB_DISMISS] = {SC_AIM_POINT, &sc_step_script},
        [SC_VERB_ESCAPE] = {SC_AIM_POINT, &sc_step_script},
        [SC_VERB_TAB] = {SC_AIM_FIND, &sc_step_script},
        [SC_VERB_BACK] = {SC_AIM_POINT, &sc_step_script},
        [SC_VERB_HOVER] = {SC_AIM_HOLD_STILL, &sc_step_hover},
        [SC_VERB_CHANGE] = {SC_AIM_FIND, &filling},
        [SC_VERB_KEY_DOWN] = {SC_AIM_FIND, &sc_step_move_key},
        [SC_VERB_KEY_UP] = {SC_AIM_FIND, &sc_step_move_key},
        [SC_VERB_SCROLL] = {SC_AIM_FIND, NULL},
        [SC_VERB_WAIT_FOR_ELEMENT] = {SC_AIM_FIND, NULL},
        [SC_VERB_WAIT_FOR_URL] = {SC_AIM_FIND, NULL},
        [SC_VERB_WAIT_FOR_EXPRESSION] = {SC_AIM_FIND, &evaluating},
        [SC_VERB_CLOSE] = {SC_AIM_FIND, &closing},
    };
    g_assert(verb < G_N_ELEMENTS(rows));
    return &rows[verb];
}
