#include "cdp/target.h"

#define POP_UP_TIMEOUT_MS 1000

struct ScTarget {
    ScConnection *connection;
    ScTargetHandlers handlers;
    char *context;
    char *id;
    char *session;
    GQueue pop_ups; /* The ids of those about to be closed. */
    bool keeps_pop_ups;
};

void sc_target_fail(const ScTarget *target, const char *reason)
{
    target->handlers.on_lost(reason, false, target->handlers.data);
}

/* Keeps one field of a reply. Without it the target is lost, and may have been freed. */
static bool take(ScTarget *target, char **field, const char *value, const char *error)
{
    *field = g_strdup(value);
    if (value == NULL)
        sc_target_fail(target, error != NULL ? error : "the browser could not open a tab");
    return value != NULL;
}

static void call(ScTarget *target, const char *method, cJSON *params, ScReplyFunc on_reply)
{
    sc_connection_call(target->connection,
                       &(ScCall){.method = method, .params = params, .on_reply = on_reply, .data = target});
}

static void on_event(const char *method, cJSON *params, void *data)
{
    const ScTarget *target = data;
    target->handlers.on_event(method, params, target->handlers.data);
}

static void on_required(G_GNUC_UNUSED cJSON *result, const char *error, void *target)
{
    /* A worker may end at any time. */
    if (error != NULL && !g_str_has_prefix(error, "Session with given id not found"))
        sc_target_fail(target, error);
}

/* Without a deadline: a page that hangs is not a fault of the tab. */
void sc_target_require(ScTarget *target, const char *session, const char *method, cJSON *params)
{
    sc_connection_call(target->connection, &(ScCall){session != NULL ? session : target->session, method,
                                                     params, on_required, target, G_MAXINT});
}

static void on_attached(cJSON *result, const char *error, void *data)
{
    ScTarget *target = data;
    if (!take(target, &target->session, sc_param_string(result, "sessionId"), error))
        return;
    sc_connection_listen(target->connection, target->session, on_event, target);
    /* Asked for in the page's session, so that it is this one that hears of downloads. */
    sc_target_require(target, NULL, "Browser.setDownloadBehavior",
                      sc_params("browserContextId", cJSON_CreateString(target->context), "behavior",
                                cJSON_CreateString("deny"), "eventsEnabled", cJSON_CreateTrue(), NULL));
    target->handlers.on_ready(target->handlers.data);
}

static void on_created(cJSON *result, const char *error, void *data)
{
    ScTarget *target = data;
    if (take(target, &target->id, sc_param_string(result, "targetId"), error))
        call(target, "Target.attachToTarget",
             sc_params("targetId", cJSON_CreateString(target->id), "flatten", cJSON_CreateTrue(), NULL),
             on_attached);
}

static void on_context(cJSON *result, const char *error, void *data)
{
    ScTarget *target = data;
    if (!take(target, &target->context, sc_param_string(result, "browserContextId"), error))
        return;
    call(target, "Target.createTarget",
         sc_params("browserContextId", cJSON_CreateString(target->context), "url",
                   cJSON_CreateString("about:blank"), NULL),
         on_created);
}

ScTarget *sc_target_open(ScConnection *connection, const ScTargetHandlers *handlers)
{
    ScTarget *target = g_new0(ScTarget, 1);
    target->connection = connection;
    target->handlers = *handlers;
    call(target, "Target.createBrowserContext", sc_params("disposeOnDetach", cJSON_CreateTrue(), NULL),
         on_context);
    return target;
}

void sc_target_free(ScTarget *target)
{
    if (target == NULL)
        return;
    sc_connection_forget(target->connection, target);
    if (target->context != NULL)
        call(target, "Target.disposeBrowserContext",
             sc_params("browserContextId", cJSON_CreateString(target->context), NULL), NULL);
    g_queue_clear_full(&target->pop_ups, g_free);
    g_free(target->context);
    g_free(target->id);
    g_free(target->session);
    g_free(target);
}

ScConnection *sc_target_connection(const ScTarget *target)
{
    return target->connection;
}

const char *sc_target_id(const ScTarget *target)
{
    return target->id;
}

const char *sc_target_session(const ScTarget *target)
{
    return target->session;
}

const char *sc_target_context(const ScTarget *target)
{
    return target->context;
}

void sc_target_keep_pop_ups(ScTarget *target)
{
    target->keeps_pop_ups = true;
}

/* This call and the one before it fail if the pop-up has closed itself, and then closing it does no harm. */
static void on_pop_up_running(G_GNUC_UNUSED cJSON *result, G_GNUC_UNUSED const char *error, void *data)
{
    ScTarget *target = data;
    g_autofree char *id = g_queue_pop_head(&target->pop_ups);
    if (!target->keeps_pop_ups)
        call(target, "Target.closeTarget", sc_params("targetId", cJSON_CreateString(id), NULL), NULL);
}

/* Workers are held back at their start, so each pop-up is too, and its opener until it is let go. */
static void on_pop_up_attached(cJSON *result, G_GNUC_UNUSED const char *error, void *data)
{
    sc_connection_call(((ScTarget *)data)->connection,
                       &(ScCall){sc_param_string(result, "sessionId"), "Runtime.runIfWaitingForDebugger",
                                 NULL, on_pop_up_running, data, POP_UP_TIMEOUT_MS});
}

static void close_if_pop_up(ScTarget *target, const cJSON *info)
{
    const char *id = sc_param_string(info, "targetId");
    if (id != NULL && !g_str_equal(id, target->id) && sc_param_string(info, "openerId") != NULL &&
        g_strcmp0(sc_param_string(info, "browserContextId"), target->context) == 0) {
        g_queue_push_tail(&target->pop_ups, g_strdup(id));
        call(target, "Target.attachToTarget",
             sc_params("targetId", cJSON_CreateString(id), "flatten", cJSON_CreateTrue(), NULL),
             on_pop_up_attached);
    }
}

void sc_target_browser_event(ScTarget *target, const char *method, const cJSON *params)
{
    if (target->id == NULL)
        return;
    bool is_ours = g_strcmp0(sc_param_string(params, "targetId"), target->id) == 0;
    const ScTargetHandlers *handlers = &target->handlers;
    if (g_str_equal(method, "Target.targetCreated"))
        close_if_pop_up(target, cJSON_GetObjectItemCaseSensitive(params, "targetInfo"));
    else if (is_ours && g_str_equal(method, "Target.targetCrashed"))
        handlers->on_lost("the tab crashed", g_strcmp0(sc_param_string(params, "status"), "killed") == 0,
                          handlers->data);
    else if (is_ours && g_str_equal(method, "Target.targetDestroyed"))
        sc_target_fail(target, "the tab was closed");
}
