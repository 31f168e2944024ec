#include "cdp/socket.h"

#include <signal.h>
#include <string.h>
#include <unistd.h>

/* A pipe whose far end is `cat`, which stands in for the browser. */
typedef struct {
    uv_loop_t loop;
    uv_process_t echo;
    ScSockets *sockets;
    ScSocket *socket;
    GArray *lengths; /* Of each message's "text", or -1 for a message that could not be read. */
    guint free_after;
    bool is_closed;
} Pipe;

static void on_message(cJSON *message, void *data)
{
    Pipe *pipe = data;
    int length = message != NULL ? (int)strlen(sc_param_string(message, "text")) : -1;
    g_array_append_val(pipe->lengths, length);
    if (pipe->lengths->len == pipe->free_after)
        g_clear_pointer(&pipe->socket, sc_socket_free);
}

static void on_close(G_GNUC_UNUSED const char *reason, G_GNUC_UNUSED int status, void *data)
{
    ((Pipe *)data)->is_closed = true;
}

static void on_echo_exit(uv_process_t *echo, G_GNUC_UNUSED int64_t status, G_GNUC_UNUSED int signal)
{
    uv_close((uv_handle_t *)echo, NULL);
}

static void set_up(Pipe *pipe, G_GNUC_UNUSED const void *data)
{
    uv_os_sock_t ends[2];
    uv_loop_init(&pipe->loop);
    g_assert_cmpint(uv_socketpair(SOCK_STREAM, 0, ends, UV_NONBLOCK_PIPE, 0), ==, 0);
    uv_stdio_container_t far = {.flags = UV_INHERIT_FD, .data.fd = ends[1]};
    uv_process_options_t options = {.exit_cb = on_echo_exit,
                                    .file = "cat",
                                    .args = (char **)(const char *[]){"cat", NULL},
                                    .stdio_count = 2,
                                    .stdio = (uv_stdio_container_t[]){far, far}};
    g_assert_cmpint(uv_spawn(&pipe->loop, &pipe->echo, &options), ==, 0);
    close(ends[1]);
    pipe->lengths = g_array_new(FALSE, FALSE, sizeof(int));
    pipe->sockets = sc_sockets_new(&pipe->loop, false);
    pipe->socket =
        sc_socket_adopt(pipe->sockets, ends[0], &(ScSocketHandlers){NULL, on_message, on_close, pipe});
    g_assert_nonnull(pipe->socket);
}

static void tear_down(Pipe *pipe, G_GNUC_UNUSED const void *data)
{
    sc_socket_free(pipe->socket);
    sc_sockets_close(pipe->sockets);
    uv_run(&pipe->loop, UV_RUN_DEFAULT);
    sc_sockets_free(pipe->sockets);
    g_assert_cmpint(uv_loop_close(&pipe->loop), ==, 0);
    g_array_unref(pipe->lengths);
}

static void send_text(const Pipe *pipe, size_t length, int copies)
{
    g_autofree char *text = g_strnfill(length, 'x');
    g_autoptr(cJSON) message = cJSON_CreateObject();
    for (int i = 0; i < copies; i++)
        cJSON_AddStringToObject(message, "text", text);
    sc_socket_send(pipe->socket, message);
}

static void assert_received(Pipe *pipe, const int *lengths, guint count)
{
    while (pipe->lengths->len < count)
        uv_run(&pipe->loop, UV_RUN_ONCE);
    g_assert_cmpmem(pipe->lengths->data, pipe->lengths->len * sizeof(int), lengths, count * sizeof(int));
}

static void test_large_messages(Pipe *pipe, G_GNUC_UNUSED const void *data)
{
    send_text(pipe, 1, 1);
    send_text(pipe, 3000000, 1);
    send_text(pipe, SC_MAX_STRING_BYTES + 1, 1);
    send_text(pipe, SC_MAX_MESSAGE_BYTES / 5, 6);
    send_text(pipe, 2, 1);
    assert_received(pipe, (const int[]){1, 3000000, (int)SC_MAX_STRING_BYTES, -1, 2}, 5);
}

static void test_freed_by_handler(Pipe *pipe, G_GNUC_UNUSED const void *data)
{
    pipe->free_after = 2;
    for (size_t length = 1; length <= 5; length++)
        send_text(pipe, length, 1);
    assert_received(pipe, (const int[]){1, 2}, 2);
    g_assert_false(pipe->is_closed);
}

static void test_far_end_dies(Pipe *pipe, G_GNUC_UNUSED const void *data)
{
    uv_process_kill(&pipe->echo, SIGSTOP);
    send_text(pipe, 3000000, 1);
    uv_run(&pipe->loop, UV_RUN_NOWAIT);
    uv_process_kill(&pipe->echo, SIGKILL);
    while (!pipe->is_closed)
        uv_run(&pipe->loop, UV_RUN_ONCE);
    g_assert_cmpuint(pipe->lengths->len, ==, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    alarm(120);
    g_test_add("/pipe/carries-large-messages-within-the-limits", Pipe, NULL, set_up, test_large_messages,
               tear_down);
    g_test_add("/pipe/may-be-freed-between-messages", Pipe, NULL, set_up, test_freed_by_handler, tear_down);
    g_test_add("/pipe/reports-a-death-in-mid-message", Pipe, NULL, set_up, test_far_end_dies, tear_down);
    return g_test_run();
}
