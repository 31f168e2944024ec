/* Publishing a run: which files appear, which stay, and the exit code. Each test runs in a process and a
 * folder of its own, since it prints and sets limits. */
#include "cli/commands/commands.h"
#include "cli/output/report_files.h"
#include "model/error.h"
#include "report/github.h"
#include "tests/unit/report_support.h"

#include <glib/gstdio.h>
#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

#define JSON "out/site-check-report.json"
#define HTML "out/site-check-report.html"
#define MARKDOWN "out/site-check-report.md"
#define JUNIT "out/site-check-report.xml"

typedef struct {
    const char *name;
    void (*run)(ScRun *run, ScOptions *options);
    const char *stdout_pattern;
    const char *stderr_pattern;
} Case;

static char *contents_of(const char *path)
{
    char *text = NULL;
    g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
    return text;
}

static unsigned count_files(const char *folder)
{
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    unsigned count = 0;
    while (g_dir_read_name(dir) != NULL)
        count++;
    return count;
}

static void exit_code_follows_the_verdict(ScRun *run, ScOptions *options)
{
    options->quiet = true;
    g_assert_cmpint(sc_report_files_publish(run, options), ==, SC_EXIT_PASS);
    run->incomplete = true;
    g_assert_cmpint(sc_report_files_publish(run, options), ==, SC_EXIT_INCOMPLETE);
    add_finding(run, "image/broken", SC_SEVERITY_ERROR, SITE "/a.png", "Image returned 404");
    g_assert_cmpint(sc_report_files_publish(run, options), ==, SC_EXIT_FAIL);
    g_assert_cmpuint(count_files("out"), ==, 4);
}

static void stale_formats_go_but_inputs_stay(ScRun *run, ScOptions *options)
{
    char input[] = "./" JSON;
    sc_report_files_publish(run, options);
    options->report_formats = SC_FORMAT_MARKDOWN;
    options->baseline_file = input;
    sc_report_files_publish(run, options);
    options->baseline_file = NULL;
    options->arguments = (char *[]){input, NULL};
    sc_report_files_publish(run, options);
    g_assert_true(g_file_test(JSON, G_FILE_TEST_EXISTS));
    g_assert_cmpuint(count_files("out"), ==, 2);
    options->arguments = NULL;
    sc_report_files_publish(run, options);
    g_assert_true(g_file_test(MARKDOWN, G_FILE_TEST_EXISTS));
    g_assert_cmpuint(count_files("out"), ==, 1);
}

static void failed_write_keeps_the_earlier_reports(ScRun *run, ScOptions *options)
{
    sc_report_files_publish(run, options);
    g_autofree char *before = contents_of(MARKDOWN);
    /* Room for the Markdown report, which is written first, but not for the JSON. */
    options->report_formats = SC_FORMAT_MARKDOWN | SC_FORMAT_JSON;
    g_autofree char *long_text = g_strnfill(100000, 'x');
    add_page(run, "/long")->seo.description = long_text;
    g_assert_true(signal(SIGXFSZ, SIG_IGN) != SIG_ERR);
    g_assert_cmpint(setrlimit(RLIMIT_FSIZE, &(struct rlimit){50000, 50000}), ==, 0);
    g_assert_cmpint(sc_report_files_publish(run, options), ==, SC_EXIT_INCOMPLETE);
    add_finding(run, "image/broken", SC_SEVERITY_ERROR, SITE "/a.png", "Image returned 404");
    g_assert_cmpint(sc_report_files_publish(run, options), ==, SC_EXIT_FAIL);
    g_autofree char *after = contents_of(MARKDOWN);
    g_assert_cmpstr(after, ==, before);
    g_assert_cmpuint(count_files("out"), ==, 4);
}

static void link_is_replaced_not_followed(ScRun *run, ScOptions *options)
{
    g_assert_true(g_file_set_contents("summary.md", "mine", -1, NULL));
    g_assert_cmpint(g_mkdir("out", 0700) + symlink("../summary.md", MARKDOWN), ==, 0);
    g_assert_cmpint(sc_report_files_publish(run, options), ==, SC_EXIT_PASS);
    g_autofree char *kept = contents_of("summary.md");
    g_assert_cmpstr(kept, ==, "mine");
    g_assert_false(g_file_test(MARKDOWN, G_FILE_TEST_IS_SYMLINK));
}

