#include "serve/server.h"

#include "model/error.h"
#include "model/text.h"
#include "model/url.h"

#include <errno.h>
#include <microhttpd.h>
#include <string.h>

/* It holds a request's head, its parsed fields and cookies, and the head of the answer. */
#define CONNECTION_MEMORY_BYTES (4 * SC_MAX_REQUEST_HEAD_BYTES)

struct ScServer {
    ScServerSettings settings;
    struct MHD_Daemon *daemon;
    uv_poll_t poll;
    uv_timer_t timer;
    GQueue sockets; /* The one answered longest ago comes first. */
};

typedef struct {
    char *target; /* libmicrohttpd's own copy is decoded, and has lost its query. */
    bool has_head;
    GByteArray *body; /* Or NULL. */
} Exchange;

bool sc_server_request_reads(const ScServerRequest *request)
{
    return g_str_equal(request->method, "GET") || g_str_equal(request->method, "HEAD");
}

ScReply sc_reply_plain(int status)
{
    char *text = g_strdup_printf("%d %s\n", status, MHD_get_reason_phrase_for((unsigned)status));
    return (ScReply){.status = status,
                     .content_type = "text/plain; charset=utf-8",
                     .cache_control = "no-store",
                     .body = g_bytes_new_take(text, strlen(text))};
}

static const char *header_of(struct MHD_Connection *connection, const char *name)
{
    return MHD_lookup_connection_value(connection, MHD_HEADER_KIND, name);
}

static gpointer socket_of(struct MHD_Connection *connection)
{
    return GINT_TO_POINTER(
        MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd);
}

/* Narrows `reply` to a single range of bytes, and returns its Content-Range. Other kinds may be ignored. */
static char *apply_range(ScReply *reply, const char *range)
{
    g_auto(GStrv) ends =
        g_regex_split_simple("^bytes=(?=-?\\d)(\\d*)-(\\d*) *$", range, G_REGEX_RAW | G_REGEX_CASELESS, 0);
    if (g_strv_length(ends) != 4)
        return NULL;
    size_t size = g_bytes_get_size(reply->body);
    size_t first = g_ascii_strtoull(ends[1], NULL, 10);
    size_t last = *ends[2] != '\0' ? g_ascii_strtoull(ends[2], NULL, 10) : G_MAXSIZE;
    if (*ends[1] == '\0') {
        first = size - MIN(last, size);
        last = G_MAXSIZE;
    }
    if (last < first)
        return NULL;
    last = MIN(last, size - 1);
    g_autoptr(GBytes) whole = reply->body;
    reply->status = first < size ? 206 : 416;
    reply->body =
        first < size ? g_bytes_new_from_bytes(whole, first, last - first + 1) : g_bytes_new(NULL, 0);
    return first < size ? g_strdup_printf("bytes %zu-%zu/%zu", first, last, size)
                        : g_strdup_printf("bytes */%zu", size);
}

static enum MHD_Result send_reply(struct MHD_Connection *connection, ScReply reply)
{
    const char *range = header_of(connection, "Range");
    bool has_ranges = reply.status == 200;
    reply.body = reply.body != NULL ? reply.body : g_bytes_new(NULL, 0);
    g_autofree char *location = reply.location;
    g_autoptr(cJSON) further = reply.headers;
    g_autofree char *content_range = has_ranges && range != NULL ? apply_range(&reply, range) : NULL;
    struct MHD_Response *response = MHD_create_response_from_buffer_with_free_callback_cls(
        g_bytes_get_size(reply.body), (void *)g_bytes_get_data(reply.body, NULL),
        (MHD_ContentReaderFreeCallback)g_bytes_unref, reply.body);
    const char *const headers[][2] = {
        {"Content-Type", reply.content_type},           {"Content-Range", content_range},
        {"Cache-Control", reply.cache_control},         {"Location", location},
        {"Accept-Ranges", has_ranges ? "bytes" : NULL}, {"Allow", reply.status == 405 ? "GET, HEAD" : NULL}};
    for (size_t i = 0; i < G_N_ELEMENTS(headers); i++) {
        if (headers[i][1] != NULL && !cJSON_HasObjectItem(further, headers[i][0]))
            MHD_add_response_header(response, headers[i][0], headers[i][1]);
    }
    for (const cJSON *header = further != NULL ? further->child : NULL; header != NULL; header = header->next)
        MHD_add_response_header(response, header->string, header->valuestring);
    enum MHD_Result result = MHD_queue_response(connection, (unsigned)reply.status, response);
    MHD_destroy_response(response);
    return result;
}

