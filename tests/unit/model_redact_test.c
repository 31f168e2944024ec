#include "model/secrets/redact.h"

static ScCredentials *credentials_new(void)
{
    ScCredentials *credentials = sc_credentials_new();
    sc_credentials_set_basic_auth(credentials, "ann:p@ss w");
    sc_credentials_add_header(credentials, "X-Token", "Bearer 0123456789ab");
    sc_credentials_add_header(credentials, "Accept-Language", "en");
    sc_credentials_add_storage(credentials, "https://shop.example", "session", "stored-1");
    credentials->site_password = g_strdup("admin");
    return credentials;
}

static void test_hides_secrets_that_a_page_repeats(void)
{
    static const char *const cases[][2] = {
        {"bad token 0123456789ab, 0123456789ab", "bad token ************, ************"},
        {"sent YW5uOnBAc3Mgdw==", "sent ****************"},
        {"p@ss w or p%40ss%20w", "****** or **********"},
        {"has stored-1", "has ********"},
        {"cut at 012345678…", "cut at *********…"},
        {"https://shop.example/admin?key=admin", "https://shop.example/admin?key=*****"},
        {"ann went to the garden", "ann went to the garden"},
    };
    g_autoptr(ScCredentials) credentials = credentials_new();
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(ScRun) run = sc_run_new();
        run->reference = sc_run_new();
        ScPage *page = sc_run_add_page(run, "https://shop.example/");
        page->title = sc_run_intern(run, cases[i][0]);
        sc_run_add_finding(run->reference, &(ScFinding){.page = page->url, .message = cases[i][0]});
        sc_run_redact(run, credentials);
        g_assert_cmpstr(page->title, ==, cases[i][1]);
        g_assert_cmpstr(g_array_index(run->reference->findings, ScFinding, 0).message, ==, cases[i][1]);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/redact/hides-secrets-that-a-page-repeats", test_hides_secrets_that_a_page_repeats);
    return g_test_run();
}