static void unusable_folder_is_refused(ScRun *run G_GNUC_UNUSED, ScOptions *options)
{
    g_assert_true(sc_report_files_prepare(options, NULL));
    g_assert_cmpuint(count_files("out"), ==, 0);
    g_assert_cmpint(g_mkdir(HTML, 0700), ==, 0);
    g_autoptr(GError) error = NULL;
    g_assert_false(sc_report_files_prepare(options, &error));
    g_assert_error(error, SC_ERROR, SC_ERROR_INPUT);
    assert_contains(error->message, HTML);

    g_clear_error(&error);
    char below_a_file[] = JSON "/reports";
    g_assert_true(g_file_set_contents(JSON, "", 0, NULL));
    options->out_folder = below_a_file;
    g_assert_false(sc_report_files_prepare(options, &error));
    assert_contains(error->message, below_a_file);
}

static void job_summary_counts_earlier_steps(ScRun *run, ScOptions *options)
{
    g_autofree char *earlier = g_strnfill(SC_GITHUB_MAX_SUMMARY_BYTES - 170, 'x');
    g_assert_true(g_file_set_contents("summary.md", earlier, -1, NULL));
    g_setenv("GITHUB_STEP_SUMMARY", "summary.md", TRUE);
    for (int step = 0; step < 3; step++)
        g_assert_cmpint(sc_report_files_publish(run, options), ==, SC_EXIT_PASS);
    g_autofree char *summary = contents_of("summary.md");
    g_assert_true(g_str_has_prefix(summary, earlier));
    assert_contains(summary + strlen(earlier), "Site check: Passed");
    g_assert_cmpuint(strlen(summary), <=, SC_GITHUB_MAX_SUMMARY_BYTES);
}

static void run_in_scratch_folder(const Case *test)
{
    g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
    g_assert_cmpint(g_chdir(folder), ==, 0);
    g_unsetenv("GITHUB_STEP_SUMMARY");
    char out[] = "out";
    ScOptions options = {.out_folder = out,
                         .report_formats =
                             SC_FORMAT_MARKDOWN | SC_FORMAT_JSON | SC_FORMAT_HTML | SC_FORMAT_JUNIT};
    g_autoptr(ScRun) run = empty_run();
    add_page(run, "/");
    test->run(run, &options);
    const char *const made[] = {JSON, HTML, MARKDOWN, JUNIT, "out", "summary.md"};
    for (size_t i = 0; i < G_N_ELEMENTS(made); i++)
        (void)g_remove(made[i]);
    g_assert_cmpint(g_rmdir(folder), ==, 0);
}

static void run_case(gconstpointer data)
{
    const Case *test = data;
    if (g_test_subprocess()) {
        run_in_scratch_folder(test);
        return;
    }
    g_test_trap_subprocess(NULL, 0, 0);
    g_test_trap_assert_passed();
    g_test_trap_assert_stdout(test->stdout_pattern);
    g_test_trap_assert_stderr(test->stderr_pattern);
}

int main(int argc, char **argv)
{
    static const Case cases[] = {
        {"/report-files/exit-code-follows-the-verdict", exit_code_follows_the_verdict,
         "Passed: No errors or warnings in 1 page checked.\nIncomplete: *\nFailed: *", ""},
        {"/report-files/stale-formats-go-but-inputs-stay", stale_formats_go_but_inputs_stay, "*" MARKDOWN "*",
         ""},
        {"/report-files/failed-write-keeps-the-earlier-reports", failed_write_keeps_the_earlier_reports,
         "*could not be written*Incomplete: *Failed: *", "*cannot write " JSON "*free some space*"},
        {"/report-files/link-is-replaced-not-followed", link_is_replaced_not_followed, "*Passed*", ""},
        {"/report-files/unusable-folder-is-refused", unusable_folder_is_refused, "", ""},
        {"/report-files/job-summary-counts-earlier-steps", job_summary_counts_earlier_steps, "*Passed*",
         "*cannot add to the job summary*"},
    };
    g_test_init(&argc, &argv, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        g_test_add_data_func(cases[i].name, &cases[i], run_case);
    return g_test_run();
}
