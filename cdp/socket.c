#include "cdp/socket.h"

#include <libwebsockets.h>
#include <string.h>

#define PROTOCOL "devtools"
#define BUFFER_BYTES 65536
#define DAY_S 86400

struct ScSockets {
    struct lws_context *context;
};

struct ScSocket {
    struct lws *wsi;
    ScSocketHandlers handlers;
    ScMessage *incoming;
    GQueue outgoing;      /* GByteArray, each with room for the frame's header in front. */
    size_t written_bytes; /* Of the first of them. */
    char *authorization;
    bool starting;
    bool is_pipe; /* There are no frames: a zero byte ends each message. */
};

static void detach(ScSocket *socket)
{
    if (socket->wsi != NULL)
        lws_set_opaque_user_data(socket->wsi, NULL);
    socket->wsi = NULL;
}

static void report_closed(ScSocket *socket, const char *reason, int status)
{
    detach(socket);
    if (!socket->starting)
        socket->handlers.on_close(reason != NULL ? reason : "the connection was closed",
                                  status >= 300 ? status : 0, socket->handlers.data);
}

static void deliver(ScSocket *socket)
{
    g_autoptr(cJSON) message = sc_message_finish(socket->incoming);
    socket->handlers.on_message(message, socket->handlers.data);
}

static void read_pipe(struct lws *wsi, const char *bytes, size_t length)
{
    /* It is looked up for each message, since the handler may free it. */
    for (ScSocket *socket; length > 0 && (socket = lws_get_opaque_user_data(wsi)) != NULL;) {
        size_t part = strnlen(bytes, length);
        sc_message_feed(socket->incoming, bytes, part);
        if (part == length)
            return;
        deliver(socket);
        bytes += part + 1;
        length -= part + 1;
    }
}

static int write_queued(ScSocket *socket)
{
    do {
        GByteArray *frame = g_queue_peek_head(&socket->outgoing);
        if (frame == NULL)
            return 0;
        /* lws reads nothing while it holds the rest of a write, so a pipe gets only what it has room for. */
        size_t left = frame->len - LWS_PRE - socket->written_bytes;
        size_t part = socket->is_pipe ? MIN(left, BUFFER_BYTES) : left;
        if (lws_write(socket->wsi, frame->data + frame->len - left, part,
                      socket->is_pipe ? LWS_WRITE_RAW : LWS_WRITE_TEXT) < 0)
            return -1;
        socket->written_bytes = part < left ? socket->written_bytes + part : 0;
        if (part == left)
            g_byte_array_unref(g_queue_pop_head(&socket->outgoing));
    } while (!lws_send_pipe_choked(socket->wsi));
    lws_callback_on_writable(socket->wsi);
    return 0;
}

static int add_authorization(const ScSocket *socket, struct lws *wsi, unsigned char **cursor, size_t room)
{
    const char *value = socket->authorization;
    return value == NULL ? 0
                         : lws_add_http_header_by_name(
                               wsi, (const unsigned char *)"Authorization:", (const unsigned char *)value,
                               (int)strlen(value), cursor, *cursor + room);
}

static int read_http_body(struct lws *wsi)
{
    char buffer[LWS_PRE + 4096];
    char *start = buffer + LWS_PRE;
    int length = (int)sizeof buffer - LWS_PRE;
    return lws_http_client_read(wsi, &start, &length) < 0 ? -1 : 0;
}

