#include "browser/visit/navigation.h"
#include "model/json.h"

static ScNavigationChange send_event(ScNavigation *navigation, const char *method, const char *json)
{
    g_autofree char *quoted = g_strdelimit(g_strdup(json), "'", '"');
    g_autoptr(cJSON) params = cJSON_Parse(quoted);
    return sc_navigation_event(navigation, method, params, 0);
}

static void test_aborted_page_is_a_file_only_if_it_says_so(void)
{
    static const struct {
        const char *response;
        bool is_file;
        ScFailure failure;
    } cases[] = {
        {"'status':200", false, SC_FAILURE_CRASHED},
        {"'status':200,'headers':{'content-disposition':'inline'}", false, SC_FAILURE_CRASHED},
        {"'status':200,'headers':{'content-disposition':'attachment'}", true, SC_FAILURE_NONE},
        {"'status':204", true, SC_FAILURE_NONE},
        {"'status':404", false, SC_FAILURE_NONE},
    };
    g_autoptr(ScUrl) url = sc_url_parse("http://shop.example/");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        ScNavigation *navigation = sc_navigation_new("main", url);
        g_autofree char *answer =
            g_strdup_printf("{'requestId':'1','response':{'mimeType':'text/html',%s}}", cases[i].response);
        send_event(
            navigation, "Network.requestWillBeSent",
            "{'requestId':'1','frameId':'main','type':'Document','request':{'url':'http://shop.example/'}}");
        send_event(navigation, "Network.responseReceived", answer);
        ScNavigationChange change = send_event(navigation, "Network.loadingFailed",
                                               "{'requestId':'1','errorText':'net::ERR_ABORTED'}");
        g_autoptr(ScFacts) facts = sc_facts_new(url);
        sc_navigation_record(navigation, facts);
        g_assert_cmpint(change, ==, SC_NAVIGATION_ENDED);
        g_assert_cmpint(facts->is_file, ==, cases[i].is_file);
        g_assert_cmpint(facts->failure, ==, cases[i].failure);
        sc_navigation_free(navigation);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/navigation/aborted-page-is-a-file-only-if-it-says-so",
                    test_aborted_page_is_a_file_only_if_it_says_so);
    return g_test_run();
}
