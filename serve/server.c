#include "serve/server.h"

#include "model/error.h"
#include "net/timer.h"
#include "serve/server_reply.h"

#include <string.h>

#define BACKLOG 512

struct ScServer {
    uv_tcp_t listener;
    ScServerSettings settings;
    GQueue connections; /* The one answered longest ago comes first. */
};

typedef struct {
    ScServer *server; /* NULL once the connection is closing. */
    uv_tcp_t socket;
    uv_write_t write;
    uv_shutdown_t shutdown;
    ScTimer *patience;
    ScWireReply reply;
    size_t unsent_bytes; /* When patience was last renewed. */
    bool answered_last;
    size_t input_bytes;
    char input[SC_MAX_REQUEST_HEAD_BYTES];
} Connection;

static void advance(Connection *connection);

static uv_stream_t *stream_of(Connection *connection)
{
    return (uv_stream_t *)&connection->socket;
}

static void on_closed(uv_handle_t *handle)
{
    g_free(handle->data);
}

static void close_connection(Connection *connection)
{
    if (connection->server == NULL)
        return;
    g_queue_remove(&connection->server->connections, connection);
    connection->server = NULL;
    sc_timer_free(connection->patience);
    uv_close((uv_handle_t *)&connection->socket, on_closed);
}

static void renew_patience(Connection *connection)
{
    connection->unsent_bytes = uv_stream_get_write_queue_size(stream_of(connection));
    sc_timer_start(connection->patience, SC_SERVER_PATIENCE_MS);
}

static void on_patience_ended(void *data)
{
    Connection *connection = data;
    if (uv_stream_get_write_queue_size(stream_of(connection)) < connection->unsent_bytes)
        renew_patience(connection);
    else
        close_connection(connection);
}

static void on_written(uv_write_t *write, int status)
{
    Connection *connection = write->handle->data;
    sc_server_reply_clear(&connection->reply);
    if (status < 0 || connection->server == NULL) {
        close_connection(connection);
        return;
    }
    /* Closing with unread input would reset the connection, and the client could lose its answer. */
    if (connection->answered_last)
        uv_shutdown(&connection->shutdown, stream_of(connection), NULL);
    renew_patience(connection);
    advance(connection);
}

static void send_reply(Connection *connection, ScReply reply, const ScServerRequest *request)
{
    connection->answered_last = request == NULL || request->last;
    connection->reply = sc_server_reply_encode(reply, request);
    g_queue_remove(&connection->server->connections, connection);
    g_queue_push_tail(&connection->server->connections, connection);

    size_t body_bytes = 0;
    const char *body = g_bytes_get_data(connection->reply.body, &body_bytes);
    uv_buf_t buffers[] = {{.base = connection->reply.head->str, .len = connection->reply.head->len},
                          {.base = (char *)body, .len = body_bytes}};
    uv_read_stop(stream_of(connection));
    if (uv_write(&connection->write, stream_of(connection), buffers, body_bytes > 0 ? 2 : 1, on_written) !=
        0) {
        sc_server_reply_clear(&connection->reply);
        close_connection(connection);
        return;
    }
    renew_patience(connection);
}

static void answer(Connection *connection, size_t head_bytes)
{
    const ScServerSettings *settings = &connection->server->settings;
    g_autoptr(ScServerRequest) request = sc_server_request_parse(connection->input, head_bytes);
    connection->input_bytes -= head_bytes;
    memmove(connection->input, connection->input + head_bytes, connection->input_bytes);
    send_reply(connection,
               request != NULL ? settings->on_request(request, settings->data) : sc_reply_plain(400),
               request);
}

static void on_buffer_wanted(uv_handle_t *handle, G_GNUC_UNUSED size_t suggested, uv_buf_t *buffer)
{
    Connection *connection = handle->data;
    buffer->base = connection->input + connection->input_bytes;
    buffer->len = sizeof connection->input - connection->input_bytes;
}

static void on_read(uv_stream_t *stream, ssize_t count, G_GNUC_UNUSED const uv_buf_t *buffer)
{
    Connection *connection = stream->data;
    if (count < 0) {
        close_connection(connection);
        return;
    }
    connection->input_bytes += (size_t)count;
    advance(connection);
}

/* Answers the next request, or waits for more of it. */
static void advance(Connection *connection)
{
    if (connection->answered_last)
        connection->input_bytes = 0;
    size_t head_bytes = sc_server_request_measure(connection->input, connection->input_bytes);
    if (head_bytes > 0)
        answer(connection, head_bytes);
    else if (connection->input_bytes == sizeof connection->input)
        send_reply(connection, sc_reply_plain(431), NULL);
    else
        uv_read_start(stream_of(connection), on_buffer_wanted, on_read);
}

static void on_connection(uv_stream_t *listener, int status)
{
    ScServer *server = listener->data;
    if (status < 0)
        return;
    if (server->connections.length >= SC_MAX_CONNECTIONS)
        close_connection(g_queue_peek_head(&server->connections));
    Connection *connection = g_new0(Connection, 1);
    connection->server = server;
    connection->patience = sc_timer_new(listener->loop, on_patience_ended, connection);
    uv_tcp_init(listener->loop, &connection->socket);
    connection->socket.data = connection;
    g_queue_push_tail(&server->connections, connection);
    if (uv_accept(listener, stream_of(connection)) != 0) {
        close_connection(connection);
        return;
    }
    uv_tcp_nodelay(&connection->socket, true);
    renew_patience(connection);
    advance(connection);
}

/* Returns 0 or a libuv error. */
static int listen_on(ScServer *server, const char *host, int port)
{
    g_autofree char *service = g_strdup_printf("%d", port);
    struct addrinfo hints = {.ai_socktype = SOCK_STREAM};
    uv_getaddrinfo_t lookup;
    int result = uv_getaddrinfo(server->listener.loop, &lookup, NULL, host, service, &hints);
    if (result != 0)
        return result;
    result = uv_tcp_bind(&server->listener, lookup.addrinfo->ai_addr, 0);
    uv_freeaddrinfo(lookup.addrinfo);
    return result != 0 ? result : uv_listen((uv_stream_t *)&server->listener, BACKLOG, on_connection);
}

ScServer *sc_server_start(uv_loop_t *loop, const ScServerSettings *settings, GError **error)
{
    g_autoptr(ScServer) server = g_new0(ScServer, 1);
    server->settings = *settings;
    uv_tcp_init(loop, &server->listener);
    server->listener.data = server;
    int result = listen_on(server, settings->host, settings->port);
    if (result != 0) {
        g_set_error(error, SC_ERROR, SC_ERROR_INPUT, "cannot listen on %s, port %d: %s", settings->host,
                    settings->port, uv_strerror(result));
        return NULL;
    }
    return g_steal_pointer(&server);
}

void sc_server_free(ScServer *server)
{
    if (server == NULL)
        return;
    while (server->connections.length > 0)
        close_connection(g_queue_peek_head(&server->connections));
    uv_close((uv_handle_t *)&server->listener, on_closed);
}

int sc_server_port(const ScServer *server)
{
    union {
        struct sockaddr any;
        struct sockaddr_in v4;
        struct sockaddr_in6 v6;
    } address = {0};
    int length = sizeof address;
    uv_tcp_getsockname(&server->listener, &address.any, &length);
    return g_ntohs(address.any.sa_family == AF_INET6 ? address.v6.sin6_port : address.v4.sin_port);
}
