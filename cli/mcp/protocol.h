/* The Model Context Protocol, from bytes to calls of tools and back. It does no I/O.
 *
 * Up to 2025-11-25 a client starts with `initialize`. Since 2026-07-28 each request names its version
 * instead. Nothing here depends on an earlier message, so both forms are served side by side. */
#pragma once

#include "cli/mcp/tools.h"

#define SC_MCP_MAX_LINE_BYTES ((size_t)1024 * 1024)

typedef struct ScMcpProtocol ScMcpProtocol;
/* A tools/call that has yet to be answered. */
typedef struct ScMcpCall ScMcpCall;

typedef struct {
    void (*send)(const char *line, void *data);
    /* `call` lives until it is answered, or until `on_cancel` has run. */
    void (*on_call)(ScMcpCall *call, ScTool tool, char *const *arguments, void *data);
    void (*on_cancel)(ScMcpCall *call, void *data);
    void *data;
} ScMcpHandlers;

ScMcpProtocol *sc_mcp_protocol_new(const ScMcpHandlers *handlers);
/* With the calls that are open, of which no handler is told. */
void sc_mcp_protocol_free(ScMcpProtocol *protocol);

/* Takes the input in pieces of any size. */
void sc_mcp_protocol_feed(ScMcpProtocol *protocol, const char *bytes, size_t length);
bool sc_mcp_protocol_has_open_calls(const ScMcpProtocol *protocol);

/* Does nothing unless the client asked for progress. */
void sc_mcp_call_report_progress(ScMcpCall *call, const char *message);
/* Frees `call`. */
void sc_mcp_call_answer(ScMcpCall *call, const ScMcpAnswer *answer);
