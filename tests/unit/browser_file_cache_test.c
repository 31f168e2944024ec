#include "browser/traffic/file_cache.h"
#include "model/json.h"

#define TAGGED "{'name':'etag','value':'v1'}"

static cJSON *paused_at(const char *type, int status, const char *headers)
{
    g_autofree char *text = g_strdup_printf(
        "{'resourceType':'%s','request':{'method':'GET','url':'http://shop.example/a','headers':{}},"
        "'responseStatusCode':%d,'responseHeaders':[%s]}",
        type, status, headers);
    return cJSON_Parse(g_strdelimit(text, "'", '"'));
}

/* What the next request for it gets, once the answer `paused` has been heard. */
static ScCall next_answer(const cJSON *paused, bool revalidates)
{
    ScFileCache *cache = sc_file_cache_new();
    g_autoptr(ScUrl) start = sc_url_parse("http://shop.example/");
    ScSite site = {.start = start};
    g_autoptr(cJSON) body = cJSON_Parse("{\"body\":\"dGVh\",\"base64Encoded\":true}");
    ScCall answer = {.method = "Fetch.continueRequest", .params = cJSON_CreateObject()};
    if (sc_file_cache_hear(cache, &site, paused, &answer))
        sc_file_cache_keep(cache, &site, paused, body);
    sc_file_cache_ask(cache, &site, paused, revalidates, &answer);
    sc_file_cache_free(cache);
    return answer;
}

static void test_what_is_kept(void)
{
    static const struct {
        const char *type, *headers;
        int status;
        bool is_kept;
    } cases[] = {
        {"Script", TAGGED, 200, true},
        {"Font", "{'name':'Cache-Control','value':'max-age=60'}", 200, true},
        {"Image", TAGGED ",{'name':'Vary','value':'Accept-Encoding, Origin'}", 200, true},
        {"Image", TAGGED ",{'name':'Vary','value':'Accept-Encoding, Cookie'}", 200, false},
        {"Script", "{'name':'Cache-Control','value':'max-age=0'}", 200, false},
        {"Script", TAGGED ",{'name':'Cache-Control','value':'no-store'}", 200, false},
        {"Script", TAGGED ",{'name':'Set-Cookie','value':'variant=b'}", 200, false},
        {"Script", TAGGED, 503, false},
        {"Fetch", TAGGED, 200, false},
        {"Document", TAGGED, 200, false},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(cJSON) paused = paused_at(cases[i].type, cases[i].status, cases[i].headers);
        g_autoptr(cJSON) params = next_answer(paused, false).params;
        g_assert_cmpstr(sc_json_string(params, "body"), ==, cases[i].is_kept ? "dGVh" : NULL);
    }
}

static void test_a_page_that_revalidates_asks_the_server(void)
{
    g_autoptr(cJSON) paused = paused_at("Stylesheet", 200, TAGGED);
    ScCall answer = next_answer(paused, true);
    g_autoptr(cJSON) params = answer.params;
    g_assert_cmpstr(answer.method, ==, "Fetch.continueRequest");
    g_assert_cmpstr(sc_json_string(sc_json_get(params, "headers")->child, "value"), ==, "v1");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/file-cache/what-is-kept", test_what_is_kept);
    g_test_add_func("/file-cache/a-page-that-revalidates-asks-the-server",
                    test_a_page_that_revalidates_asks_the_server);
    return g_test_run();
}
