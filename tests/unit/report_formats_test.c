/* What each format says about a run. */
#include "model/gathered/picture.h"
#include "report/formats.h"
#include "report/github.h"
#include "report/progress.h"
#include "tests/unit/report_support.h"

static char *render(const ScRun *run, void (*write)(const ScReport *, FILE *))
{
    g_autoptr(ScReport) report = sc_report_new(run, find_sample_rule);
    Capture capture;
    write(report, capture_start(&capture));
    return capture_finish(&capture);
}

static void write_terminal(const ScReport *report, FILE *out)
{
    char path[] = "out/site-check-report.md";
    g_autofree char *text = sc_terminal_summary(report, &(ScTerminal){.width = 100}, (char *[]){path, NULL});
    (void)fputs(text, out);
}

static void write_github(const ScReport *report, FILE *out)
{
    g_autofree char *text = sc_github_summary(report, SC_GITHUB_MAX_SUMMARY_BYTES);
    (void)fputs(text, out);
}

static void (*const all_formats[])(const ScReport *, FILE *) = {write_terminal, sc_markdown_write,
                                                                sc_html_write, sc_junit_write, write_github};

static ScRun *shop_run(void)
{
    ScRun *run = empty_run();
    add_page(run, "/fine");
    ScPage *gone = add_page(run, "/gone");
    g_ptr_array_add(gone->linked_from, (gpointer)SITE "/menu");
    add_finding(run, "status/http-error", SC_SEVERITY_ERROR, gone->url, "Page returned 404");
    ScPage *moved = add_page(run, "/old");
    moved->final_url = SITE "/new";
    g_array_append_vals(moved->redirects, &(ScHop){moved->url, 301}, 1);
    add_finding(run, "status/redirect", SC_SEVERITY_WARNING, moved->url, "Page redirects");
    add_finding(run, "link/broken", SC_SEVERITY_ERROR, SITE "/known", "Link returned 404")->state =
        SC_STATE_EXISTING;
    for (unsigned n = 0; n < 12; n++) {
        add_numbered_page(run, n);
        add_finding(run, "image/broken", SC_SEVERITY_ERROR, SITE "/logo.png", "Image returned 404")
            ->selector = "img";
    }
    sc_run_add_skipped(run, SITE "/deep", SC_SKIP_DEPTH);
    return run;
}

static void test_roots_are_ranked(void)
{
    g_autoptr(ScRun) run = shop_run();
    add_finding(run, "compare/hidden", SC_SEVERITY_ERROR, "p", "A text is hidden");
    add_finding(run, "link/broken", SC_SEVERITY_ERROR, SITE "/x", "Link returned 404");
    add_finding(run, "link/broken", SC_SEVERITY_ERROR, SITE "/y", "Link returned 404");
    add_finding(run, "press/failed", SC_SEVERITY_ERROR, "Buy", "Pressing it throws");
    g_autoptr(GPtrArray) roots = sc_roots_arrange(run, find_sample_rule);
    static const char *const rules[] = {"status/http-error", "link/broken",    "press/failed",
                                        "link/broken",       "compare/hidden", "image/broken",
                                        "status/redirect",   "link/broken"};
    g_assert_cmpuint(roots->len, ==, G_N_ELEMENTS(rules));
    for (guint i = 0; i < roots->len; i++)
        g_assert_cmpstr(((ScRoot *)roots->pdata[i])->cause->first->rule, ==, rules[i]);
}

static ScRun *untagged_run(bool is_of_dev_server)
{
    ScRun *run = empty_run();
    for (unsigned n = 0; n < 7; n++) {
        ScPage *page = add_numbered_page(run, n);
        if (is_of_dev_server)
            sc_run_remember(run, page, SC_DEV_SERVER);
        add_finding(run, "a11y/lang-missing", SC_SEVERITY_WARNING, "lang", "No language");
        add_finding(run, "seo/canonical-missing", SC_SEVERITY_WARNING, "canonical", "Missing canonical link");
        add_finding(run, "seo/og-image-missing", SC_SEVERITY_WARNING, "og:image", "Missing og:image");
    }
    add_finding(run, "console/error", SC_SEVERITY_WARNING, "Oops", "Console error: Oops");
    return run;
}

