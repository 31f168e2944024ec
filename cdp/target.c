#include "cdp/target.h"

#define POP_UP_TIMEOUT_MS 1000

typedef struct {
    ScTarget *target;
    char *session;
} Worker;

void sc_target_fail(const ScTarget *target, const char *reason)
{
    target->handlers.on_lost(reason, false, target->handlers.data);
}

/* Keeps one field of a reply. Without it the target is lost, and may have been freed. */
static bool keep_field(ScTarget *target, char **field, const char *value, const char *error)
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
    if (!keep_field(target, &target->session, sc_param_string(result, "sessionId"), error))
        return;
    sc_connection_listen(target->connection, target->session, target->handlers.on_event,
                         target->handlers.data);
    /* Asked for in the page's session, so that it is this one that hears of downloads. */
    sc_target_require(target, NULL, "Browser.setDownloadBehavior",
                      sc_params("browserContextId", cJSON_CreateString(target->context), "behavior",
                                cJSON_CreateString("deny"), "eventsEnabled", cJSON_CreateTrue(), NULL));
    target->handlers.on_ready(target->handlers.data);
}

static void on_created(cJSON *result, const char *error, void *data)
{
    ScTarget *target = data;
    if (keep_field(target, &target->id, sc_param_string(result, "targetId"), error))
        call(target, "Target.attachToTarget",
             sc_params("targetId", cJSON_CreateString(target->id), "flatten", cJSON_CreateTrue(), NULL),
             on_attached);
}

static void on_context(cJSON *result, const char *error, void *data)
{
    ScTarget *target = data;
    if (!keep_field(target, &target->context, sc_param_string(result, "browserContextId"), error))
        return;
    call(target, "Target.createTarget",
         sc_params("browserContextId", cJSON_CreateString(target->context), "url",
                   cJSON_CreateString("about:blank"), NULL),
         on_created);
}

static void free_worker(gpointer data)
{
    Worker *worker = data;
    sc_connection_forget(worker->target->connection, worker);
    g_free(worker->session);
    g_free(worker);
}

ScTarget *sc_target_open(ScConnection *connection, bool is_offline, const ScTargetHandlers *handlers)
{
    ScTarget *target = g_new(ScTarget, 1);
    *target = (ScTarget){.connection = connection,
                         .handlers = *handlers,
                         .workers = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_worker)};
    cJSON *params = sc_params("disposeOnDetach", cJSON_CreateTrue(), NULL);
    /* Unlike emulating a lost network, this leaves navigator.onLine true. Nobody can listen on port 0. */
    if (is_offline) {
        cJSON_AddStringToObject(params, "proxyServer", "127.0.0.1:0");
        cJSON_AddStringToObject(params, "proxyBypassList", "<-loopback>");
    }
    call(target, "Target.createBrowserContext", params, on_context);
    return target;
}

void sc_target_free(ScTarget *target)
{
    sc_connection_forget(target->connection, target);
    sc_connection_forget(target->connection, target->handlers.data);
    if (target->context != NULL)
        call(target, "Target.disposeBrowserContext",
             sc_params("browserContextId", cJSON_CreateString(target->context), NULL), NULL);
    g_hash_table_unref(target->workers);
    g_queue_clear_full(&target->pop_ups, g_free);
    g_free(target->context);
    g_free(target->id);
    g_free(target->session);
    g_free(target);
}

/* This call and the one before it fail if the pop-up has closed itself, and then closing it does no harm. */
static void on_pop_up_running(G_GNUC_UNUSED cJSON *result, G_GNUC_UNUSED const char *error, void *data)
{
    ScTarget *target = data;
    g_autofree char *id = g_queue_pop_head(&target->pop_ups);
    if (!target->keeps_pop_ups)
        call(target, "Target.closeTarget", sc_params("targetId", cJSON_CreateString(id), NULL), NULL);
}

/* Since new workers are paused, a new pop-up is too, and its opener waits until it is resumed. */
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

