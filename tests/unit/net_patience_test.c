#include "net/patience.h"

static ScHopAnswer answer_of(const ScResponse *response, const char *retry_after)
{
    return (ScHopAnswer){.response = response, .retry_after = retry_after};
}

static void test_a_hiccup_is_retried_once(void)
{
    static const struct {
        ScResponse response;
        bool was_shared;
        bool is_retried;
    } cases[] = {{{.status = 502}, false, true},
                 {{.failure = SC_FAILURE_DROPPED}, true, true},
                 {{.status = 500}, true, false},
                 {{.failure = SC_FAILURE_TIMEOUT}, false, false},
                 {{.failure = SC_FAILURE_TIMEOUT}, true, true},
                 {{.status = 429, .challenged = true}, true, false}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        ScHostRecord host = {0};
        ScFetchRecord fetch = {0};
        ScHopAnswer answer = answer_of(&cases[i].response, NULL);
        ScTurns turns = {0};
        answer.was_shared = cases[i].was_shared;
        g_assert_cmpint(sc_patience_retries(&host, &turns, &fetch, &answer), ==, cases[i].is_retried);
        g_assert_cmpint(fetch.wants_alone, ==, cases[i].is_retried);
        g_assert_false(sc_patience_retries(&host, &turns, &fetch, &answer));
        sc_turns_clear(&turns);
    }
}

static void test_many_broken_addresses_do_not_all_go_alone(void)
{
    ScHostRecord host = {0};
    ScTurns turns = {0};
    ScHopAnswer answer = answer_of(&(ScResponse){.status = 503}, NULL);
    for (int i = 0; i < 2 * SC_MAX_LASTING_FAILURES; i++) {
        ScFetchRecord fetch = {0};
        g_assert_true(sc_patience_retries(&host, &turns, &fetch, &answer));
        g_assert_cmpint(fetch.wants_alone, ==, i < SC_MAX_LASTING_FAILURES);
        g_assert_false(sc_patience_retries(&host, &turns, &fetch, &answer));
    }
    sc_turns_clear(&turns);
}

static void test_only_the_site_is_waited_for(void)
{
    ScHostRecord host = {0};
    ScHopAnswer answer = answer_of(&(ScResponse){.status = 429}, "2");
    g_assert_true(sc_patience_retries(&host, &(ScTurns){0}, &(ScFetchRecord){0}, &answer));
    g_assert_cmpint(sc_throttle_pause_ms(&host.throttle, 0), ==, 2000);
    answer.is_third_party = true;
    g_assert_false(sc_patience_retries(&host, &(ScTurns){0}, &(ScFetchRecord){0}, &answer));
}

static void test_external_host_is_spared_after_a_second_refusal(void)
{
    ScHostRecord host = {0};
    ScFetchRecord fetch = {0};
    ScHopAnswer answer = answer_of(&(ScResponse){.status = 403}, "1");
    g_assert_true(sc_patience_retries_external(&host, &fetch, &answer));
    g_assert_null(host.why_left_alone);
    g_assert_false(sc_patience_retries_external(&host, &fetch, &answer));
    g_assert_nonnull(host.why_left_alone);
}

static void test_external_host_is_spared_after_four_timeouts_in_a_row(void)
{
    ScHostRecord host = {0};
    ScHopAnswer silence = answer_of(&(ScResponse){.failure = SC_FAILURE_TIMEOUT}, NULL);
    ScHopAnswer success = answer_of(&(ScResponse){.status = 200}, NULL);
    for (int i = 0; i < 8; i++) {
        g_assert_null(host.why_left_alone);
        g_assert_false(
            sc_patience_retries_external(&host, &(ScFetchRecord){0}, i == 3 ? &success : &silence));
    }
    g_assert_nonnull(host.why_left_alone);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/patience/a-hiccup-is-retried-once", test_a_hiccup_is_retried_once);
    g_test_add_func("/patience/many-broken-addresses-do-not-all-go-alone",
                    test_many_broken_addresses_do_not_all_go_alone);
    g_test_add_func("/patience/only-the-site-is-waited-for", test_only_the_site_is_waited_for);
    g_test_add_func("/patience/external-host-is-spared-after-a-second-refusal",
                    test_external_host_is_spared_after_a_second_refusal);
    g_test_add_func("/patience/external-host-is-spared-after-four-timeouts-in-a-row",
                    test_external_host_is_spared_after_four_timeouts_in_a_row);
    return g_test_run();
}