static int on_lws_event(struct lws *wsi, enum lws_callback_reasons reason, G_GNUC_UNUSED void *user, void *in,
                        size_t length)
{
    ScSocket *socket = wsi != NULL ? lws_get_opaque_user_data(wsi) : NULL;
    if (socket == NULL)
        return reason == LWS_CALLBACK_RECEIVE_CLIENT_HTTP ? -1 : 0;
    switch (reason) {
    case LWS_CALLBACK_CLIENT_APPEND_HANDSHAKE_HEADER:
        return add_authorization(socket, wsi, in, length);
    case LWS_CALLBACK_CLIENT_ESTABLISHED:
        socket->handlers.on_open(socket->handlers.data);
        return 0;
    case LWS_CALLBACK_CLIENT_WRITEABLE:
    case LWS_CALLBACK_RAW_WRITEABLE:
        return write_queued(socket);
    case LWS_CALLBACK_RAW_RX:
        read_pipe(wsi, in, length);
        return 0;
    case LWS_CALLBACK_CLIENT_RECEIVE:
        sc_message_feed(socket->incoming, in, length);
        if (lws_is_final_fragment(wsi))
            deliver(socket);
        return 0;
    case LWS_CALLBACK_ESTABLISHED_CLIENT_HTTP:
        if (lws_http_client_http_response(wsi) < 300)
            return 0;
        report_closed(socket, NULL, (int)lws_http_client_http_response(wsi));
        return -1;
    case LWS_CALLBACK_RECEIVE_CLIENT_HTTP:
        return read_http_body(wsi);
    case LWS_CALLBACK_RECEIVE_CLIENT_HTTP_READ:
        sc_message_feed(socket->incoming, in, length);
        return 0;
    case LWS_CALLBACK_COMPLETED_CLIENT_HTTP:
        deliver(socket);
        return 0;
    case LWS_CALLBACK_CLIENT_CONNECTION_ERROR:
        report_closed(socket, in, (int)lws_http_client_http_response(wsi));
        return 0;
    case LWS_CALLBACK_CLIENT_CLOSED:
    case LWS_CALLBACK_CLOSED_CLIENT_HTTP:
    case LWS_CALLBACK_RAW_CLOSE:
    case LWS_CALLBACK_WSI_DESTROY:
        report_closed(socket, NULL, 0);
        return 0;
    default:
        return 0;
    }
}

static const struct lws_protocols protocols[] = {
    {.name = PROTOCOL, .callback = on_lws_event, .rx_buffer_size = BUFFER_BYTES},
    {0},
};

ScSockets *sc_sockets_new(uv_loop_t *loop, bool with_tls)
{
    ScSockets *sockets = g_new0(ScSockets, 1);
    void *loops[] = {loop};
    struct lws_context_creation_info info = {
        .port = CONTEXT_PORT_NO_LISTEN,
        .protocols = protocols,
        .vhost_name = PROTOCOL,
        .gid = -1,
        .uid = -1,
        .options = LWS_SERVER_OPTION_LIBUV | LWS_SERVER_OPTION_UV_NO_SIGSEGV_SIGFPE_SPIN |
                   (with_tls ? LWS_SERVER_OPTION_DO_SSL_GLOBAL_INIT : 0),
        .foreign_loops = loops,
        .pcontext = &sockets->context,
        /* The caller's own deadline must come first: its message is the better one. */
        .timeout_secs = DAY_S,
        .pt_serv_buf_size = BUFFER_BYTES,
        /* Without this, lws sizes a table by the limit on open files, which is a billion
         * in some containers. */
        .fd_limit_per_thread = 256,
        /* Otherwise lws obeys http_proxy, and it knows no no_proxy. */
        .http_proxy_address = "",
    };
    lws_set_log_level(0, NULL);
    sockets->context = lws_create_context(&info);
    if (sockets->context == NULL)
        g_clear_pointer(&sockets, g_free);
    return sockets;
}

void sc_sockets_close(ScSockets *sockets)
{
    if (sockets != NULL && sockets->context != NULL)
        lws_context_destroy(sockets->context);
}

void sc_sockets_free(ScSockets *sockets)
{
    /* On a loop that is not its own, lws only lets go of its memory on a second call. It clears `context`
     * if it has done so already. */
    sc_sockets_close(sockets);
    g_free(sockets);
}

static char *basic_authorization(GUri *address)
{
    g_autofree char *login = g_uri_unescape_string(g_uri_get_userinfo(address), NULL);
    if (login == NULL)
        return NULL;
    g_autofree char *encoded = g_base64_encode((const guchar *)login, strlen(login));
    return g_strconcat("Basic ", encoded, NULL);
}

