#include "explorer/journey/reach.h"

#include "browser/pool/alias.h"
#include "browser/pool/scripts.h"
#include "browser/steps/input.h"
#include "model/json.h"
#include "model/text.h"

typedef struct {
    const cJSON *next_frame;
    int likeness;      /* Of the best address so far to the wanted one. */
    char target[64];   /* The one that is being attached. */
    int document_node; /* Of the frame that is being entered. */
} Reaching;

static ScReach *reach_of(const ScStep *step)
{
    return (ScReach *)step->argument;
}

void sc_reach_clear(ScReach *reach)
{
    sc_url_free(reach->target);
    g_free(reach->window);
    g_free(reach->document);
    g_clear_pointer(&reach->sessions, g_hash_table_unref);
}

const char *sc_replay_function(const char *name)
{
    /* `document` is a variable, so that whileShielded() can replace it. */
    g_autofree char *declaration = g_strdup_printf(
        "(argument, document = globalThis.document) => %s({name: '%s', argument})", sc_script_replay, name);
    return g_intern_string(declaration);
}

const cJSON *sc_reply_value(const cJSON *result)
{
    return sc_json_get(result, "exceptionDetails") == NULL
               ? sc_json_get(sc_json_get(result, "result"), "value")
               : NULL;
}

/* In the tab, the visit's deadline ends the wait. */
void sc_reach_call(const ScReach *reach, ScStep *step, const char *method, cJSON *params,
                   ScReplyFunc on_reply)
{
    sc_tab_call(step->page->tab, (ScCall){reach->session, method, params, on_reply, step,
                                          reach->session != NULL ? SC_POP_UP_REPLY_MS : G_MAXINT});
}

static cJSON *describe_call(const ScReach *reach, const char *declaration, cJSON *argument, bool by_value)
{
    cJSON *arguments = cJSON_CreateArray();
    cJSON_AddItemToArray(arguments,
                         sc_params("value", argument != NULL ? argument : cJSON_CreateNull(), NULL));
    return sc_params("objectId", cJSON_CreateString(reach->document), "functionDeclaration",
                     cJSON_CreateString(declaration), "arguments", arguments, "awaitPromise",
                     cJSON_CreateTrue(), "returnByValue", cJSON_CreateBool(by_value), NULL);
}

void sc_reach_run(const ScReach *reach, ScStep *step, const char *declaration, cJSON *argument,
                  ScReplyFunc on_reply)
{
    sc_reach_call(reach, step, "Runtime.callFunctionOn", describe_call(reach, declaration, argument, true),
                  on_reply);
}

static void miss(ScStep *step)
{
    g_clear_pointer(&reach_of(step)->document, g_free);
    sc_step_done(step);
}

static void call_browser(ScStep *step, const char *method, cJSON *params, ScReplyFunc on_reply)
{
    sc_connection_call(sc_tab_connection(step->page->tab),
                       &(ScCall){NULL, method, params, on_reply, step, 0});
}

static void on_frame_owner(cJSON *result, const char *error, void *data);

static void on_document(cJSON *result, G_GNUC_UNUSED const char *error, void *data)
{
    ScStep *step = data;
    ScReach *reach = reach_of(step);
    Reaching *reaching = step->state;
    const cJSON *object =
        sc_json_get(result, "result") != NULL ? sc_json_get(result, "result") : sc_json_get(result, "object");
    g_free(reach->document);
    reach->document = g_strdup(sc_json_string(object, "objectId"));
    const cJSON *frame = reaching->next_frame;
    if (reach->document == NULL || frame == NULL) {
        sc_step_done(step);
        return;
    }
    reaching->next_frame = frame->next;
    sc_reach_call(
        reach, step, "Runtime.callFunctionOn",
        describe_call(reach, sc_replay_function("childFrame"), cJSON_CreateNumber(frame->valueint), false),
        on_frame_owner);
}

static void enter_session(ScStep *step, const char *session)
{
    ScReach *reach = reach_of(step);
    reach->session = session;
    reach->x = reach->y = 0;
    sc_reach_call(reach, step, "Runtime.evaluate",
                  sc_params("expression", cJSON_CreateString("document"), NULL), on_document);
}

static void on_attached(cJSON *result, const char *error, void *data)
{
    ScStep *step = data;
    if (error != NULL) {
        miss(step);
        return;
    }
    char *session = g_strdup(sc_json_string(result, "sessionId"));
    g_hash_table_insert(reach_of(step)->sessions, g_strdup(((Reaching *)step->state)->target), session);
    enter_session(step, session);
}

static void enter_target(ScStep *step, const char *target)
{
    Reaching *reaching = step->state;
    const char *session = g_hash_table_lookup(reach_of(step)->sessions, target);
    g_strlcpy(reaching->target, target, sizeof reaching->target);
    if (session != NULL)
        enter_session(step, session);
    else
        call_browser(step, "Target.attachToTarget",
                     sc_params("targetId", cJSON_CreateString(target), "flatten", cJSON_CreateTrue(), NULL),
                     on_attached);
}

