#include "cli/mcp/protocol.h"

#include "cdp/message.h"
#include "model/each.h"
#include "model/json.h"
#include "model/text.h"

#define META "io.modelcontextprotocol/"
#define MAX_OPEN_CALLS 32

enum {
    PARSE_ERROR = -32700,
    INVALID_REQUEST = -32600,
    METHOD_NOT_FOUND = -32601,
    INVALID_PARAMS = -32602,
    UNSUPPORTED_VERSION = -32022,
};

/* The first is the one without a handshake. */
static const char *const versions[] = {"2026-07-28", "2025-11-25", "2025-06-18",
                                       "2025-03-26", "2024-11-05", NULL};

struct ScMcpProtocol {
    ScMcpHandlers handlers;
    ScMessage *line; /* It bounds what is kept, and mends what cJSON would refuse or cut short. */
    size_t line_bytes;
    bool line_has_text;
    GPtrArray *calls; /* ScMcpCall *: those that are open. */
};

typedef struct {
    ScMcpProtocol *protocol;
    const cJSON *id; /* NULL if it could not be read. */
    const cJSON *params;
    bool is_stateless;
} Request;

struct ScMcpCall {
    ScMcpProtocol *protocol;
    cJSON *id;
    cJSON *progress_token; /* Or NULL. */
    bool is_stateless;
    unsigned progress;
};

static bool is_id(const cJSON *value)
{
    return cJSON_IsString(value) || cJSON_IsNumber(value);
}

/* Takes `message`. */
static void send_message(const ScMcpProtocol *protocol, cJSON *message)
{
    cJSON_AddStringToObject(message, "jsonrpc", "2.0");
    char *line = cJSON_PrintUnformatted(message);
    cJSON_Delete(message);
    protocol->handlers.send(line, protocol->handlers.data);
    cJSON_free(line);
}

static cJSON *copy_or_null(const cJSON *value)
{
    return value != NULL ? cJSON_Duplicate(value, false) : cJSON_CreateNull();
}

/* Takes `data`, which may be NULL. */
static void refuse(const Request *request, int code, const char *why, cJSON *data)
{
    cJSON *error = sc_params("code", cJSON_CreateNumber(code), "message", cJSON_CreateString(why), NULL);
    if (data != NULL)
        cJSON_AddItemToObject(error, "data", data);
    send_message(request->protocol, sc_params("id", copy_or_null(request->id), "error", error, NULL));
}

static cJSON *describe_server(void)
{
    return sc_params("name", cJSON_CreateString("sitecheck"), "version", cJSON_CreateString(SC_VERSION),
                     NULL);
}

/* Takes `result`. */
static void reply(const Request *request, cJSON *result)
{
    if (request->is_stateless) {
        cJSON_AddStringToObject(result, "resultType", "complete");
        cJSON_AddItemToObject(result, "_meta", sc_params(META "serverInfo", describe_server(), NULL));
    }
    send_message(request->protocol, sc_params("id", copy_or_null(request->id), "result", result, NULL));
}

/* An upgrade may change a list, and asking again costs nothing, so none is worth keeping. */
static void reply_with_list(const Request *request, cJSON *result)
{
    if (request->is_stateless) {
        cJSON_AddNumberToObject(result, "ttlMs", 0);
        cJSON_AddStringToObject(result, "cacheScope", "public");
    }
    reply(request, result);
}

static cJSON *describe_abilities(void)
{
    return sc_params("capabilities", sc_params("tools", cJSON_CreateObject(), NULL), "instructions",
                     cJSON_CreateString(sc_tools_instructions), NULL);
}

static cJSON *list_versions(void)
{
    return sc_json_strings((char *const *)versions);
}

static void initialize(Request *request)
{
    const char *wanted = sc_json_string(request->params, "protocolVersion");
    bool is_known = wanted != NULL && g_strv_contains(versions + 1, wanted);
    cJSON *result = describe_abilities();
    cJSON_AddStringToObject(result, "protocolVersion", is_known ? wanted : versions[1]);
    cJSON_AddItemToObject(result, "serverInfo", describe_server());
    reply(request, result);
}

static void discover(Request *request)
{
    cJSON *result = describe_abilities();
    cJSON_AddItemToObject(result, "supportedVersions", list_versions());
    request->is_stateless = true;
    reply_with_list(request, result);
}

static void ping(Request *request)
{
    reply(request, cJSON_CreateObject());
}

static void list_tools(Request *request)
{
    reply_with_list(request, sc_params("tools", sc_tools_describe(), NULL));
}

static void call_tool(Request *request)
{
    ScMcpProtocol *protocol = request->protocol;
    ScTool tool = SC_TOOL_CHECK;
    if (!sc_tool_find(sc_json_string(request->params, "name"), &tool)) {
        refuse(request, INVALID_PARAMS, "Unknown tool: the tools are check, snapshot, gate and explain",
               NULL);
        return;
    }
    g_auto(ScMcpAnswer) refusal = sc_mcp_answer_init();
    g_auto(GStrv) arguments =
        sc_tool_read_arguments(tool, sc_json_get(request->params, "arguments"), &refusal);
    if (protocol->calls->len == MAX_OPEN_CALLS)
        sc_mcp_answer_fail(&refusal, "%d calls are waiting already. Wait for their answers.", MAX_OPEN_CALLS);
    if (refusal.is_error) {
        reply(request, sc_mcp_answer_result(&refusal));
        return;
    }
    ScMcpCall *call = g_new(ScMcpCall, 1);
    const cJSON *token = sc_json_get(sc_json_get(request->params, "_meta"), "progressToken");
    *call = (ScMcpCall){protocol, copy_or_null(request->id), is_id(token) ? copy_or_null(token) : NULL,
                        request->is_stateless, 0};
    g_ptr_array_add(protocol->calls, call);
    protocol->handlers.on_call(call, tool, arguments, protocol->handlers.data);
}