static cJSON *pausing_new(const char *filter)
{
    return sc_params("autoAttach", cJSON_CreateTrue(), "waitForDebuggerOnStart", cJSON_CreateTrue(),
                     "flatten", cJSON_CreateTrue(), "filter", cJSON_Parse(filter), NULL);
}

cJSON *sc_workers_watching(void)
{
    return pausing_new("[{\"type\":\"service_worker\"},{\"type\":\"shared_worker\"}]");
}

/* Dedicated workers are paused with them, whatever the filter says, so they must be resumed too. */
void sc_workers_hold_scripts(ScTarget *page)
{
    sc_target_require(page, NULL, "Target.setAutoAttach",
                      pausing_new("[{\"type\":\"service_worker\"},{\"type\":\"worker\"}]"));
}

static void let_run(ScConnection *connection, const char *session)
{
    sc_connection_call(connection,
                       &(ScCall){.session = session, .method = "Runtime.runIfWaitingForDebugger"});
}

void sc_workers_release(ScConnection *connection, const char *parent, const char *method, const cJSON *params)
{
    const char *session = sc_param_string(params, "sessionId");
    const char *type = sc_param_string(cJSON_GetObjectItemCaseSensitive(params, "targetInfo"), "type");
    if (!g_str_equal(method, "Target.attachedToTarget") || session == NULL || type == NULL ||
        !g_str_has_suffix(type, "worker"))
        return;
    let_run(connection, session);
    /* Such as one of someone else's tab, which would never go to sleep while we are attached. */
    if (!sc_connection_listens(connection, session))
        sc_connection_call(connection,
                           &(ScCall){.session = parent,
                                     .method = "Target.detachFromTarget",
                                     .params = sc_params("sessionId", cJSON_CreateString(session), NULL)});
}

static void on_worker_event(const char *method, cJSON *params, void *data)
{
    const Worker *worker = data;
    const ScWorkerHandlers *handlers = &worker->target->worker_handlers;
    /* A worker that starts again keeps its session, and waits again. */
    if (g_str_equal(method, "Inspector.targetReloadedAfterCrash"))
        let_run(worker->target->connection, worker->session);
    else
        handlers->on_event(worker->session, method, params, handlers->data);
}

static void watch_if_worker(ScTarget *target, const char *session, const cJSON *info)
{
    const ScWorkerHandlers *handlers = &target->worker_handlers;
    const char *type = sc_param_string(info, "type");
    if (handlers->on_start == NULL || type == NULL || !g_str_has_suffix(type, "_worker") ||
        g_strcmp0(sc_param_string(info, "browserContextId"), target->context) != 0)
        return;
    Worker *worker = g_new(Worker, 1);
    *worker = (Worker){target, g_strdup(session)};
    g_hash_table_replace(target->workers, worker->session, worker);
    sc_connection_listen(target->connection, session, on_worker_event, worker);
    handlers->on_start(session, g_str_equal(type, "service_worker"), handlers->data);
}

void sc_target_browser_event(ScTarget *target, const char *method, const cJSON *params)
{
    if (target->id == NULL)
        return;
    bool is_ours = g_strcmp0(sc_param_string(params, "targetId"), target->id) == 0;
    const ScTargetHandlers *handlers = &target->handlers;
    const char *session = sc_param_string(params, "sessionId");
    const cJSON *info = cJSON_GetObjectItemCaseSensitive(params, "targetInfo");
    if (session != NULL && g_str_equal(method, "Target.detachedFromTarget"))
        g_hash_table_remove(target->workers, session);
    else if (session != NULL)
        watch_if_worker(target, session, info);
    else if (g_str_equal(method, "Target.targetCreated"))
        close_if_pop_up(target, info);
    else if (is_ours && g_str_equal(method, "Target.targetCrashed"))
        handlers->on_lost("the tab crashed", g_strcmp0(sc_param_string(params, "status"), "killed") == 0,
                          handlers->data);
    else if (is_ours && g_str_equal(method, "Target.targetDestroyed"))
        sc_target_fail(target, "the tab was closed");
}