static int tls_flags(bool insecure)
{
    int lenient = LCCSCF_ALLOW_SELFSIGNED | LCCSCF_SKIP_SERVER_CERT_HOSTNAME_CHECK | LCCSCF_ALLOW_EXPIRED |
                  LCCSCF_ALLOW_INSECURE;
    return LCCSCF_USE_SSL | (insecure ? lenient : 0);
}

static ScSocket *new_socket(const ScSocketHandlers *handlers)
{
    ScSocket *socket = g_new(ScSocket, 1);
    *socket = (ScSocket){.handlers = *handlers,
                         .incoming = sc_message_new(SC_MAX_STRING_BYTES, SC_MAX_MESSAGE_BYTES),
                         .starting = true};
    return socket;
}

static ScSocket *finish_start(ScSocket *socket, struct lws *wsi)
{
    socket->wsi = wsi;
    socket->starting = false;
    if (wsi == NULL)
        g_clear_pointer(&socket, sc_socket_free);
    return socket;
}

ScSocket *sc_socket_adopt(ScSockets *sockets, int descriptor, const ScSocketHandlers *handlers)
{
    ScSocket *socket = new_socket(handlers);
    socket->is_pipe = true;
    lws_adopt_desc_t info = {.vh = lws_get_vhost_by_name(sockets->context, PROTOCOL),
                             .type = LWS_ADOPT_SOCKET,
                             .fd.sockfd = descriptor,
                             .vh_prot_name = PROTOCOL,
                             .opaque = socket};
    return finish_start(socket, lws_adopt_descriptor_vhost_via_info(&info));
}

ScSocket *sc_socket_open(ScSockets *sockets, GUri *address, const char *host_header, bool insecure,
                         const ScSocketHandlers *handlers)
{
    ScSocket *socket = new_socket(handlers);
    socket->authorization = basic_authorization(address);
    const char *scheme = g_uri_get_scheme(address);
    const char *query = g_uri_get_query(address);
    bool secure = g_str_equal(scheme, "wss") || g_str_equal(scheme, "https");
    int default_port = secure ? 443 : 80;
    g_autofree char *target = g_strconcat(*g_uri_get_path(address) != '\0' ? g_uri_get_path(address) : "/",
                                          query != NULL ? "?" : NULL, query, NULL);
    /* No `origin` and no `protocol`: Chromium refuses a handshake that has an Origin header. */
    struct lws_client_connect_info info = {
        .context = sockets->context,
        .address = g_uri_get_host(address),
        .port = g_uri_get_port(address) > 0 ? g_uri_get_port(address) : default_port,
        .path = target,
        .host = host_header != NULL ? host_header : g_uri_get_host(address),
        .method = *scheme == 'h' ? "GET" : NULL,
        .ssl_connection = (secure ? tls_flags(insecure) : 0) | LCCSCF_HTTP_NO_FOLLOW_REDIRECT,
        .alpn = "http/1.1",
        .local_protocol_name = PROTOCOL,
        .opaque_user_data = socket,
    };
    return finish_start(socket, lws_client_connect_via_info(&info));
}

void sc_socket_free(ScSocket *socket)
{
    if (socket == NULL)
        return;
    if (socket->wsi != NULL)
        lws_set_timeout(socket->wsi, PENDING_TIMEOUT_USER_OK, LWS_TO_KILL_ASYNC);
    detach(socket);
    sc_message_free(socket->incoming);
    g_queue_clear_full(&socket->outgoing, (GDestroyNotify)g_byte_array_unref);
    g_free(socket->authorization);
    g_free(socket);
}

void sc_socket_send(ScSocket *socket, const cJSON *message)
{
    if (socket->wsi == NULL)
        return;
    g_autofree char *text = cJSON_PrintUnformatted(message);
    GByteArray *frame = g_byte_array_set_size(g_byte_array_new(), LWS_PRE);
    g_byte_array_append(frame, (const guint8 *)text, (guint)strlen(text) + socket->is_pipe);
    g_queue_push_tail(&socket->outgoing, frame);
    lws_callback_on_writable(socket->wsi);
}
