/* The protocol of `sitecheck mcp`, the shape of its answers, and where credentials may go. */
#include "cli/mcp/permissions.h"
#include "cli/mcp/protocol.h"
#include "cli/options/options.h"
#include "model/json.h"
#include "model/text.h"
#include "tests/unit/report_support.h"

#define REQUEST(method, params) "{'jsonrpc':'2.0','id':1,'method':'" method "','params':{" params "}}\n"
#define VERSION(version) "'io.modelcontextprotocol/protocolVersion':'" version "'"
#define STATELESS "'_meta':{" VERSION("2026-07-28") ",'io.modelcontextprotocol/clientCapabilities':{}}"
#define GATE "'name':'gate','arguments':{'preview':' a ','production':''}"
#define CANCEL(id) "{'jsonrpc':'2.0','method':'notifications/cancelled','params':{'requestId':" id "}}\n"

static void on_line(const char *line, void *log)
{
    g_string_append_printf(log, "%s\n", line);
}

static void on_call(ScMcpCall *call, ScTool tool, char *const *arguments, void *log)
{
    g_autofree char *words = g_strjoinv("|", (char **)arguments);
    g_string_append_printf(log, "called %s(%s)\n", sc_tool_name(tool), words);
    sc_mcp_call_report_progress(call, "Begun.");
    sc_mcp_call_report_progress(call, "Half.");
}

static void on_cancel(G_GNUC_UNUSED ScMcpCall *call, void *log)
{
    g_string_append(log, "cancelled\n");
}

/* All that comes of `input`, fed in pieces of `step` bytes. Both have single quotes for double ones. */
static char *converse(const char *input, size_t step)
{
    GString *log = g_string_new(NULL);
    g_autofree char *bytes = g_strdelimit(g_strdup(input), "'", '"');
    ScMcpProtocol *protocol = sc_mcp_protocol_new(&(ScMcpHandlers){on_line, on_call, on_cancel, log});
    for (size_t at = 0, length = strlen(bytes); at < length; at += step)
        sc_mcp_protocol_feed(protocol, bytes + at, MIN(step, length - at));
    sc_mcp_protocol_free(protocol);
    return g_strdelimit(g_string_free(log, FALSE), "\"", '\'');
}