static void test_dev_server_leads_with_what_is_broken(void)
{
    g_autoptr(ScRun) run = untagged_run(true);
    for (int is_gate = 0; is_gate < 2; is_gate++) {
        run->gate = is_gate;
        g_autofree char *screen = render(run, write_terminal);
        assert_contains(screen, "SEO tags are missing on 7 pages: canonical, og:image.");
        assert_lacks(screen, "seo/");
        g_assert_true(strstr(screen, "Oops") < strstr(screen, "No language"));
        g_assert_true(strstr(screen, "No language") < strstr(screen, "Pages"));
    }
    g_autofree char *on_disk = render(run, sc_markdown_write);
    assert_contains(on_disk, "seo/og-image-missing");
}

static void test_missing_tags_are_listed_where_they_matter(void)
{
    g_autoptr(ScRun) deployed = untagged_run(false);
    g_autoptr(ScRun) strict = untagged_run(true);
    strict->fail_on = SC_SEVERITY_WARNING;
    const ScRun *runs[] = {deployed, strict};
    for (size_t i = 0; i < G_N_ELEMENTS(runs); i++) {
        g_autofree char *screen = render(runs[i], write_terminal);
        assert_contains(screen, "seo/og-image-missing");
        assert_lacks(screen, "SEO tags");
    }
}

static void test_every_format_has_a_root_once_and_first(void)
{
    g_autoptr(ScRun) run = empty_run();
    g_autofree char *folder = g_strnfill(300, 'f');
    g_autofree char *file = g_strconcat(folder, "/basket.js", NULL);
    g_autofree char *message = g_strconcat("It logs ", folder, " to its end", NULL);
    add_page(run, "/a");
    ScFinding *blank = add_finding(run, "status/blank-page", SC_SEVERITY_ERROR, "", "Nothing is drawn");
    blank->id = "bbbbbbbbbbbb";
    blank->root = "aaaaaaaaaaaa";
    blank->location = (ScLocation){"https://live.example/shop.css", 12, 5, true};
    ScFinding *logged = add_finding(run, "console/error", SC_SEVERITY_WARNING, "It logs", message);
    logged->id = "aaaaaaaaaaaa";
    logged->location = (ScLocation){file, 7, 3, false};
    g_autofree char *place = g_strconcat(file, ":7:3", NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(all_formats); i++) {
        g_autofree char *text = render(run, all_formats[i]);
        assert_contains(text, "1 error in 1 page");
        assert_contains(text, place);
        assert_contains(text, "/shop.css:12:5 on production");
        g_assert_true(strstr(text, "It logs") < strstr(text, "Nothing is drawn"));
    }
    g_autofree char *terminal = render(run, write_terminal);
    assert_contains(terminal, message);
    g_assert_cmpuint(count_of(terminal, "✗"), ==, 1);
}

static void test_causes_follow_subjects(void)
{
    g_autoptr(ScRun) run = empty_run();
    add_page(run, "/a");
    add_finding(run, "image/broken", SC_SEVERITY_ERROR, SITE "/rare.png", "Image returned 404");
    add_finding(run, "image/broken", SC_SEVERITY_ERROR, SITE "/logo.png", "Image returned 404");
    add_finding(run, "image/broken", SC_SEVERITY_ERROR, SITE "/logo.png", "Image returned 404");
    add_finding(run, "seo/h1-count", SC_SEVERITY_WARNING, "0", "No h1");
    add_page(run, "/b");
    add_finding(run, "image/broken", SC_SEVERITY_ERROR, SITE "/logo.png", "Image returned 404");
    add_finding(run, "seo/h1-count", SC_SEVERITY_WARNING, "2", "Two h1");
    g_autoptr(GPtrArray) roots = sc_roots_arrange(run, find_sample_rule);
    g_assert_cmpuint(roots->len, ==, 3);
    const ScCause *logo = ((ScRoot *)roots->pdata[0])->cause;
    g_assert_cmpstr(logo->subject, ==, SITE "/logo.png");
    g_assert_cmpuint(logo->findings->len, ==, 3);
    g_assert_cmpuint(logo->pages->len, ==, 2);
    g_assert_null(((ScRoot *)roots->pdata[2])->cause->message);
}

