/* The comment for a pull request. */
#include "report_support.h"

#include "report/github.h"

static char *comment_on(const ScRun *run)
{
    g_autoptr(ScReport) report = sc_report_new(run, find_sample_rule);
    Capture capture = {0};
    sc_comment_write(report, capture_start(&capture));
    return capture_finish(&capture);
}

static void test_answers_each_question(void)
{
    g_autoptr(ScRun) run = empty_run();
    add_page(run, "/a");
    add_finding(run, "image/broken", SC_SEVERITY_ERROR, SITE "/logo.png", "Image returned 404")->id =
        "0123abcd";
    add_finding(run, "seo/h1-count", SC_SEVERITY_WARNING, "2", "Two headings");
    add_finding(run, "status/redirect", SC_SEVERITY_WARNING, "", "Redirected")->state = SC_STATE_FIXED;
    sc_run_add_gap(run, "One page was locked.");
    g_autofree char *comment = comment_on(run);
    g_assert_true(g_str_has_prefix(comment, "<!-- sitecheck -->\n## ❌ Site check: Failed\n"));
    assert_contains(comment, "### What blocks (1)\n\n- **Broken image:** `Image returned 404` `/logo.png`\\\n"
                             "  On `/a` · `image/broken` · id `0123abcd`\n");
    assert_contains(comment, "### To review (1)\n\n- **Title:** `Two headings`");
    assert_contains(comment, "### Fixed (1)\n\n- **Title:** `Redirected`");
    assert_contains(comment, "### Not covered\n\n- `One page was locked.`\n");
    assert_contains(comment, "add --with external");
}

static void test_long_lists_hide_no_other_rule(void)
{
    g_autoptr(ScRun) run = empty_run();
    g_autofree char *filler = g_strnfill(3000, '`');
    for (unsigned i = 0; i < 600; i++) {
        g_autofree char *text = g_strdup_printf("/%u%s", i, filler);
        add_page(run, text);
        ScFinding *finding = add_finding(run, "image/broken", SC_SEVERITY_WARNING + i % 2, text, filler);
        finding->state = i % 3 == 0 ? SC_STATE_FIXED : SC_STATE_NEW;
        sc_run_add_gap(run, "%s", text);
    }
    add_finding(run, "status/blank-page", SC_SEVERITY_ERROR, "", "Nothing is drawn");
    g_autofree char *comment = comment_on(run);
    g_assert_cmpuint(strlen(comment), <, 58000);
    assert_contains(comment, "Nothing is drawn");
    g_assert_cmpuint(count_of(comment, " more in the report\n"), ==, 4);
}

static void test_page_text_stays_in_code_spans(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(PROPERTY_SEED);
    g_autoptr(GRegex) span = g_regex_new("(?<!`)(`+)(?!`).+?(?<!`)\\1(?!`)", 0, 0, NULL);
    for (unsigned round = 0; round < PROPERTY_ROUNDS; round++) {
        g_autofree char *awkward = awkward_text(random, true);
        g_autofree char *said = g_strconcat("@team ", awkward, " @team", NULL);
        g_autoptr(ScRun) run = empty_run();
        add_page(run, "/@team");
        add_finding(run, said, SC_SEVERITY_ERROR, said, said)->variant.steps = steps_of(run, said);
        sc_run_add_gap(run, "%s", said);
        g_array_index(run->findings, ScFinding, 0).location.file = said;
        sc_run_add_change(run, &(ScChange){said, said, said, said, NULL}, SITE "/@team");
        g_autofree char *comment = comment_on(run);
        g_autofree char *outside = g_regex_replace_literal(span, comment, -1, 0, "", 0, NULL);
        assert_contains(comment, "@team");
        assert_lacks(outside, "@");
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/comment/answers-each-question", test_answers_each_question);
    g_test_add_func("/comment/long-lists-hide-no-other-rule", test_long_lists_hide_no_other_rule);
    g_test_add_func("/comment/page-text-stays-in-code-spans", test_page_text_stays_in_code_spans);
    return g_test_run();
}
