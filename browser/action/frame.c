/* Finds the document that an action is for: in the tab or a pop-up, and in one of their frames. */
#include "browser/action/verbs.h"
#include "browser/pool/alias.h"
#include "model/text.h"

typedef struct {
    const cJSON *next_frame;
    int likeness;      /* Of the best address so far to the wanted one. */
    char frame_id[64]; /* Of the frame or target that is being entered. */
    int document_node; /* Of the frame that is being entered. */
} Search;

static ScFrame *frame_of(const ScStep *step)
{
    return &sc_performer_of(step)->frame;
}

/* In the tab, the visit's deadline ends the wait. */
void sc_frame_call(ScStep *step, const char *method, cJSON *params, ScReplyFunc on_reply)
{
    const char *session = frame_of(step)->session;
    sc_tab_call(step->page->tab, (ScCall){session, method, params, on_reply, step,
                                          session != NULL ? SC_POP_UP_REPLY_MS : G_MAXINT});
}

void sc_frame_run(ScStep *step, const char *declaration, cJSON *argument, ScReplyFunc on_reply)
{
    cJSON *arguments = cJSON_CreateArray();
    cJSON_AddItemToArray(arguments, sc_params("value", argument, NULL));
    sc_frame_call(step, "Runtime.callFunctionOn",
                  sc_params("objectId", cJSON_CreateString(frame_of(step)->document), "functionDeclaration",
                            cJSON_CreateString(declaration), "arguments", arguments, "awaitPromise",
                            cJSON_CreateTrue(), "returnByValue", cJSON_CreateTrue(), NULL),
                  on_reply);
}

static void miss(ScStep *step)
{
    g_clear_pointer(&frame_of(step)->document, g_free);
    sc_step_done(step);
}

static void call_browser(ScStep *step, const char *method, cJSON *params, ScReplyFunc on_reply)
{
    sc_connection_call(step->page->tab->target->connection,
                       &(ScCall){NULL, method, params, on_reply, step, 0});
}

static void on_frame_owner(cJSON *owner, const char *error, void *data);

static void on_document(cJSON *result, G_GNUC_UNUSED const char *error, void *data)
{
    ScStep *step = data;
    ScFrame *frame = frame_of(step);
    Search *search = step->state;
    const cJSON *object =
        sc_json_get(result, "result") != NULL ? sc_json_get(result, "result") : sc_json_get(result, "object");
    g_free(frame->document);
    frame->document = g_strdup(sc_json_string(object, "objectId"));
    if (frame->document != NULL)
        sc_live_page_enter_frame(step->page, frame->session, search->frame_id);
    const cJSON *index = search->next_frame;
    search->next_frame = index != NULL ? index->next : NULL;
    if (frame->document == NULL || index == NULL)
        sc_step_done(step);
    else
        sc_isolated_world_call(step->page->frame_world,
                               &(ScScriptCall){"childFrame", cJSON_CreateNumber(index->valueint),
                                               on_frame_owner, step, .gives_object = true});
}

static void enter_session(ScStep *step, const char *session)
{
    ScFrame *frame = frame_of(step);
    frame->session = session;
    frame->x = frame->y = 0;
    sc_frame_call(step, "Runtime.evaluate", sc_params("expression", cJSON_CreateString("document"), NULL),
                  on_document);
}

static void on_attached(cJSON *result, const char *error, void *data)
{
    ScStep *step = data;
    if (error != NULL) {
        miss(step);
        return;
    }
    char *session = g_strdup(sc_json_string(result, "sessionId"));
    g_hash_table_insert(frame_of(step)->sessions, g_strdup(((Search *)step->state)->frame_id), session);
    enter_session(step, session);
}

static void enter_target(ScStep *step, const char *target)
{
    Search *search = step->state;
    const char *session = g_hash_table_lookup(frame_of(step)->sessions, target);
    g_strlcpy(search->frame_id, target, sizeof search->frame_id);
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
    ScFrame *frame = frame_of(step);
    const cJSON *corners = sc_json_get(sc_json_get(result, "model"), "content");
    /* A hidden frame has no box, and an assertion needs none. */
    frame->x = corners != NULL ? cJSON_GetNumberValue(cJSON_GetArrayItem(corners, 0)) : 0;
    frame->y = corners != NULL ? cJSON_GetNumberValue(cJSON_GetArrayItem(corners, 1)) : 0;
    sc_frame_call(
        step, "DOM.resolveNode",
        sc_params("backendNodeId", cJSON_CreateNumber(((Search *)step->state)->document_node), NULL),
        on_document);
}

/* A frame in another process is a target of its own. */
static void on_frame_described(cJSON *result, G_GNUC_UNUSED const char *error, void *data)
{
    ScStep *step = data;
    const cJSON *node = sc_json_get(result, "node");
    const cJSON *document = sc_json_get(node, "contentDocument");
    const char *id = sc_json_string(node, "frameId");
    Search *search = step->state;
    search->document_node = sc_json_int(document, "backendNodeId");
    g_strlcpy(search->frame_id, id != NULL ? id : "", sizeof search->frame_id);
    if (document != NULL)
        sc_frame_call(
            step, "DOM.getBoxModel",
            sc_params("backendNodeId", cJSON_CreateNumber(sc_json_int(node, "backendNodeId")), NULL),
            on_frame_box);
    else if (id != NULL)
        enter_target(step, id);
    else
        miss(step);
}

