/* Whatever a client sends, each line that it gets is one JSON-RPC message, and no argument looks like an
 * option. */
#include "cli/mcp/protocol.h"
#include "model/json.h"

#include <stdint.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void on_line(const char *line, G_GNUC_UNUSED void *data)
{
    g_autoptr(cJSON) message = cJSON_Parse(line);
    g_assert_cmpstr(sc_json_string(message, "jsonrpc"), ==, "2.0");
    g_assert_true(strchr(line, '\n') == NULL && g_utf8_validate(line, -1, NULL));
}

/* Only explain is answered, so that the other calls can be cancelled. */
static void on_call(ScMcpCall *call, ScTool tool, char *const *arguments, G_GNUC_UNUSED void *data)
{
    g_assert_nonnull(arguments[0]);
    for (char *const *word = arguments; *word != NULL; word++)
        g_assert_true(**word != '-' && **word != '\0');
    sc_mcp_call_report_progress(call, "Begun.");
    g_auto(ScMcpAnswer) answer = sc_mcp_answer_init();
    sc_mcp_answer_quote(&answer, "Text: ", arguments[0], G_MAXINT);
    if (tool == SC_TOOL_EXPLAIN)
        sc_mcp_call_answer(call, &answer);
}

static void on_cancel(G_GNUC_UNUSED ScMcpCall *call, G_GNUC_UNUSED void *data)
{
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const char *bytes = size > 0 ? (const char *)data : "";
    ScMcpProtocol *protocol = sc_mcp_protocol_new(&(ScMcpHandlers){on_line, on_call, on_cancel, NULL});
    sc_mcp_protocol_feed(protocol, bytes, size / 2);
    sc_mcp_protocol_feed(protocol, bytes + size / 2, size - size / 2);
    sc_mcp_protocol_free(protocol);
    return 0;
}
