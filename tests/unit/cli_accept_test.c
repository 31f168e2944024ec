/* sitecheck accept, its file, and what a later run makes of that. */
#include "cli_support.h"

#include "checks/triage/triage.h"
#include "cli/commands/accepted_file.h"
#include "cli/commands/commands.h"
#include "model/each.h"
#include "model/stored/run_json.h"
#include "model/text.h"

#define LOGO "a41be6c2087d"
#define SAMPLE_2 SC_SOURCE_DIR "/fixtures/inputs/v2/" SC_ACCEPTED_FILE
#define ENTRY(rest) "{\"schema\": 1, \"accepted\": [\n{\"id\": \"" LOGO "\", " rest "}]}"

/* A broken logo on each of the space-separated paths. */
static ScRun *run_with_logo(const char *origin, const char *paths)
{
    ScRun *run = sc_run_new();
    g_auto(GStrv) list = g_strsplit(paths, " ", -1);
    for (char **path = list; *path != NULL; path++) {
        g_autofree char *url = g_strconcat(origin, *path, NULL);
        g_autofree char *logo = g_strconcat(origin, "/logo.png", NULL);
        run->start_url = sc_run_add_page(run, url)->url;
        sc_run_add_finding(run, &(ScFinding){.id = LOGO,
                                             .rule = "image/broken",
                                             .severity = SC_SEVERITY_ERROR,
                                             .page = url,
                                             .subject = logo,
                                             .message = "Image returned 404"});
    }
    return run;
}

static int accept_logo(const char *paths, const char *words)
{
    g_autoptr(ScRun) run = run_with_logo("https://preview-1.example", paths);
    FILE *out = fopen("report.json", "w");
    sc_run_write_json(run, out);
    g_assert_cmpint(fclose(out), ==, 0);
    remove_later("report.json");
    remove_later(SC_ACCEPTED_FILE);
    g_autofree char *line = g_strconcat("accept report.json ", words, NULL);
    g_autoptr(ScOptions) options = parse(line);
    return sc_cmd_accept(options);
}

static ScAccepted *read_list(const char *words, GError **error)
{
    g_autoptr(ScOptions) options = parse(words);
    return sc_accepted_file_read(options, error);
}

/* Each finding's reason, "-" for none or "new" if it was not accepted; and then the run's notes. */
static void assert_later_run(const char *paths, const char *expected)
{
    g_autoptr(ScAccepted) accepted = read_list("check shop.example", NULL);
    g_autoptr(ScRun) run = run_with_logo("http://localhost:3000", paths);
    run->accepted = accepted;
    sc_policy_apply(run);
    g_autoptr(GString) got = g_string_new(NULL);
    SC_EACH (const ScFinding, finding, run->findings) {
        const char *reason = finding->reason != NULL ? finding->reason : "-";
        g_string_append_printf(got, "%s ", finding->state == SC_STATE_IGNORED ? reason : "new");
    }
    for (guint i = 0; i < run->gaps->len; i++)
        g_string_append(got, run->gaps->pdata[i]);
    g_assert_cmpstr(g_strchomp(got->str), ==, expected);
}

static void test_sample_is_read_and_written_alike(void)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(ScAccepted) accepted = read_list("merge a.json --accepted " SAMPLES SC_ACCEPTED_FILE, &error);
    g_assert_no_error(error);
    const ScAcceptance *logo = accepted->entries->pdata[1];
    g_assert_cmpstr(logo->until, ==, "2099-01-31");
    g_assert_cmpstr(logo->pages->pdata[1], ==, "/about");
    g_autofree char *sample = sc_text_read_file(SAMPLES SC_ACCEPTED_FILE, NULL);
    g_autofree char *upgraded = sc_text_replace(sample, "\"schema\": 1", "\"schema\": 2");
    g_autofree char *written = sc_accepted_to_json(accepted);
    g_assert_cmpstr(written, ==, upgraded);
}

static void test_schema_2_is_read_and_written_alike(void)
{
    g_autoptr(ScAccepted) accepted = read_list("merge a.json --accepted " SAMPLE_2, NULL);
    g_autofree char *sample = sc_text_read_file(SAMPLE_2, NULL);
    g_autofree char *written = sc_accepted_to_json(accepted);
    g_assert_cmpstr(written, ==, sample);
}

static void test_counts_on_its_pages_only(void)
{
    g_assert_cmpint(accept_logo("/a /%7Eb", "A41BE6C2087D --reason soon"), ==, 0);
    assert_later_run("/a?from=mail /~b /c", "soon soon new");
    assert_later_run("/c", "new In sitecheck-accepted.json, these matched nothing, so remove those that are "
                           "settled: " LOGO " (image/broken).");
}

static void test_later_terms_leave_other_pages_alone(void)
{
    g_assert_cmpint(accept_logo("/a /b", "--all --reason first"), ==, 0);
    g_assert_cmpint(accept_logo("/b /c", LOGO " --reason second"), ==, 0);
    g_assert_cmpint(accept_logo("/c", LOGO), ==, 0);
    assert_later_run("/a /b /c", "first second second");
}