/* `owner` names the frame's element: a script by its object, and the protocol by its node. */
static void on_frame_owner(cJSON *owner, G_GNUC_UNUSED const char *error, void *data)
{
    const char *name = sc_json_get(owner, "objectId") != NULL ? "objectId" : "backendNodeId";
    cJSON *id = cJSON_Duplicate(sc_json_get(owner, name), false);
    if (id == NULL)
        miss(data);
    else
        sc_frame_call(data, "DOM.describeNode", sc_params(name, id, NULL), on_frame_described);
}

/* The query of a payment frame, and often its path, are new each time. */
static int likeness(const ScUrl *wanted, const char *href)
{
    g_autoptr(ScUrl) url = sc_url_parse(href);
    if (url == NULL || !sc_url_same_origin(wanted, url))
        return 0;
    return 1 + g_str_equal(wanted->path, url->path) + g_str_equal(wanted->href, url->href);
}

static void enter_window(ScStep *step)
{
    ScFrame *frame = frame_of(step);
    frame->session = NULL;
    if (frame->window_id == NULL)
        miss(step);
    else if (frame->is_local)
        sc_frame_call(step, "DOM.getFrameOwner",
                      sc_params("frameId", cJSON_CreateString(frame->window_id), NULL), on_frame_owner);
    else
        enter_target(step, frame->window_id);
}

static void consider(ScStep *step, const char *id, const char *href, bool is_local)
{
    ScFrame *frame = frame_of(step);
    Search *search = step->state;
    int score = likeness(sc_performer_of(step)->action.window, href);
    if (score <= search->likeness || id == NULL || g_str_equal(id, step->page->tab->target->id))
        return;
    search->likeness = score;
    g_free(frame->window_id);
    frame->window_id = g_strdup(id);
    frame->is_local = is_local;
}

static void consider_frames(ScStep *step, const cJSON *tree)
{
    const cJSON *frame = sc_json_get(tree, "frame");
    consider(step, sc_json_string(frame, "id"), sc_json_string(frame, "url"), true);
    SC_JSON_EACH (child, sc_json_get(tree, "childFrames"))
        consider_frames(step, child);
}

/* What had a process of its own when it was recorded may have none here. */
static void on_frame_tree(cJSON *result, G_GNUC_UNUSED const char *error, void *data)
{
    sc_alias_restore(((ScStep *)data)->page->settings, result);
    consider_frames(data, sc_json_get(result, "frameTree"));
    enter_window(data);
}

/* Only a window can be closed, so no frame will do for it. */
static bool wants_pop_up(const ScStep *step)
{
    return sc_performer_of(step)->action.verb == SC_VERB_CLOSE;
}

static void on_targets(cJSON *result, G_GNUC_UNUSED const char *error, void *data)
{
    ScStep *step = data;
    sc_alias_restore(step->page->settings, result);
    SC_JSON_EACH (info, sc_json_get(result, "targetInfos")) {
        if (sc_text_equal(sc_json_string(info, "browserContextId"), step->page->tab->target->context))
            consider(step, sc_json_string(info, "targetId"), sc_json_string(info, "url"), false);
    }
    frame_of(step)->session = NULL;
    if (wants_pop_up(step))
        enter_window(step);
    else
        sc_frame_call(step, "Page.getFrameTree", NULL, on_frame_tree);
}

static void start(ScStep *step)
{
    ScFrame *frame = frame_of(step);
    const ScAction *action = &sc_performer_of(step)->action;
    Search *search = step->state;
    search->next_frame = cJSON_GetArrayItem(sc_json_get(action->details, "frame"), 0);
    g_strlcpy(search->frame_id, step->page->tab->target->id, sizeof search->frame_id);
    if (frame->sessions == NULL)
        frame->sessions = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    if (action->window == NULL)
        enter_session(step, NULL);
    else if (frame->window_id != NULL)
        enter_window(step);
    else
        call_browser(step, "Target.getTargets",
                     cJSON_Parse(wants_pop_up(step)
                                     ? "{\"filter\":[{\"type\":\"page\"}]}"
                                     : "{\"filter\":[{\"type\":\"page\"},{\"type\":\"iframe\"}]}"),
                     on_targets);
}

/* A call into the old document may never be answered. */
static void on_change(ScStep *step, ScNavigationChange change)
{
    if (change == SC_NAVIGATION_DOCUMENT && sc_performer_of(step)->action.window == NULL)
        miss(step);
}

const ScStepKind sc_step_find_frame = {
    .repeatable = true, .state_size = sizeof(Search), .start = start, .on_change = on_change};
