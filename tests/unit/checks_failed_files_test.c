#include "checks/compare/failed_files.h"
#include "tests/unit/checks_facts.h"

static void test_only_a_difference_explains(void)
{
    static const struct {
        const char *reference, *preview;
        bool newly_fails, was_mended;
    } cases[] = {
        {"script=/a.js 200", "script=/a.js 404", true, false},
        {"script=/a.js?ver=1 404", "script=/a.js?ver=2 404", false, false},
        {"script=/a.1a2b3c4d.js 404", "script=/a.9f8e7d6c.js 404", false, false},
        {"script=/a.js 404", "script=/a.js 404|script=/b.js 404", true, false},
        {"script=/a.1a2b3c4d.js 404", "script=/a.9f8e7d6c.js 404|script=/a.5e6f7a8b.js 404", true, false},
        {"", "script=https://cdn.example/a.js 404", false, false},
        {"script=/a.js?v=1 404", "script=/a.js?v=2 200", false, true},
        {"script=/mian.js 404", "script=/main.js 200", false, true},
        {"script=/a.js?v=1 200|script=/unused.js 404", "script=/a.js?v=2 200", false, false},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(ScFacts) reference = facts_of("/a", cases[i].reference);
        g_autoptr(ScFacts) preview = facts_of("/a", cases[i].preview);
        ScCheck check = {.settings = &(ScAuditSettings){0}, .facts = preview, .reference = reference};
        if (sc_file_newly_fails(&check, SC_RESOURCE_SCRIPT) != cases[i].newly_fails ||
            sc_file_was_mended(&check, SC_RESOURCE_SCRIPT) != cases[i].was_mended)
            g_test_fail_printf("case %zu", i);
    }
}

static void test_new_page_goes_by_the_other_pages(void)
{
    g_autoptr(ScFacts) absent = facts_of("/new", "status=404");
    g_autoptr(ScFacts) preview = facts_of("/new", "script=/a.js?v=2 404");
    g_autoptr(ScRun) run = sc_run_new();
    run->reference = sc_run_new();
    ScCheck check = {.run = run,
                     .settings = &(ScAuditSettings){0},
                     .facts = preview,
                     .reference = absent,
                     .reference_condition = SC_CONDITION_HTTP_ERROR};
    g_assert_true(sc_file_newly_fails(&check, SC_RESOURCE_SCRIPT));
    g_autoptr(ScFacts) home = facts_of("/", "script=/a.js?v=1 404");
    sc_run_free(run->reference);
    run->reference = judge((ScFacts *[]){home, NULL}, NULL);
    g_assert_false(sc_file_newly_fails(&check, SC_RESOURCE_SCRIPT));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/failed-files/only-a-difference-explains", test_only_a_difference_explains);
    g_test_add_func("/failed-files/new-page-goes-by-the-other-pages", test_new_page_goes_by_the_other_pages);
    return g_test_run();
}