static void test_terminal_shows_each_failure_once(void)
{
    g_autoptr(ScRun) run = shop_run();
    g_autofree char *text = render(run, write_terminal);
    g_assert_cmpuint(count_of(text, "/logo.png"), ==, 1);
    assert_contains(text, "on 12 pages: /p0, /p1, /p2 and 9 more\n");
    assert_contains(text, "on /gone, linked from /menu\n");
    assert_contains(
        text, "out/site-check-report.md\nFailed: 2 new errors and 1 new warning in 15 pages checked.\n");
    assert_lacks(text, "/fine");
    assert_lacks(text, "/known");
    assert_lacks(text, "\033");
}

static void test_terminal_fits_one_screen(void)
{
    g_autoptr(ScRun) run = empty_run();
    for (unsigned n = 0; n < 500; n++) {
        const ScPage *page = add_numbered_page(run, n);
        g_autofree char *subject = g_strconcat(page->url, ".png", NULL);
        g_autofree char *rule = g_strdup_printf("seo/rule-%u", n % 30);
        add_finding(run, "image/broken", SC_SEVERITY_ERROR, subject, "Image returned 404");
        add_finding(run, rule, SC_SEVERITY_WARNING, subject, "A warning");
    }
    add_finding(run, "status/blank-page", SC_SEVERITY_ERROR, "", "Page is blank");
    g_autofree char *text = render(run, write_terminal);
    g_assert_cmpuint(count_of(text, "\n"), <=, 35);
    assert_contains(text, "Page is blank");
    assert_contains(text, "495 more faults");
    assert_contains(text, "22 more rules");
}

static void test_markdown_layout(void)
{
    g_autoptr(ScRun) run = shop_run();
    g_autofree char *text = render(run, sc_markdown_write);
    assert_contains(text, "# Site Check Report\n\n**Index:** " SITE "/\n**Date:** 2026-12-25\n"
                          "**Pages checked:** 15 / 15 found\n**Compare:** none\n");
    assert_contains(text, "| OK | 1 |\n| Warnings | 1 |\n| Errors | 13 |\n");
    assert_contains(text,
                    "## Errors\n\n### " SITE "/gone\n- **[STATUS]** Page returned 404 (status/http-error)\n"
                    "  - Linked from: `/menu`\n");
    assert_contains(text, "  - Redirects: `/old (301) → /new`\n");
    assert_contains(text,
                    "## Existing\n\n### " SITE "/old\n- **[LINK]** Link returned 404: `" SITE "/known`");
    assert_contains(text, "| " SITE "/fine | 200 |");
    assert_lacks(text, "Compare Differences");
}

static void test_markdown_compare_differences(void)
{
    g_autoptr(ScRun) run = empty_run();
    run->compare_url = "https://live.example/";
    add_page(run, "/docs");
    add_finding(run, "content/raw-template", SC_SEVERITY_ERROR, "{% tabs %}",
                "Raw template tag visible: {% tabs %}");
    add_finding(run, "compare/text-missing", SC_SEVERITY_WARNING, "Usage", "Fewer paragraphs")->detail =
        "Run it.";
    add_finding(run, "content/raw-template", SC_SEVERITY_ERROR, "{% old %}", "Raw tag")->state =
        SC_STATE_EXISTING;
    g_autofree char *text = render(run, sc_markdown_write);
    assert_contains(
        text, "## Compare Differences\n\n### /docs\n- **[CRITICAL]** Raw template tag visible: `{% tabs %}`");
    assert_contains(text,
                    "- **[WARNING]** Fewer paragraphs (compare/text-missing)\n  - Lost text: `Run it.`");
    g_assert_cmpuint(count_of(text, "CRITICAL"), ==, 1);
    assert_lacks(text, "## Errors");
}

