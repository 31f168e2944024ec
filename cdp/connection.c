#include "cdp/connection.h"

#define DEFAULT_TIMEOUT_MS 20000
#define SWEEP_INTERVAL_MS 250

typedef struct {
    int id;
    const char *method;
    ScReplyFunc on_reply;
    ScEventFunc on_event;
    void *data;
    uint64_t deadline_ms;
} Receiver;

struct ScConnection {
    ScSocket *socket;
    ScCallErrorFunc on_error;
    void *data;
    uv_timer_t sweeper;    /* Runs only while calls are pending. */
    GHashTable *pending;   /* Call id to Receiver. */
    GHashTable *listeners; /* Session id to Receiver. */
    int last_id;
};

static void reply(ScConnection *connection, const Receiver *pending, cJSON *result, const char *error)
{
    Receiver receiver = *pending;
    g_hash_table_remove(connection->pending, &receiver.id);
    if (receiver.on_reply != NULL)
        receiver.on_reply(result, error, receiver.data);
}

static gboolean is_overdue(G_GNUC_UNUSED gpointer id, gpointer receiver, gpointer loop)
{
    return ((const Receiver *)receiver)->deadline_ms <= uv_now(loop);
}

static void fail_overdue_calls(uv_timer_t *sweeper)
{
    ScConnection *connection = sweeper->data;
    for (const Receiver *late;
         (late = g_hash_table_find(connection->pending, is_overdue, sweeper->loop)) != NULL;)
        reply(connection, late, NULL, "the browser did not answer in time");
    if (g_hash_table_size(connection->pending) == 0)
        uv_timer_stop(sweeper);
}

ScConnection *sc_connection_new(uv_loop_t *loop, ScSocket *socket, ScCallErrorFunc on_error, void *data)
{
    ScConnection *connection = g_new(ScConnection, 1);
    *connection = (ScConnection){socket, on_error, data,
                                 .pending = g_hash_table_new_full(g_int_hash, g_int_equal, NULL, g_free),
                                 .listeners = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
    uv_timer_init(loop, &connection->sweeper);
    connection->sweeper.data = connection;
    return connection;
}

static void on_closed(uv_handle_t *sweeper)
{
    ScConnection *connection = sweeper->data;
    g_hash_table_unref(connection->pending);
    g_hash_table_unref(connection->listeners);
    g_free(connection);
}

void sc_connection_free(ScConnection *connection)
{
    g_hash_table_remove_all(connection->pending);
    uv_close((uv_handle_t *)&connection->sweeper, on_closed);
}

void sc_connection_log_error(const ScConnection *connection, const char *what, const char *error)
{
    connection->on_error(what, error, connection->data);
}

void sc_connection_receive(ScConnection *connection, cJSON *message)
{
    const cJSON *id = cJSON_GetObjectItemCaseSensitive(message, "id");
    const Receiver *pending =
        cJSON_IsNumber(id) ? g_hash_table_lookup(connection->pending, &id->valueint) : NULL;
    if (pending != NULL) {
        cJSON *result = cJSON_GetObjectItemCaseSensitive(message, "result");
        const char *error = sc_param_string(cJSON_GetObjectItemCaseSensitive(message, "error"), "message");
        const char *reason = error != NULL ? error : "the browser sent no result";
        if (result == NULL)
            sc_connection_log_error(connection, pending->method, reason);
        reply(connection, pending, result, result != NULL ? NULL : reason);
        return;
    }
    const char *method = sc_param_string(message, "method");
    const char *session = sc_param_string(message, "sessionId");
    const Receiver *listener = g_hash_table_lookup(connection->listeners, session != NULL ? session : "");
    if (method != NULL && listener != NULL)
        listener->on_event(method, cJSON_GetObjectItemCaseSensitive(message, "params"), listener->data);
}

void sc_connection_call(ScConnection *connection, const ScCall *call)
{
    int id = ++connection->last_id;
    g_autoptr(cJSON) message =
        sc_params("id", cJSON_CreateNumber(id), "method", cJSON_CreateString(call->method), "params",
                  call->params != NULL ? call->params : cJSON_CreateObject(), NULL);
    if (call->session != NULL)
        cJSON_AddStringToObject(message, "sessionId", call->session);
    sc_socket_send(connection->socket, message);
    if (!uv_is_active((uv_handle_t *)&connection->sweeper))
        uv_timer_start(&connection->sweeper, fail_overdue_calls, SWEEP_INTERVAL_MS, SWEEP_INTERVAL_MS);
    uint64_t timeout_ms = call->timeout_ms > 0 ? (uint64_t)call->timeout_ms : DEFAULT_TIMEOUT_MS;
    Receiver *pending = g_new(Receiver, 1);
    *pending = (Receiver){id,   call->method, call->on_reply,
                          NULL, call->data,   uv_now(connection->sweeper.loop) + timeout_ms};
    g_hash_table_insert(connection->pending, &pending->id, pending);
}

void sc_connection_listen(ScConnection *connection, const char *session, ScEventFunc on_event, void *data)
{
    Receiver listener = {.on_event = on_event, .data = data};
    g_hash_table_insert(connection->listeners, g_strdup(session), g_memdup2(&listener, sizeof listener));
}

bool sc_connection_listens(const ScConnection *connection, const char *session)
{
    return g_hash_table_contains(connection->listeners, session);
}

static gboolean belongs_to(G_GNUC_UNUSED gpointer key, gpointer receiver, gpointer data)
{
    return ((const Receiver *)receiver)->data == data;
}

void sc_connection_forget(ScConnection *connection, const void *data)
{
    g_hash_table_foreach_remove(connection->pending, belongs_to, (gpointer)data);
    g_hash_table_foreach_remove(connection->listeners, belongs_to, (gpointer)data);
}