static const struct {
    const char *name;
    void (*serve)(Request *request);
} methods[] = {
    {"initialize", initialize}, {"server/discover", discover}, {"ping", ping},
    {"tools/list", list_tools}, {"tools/call", call_tool},
};

/* Refuses the request if it returns false. */
static bool read_version(Request *request)
{
    const cJSON *meta = sc_json_get(request->params, "_meta");
    const char *version = sc_json_string(meta, META "protocolVersion");
    request->is_stateless = sc_text_equal(version, versions[0]);
    if (version != NULL && !g_strv_contains(versions, version)) {
        refuse(request, UNSUPPORTED_VERSION, "Unsupported protocol version",
               sc_params("supported", list_versions(), "requested", cJSON_CreateString(version), NULL));
        return false;
    }
    if (request->is_stateless && !cJSON_IsObject(sc_json_get(meta, META "clientCapabilities"))) {
        refuse(request, INVALID_PARAMS, "_meta lacks " META "clientCapabilities", NULL);
        return false;
    }
    return true;
}

static void serve(Request *request, const char *method)
{
    if (!read_version(request))
        return;
    for (size_t i = 0; i < G_N_ELEMENTS(methods); i++) {
        if (g_str_equal(method, methods[i].name)) {
            methods[i].serve(request);
            return;
        }
    }
    refuse(request, METHOD_NOT_FOUND, "Method not found", NULL);
}

/* A call that is not open has been answered meanwhile. */
static void cancel(ScMcpProtocol *protocol, const cJSON *id)
{
    SC_EACH_POINTER (ScMcpCall, call, protocol->calls) {
        if (cJSON_Compare(call->id, id, true)) {
            protocol->handlers.on_cancel(call, protocol->handlers.data);
            g_ptr_array_remove(protocol->calls, call);
            return;
        }
    }
}

static void receive(ScMcpProtocol *protocol, const cJSON *message)
{
    const cJSON *id = sc_json_get(message, "id");
    const char *method = sc_json_string(message, "method");
    Request request = {protocol, is_id(id) ? id : NULL, sc_json_get(message, "params"), false};
    /* We ask nothing, and an answer to an answer could go back and forth for ever. */
    if (method == NULL && (sc_json_get(message, "result") != NULL || sc_json_get(message, "error") != NULL))
        return;
    if (method == NULL || id != request.id || !sc_text_equal(sc_json_string(message, "jsonrpc"), "2.0"))
        refuse(&request, INVALID_REQUEST, "Invalid request: send one JSON-RPC 2.0 object a line", NULL);
    else if (id != NULL)
        serve(&request, method);
    else if (g_str_equal(method, "notifications/cancelled"))
        cancel(protocol, sc_json_get(request.params, "requestId"));
}

static void end_line(ScMcpProtocol *protocol)
{
    const Request unread = {.protocol = protocol};
    g_autoptr(cJSON) message = sc_message_finish(protocol->line);
    if (protocol->line_bytes > SC_MCP_MAX_LINE_BYTES)
        refuse(&unread, INVALID_REQUEST, "Invalid request: the line is over 1 MB", NULL);
    else if (message != NULL)
        receive(protocol, message);
    else if (protocol->line_has_text)
        refuse(&unread, PARSE_ERROR, "Parse error: the line is not JSON", NULL);
    protocol->line_bytes = 0;
    protocol->line_has_text = false;
}

void sc_mcp_protocol_feed(ScMcpProtocol *protocol, const char *bytes, size_t length)
{
    for (size_t start = 0, at = 0; at <= length; at++) {
        if (at < length && bytes[at] != '\n') {
            protocol->line_has_text |= !g_ascii_isspace(bytes[at]);
            continue;
        }
        protocol->line_bytes += at - start;
        sc_message_feed(protocol->line, bytes + start, at - start);
        if (at < length)
            end_line(protocol);
        start = at + 1;
    }
}

static void call_free(gpointer data)
{
    ScMcpCall *call = data;
    cJSON_Delete(call->id);
    cJSON_Delete(call->progress_token);
    g_free(call);
}

ScMcpProtocol *sc_mcp_protocol_new(const ScMcpHandlers *handlers)
{
    ScMcpProtocol protocol = {.handlers = *handlers,
                              .line = sc_message_new(SC_MCP_MAX_LINE_BYTES, SC_MCP_MAX_LINE_BYTES),
                              .calls = g_ptr_array_new_with_free_func(call_free)};
    return g_memdup2(&protocol, sizeof protocol);
}

void sc_mcp_protocol_free(ScMcpProtocol *protocol)
{
    sc_message_free(protocol->line);
    g_ptr_array_unref(protocol->calls);
    g_free(protocol);
}

bool sc_mcp_protocol_has_open_calls(const ScMcpProtocol *protocol)
{
    return protocol->calls->len > 0;
}

/* The number must grow with each report, while a run's own counts start again at each stage. */
void sc_mcp_call_report_progress(ScMcpCall *call, const char *message)
{
    if (call->progress_token == NULL)
        return;
    cJSON *params =
        sc_params("progressToken", copy_or_null(call->progress_token), "progress",
                  cJSON_CreateNumber(++call->progress), "message", cJSON_CreateString(message), NULL);
    send_message(call->protocol,
                 sc_params("method", cJSON_CreateString("notifications/progress"), "params", params, NULL));
}

void sc_mcp_call_answer(ScMcpCall *call, const ScMcpAnswer *answer)
{
    reply(&(Request){call->protocol, call->id, NULL, call->is_stateless}, sc_mcp_answer_result(answer));
    g_ptr_array_remove(call->protocol->calls, call);
}