static void test_junit_fails_at_the_chosen_level(void)
{
    static const struct {
        ScSeverity fail_on;
        unsigned failures;
    } cases[] = {{SC_SEVERITY_ERROR, 13}, {SC_SEVERITY_WARNING, 14}, {SC_SEVERITY_NEVER, 0}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(ScRun) run = shop_run();
        run->fail_on = cases[i].fail_on;
        g_autofree char *text = render(run, sc_junit_write);
        g_autofree char *totals = g_strdup_printf("tests=\"15\" failures=\"%u\"", cases[i].failures);
        assert_contains(text, totals);
        g_assert_cmpuint(count_of(text, "<testcase "), ==, 15);
        g_assert_cmpuint(count_of(text, "<failure "), ==, cases[i].failures);
    }
}

static void test_junit_does_not_pass_the_unchecked(void)
{
    g_autoptr(ScRun) run = empty_run();
    run->incomplete = true;
    g_autofree char *down = render(run, sc_junit_write);
    assert_contains(down, "<error message=\"No page was checked\">");
    add_page(run, "/wall");
    add_finding(run, "status/unverified", SC_SEVERITY_WARNING, "", "A login wall");
    g_autofree char *walled = render(run, sc_junit_write);
    assert_contains(walled, "<skipped message=\"A login wall\">");
}

static void test_github_summary_keeps_to_any_limit(void)
{
    g_autoptr(ScRun) run = shop_run();
    g_autoptr(ScReport) report = sc_report_new(run, find_sample_rule);
    g_autofree char *whole = sc_github_summary(report, SC_GITHUB_MAX_SUMMARY_BYTES);
    assert_contains(whole, "`Image returned 404` `/logo.png`\\\n  On `/p0, ");
    assert_lacks(whole, "was cut");
    for (size_t limit = 0; limit < strlen(whole); limit++) {
        g_autofree char *text = sc_github_summary(report, limit);
        g_assert_cmpuint(strlen(text), <=, limit);
        g_assert_true(g_utf8_validate(text, -1, NULL));
        g_assert_true(limit < 200 || (strstr(text, "Failed") != NULL && strstr(text, "was cut") != NULL));
    }
}

/* Of the first finding on /p0. Only the preview's has a mark. */
static void add_picture(const ScRun *run, bool of_reference, const char *jpeg)
{
    ScPage *page = run->pages->pdata[3];
    const ScFinding *finding = &g_array_index(run->findings, ScFinding, page->first_finding);
    g_autofree char *key = sc_picture_key(find_sample_rule(finding->rule), finding);
    ScPicture *picture = sc_picture_new(key, NULL);
    picture->of_reference = of_reference;
    picture->jpeg = g_bytes_new_static(jpeg, strlen(jpeg));
    if (!of_reference)
        g_array_append_val(picture->marks, ((ScPictureMark){5, 6, 70, 80}));
    GPtrArray *taken = sc_pictures_new();
    g_ptr_array_add(taken, picture);
    sc_pictures_move(&taken, &page->pictures);
}

static void test_html_reads_without_script(void)
{
    g_autoptr(ScRun) run = shop_run();
    run->compare_url = "https://live.example/start";
    add_picture(run, false, "new");
    add_picture(run, true, "old");
    g_autofree char *text = render(run, sc_html_write);
    *strstr(text, "<script") = '\0';
    assert_contains(text, "<h1>Failed</h1>");
    assert_contains(text, "Correct the &lt;img&gt; element.");
    assert_contains(text, "<a href=\"" SITE
                          "/p11\"><samp>/p11</samp></a><a class=\"aside\" href=\"https://live.example/p11\">"
                          "production</a></div><dl><dt>Element</dt><dd><code>img</code>");
    assert_contains(text,
                    "alt=\"Preview of /p0\" width=\"0\" height=\"0\" src=\"data:image/jpeg;base64,bmV3\"");
    assert_contains(text,
                    "alt=\"Production of /p0\" width=\"0\" height=\"0\" src=\"data:image/jpeg;base64,b2xk\"");
    assert_contains(text, "<rect class=\"mark\" x=\"5\" y=\"6\" width=\"70\" height=\"80\"");
    assert_contains(text, "<rect class=\"ghost\" x=\"5\" y=\"6\" width=\"70\" height=\"80\"");
}

