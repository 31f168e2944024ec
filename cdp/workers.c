#include "cdp/workers.h"

struct ScWorkers {
    ScConnection *connection;
    ScWorkerHandlers handlers;
    const char *context;
    GHashTable *by_session;
};

typedef struct {
    ScWorkers *owner;
    char *session;
} Worker;

static cJSON *holding_back(const char *filter)
{
    return sc_params("autoAttach", cJSON_CreateTrue(), "waitForDebuggerOnStart", cJSON_CreateTrue(),
                     "flatten", cJSON_CreateTrue(), "filter", cJSON_Parse(filter), NULL);
}

cJSON *sc_workers_watching(void)
{
    return holding_back("[{\"type\":\"service_worker\"},{\"type\":\"shared_worker\"}]");
}

/* Dedicated workers are held back with them, whatever the filter says, so they must be let go too. */
void sc_workers_hold_scripts(ScTarget *page)
{
    sc_target_require(page, NULL, "Target.setAutoAttach",
                      holding_back("[{\"type\":\"service_worker\"},{\"type\":\"worker\"}]"));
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

static void free_worker(gpointer data)
{
    Worker *worker = data;
    sc_connection_forget(worker->owner->connection, worker);
    g_free(worker->session);
    g_free(worker);
}

ScWorkers *sc_workers_new(const ScTarget *page, const ScWorkerHandlers *handlers)
{
    ScWorkers workers = {sc_target_connection(page), *handlers, sc_target_context(page),
                         g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_worker)};
    return g_memdup2(&workers, sizeof workers);
}

void sc_workers_free(ScWorkers *workers)
{
    g_hash_table_unref(workers->by_session);
    g_free(workers);
}

static void on_event(const char *method, cJSON *params, void *data)
{
    const Worker *worker = data;
    const ScWorkerHandlers *handlers = &worker->owner->handlers;
    /* A worker that starts again keeps its session, and waits again. */
    if (g_str_equal(method, "Inspector.targetReloadedAfterCrash"))
        let_run(worker->owner->connection, worker->session);
    else
        handlers->on_event(worker->session, method, params, handlers->data);
}

void sc_workers_browser_event(ScWorkers *workers, const char *method, const cJSON *params)
{
    const char *session = sc_param_string(params, "sessionId");
    if (session != NULL && g_str_equal(method, "Target.detachedFromTarget"))
        g_hash_table_remove(workers->by_session, session);
    const cJSON *info = cJSON_GetObjectItemCaseSensitive(params, "targetInfo");
    const char *type = sc_param_string(info, "type");
    if (session == NULL || type == NULL || !g_str_has_suffix(type, "_worker") ||
        g_strcmp0(sc_param_string(info, "browserContextId"), workers->context) != 0)
        return;
    Worker *worker = g_new(Worker, 1);
    *worker = (Worker){workers, g_strdup(session)};
    g_hash_table_replace(workers->by_session, worker->session, worker);
    sc_connection_listen(workers->connection, session, on_event, worker);
    workers->handlers.on_start(session, g_str_equal(type, "service_worker"), workers->handlers.data);
}
