#include "browser/pool/alias.h"

#include "cdp/message.h"

static void test_translates_the_local_site_both_ways(void)
{
    static const char *const cases[][2] = {
        {"http://localhost:3000/a?b", "http://outside:3000/a?b"},
        {"http://localhost:30001/", "http://localhost:30001/"},
        {"Lost ws://localhost:3000", "Lost ws://outside:3000"},
        {"http://localhost:4000/", "http://localhost:4000/"},
        {"https://shop.example/localhost:3000", "https://shop.example/localhost:3000"},
    };
    g_autoptr(ScUrl) local = sc_url_parse("http://localhost:3000");
    g_autoptr(ScUrl) live = sc_url_parse("https://shop.example");
    ScLoadSettings settings = {.sites = {&(ScSite){.start = local}, &(ScSite){.start = live}},
                               .host_alias = "outside"};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *translated = sc_alias_for_browser(&settings, cases[i][0]);
        g_assert_cmpstr(translated, ==, cases[i][1]);
        g_autoptr(cJSON) event =
            sc_params("request", sc_params("url", cJSON_CreateString(translated), NULL), NULL);
        sc_alias_restore(&settings, event);
        g_assert_cmpstr(sc_param_string(event->child, "url"), ==, cases[i][0]);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/alias/translates-the-local-site-both-ways", test_translates_the_local_site_both_ways);
    return g_test_run();
}
