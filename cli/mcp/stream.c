#include "cli/mcp/stream.h"

#include "net/timer.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#define READ_BYTES 65536
/* A client that has left this much unread is given up on. */
#define MAX_UNSENT_BYTES ((size_t)64 * 1024 * 1024)
#define LAST_WRITE_MS 1000

typedef struct {
    uv_poll_t *poll; /* NULL for a file, which is always ready. */
    int flags; /* Polling sets O_NONBLOCK, which a shell that shares the descriptor must not be left with. */
} End;

struct ScMcpStream {
    ScMcpStreamHandlers handlers;
    End input, output;
    ScTimer *next_read; /* For a file. */
    ScTimer *loss;      /* Reports a failed write from the loop, and not from within the writer's call. */
    GString *unsent;
    bool is_lost;
};

static bool is_passing(int cause)
{
    return cause == EAGAIN || cause == EINTR;
}

static void read_some(void *data)
{
    ScMcpStream *stream = data;
    char bytes[READ_BYTES];
    ssize_t length = read(STDIN_FILENO, bytes, sizeof bytes);
    bool goes_on = length > 0 || (length < 0 && is_passing(errno));
    bool is_file = stream->input.poll == NULL;
    if (goes_on && is_file)
        sc_timer_start(stream->next_read, 1);
    if (!goes_on && !is_file)
        uv_poll_stop(stream->input.poll);
    if (length > 0)
        stream->handlers.on_bytes(bytes, (size_t)length, stream->handlers.data);
    if (!goes_on)
        stream->handlers.on_end(is_file, stream->handlers.data);
}

static void on_lost(void *data)
{
    const ScMcpStream *stream = data;
    stream->handlers.on_end(false, stream->handlers.data);
}

static void on_readable(uv_poll_t *poll, int status, G_GNUC_UNUSED int events)
{
    (status == 0 ? read_some : on_lost)(poll->data);
}

static void on_writable(uv_poll_t *poll, int status, int events);

static void write_some(ScMcpStream *stream)
{
    GString *unsent = stream->unsent;
    ssize_t length = 1;
    while (unsent->len > 0 && length > 0) {
        length = write(STDOUT_FILENO, unsent->str, unsent->len);
        stream->is_lost |= length < 0 && !is_passing(errno);
        g_string_erase(unsent, 0, MAX(length, 0));
    }
    stream->is_lost |= unsent->len > MAX_UNSENT_BYTES;
    if (stream->is_lost) {
        g_string_truncate(unsent, 0);
        sc_timer_start(stream->loss, 0);
    }
    if (stream->output.poll != NULL)
        uv_poll_start(stream->output.poll, unsent->len > 0 ? UV_WRITABLE : 0, on_writable);
}

static void on_writable(uv_poll_t *poll, G_GNUC_UNUSED int status, G_GNUC_UNUSED int events)
{
    write_some(poll->data);
}

static uv_poll_t *poll_new(uv_loop_t *loop, int descriptor, ScMcpStream *stream)
{
    g_autofree uv_poll_t *poll = g_new0(uv_poll_t, 1);
    poll->data = stream;
    return uv_poll_init(loop, poll, descriptor) == 0 ? g_steal_pointer(&poll) : NULL;
}

ScMcpStream *sc_mcp_stream_new(uv_loop_t *loop, const ScMcpStreamHandlers *handlers)
{
    ScMcpStream *stream = g_new(ScMcpStream, 1);
    *stream = (ScMcpStream){.handlers = *handlers,
                            .input.flags = fcntl(STDIN_FILENO, F_GETFL),
                            .output.flags = fcntl(STDOUT_FILENO, F_GETFL),
                            .next_read = sc_timer_new(loop, read_some, stream),
                            .loss = sc_timer_new(loop, on_lost, stream),
                            .unsent = g_string_new(NULL)};
    stream->input.poll = poll_new(loop, STDIN_FILENO, stream);
    stream->output.poll = poll_new(loop, STDOUT_FILENO, stream);
    if (stream->input.poll != NULL)
        uv_poll_start(stream->input.poll, UV_READABLE, on_readable);
    else
        sc_timer_start(stream->next_read, 0);
    return stream;
}

static void on_closed(uv_handle_t *handle)
{
    g_free(handle);
}

static void close_end(const End *end, int descriptor)
{
    if (end->poll != NULL)
        uv_close((uv_handle_t *)end->poll, on_closed);
    (void)fcntl(descriptor, F_SETFL, end->flags);
}

void sc_mcp_stream_free(ScMcpStream *stream)
{
    struct pollfd output = {STDOUT_FILENO, POLLOUT, 0};
    while (stream->unsent->len > 0 && poll(&output, 1, LAST_WRITE_MS) > 0)
        write_some(stream);
    close_end(&stream->input, STDIN_FILENO);
    close_end(&stream->output, STDOUT_FILENO);
    sc_timer_free(stream->next_read);
    sc_timer_free(stream->loss);
    g_string_free(stream->unsent, TRUE);
    g_free(stream);
}

void sc_mcp_stream_write_line(ScMcpStream *stream, const char *line)
{
    if (stream->is_lost)
        return;
    g_string_append_c(g_string_append(stream->unsent, line), '\n');
    write_some(stream);
}
