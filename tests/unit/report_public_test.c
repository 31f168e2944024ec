/* What a comment, a job's summary and a log may show of a run whose reference was signed in to. */
#include "model/secrets/privacy.h"
#include "report/formats.h"
#include "report/github.h"
#include "tests/unit/report_support.h"

static void add_link(ScRun *run, ScPage *page, const char *url)
{
    g_ptr_array_add(page->links, (gpointer)sc_run_intern_link(run, &(ScLink){.url = url}));
}

/* All that is private has "morag" in it. */
static ScRun *signed_in_run(void)
{
    ScRun *run = empty_run();
    run->compare_url = "https://live.example/";
    run->compare_signed_in = run->gate = true;
    add_link(run, add_page(run, "/"), SITE "/teams/all");
    add_finding(run, "compare/text-missing", SC_SEVERITY_ERROR, "morag", "Section morag is missing")
        ->selector = "main > p";
    g_array_index(run->findings, ScFinding, 0).location =
        (ScLocation){"https://live.example/morag.css", 1, 1, true};
    sc_run_add_change(run, &(ScChange){SC_CHANGE_TEXT, "morag", "morag 2", "morag", NULL}, SITE "/");
    add_finding(run, "later/rule", SC_SEVERITY_ERROR, "morag", "morag")->variant.steps =
        steps_of(run, "Press morag");
    add_finding(run, "console/error", SC_SEVERITY_ERROR, "morag", "morag")->state = SC_STATE_FIXED;
    add_page(run, "/teams/all");
    add_finding(run, "image/broken", SC_SEVERITY_ERROR, SITE "/logo.png", "Image returned 404")->location =
        (ScLocation){"src/logo.js", 4, 2, false};
    add_link(run, add_page(run, "/teams/morag"), SITE "/teams/morag/edit");
    add_finding(run, "image/broken", SC_SEVERITY_ERROR, SITE "/morag.png", "Image returned 404");
    g_ptr_array_add(add_page(run, "/teams/morag/edit")->linked_from, (gpointer)SITE "/teams/morag");
    add_finding(run, "status/http-error", SC_SEVERITY_ERROR, SITE "/teams/morag/edit", "Page returned 500");
    sc_run_add_change(run, &(ScChange){SC_CHANGE_PAGE_REMOVED, .before = "/teams/morag"},
                      SITE "/teams/morag");
    add_page(run, "/teams/all?owner=morag");
    add_finding(run, "seo/h1-count", SC_SEVERITY_WARNING, "h1", "Page has no h1");
    sc_run_add_gap(run, "It did not finish on /teams/all, /morag/1 (https://live.example/#/morag).");
    sc_run_add_skipped(run, SITE "/morag", SC_SKIP_LIMIT);
    sc_run_add_sent(run,
                    &(ScSent){.by_reference = true, .method = "POST", .route = "/morag/seen", .count = 1});
    sc_run_add_sent(run, &(ScSent){.method = "POST", .route = "/teams/morag", .count = 1});
    return run;
}

static void test_only_what_the_preview_shows_is_published(void)
{
    g_autoptr(ScRun) run = signed_in_run();
    g_autoptr(ScReport) report = sc_report_new(run, find_sample_rule);
    g_autoptr(ScReport) public = sc_report_public(report);
    char *texts[] = {NULL, sc_github_summary(public, SC_GITHUB_MAX_SUMMARY_BYTES),
                     sc_terminal_summary(public, &(ScTerminal){200, false}, (char *[]){NULL})};
    size_t length = 0;
    FILE *out = open_memstream(&texts[0], &length);
    sc_comment_write(public, out);
    g_assert_cmpint(fclose(out), ==, 0);
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_autofree char *text = texts[i];
        assert_lacks(text, "morag");
        assert_contains(text, "compare/text-missing");
        assert_contains(text, "Title, at main");
        assert_contains(text, "/logo.png");
        assert_contains(text, "src/logo.js:4:2");
        assert_contains(text, "/teams/[private-");
        assert_contains(text, "did not finish on /teams/all, /");
    }
    g_assert_cmpmem(&public->summary, sizeof public->summary, &report->summary, sizeof report->summary);
}

static void test_other_runs_are_published_whole(void)
{
    g_autoptr(ScRun) run = signed_in_run();
    run->compare_signed_in = false;
    g_autoptr(ScReport) report = sc_report_new(run, find_sample_rule);
    g_assert_null(sc_report_public(report));
}

static void test_notices_lose_their_paths(void)
{
    g_autofree char *path = sc_private_path("/morag");
    g_autofree char *wanted = g_strdup_printf("See /tmp/log: %s/ led to %s%s.", SITE, SITE, path);
    g_autofree char *text = sc_conceal_urls("See /tmp/log: " SITE "/ led to " SITE "/morag.");
    g_assert_cmpstr(text, ==, wanted);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_set_nonfatal_assertions();
    g_test_add_func("/public/only-what-the-preview-shows-is-published",
                    test_only_what_the_preview_shows_is_published);
    g_test_add_func("/public/other-runs-are-published-whole", test_other_runs_are_published_whole);
    g_test_add_func("/public/notices-lose-their-paths", test_notices_lose_their_paths);
    return g_test_run();
}