static void test_html_keeps_pictures_within_its_size(void)
{
    g_autoptr(ScRun) run = shop_run();
    g_autofree char *huge = g_strnfill(8000000, 'x');
    add_picture(run, false, huge);
    g_autofree char *text = render(run, sc_html_write);
    g_assert_cmpuint(strlen(text), <, 1000000);
    assert_contains(text, "Its pictures were left out");
}

static void test_html_names_a_folder_and_links_nowhere(void)
{
    g_autoptr(ScRun) run = shop_run();
    run->folder = "./dist";
    run->device = "mobile";
    g_autofree char *text = render(run, sc_html_write);
    assert_contains(text, "The folder <code>./dist</code>");
    assert_contains(text, "2026-12-25 at 10:00 UTC");
    assert_contains(text, "as a phone");
    assert_contains(text, "Links to other sites were not followed");
    assert_lacks(text, SITE);
}

static void test_html_links_only_to_the_web(void)
{
    g_autoptr(ScRun) run = empty_run();
    run->compare_url = "javascript:void(0)";
    g_autofree char *text = render(run, sc_html_write);
    assert_contains(text, "<dd><samp>javascript:void(0)</samp></dd>");
}

static void test_every_format_says_what_was_left_out(void)
{
    g_autoptr(ScRun) shop = shop_run();
    g_autoptr(ScRun) down = empty_run();
    down->incomplete = true;
    sc_run_add_gap(down, "The site refused the connection.");
    for (size_t i = 0; i < G_N_ELEMENTS(all_formats); i++) {
        g_autofree char *partial = render(shop, all_formats[i]);
        assert_contains(partial, "--max-depth");
        assert_contains(partial, "1 existing, 0 fixed, 0 ignored");
        g_autofree char *nothing = render(down, all_formats[i]);
        assert_contains(nothing, "Incomplete");
        assert_contains(nothing, "No page was checked");
        assert_contains(nothing, "The site refused the connection.");
    }
}

static void test_progress(void)
{
    const ScProgressState state = {"pages", 10, 40, 30000};
    g_autofree char *line = sc_progress_format_line(&state);
    g_assert_cmpstr(line, ==, "Checked 10 of 40 pages, about 1 min 31 s left.");
    g_autofree char *bar = sc_progress_format_bar(&state, 44, false);
    g_assert_cmpstr(bar, ==, "██░░░░░░ 10/40 pages, about 1 min 31 s left");
    g_autofree char *at_first = sc_progress_format_bar(&(ScProgressState){"links", 0, 0, 0}, 80, true);
    g_assert_true(g_str_has_suffix(at_first, "░\033[0m 0/0 links"));
    for (unsigned width = 1; width < 100; width++) {
        g_autofree char *fitted = sc_progress_format_bar(&state, width, false);
        g_assert_cmpint(g_utf8_strlen(fitted, -1), <, width);
    }
}

static void test_gate_says_what_blocks_with_ids(void)
{
    g_autoptr(ScRun) run = empty_run();
    run->gate = true;
    run->compare_url = "https://live.example/";
    add_page(run, "/a");
    ScFinding *image =
        add_finding(run, "image/broken", SC_SEVERITY_ERROR, SITE "/a.png", "Image returned 404");
    image->id = "aaaaaaaaaaaa";
    image->variant = (ScVariant){"phone", steps_of(run, "Press Menu\nPress More")};
    add_finding(run, "console/error", SC_SEVERITY_WARNING, "Lost 3", "Lost 3")->id = "bbbbbbbbbbbb";
    add_finding(run, "console/error", SC_SEVERITY_WARNING, "Lost 4", "Lost 4")->id = "bbbbbbbbbbbb";
    g_autofree char *terminal = render(run, write_terminal);
    g_autofree char *markdown = render(run, sc_markdown_write);
    static const char *const order[] = {"What blocks",  "at a phone's width", "Press Menu → Press More",
                                        "aaaaaaaaaaaa", "To review",          "bbbbbbbbbbbb",
                                        "--with a11y"};
    for (int format = 0; format < 2; format++) {
        const char *rest = format == 0 ? terminal : markdown;
        for (size_t i = 0; i < G_N_ELEMENTS(order); i++) {
            assert_contains(rest, order[i]);
            rest = strstr(rest, order[i]);
        }
    }
    g_assert_cmpuint(count_of(terminal, "bbbbbbbbbbbb"), ==, 1);
}