static ScReply reply_to(const ScServer *server, struct MHD_Connection *connection, const char *method,
                        Exchange *exchange)
{
    const char *target = exchange->target;
    /* RFC 9112 has servers accept a whole URL here, as a proxy would get. */
    g_auto(GStrv) parts = g_strsplit(sc_url_text_local(target), "?", 2);
    bool is_path = parts[0] != NULL && *parts[0] == '/';
    for (const char *at = target; *at != '\0'; at++)
        is_path = is_path && *at != ' ' && !g_ascii_iscntrl(*at);
    if (!is_path)
        return sc_reply_plain(400);
    g_autoptr(GBytes) body =
        exchange->body != NULL ? g_byte_array_free_to_bytes(g_steal_pointer(&exchange->body)) : NULL;
    ScServerRequest request = {
        method, parts[0], parts[1], header_of(connection, "Cookie"), header_of(connection, "Accept-Language"),
        body};
    return server->settings.on_request(&request, server->settings.data);
}

/* NOLINTBEGIN(readability-function-size): the library's signature. */
static enum MHD_Result on_request(void *data, struct MHD_Connection *connection,
                                  G_GNUC_UNUSED const char *path, const char *method,
                                  G_GNUC_UNUSED const char *version, const char *body, size_t *body_bytes,
                                  void **state)
{
    ScServer *server = data;
    Exchange *exchange = *state;
    /* An answer to the first call closes the connection. That suits a body that is not read. */
    bool has_body =
        header_of(connection, "Content-Length") != NULL || header_of(connection, "Transfer-Encoding") != NULL;
    bool is_form =
        has_body && sc_text_matches(header_of(connection, "Content-Type"), "form-(urlencoded|data)");
    if (!exchange->has_head && (!has_body || is_form)) {
        exchange->has_head = true;
        exchange->body = is_form ? g_byte_array_new() : NULL;
        return MHD_YES;
    }
    if (*body_bytes > 0 && exchange->body != NULL) {
        g_byte_array_append(exchange->body, (const guint8 *)body,
                            (guint)MIN(*body_bytes, SC_MAX_KEPT_BODY_BYTES - exchange->body->len));
        *body_bytes = 0;
        return MHD_YES;
    }
    if (g_queue_remove(&server->sockets, socket_of(connection)))
        g_queue_push_tail(&server->sockets, socket_of(connection));
    size_t head_bytes =
        MHD_get_connection_info(connection, MHD_CONNECTION_INFO_REQUEST_HEADER_SIZE)->header_size;
    return send_reply(connection, head_bytes > SC_MAX_REQUEST_HEAD_BYTES
                                      ? sc_reply_plain(431)
                                      : reply_to(server, connection, method, exchange));
}
/* NOLINTEND(readability-function-size) */

static void clear_exchange(Exchange *exchange)
{
    g_free(exchange->target);
    g_clear_pointer(&exchange->body, g_byte_array_unref);
}

