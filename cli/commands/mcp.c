/* sitecheck mcp: joins stdin and stdout, the protocol and the queue of jobs, until the client leaves. */
#include "cli/commands/commands.h"
#include "cli/mcp/queue.h"
#include "cli/mcp/stream.h"
#include "cli/output/console.h"

typedef struct {
    ScMainLoop *main_loop;
    ScMcpStream *stream;
    ScMcpProtocol *protocol;
    ScMcpQueue *queue;
    bool has_read_all;
} Server;

static void stop_if_done(void *data)
{
    const Server *server = data;
    if (server->has_read_all && !sc_mcp_protocol_has_open_calls(server->protocol))
        sc_main_loop_stop(server->main_loop);
}

static void on_bytes(const char *bytes, size_t length, void *data)
{
    sc_mcp_protocol_feed(((Server *)data)->protocol, bytes, length);
}

static void on_end(bool is_awaited, void *data)
{
    Server *server = data;
    /* The last line may lack its break. */
    on_bytes("\n", 1, server);
    server->has_read_all = true;
    if (is_awaited)
        stop_if_done(server);
    else
        sc_main_loop_stop(server->main_loop);
}

static void send_line(const char *line, void *data)
{
    sc_mcp_stream_write_line(((Server *)data)->stream, line);
}

static void on_call(ScMcpCall *call, ScTool tool, char *const *arguments, void *data)
{
    sc_mcp_queue_add(((Server *)data)->queue, call, tool, arguments);
}

static void on_cancel(ScMcpCall *call, void *data)
{
    sc_mcp_queue_cancel(((Server *)data)->queue, call);
}

int sc_cmd_mcp(const ScOptions *options)
{
    if (sc_console_is_terminal(stdin))
        sc_console_say("sitecheck: this serves a coding agent, which starts it by itself. Ctrl-D ends it.");
    g_autoptr(ScMainLoop) main_loop = sc_main_loop_new(1);
    Server server = {.main_loop = main_loop};
    server.stream = sc_mcp_stream_new(&main_loop->loop, &(ScMcpStreamHandlers){on_bytes, on_end, &server});
    server.protocol = sc_mcp_protocol_new(&(ScMcpHandlers){send_line, on_call, on_cancel, &server});
    server.queue = sc_mcp_queue_new(main_loop, options, stop_if_done, &server);
    sc_main_loop_run(main_loop);
    sc_mcp_queue_free(server.queue);
    sc_mcp_protocol_free(server.protocol);
    sc_mcp_stream_free(server.stream);
    return sc_main_loop_exit_code(main_loop, SC_EXIT_PASS);
}