static void test_github_summary_names_folders_and_ids(void)
{
    g_autoptr(ScRun) run = empty_run();
    run->folder = "./dist";
    add_page(run, "/a");
    ScFinding *image =
        add_finding(run, "image/broken", SC_SEVERITY_ERROR, SITE "/a.png", "Image returned 404");
    image->id = "aaaaaaaaaaaa";
    image->variant = (ScVariant){"phone", steps_of(run, "Press Menu")};
    g_autofree char *text = render(run, write_github);
    assert_contains(text, "Checked `./dist`");
    assert_contains(text, "at a phone's width, after `Press Menu`");
    assert_contains(text, "id `aaaaaaaaaaaa`\n");
}

static void test_each_full_format_says_how_a_fault_was_reached(void)
{
    g_autoptr(ScRun) run = empty_run();
    add_page(run, "/a");
    add_finding(run, "image/broken", SC_SEVERITY_ERROR, SITE "/a.png", "Image returned 404")->variant =
        (ScVariant){"phone", steps_of(run, "Press Menu\nPress More")};
    ScFinding *known =
        add_finding(run, "image/broken", SC_SEVERITY_ERROR, SITE "/b.png", "Image returned 404");
    known->state = SC_STATE_IGNORED;
    known->accepted = true;
    known->reason = "It comes with the rebrand";
    g_autofree char *junit = render(run, sc_junit_write);
    assert_contains(junit, "  Window: Only at a phone's width\n  Steps: Press Menu → Press More\n");
    g_autofree char *markdown = render(run, sc_markdown_write);
    assert_contains(markdown, "  - Steps: `Press Menu → Press More`\n");
    assert_contains(markdown, "  - Accepted: `It comes with the rebrand`\n");
    g_autofree char *html = render(run, sc_html_write);
    assert_contains(html, "<ol><li><samp>Press Menu</samp></li><li><samp>Press More</samp></li></ol>");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/terminal/dev-server-leads-with-what-is-broken",
                    test_dev_server_leads_with_what_is_broken);
    g_test_add_func("/terminal/missing-tags-are-listed-where-they-matter",
                    test_missing_tags_are_listed_where_they_matter);
    g_test_add_func("/roots/rank-by-harm-and-rules-take-turns", test_roots_are_ranked);
    g_test_add_func("/formats/have-a-root-once-and-first", test_every_format_has_a_root_once_and_first);
    g_test_add_func("/roots/causes-follow-subjects", test_causes_follow_subjects);
    g_test_add_func("/terminal/shows-each-failure-once", test_terminal_shows_each_failure_once);
    g_test_add_func("/terminal/fits-one-screen", test_terminal_fits_one_screen);
    g_test_add_func("/markdown/layout", test_markdown_layout);
    g_test_add_func("/markdown/compare-differences", test_markdown_compare_differences);
    g_test_add_func("/junit/fails-at-the-chosen-level", test_junit_fails_at_the_chosen_level);
    g_test_add_func("/junit/does-not-pass-the-unchecked", test_junit_does_not_pass_the_unchecked);
    g_test_add_func("/github/keeps-to-any-limit", test_github_summary_keeps_to_any_limit);
    g_test_add_func("/github/names-folders-and-ids", test_github_summary_names_folders_and_ids);
    g_test_add_func("/html/reads-without-script", test_html_reads_without_script);
    g_test_add_func("/html/pictures-stay-within-the-size", test_html_keeps_pictures_within_its_size);
    g_test_add_func("/html/names-a-folder-and-links-nowhere", test_html_names_a_folder_and_links_nowhere);
    g_test_add_func("/html/links-only-to-the-web", test_html_links_only_to_the_web);
    g_test_add_func("/report/says-what-was-left-out", test_every_format_says_what_was_left_out);
    g_test_add_func("/progress/fits-and-estimates", test_progress);
    g_test_add_func("/formats/gate-says-what-blocks-with-ids", test_gate_says_what_blocks_with_ids);
    g_test_add_func("/formats/say-how-a-fault-was-reached",
                    test_each_full_format_says_how_a_fault_was_reached);
    return g_test_run();
}
