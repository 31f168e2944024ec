#include "browser/pool/retry.h"

#define SCRIPT "https://shop.example/app.js"

static ScFacts *load_of(int status, ScFailure failure, ScResource resource)
{
    g_autoptr(ScUrl) url = sc_url_parse("https://shop.example/a");
    ScFacts *facts = sc_facts_new(url);
    facts->status = status;
    facts->failure = failure;
    facts->reason = "no answer";
    if (resource.url != NULL)
        g_array_append_val(facts->resources, resource);
    return facts;
}

static GHashTable *lasting_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

/* How often a page that always ends like this is tried again. */
static int retries_of(const ScFacts *facts, GHashTable *lasting)
{
    ScTries tries = {0};
    ScThrottle throttle = {0};
    ScTurns turns = {0};
    int retries = 0;
    while (retries < 100 &&
           sc_tries_after_load(&tries, facts, &(ScTryContext){&throttle, &turns, lasting, true, 0}))
        retries++;
    sc_turns_clear(&turns);
    g_assert_true(retries == 0 || throttle.window > 0 || tries.first_trouble != NULL);
    sc_tries_clear(&tries);
    return retries;
}

static void test_retries_a_hiccup_once(void)
{
    static const struct {
        int status;
        ScFailure failure;
        ScResource resource;
        int retries;
    } cases[] = {
        {.status = 200},
        {.status = 404},
        {.status = 500},
        {.status = 502, .retries = 1},
        {.status = 503, .retries = 1},
        {.status = 504, .retries = 1},
        {.failure = SC_FAILURE_DROPPED, .retries = 1},
        {.failure = SC_FAILURE_TIMEOUT},
        {.failure = SC_FAILURE_REDIRECT_LOOP},
        {.status = 200, .resource = {.url = SCRIPT, .status = 503, .own = true}, .retries = 1},
        {.status = 200, .resource = {.url = SCRIPT, .status = 404, .own = true}},
        {.status = 200, .resource = {.url = "https://other.example/a.js", .status = 503}},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GHashTable) lasting = lasting_new();
        g_autoptr(ScFacts) facts = load_of(cases[i].status, cases[i].failure, cases[i].resource);
        if (retries_of(facts, lasting) != cases[i].retries)
            g_test_fail_printf("case %zu", i);
    }
}

static void test_a_lasting_fault_costs_the_run_one_retry(void)
{
    g_autoptr(GHashTable) lasting = lasting_new();
    g_autoptr(ScFacts) down =
        load_of(200, SC_FAILURE_NONE, (ScResource){.url = SCRIPT, .status = 503, .own = true});
    g_autoptr(ScFacts) up =
        load_of(200, SC_FAILURE_NONE, (ScResource){.url = SCRIPT, .status = 200, .own = true});
    g_assert_cmpint(retries_of(down, lasting), ==, 1);
    g_assert_cmpint(retries_of(down, lasting), ==, 0);
    g_assert_cmpint(retries_of(up, lasting), ==, 0);
    g_assert_cmpint(retries_of(down, lasting), ==, 1);
}

static void test_retries_a_stall_only_if_others_were_asking(void)
{
    g_autoptr(GHashTable) lasting = lasting_new();
    g_autoptr(ScFacts) facts = load_of(0, SC_FAILURE_TIMEOUT, (ScResource){0});
    facts->stalled = true;
    ScTries tries = {0};
    g_assert_false(sc_tries_after_load(&tries, facts,
                                       &(ScTryContext){&(ScThrottle){0}, &(ScTurns){0}, lasting, false, 0}));
    sc_tries_clear(&tries);
    g_assert_cmpint(retries_of(facts, lasting), ==, 1);
}

/* Whether a page whose file fails gets the site to itself for its second try, which gives `then`. */
static bool retries_alone(ScTurns *turns, ScResourceKind kind, int then)
{
    g_autoptr(GHashTable) lasting = lasting_new();
    ScResource file = {.url = SCRIPT, .kind = kind, .status = 503, .own = true};
    g_autoptr(ScFacts) first = load_of(200, SC_FAILURE_NONE, file);
    file.status = then;
    g_autoptr(ScFacts) second = load_of(200, SC_FAILURE_NONE, file);
    ScTries tries = {0};
    ScTryContext context = {&(ScThrottle){0}, turns, lasting, true, 0};
    g_assert_true(sc_tries_after_load(&tries, first, &context));
    g_assert_false(sc_tries_after_load(&tries, second, &context));
    sc_tries_clear(&tries);
    return tries.wants_alone;
}

static void test_many_broken_files_do_not_make_the_run_serial(void)
{
    ScTurns turns = {0};
    for (int i = 0; i < 2 * SC_MAX_LASTING_FAILURES; i++)
        g_assert_cmpint(retries_alone(&turns, SC_RESOURCE_IMAGE, 503), ==, i < SC_MAX_LASTING_FAILURES);
    g_assert_true(retries_alone(&turns, SC_RESOURCE_SCRIPT, 503));
    g_assert_false(retries_alone(&turns, SC_RESOURCE_IMAGE, 200));
    g_assert_true(retries_alone(&turns, SC_RESOURCE_IMAGE, 503));
    sc_turns_clear(&turns);
}

static void test_retries_a_429_unless_it_asks_too_much(void)
{
    g_autoptr(GHashTable) lasting = lasting_new();
    g_autoptr(ScFacts) facts = load_of(429, SC_FAILURE_NONE, (ScResource){0});
    g_assert_cmpint(retries_of(facts, lasting), ==, 4);
    facts->retry_after = "31";
    g_assert_cmpint(retries_of(facts, lasting), ==, 0);
}

static void test_pauses_for_a_503_that_asks(void)
{
    g_autoptr(GHashTable) lasting = lasting_new();
    g_autoptr(ScFacts) facts = load_of(503, SC_FAILURE_NONE, (ScResource){0});
    ScTries tries = {0};
    ScThrottle throttle = {0};
    facts->retry_after = "3";
    g_assert_true(
        sc_tries_after_load(&tries, facts, &(ScTryContext){.throttle = &throttle, .lasting = lasting}));
    g_assert_cmpint(sc_throttle_pause_ms(&throttle, 0), ==, 3000);
    sc_tries_clear(&tries);
}

static void test_retries_a_crash_once(void)
{
    ScTries tries = {0};
    g_assert_true(sc_tries_after_crash(&tries, true));
    g_assert_true(sc_tries_after_crash(&tries, false));
    g_assert_false(sc_tries_after_crash(&tries, false));
    sc_tries_clear(&tries);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/retry/retries-a-hiccup-once", test_retries_a_hiccup_once);
    g_test_add_func("/retry/a-lasting-fault-costs-the-run-one-retry",
                    test_a_lasting_fault_costs_the_run_one_retry);
    g_test_add_func("/retry/retries-a-stall-only-if-others-were-asking",
                    test_retries_a_stall_only_if_others_were_asking);
    g_test_add_func("/retry/many-broken-files-do-not-make-the-run-serial",
                    test_many_broken_files_do_not_make_the_run_serial);
    g_test_add_func("/retry/retries-a-429-unless-it-asks-too-much",
                    test_retries_a_429_unless_it_asks_too_much);
    g_test_add_func("/retry/pauses-for-a-503-that-asks", test_pauses_for_a_503_that_asks);
    g_test_add_func("/retry/retries-a-crash-once", test_retries_a_crash_once);
    return g_test_run();
}