static void on_frame_box(cJSON *result, G_GNUC_UNUSED const char *error, void *data)
{
    ScStep *step = data;
    ScReach *reach = reach_of(step);
    const cJSON *corners = sc_json_get(sc_json_get(result, "model"), "content");
    /* A hidden frame has no box, and an assertion needs none. */
    reach->x = corners != NULL ? cJSON_GetNumberValue(cJSON_GetArrayItem(corners, 0)) : 0;
    reach->y = corners != NULL ? cJSON_GetNumberValue(cJSON_GetArrayItem(corners, 1)) : 0;
    sc_reach_call(
        reach, step, "DOM.resolveNode",
        sc_params("backendNodeId", cJSON_CreateNumber(((Reaching *)step->state)->document_node), NULL),
        on_document);
}

/* A frame in another process is a target of its own. */
static void on_frame_described(cJSON *result, G_GNUC_UNUSED const char *error, void *data)
{
    ScStep *step = data;
    const cJSON *node = sc_json_get(result, "node");
    const cJSON *document = sc_json_get(node, "contentDocument");
    ((Reaching *)step->state)->document_node = sc_json_int(document, "backendNodeId");
    if (document != NULL)
        sc_reach_call(
            reach_of(step), step, "DOM.getBoxModel",
            sc_params("backendNodeId", cJSON_CreateNumber(sc_json_int(node, "backendNodeId")), NULL),
            on_frame_box);
    else if (sc_json_string(node, "frameId") != NULL)
        enter_target(step, sc_json_string(node, "frameId"));
    else
        miss(step);
}

static void on_frame_owner(cJSON *result, G_GNUC_UNUSED const char *error, void *data)
{
    const char *owner = sc_json_string(sc_json_get(result, "result"), "objectId");
    if (owner == NULL)
        miss(data);
    else
        sc_reach_call(reach_of(data), data, "DOM.describeNode",
                      sc_params("objectId", cJSON_CreateString(owner), NULL), on_frame_described);
}

/* The query of a payment frame, and often its path, are new each time. */
static int likeness(const ScUrl *wanted, const char *href)
{
    g_autoptr(ScUrl) url = sc_url_parse(href);
    if (url == NULL || !sc_url_same_origin(wanted, url))
        return 0;
    return 1 + g_str_equal(wanted->path, url->path) + g_str_equal(wanted->href, url->href);
}

static void on_local_owner(cJSON *result, const char *error, void *data)
{
    if (error != NULL)
        miss(data);
    else
        sc_reach_call(
            reach_of(data), data, "DOM.describeNode",
            sc_params("backendNodeId", cJSON_CreateNumber(sc_json_int(result, "backendNodeId")), NULL),
            on_frame_described);
}

static void enter_window(ScStep *step)
{
    ScReach *reach = reach_of(step);
    reach->session = NULL;
    if (reach->window == NULL)
        miss(step);
    else if (reach->is_local)
        sc_reach_call(reach, step, "DOM.getFrameOwner",
                      sc_params("frameId", cJSON_CreateString(reach->window), NULL), on_local_owner);
    else
        enter_target(step, reach->window);
}

static void consider(ScStep *step, const char *id, const char *href, bool is_local)
{
    ScReach *reach = reach_of(step);
    Reaching *reaching = step->state;
    int score = likeness(reach->target, href);
    if (score <= reaching->likeness || id == NULL || g_str_equal(id, sc_tab_frame(step->page->tab)))
        return;
    reaching->likeness = score;
    g_free(reach->window);
    reach->window = g_strdup(id);
    reach->is_local = is_local;
}

static void consider_frames(ScStep *step, const cJSON *tree)
{
    const cJSON *frame = sc_json_get(tree, "frame");
    consider(step, sc_json_string(frame, "id"), sc_json_string(frame, "url"), true);
    const cJSON *child = NULL;
    cJSON_ArrayForEach (child, sc_json_get(tree, "childFrames"))
        consider_frames(step, child);
}

/* What had a process of its own when it was recorded may have none here. */
static void on_frame_tree(cJSON *result, G_GNUC_UNUSED const char *error, void *data)
{
    sc_alias_restore(((ScStep *)data)->page->settings, result);
    consider_frames(data, sc_json_get(result, "frameTree"));
    enter_window(data);
}

static void on_targets(cJSON *result, G_GNUC_UNUSED const char *error, void *data)
{
    ScStep *step = data;
    sc_alias_restore(step->page->settings, result);
    const cJSON *info = NULL;
    cJSON_ArrayForEach (info, sc_json_get(result, "targetInfos")) {
        if (sc_text_equal(sc_json_string(info, "browserContextId"), sc_tab_context(step->page->tab)))
            consider(step, sc_json_string(info, "targetId"), sc_json_string(info, "url"), false);
    }
    reach_of(step)->session = NULL;
    if (reach_of(step)->wants_pop_up)
        enter_window(step);
    else
        sc_reach_call(reach_of(step), step, "Page.getFrameTree", NULL, on_frame_tree);
}

static void start(ScStep *step)
{
    ScReach *reach = reach_of(step);
    ((Reaching *)step->state)->next_frame = reach->frames != NULL ? reach->frames->child : NULL;
    if (reach->sessions == NULL)
        reach->sessions = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    if (reach->target == NULL)
        enter_session(step, NULL);
    else if (reach->window != NULL)
        enter_window(step);
    else
        call_browser(step, "Target.getTargets",
                     cJSON_Parse(reach->wants_pop_up
                                     ? "{\"filter\":[{\"type\":\"page\"}]}"
                                     : "{\"filter\":[{\"type\":\"page\"},{\"type\":\"iframe\"}]}"),
                     on_targets);
}

const ScStepKind sc_step_reach = {.repeatable = true, .state_size = sizeof(Reaching), .start = start};
