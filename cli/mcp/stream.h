/* Reads stdin and writes stdout without ever blocking the loop, be they pipes, sockets, terminals or files.
 */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <uv.h>

typedef struct ScMcpStream ScMcpStream;

typedef struct {
    void (*on_bytes)(const char *bytes, size_t length, void *data);
    /* Nothing more will be read. If `is_awaited`, the input was a file, whose end does not say that the
     * client has left. */
    void (*on_end)(bool is_awaited, void *data);
    void *data;
} ScMcpStreamHandlers;

ScMcpStream *sc_mcp_stream_new(uv_loop_t *loop, const ScMcpStreamHandlers *handlers);
/* Gives the client a moment to read what is left. The loop must run afterwards. */
void sc_mcp_stream_free(ScMcpStream *stream);

void sc_mcp_stream_write_line(ScMcpStream *stream, const char *line);