static void test_expires_and_is_renewed(void)
{
    write_file(SC_ACCEPTED_FILE,
               ENTRY("\"rule\": \"image/broken\", \"pages\": [\"/a\"], \"until\": \"2020/1/31\""));
    assert_later_run("/a", "new In sitecheck-accepted.json, these have expired and no longer count: " LOGO
                           " (image/broken, until 2020-01-31).");
    g_assert_cmpint(accept_logo("/a", "--all"), ==, 0);
    assert_later_run("/a", "-");
}

static void test_file_as_windows_saves_it(void)
{
    write_file(SC_ACCEPTED_FILE, "\xEF\xBB\xBF\r\n{\"schema\": 1,\r\n\r\n\"accepted\": [{\"id\": "
                                 "\"A41BE6C2087D\", \"pages\": [\"/a\"]}]}\r\n\r\n");
    assert_later_run("/a /b", "- new");
}

static void test_counts_on_its_last_day(void)
{
    g_autoptr(ScAccepted) accepted = sc_accepted_new("list.json", "2030-03-01");
    g_assert_false(sc_accepted_has_expired(accepted, &(ScAcceptance){.until = "2030-03-01"}));
    g_assert_true(sc_accepted_has_expired(accepted, &(ScAcceptance){.until = "2030-02-28"}));
}

static void test_mistakes_change_nothing(void)
{
    static const char *const mistakes[] = {LOGO " 0badc0de", "--all --until 2020-01-01",
                                           "--all --until 2099-02-30", "--all --until 01/02/2099"};
    for (size_t i = 0; i < G_N_ELEMENTS(mistakes); i++) {
        g_assert_cmpint(accept_logo("/a", mistakes[i]), ==, SC_EXIT_BAD_INPUT);
        g_assert_false(g_file_test(SC_ACCEPTED_FILE, G_FILE_TEST_EXISTS));
    }
    assert_refused("accept report.json", "or --all");
}

static void test_damaged_file_is_refused(void)
{
    static const char *const cases[][2] = {
        {"{\n<<<<<<< HEAD\n", "sitecheck-accepted.json:2: a merge conflict"},
        {"{\"schema\": 3}", "install a newer sitecheck"},
        {"{\"check\": {}}", "is not a list of accepted faults"},
        {"{\"Schema\": 1, \"accepted\": []}", "which has \"schema\": 2"},
        {ENTRY("\"pages\": [\"/\"], \"untill\": \"2020-01-01\""), ":2: unknown key \"untill\""},
        {ENTRY("\"pages\": [\"/\"], \"until\": \"31.01.2099\""), "write it as YYYY-MM-DD"},
        {ENTRY("\"pages\": [\"/\"], \"until\": 2099"), "\"until\" must be a string"},
        {ENTRY("\"pages\": [\"about\"]"), "starts with /"},
        {ENTRY("\"pages\": [\"/\"], \"seen\": []"), "accept the fault again"},
        {ENTRY("\"pages\": [\"/\"], \"seen\": [\"1a2b3c4d wide\"]"), "accept the fault again"},
        {ENTRY("\"reason\": null"), "needs \"pages\""},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        write_file(SC_ACCEPTED_FILE, cases[i][0]);
        g_assert_null(read_list("check shop.example", &error));
        assert_input_error(error, cases[i][1]);
    }
}

static void test_named_file(void)
{
    g_autoptr(GError) error = NULL;
    write_file("sitecheck.json", "{\"check\": {\"accepted\": \"known.json\"}}");
    g_assert_null(read_list("check shop.example", &error));
    assert_input_error(error, "known.json");
    remove_later("known.json");
    g_assert_cmpint(accept_logo("/a", "--all --reason named"), ==, 0);
    g_assert_false(g_file_test(SC_ACCEPTED_FILE, G_FILE_TEST_EXISTS));
    assert_later_run("/a", "named");
}

static void test_gates_file_wins_in_any_order(void)
{
    static const char *const configs[] = {
        "{\"gate\": {\"accepted\": \"gate.json\"}, \"check\": {\"accepted\": \"check.json\"}}",
        "{\"check\": {\"accepted\": \"check.json\"}, \"gate\": {\"accepted\": \"gate.json\"}}",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(configs); i++) {
        write_file("sitecheck.json", configs[i]);
        g_autoptr(ScOptions) options = parse("accept report.json --all");
        g_assert_cmpstr(options->accepted_file, ==, "gate.json");
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/accept/sample-is-read-and-written-alike", test_sample_is_read_and_written_alike);
    g_test_add_func("/accept/schema-2-is-read-and-written-alike", test_schema_2_is_read_and_written_alike);
    g_test_add_func("/accept/counts-on-its-pages-only", test_counts_on_its_pages_only);
    g_test_add_func("/accept/later-terms-leave-other-pages-alone", test_later_terms_leave_other_pages_alone);
    g_test_add_func("/accept/expires-and-is-renewed", test_expires_and_is_renewed);
    g_test_add_func("/accept/file-as-windows-saves-it", test_file_as_windows_saves_it);
    g_test_add_func("/accept/counts-on-its-last-day", test_counts_on_its_last_day);
    g_test_add_func("/accept/mistakes-change-nothing", test_mistakes_change_nothing);
    g_test_add_func("/accept/damaged-file-is-refused", test_damaged_file_is_refused);
    g_test_add_func("/accept/named-file", test_named_file);
    g_test_add_func("/accept/gates-file-wins-in-any-order", test_gates_file_wins_in_any_order);
    return run_in_scratch_folder();
}