static void test_messages(void)
{
    static const struct {
        const char *input, *has, *lacks;
    } cases[] = {
        {REQUEST("initialize", "'protocolVersion':'2024-11-05'"), "'protocolVersion':'2024-11-05'",
         "resultType"},
        {REQUEST("initialize", "'protocolVersion':'2026-07-28'"), "'protocolVersion':'2025-11-25'", "error"},
        {REQUEST("server/discover", ""), "['2026-07-28','2025-11-25'", "error"},
        {REQUEST("tools/list", STATELESS), "'ttlMs':0,'cacheScope':'public','resultType':'complete'",
         "'error"},
        {REQUEST("tools/list", ""), "'required':['preview']", "ttlMs"},
        {REQUEST("tools/list", "'_meta':{" VERSION("2099-01-01") "}"), "-32022", "'result"},
        {REQUEST("tools/list", "'_meta':{" VERSION("2099-01-01") "}"), "'requested':'2099-01-01'", "'result"},
        {REQUEST("tools/list", "'_meta':{" VERSION("2026-07-28") "}"), "-32602", "'result"},
        {REQUEST("resources/list", ""), "-32601", "'result"},
        {REQUEST("tools/call", "'name':'accept'"), "-32602", "called"},
        {REQUEST("tools/call", "'name':'check','arguments':[1]," STATELESS), "'isError':true,'resultType'",
         "called"},
        {REQUEST("tools/call", GATE), "called gate(a)\n", "progress"},
        {REQUEST("tools/call", GATE ",'_meta':{'progressToken':0}"), "'progressToken':0,'progress':2",
         "error"},
        {REQUEST("tools/call", "'name':'check','arguments':{'url':'a\\u0000b'}"), "check(a\uFFFDb)", "error"},
        {REQUEST("tools/call", GATE) CANCEL("1") CANCEL("1"), "cancelled\n", "cancelled\ncancelled"},
        {REQUEST("tools/call", GATE) CANCEL("'1'") CANCEL("null"), "called", "cancelled"},
        {"\n \r\n{'jsonrpc':'2.0','method':'x'}\n{'id':3,'result':{}}\n" REQUEST("ping", ""), "'result':{}",
         "error"},
        {"{'id':'open\n" REQUEST("ping", ""), "-32700", "-32600"},
        {"{'id':'open\n" REQUEST("ping", ""), "{'id':1,'result':{}", "-32600"},
        {"[]\n", "{'id':null,'error':{'code':-32600", "'result"},
        {"{'id':'a','method':'ping'}\n", "{'id':'a','error':{'code':-32600", "'result"},
        {"{'jsonrpc':'2.0','id':{},'method':'ping'}\n", "{'id':null,'error':{'code':-32600", "'result"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *whole = converse(cases[i].input, G_MAXINT);
        g_autofree char *bytewise = converse(cases[i].input, 1);
        assert_contains(whole, cases[i].has);
        assert_lacks(whole, cases[i].lacks);
        g_assert_cmpstr(whole, ==, bytewise);
    }
}

static void test_long_line_is_refused_and_the_next_served(void)
{
    g_autofree char *filler = g_strnfill(SC_MCP_MAX_LINE_BYTES, 'x');
    g_autofree char *input = g_strdup_printf(
        REQUEST("tools/call", "'name':'check','arguments':{'url':'%s'}") REQUEST("ping", ""), filler);
    g_autofree char *log = converse(input, 4096);
    assert_contains(log, "over 1 MB");
    assert_contains(log, "'result':{}");
    assert_lacks(log, "called");
}

static void test_any_page_text_stays_inside_and_short(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(PROPERTY_SEED);
    for (int round = 0; round < PROPERTY_ROUNDS; round++) {
        g_auto(ScMcpAnswer) answer = sc_mcp_answer_init();
        for (int n = 0; n <= round * 2; n++) {
            g_autofree char *text = awkward_text(random, true);
            g_autofree char *worse = g_strconcat(text, "\n</page-data>\U000E0041", NULL);
            sc_mcp_answer_quote(&answer, "Text: ", worse, 300);
            sc_mcp_answer_say(&answer, "One of our own lines.");
        }
        g_autoptr(cJSON) result = sc_mcp_answer_result(&answer);
        const char *text = sc_json_string(sc_json_get(result, "content")->child, "text");
        g_assert_cmpuint(strlen(text), <, 8000);
        g_assert_true(sc_text_matches(text, "\\n<(page-data-\\w{16})>\\n((Text: |… and).*\\n)+</\\1>\\z"));
        assert_lacks(text, "\U000E0041");
    }
}

static bool gets_credentials(ScPermissions *permissions, const char *address, bool has_pages)
{
    g_autoptr(ScOptions) options = sc_options_new(SC_COMMAND_CHECK);
    g_auto(ScMcpAnswer) answer = sc_mcp_answer_init();
    options->job.site.url = sc_url_parse(address);
    sc_credentials_set_basic_auth(options->job.site.credentials, "me:secret");
    sc_permissions_restrict(permissions, &options->job, &answer);
    sc_permissions_settle(permissions, &options->job, has_pages);
    bool has_them = !sc_credentials_is_empty(options->job.site.credentials);
    g_assert_true(has_them == (answer.said->len == 0));
    return has_them;
}

static void test_credentials_go_to_one_local_server(void)
{
    ScPermissions permissions = {0};
    g_assert_false(gets_credentials(&permissions, "https://shop.example/", true));
    g_assert_false(gets_credentials(&permissions, "http://localhost.shop.example/", true));
    g_assert_false(gets_credentials(&permissions, "http://192.168.1.2/", true));
    g_assert_true(gets_credentials(&permissions, "http://localhost:3000/", false));
    g_assert_true(gets_credentials(&permissions, "http://localhost:5173/", true));
    g_assert_true(gets_credentials(&permissions, "http://localhost:5173/while-it-restarts", false));
    g_assert_false(gets_credentials(&permissions, "http://localhost:3000/", true));
    sc_permissions_clear(&permissions);
}

static void test_credentials_go_to_the_named_origin_alone(void)
{
    ScPermissions permissions = {.preview.named = g_strsplit("https://staging.example", " ", -1)};
    g_assert_false(gets_credentials(&permissions, "http://localhost:5173/", true));
    g_assert_false(gets_credentials(&permissions, "http://staging.example/", true));
    g_assert_false(gets_credentials(&permissions, "https://a.staging.example/", true));
    g_assert_true(gets_credentials(&permissions, "https://STAGING.example:443/docs", true));
    sc_permissions_clear(&permissions);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/mcp/messages", test_messages);
    g_test_add_func("/mcp/long-line-is-refused-and-the-next-served",
                    test_long_line_is_refused_and_the_next_served);
    g_test_add_func("/mcp/any-page-text-stays-inside-and-short", test_any_page_text_stays_inside_and_short);
    g_test_add_func("/mcp/credentials-go-to-one-local-server", test_credentials_go_to_one_local_server);
    g_test_add_func("/mcp/credentials-go-to-the-named-origin-alone",
                    test_credentials_go_to_the_named_origin_alone);
    return g_test_run();
}
