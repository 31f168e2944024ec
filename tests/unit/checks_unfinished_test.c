/* A pass that did not finish on a page is no pass. */
#include "checks_runs.h"

#define PASSES (SC_PASS_LOOK | SC_PASS_PRESS)

static ScRun *gate_of(const char *reference, const char *preview)
{
    ScRun *run = run_of(PREVIEW, preview);
    run->passes = PASSES;
    run->gate = true;
    run->compare_url = sc_run_intern(run, LIVE);
    run->reference = run_of(LIVE, reference);
    return run;
}

static void test_verdict_and_states(void)
{
    static const struct {
        const char *reference, *preview, *wanted;
        ScVerdict verdict;
    } cases[] = {
        {"/a", "/a unfinished=press", "", SC_VERDICT_INCOMPLETE},
        {"/a unfinished=look", "/a", "", SC_VERDICT_INCOMPLETE},
        {"/a unfinished=press", "/a press/failed=Buy", "/a press/failed new;", SC_VERDICT_INCOMPLETE},
        {"/a press/failed=Buy", "/a unfinished=press", "", SC_VERDICT_INCOMPLETE},
        {"/a unfinished=look", "/a press/failed=Buy", "/a press/failed new;", SC_VERDICT_FAIL},
        {"/a", "/a unfinished=press press/failed=Buy", "/a press/failed new;", SC_VERDICT_FAIL},
        {"/a unfinished=press", "/a compare/control-dead=Buy", "/a compare/control-dead new;",
         SC_VERDICT_FAIL},
        {"/a;/b press/failed=Buy", "/a unfinished=look;/b", "/b press/failed fixed;", SC_VERDICT_INCOMPLETE},
        {"/;/b;/a unfinished=look status=500", "/;/b;/a", "", SC_VERDICT_PASS},
        {"/a", "/a unfinished=look status/http-error=/a", "/a status/http-error new;", SC_VERDICT_FAIL},
        {"/a status=404", "/a unfinished=look status=404", "", SC_VERDICT_PASS},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(ScRun) run = gate_of(cases[i].reference, cases[i].preview);
        finish(run, NULL);
        expect_findings(run, cases[i].wanted);
        g_assert_cmpint(sc_run_verdict(run), ==, cases[i].verdict);
    }
}

static void test_difference_that_was_not_sought_is_not_fixed(void)
{
    g_autoptr(ScRun) baseline = gate_of("/a", "/a compare/hidden=button");
    finish(baseline, NULL);
    g_autoptr(ScRun) run = gate_of("/a unfinished=look", "/a");
    finish(run, baseline);
    expect_findings(run, "");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/unfinished/verdict-and-states", test_verdict_and_states);
    g_test_add_func("/unfinished/difference-that-was-not-sought-is-not-fixed",
                    test_difference_that_was_not_sought_is_not_fixed);
    return g_test_run();
}