static void *on_target(G_GNUC_UNUSED void *data, const char *target, struct MHD_Connection *connection)
{
    Exchange *exchange =
        MHD_get_connection_info(connection, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
    clear_exchange(exchange);
    *exchange = (Exchange){.target = g_strdup(target != NULL ? target : "")};
    return exchange;
}

static void on_connection(void *data, struct MHD_Connection *connection, void **exchange,
                          enum MHD_ConnectionNotificationCode event)
{
    ScServer *server = data;
    if (event == MHD_CONNECTION_NOTIFY_CLOSED) {
        g_queue_remove(&server->sockets, socket_of(connection));
        clear_exchange(*exchange);
        g_free(*exchange);
        return;
    }
    /* At its own limit libmicrohttpd stops accepting, so idle clients could lock everyone else out. */
    if (server->sockets.length == SC_MAX_CONNECTIONS)
        shutdown(GPOINTER_TO_INT(g_queue_pop_head(&server->sockets)), SHUT_RDWR);
    g_queue_push_tail(&server->sockets, socket_of(connection));
    *exchange = g_new0(Exchange, 1);
}

static void run(uv_timer_t *timer)
{
    const ScServer *server = timer->data;
    MHD_run(server->daemon);
    MHD_UNSIGNED_LONG_LONG delay_ms = 0;
    /* With no delay at all, libuv would repeat the timer without serving the rest of the loop. */
    if (MHD_get_timeout(server->daemon, &delay_ms) == MHD_YES)
        uv_timer_start(timer, run, MAX(delay_ms, 1), 0);
}

static void on_ready(uv_poll_t *poll, G_GNUC_UNUSED int status, G_GNUC_UNUSED int events)
{
    run(&((ScServer *)poll->data)->timer);
}

/* Returns 0 or a libuv error. */
static int listen_on(ScServer *server, uv_loop_t *loop)
{
    g_autofree char *service = g_strdup_printf("%d", server->settings.port);
    uv_getaddrinfo_t lookup;
    int result = uv_getaddrinfo(loop, &lookup, NULL, server->settings.host, service,
                                &(struct addrinfo){.ai_socktype = SOCK_STREAM});
    if (result != 0)
        return result;
    server->daemon = MHD_start_daemon(
        MHD_USE_EPOLL | (lookup.addrinfo->ai_family == AF_INET6 ? MHD_USE_DUAL_STACK : 0),
        (uint16_t)server->settings.port, NULL, NULL, on_request, server, MHD_OPTION_SOCK_ADDR,
        lookup.addrinfo->ai_addr, MHD_OPTION_URI_LOG_CALLBACK, on_target, NULL, MHD_OPTION_NOTIFY_CONNECTION,
        on_connection, server, MHD_OPTION_CONNECTION_MEMORY_LIMIT, CONNECTION_MEMORY_BYTES,
        MHD_OPTION_CONNECTION_TIMEOUT, SC_SERVER_IDLE_TIMEOUT_S, MHD_OPTION_END);
    result = server->daemon != NULL ? 0 : errno != 0 ? uv_translate_sys_error(errno) : UV_UNKNOWN;
    uv_freeaddrinfo(lookup.addrinfo);
    return result;
}

ScServer *sc_server_start(uv_loop_t *loop, const ScServerSettings *settings, GError **error)
{
    g_autofree ScServer *server = g_new0(ScServer, 1);
    server->settings = *settings;
    int result = listen_on(server, loop);
    if (result != 0) {
        sc_input_fail(error, "cannot listen on %s, port %d: %s", settings->host, settings->port,
                      uv_strerror(result));
        return NULL;
    }
    uv_timer_init(loop, &server->timer);
    uv_poll_init(loop, &server->poll,
                 MHD_get_daemon_info(server->daemon, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd);
    server->timer.data = server->poll.data = server;
    uv_poll_start(&server->poll, UV_READABLE, on_ready);
    return g_steal_pointer(&server);
}

static void on_closed(uv_handle_t *handle)
{
    ScServer *server = handle->data;
    if (handle->type == UV_POLL)
        uv_close((uv_handle_t *)&server->timer, on_closed);
    else
        g_free(server);
}

void sc_server_free(ScServer *server)
{
    if (server == NULL)
        return;
    uv_timer_stop(&server->timer);
    uv_close((uv_handle_t *)&server->poll, on_closed);
    MHD_stop_daemon(server->daemon);
}

int sc_server_port(const ScServer *server)
{
    return MHD_get_daemon_info(server->daemon, MHD_DAEMON_INFO_BIND_PORT)->port;
}
