#include "model/run.h"
#include "model/secrets/redact.h"

static ScCredentials *credentials_new(void)
{
    ScCredentials *credentials = sc_credentials_new();
    sc_credentials_set_basic_auth(credentials, "ann:p@ss w");
    sc_credentials_add_header(credentials, "X-Token", "Bearer 0123456789ab");
    sc_credentials_add_header(credentials, "Accept-Language", "en");
    sc_credentials_add_storage(credentials, "https://shop.example", "session", "stored-1");
    sc_credentials_add_storage(credentials, "https://shop.example", "state",
                               "{\"tab\": \"Products\", \"auth\": \"{\\\"token\\\": \\\"onlyletters\\\"}\", "
                               "\"ids\": [\"9f8e7d6c5b\"], \"day\": \"2026-01-31\"}");
    sc_credentials_add_storage(credentials, "https://shop.example", "quoted", "\"in-quotes\"");
    sc_credentials_add_cookie(credentials,
                              &(ScCookie){.name = (char *)"sid", .value = (char *)"s%3Ac00kie%2F1"});
    credentials->site_password = g_strdup("admin");
    return credentials;
}

static void test_hides_secrets_that_a_page_repeats(void)
{
    static const char *const cases[][2] = {
        {"bad token 0123456789ab, 0123456789ab", "bad token ************, ************"},
        {"sent YW5uOnBAc3Mgdw==", "sent ****************"},
        {"p@ss w or p%40ss%20w", "****** or **********"},
        {"sid=s:c00kie/1", "sid=**********"},
        {"onlyletters 9f8e7d6c5b in-quotes", "*********** ********** *********"},
        {"Products of 2026-01-31", "Products of 2026-01-31"},
        {"has stored-1", "has ********"},
        {"cut at 012345678…", "cut at *********…"},
        {"https://shop.example/admin?key=admin", "https://shop.example/admin?key=*****"},
        {"ann went to the garden", "ann went to the garden"},
    };
    g_autoptr(ScCredentials) credentials = credentials_new();
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(ScRun) run = sc_run_new();
        run->secrets = g_ptr_array_new_with_free_func(g_free);
        sc_secrets_add_credentials(run->secrets, credentials);
        ScPage *page = sc_run_add_page(run, "https://shop.example/");
        page->title = sc_run_intern(run, cases[i][0]);
        sc_run_add_finding(run, &(ScFinding){.page = page->url, .message = cases[i][0]});
        g_assert_cmpstr(page->title, ==, cases[i][1]);
        g_assert_cmpstr(g_array_index(run->findings, ScFinding, 0).message, ==, cases[i][1]);
    }
}

static void test_hides_a_late_secret_but_not_our_own_words(void)
{
    g_autoptr(ScRun) run = sc_run_new();
    run->secrets = g_ptr_array_new_with_free_func(g_free);
    g_assert_cmpstr(sc_run_intern(run, "a link"), ==, "a link");
    sc_secrets_add_password(run->secrets, "link");
    sc_secrets_add_password(run->secrets, "limit");
    sc_run_add_finding(run, &(ScFinding){.rule = "link/broken", .message = "a link"});
    sc_run_add_skipped(run, "https://shop.example/?limit", SC_SKIP_LIMIT);
    g_assert_cmpstr(g_array_index(run->findings, ScFinding, 0).message, ==, "a ****");
    g_assert_cmpstr(g_array_index(run->findings, ScFinding, 0).rule, ==, "link/broken");
    g_assert_cmpstr(g_array_index(run->skipped, ScSkipped, 0).url, ==, "https://shop.example/?*****");
    g_assert_cmpstr(g_array_index(run->skipped, ScSkipped, 0).reason, ==, SC_SKIP_LIMIT);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/redact/hides-secrets-that-a-page-repeats", test_hides_secrets_that_a_page_repeats);
    g_test_add_func("/redact/hides-a-late-secret-but-not-our-own-words",
                    test_hides_a_late_secret_but_not_our_own_words);
    return g_test_run();
}
