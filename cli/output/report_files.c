#include "cli/output/report_files.h"

#include "checks/registry.h"
#include "cli/commands/commands.h"
#include "cli/output/console.h"
#include "cli/output/staged_file.h"
#include "model/each.h"
#include "model/error.h"
#include "model/secrets/mask.h"
#include "model/stored/run_json.h"
#include "model/text.h"
#include "report/formats.h"
#include "report/github.h"

#include <errno.h>
#include <glib/gstdio.h>

typedef struct {
    ScReportFormat bit;
    const char *name;
    void (*write)(const ScReport *report, FILE *out);
} Format;

static void write_json(const ScReport *report, FILE *out)
{
    sc_run_write_json(report->run, out);
}

static void write_comment(const ScReport *report, FILE *out)
{
    g_autoptr(ScReport) public = sc_report_public(report);
    sc_comment_write(public != NULL ? public : report, out);
}

static const Format formats[] = {
    {SC_FORMAT_HTML, "site-check-report.html", sc_html_write},
    {SC_FORMAT_MARKDOWN, "site-check-report.md", sc_markdown_write},
    {SC_FORMAT_JSON, "site-check-report.json", write_json},
    {SC_FORMAT_JUNIT, "site-check-report.xml", sc_junit_write},
    {SC_FORMAT_COMMENT, "site-check-comment.md", write_comment},
};

bool sc_report_files_prepare(const ScOptions *options, GError **error)
{
    for (const Format *format = formats; format < formats + G_N_ELEMENTS(formats); format++) {
        if ((options->report_formats & format->bit) == 0)
            continue;
        g_autoptr(GError) cause = NULL;
        g_autoptr(ScStagedFile) trial = sc_staged_file_open_in(options->out_folder, format->name, &cause);
        if (trial != NULL)
            sc_staged_file_write(trial, "\n", 1);
        if (trial == NULL || !sc_staged_file_close(trial, &cause))
            return sc_input_fail(error, "%s", cause->message);
    }
    return true;
}

static bool is_same_file(const char *a, const char *b)
{
    GStatBuf first;
    GStatBuf second;
    return b != NULL && g_stat(a, &first) == 0 && g_stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

static bool is_input(const ScOptions *options, const char *path)
{
    for (char **argument = options->arguments; argument != NULL && *argument != NULL; argument++) {
        if (is_same_file(path, *argument))
            return true;
    }
    return is_same_file(path, options->baseline_file);
}

/* An earlier run's report in a format that was not chosen would pass for a result of this one. */
static void remove_stale_reports(const ScOptions *options)
{
    for (const Format *format = formats; format < formats + G_N_ELEMENTS(formats); format++) {
        g_autofree char *path = g_build_filename(options->out_folder, format->name, NULL);
        if ((options->report_formats & format->bit) != 0 || !g_file_test(path, G_FILE_TEST_IS_REGULAR) ||
            is_input(options, path))
            continue;
        if (g_unlink(path) != 0)
            sc_console_say("sitecheck: %s is from an earlier run, and cannot be removed: %s", path,
                           g_strerror(errno));
    }
}

/* Stages those of the `wanted` formats that were chosen. `files` has a place for each of `formats`. */
static bool stage_all(GPtrArray *files, unsigned wanted, const ScReport *report, const ScOptions *options,
                      GError **error)
{
    for (guint i = 0; i < files->len; i++) {
        if ((options->report_formats & wanted & formats[i].bit) == 0)
            continue;
        files->pdata[i] = sc_staged_file_open_in(options->out_folder, formats[i].name, error);
        if (files->pdata[i] == NULL)
            return false;
        formats[i].write(report, sc_staged_file_stream(files->pdata[i]));
        if (!sc_staged_file_close(files->pdata[i], error))
            return false;
    }
    return true;
}

static bool put_in_place(const GPtrArray *files, GStrvBuilder *paths, GError **error)
{
    SC_EACH_POINTER (ScStagedFile, file, files) {
        if (file == NULL)
            continue;
        if (!sc_staged_file_publish(file, error))
            return false;
        g_strv_builder_add(paths, file->name);
    }
    return true;
}

/* Only the JSON keeps tokens in the pages' addresses, so it is written before they are masked. */
ScReport *sc_report_files_write(ScRun *run, const ScOptions *options, char ***paths, GError **error)
{
    g_autoptr(GStrvBuilder) written = g_strv_builder_new();
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func((GDestroyNotify)sc_staged_file_free);
    g_ptr_array_set_size(files, G_N_ELEMENTS(formats));
    sc_mask_run(run, true);
    bool has_json = stage_all(files, SC_FORMAT_JSON, &(ScReport){.run = run}, options, error);
    sc_mask_run(run, false);
    ScReport *report = sc_report_new(run, sc_rule_find);
    report->lacks_json = (options->report_formats & SC_FORMAT_JSON) == 0;
    if (has_json && stage_all(files, ~(unsigned)SC_FORMAT_JSON, report, options, error) &&
        put_in_place(files, written, error)) {
        remove_stale_reports(options);
    } else {
        /* So that the summary's last line agrees with the exit code. */
        if (report->verdict == SC_VERDICT_PASS)
            report->verdict = SC_VERDICT_INCOMPLETE;
        sc_coverage_add_note(report->omissions,
                             "The reports could not be written; any in the folder are older.");
    }
    *paths = g_strv_builder_end(written);
    return report;
}

/* Returns 0 or an errno. */
static int append_to_file(const char *path, const char *text)
{
    FILE *file = g_fopen(path, "a");
    if (file == NULL)
        return errno;
    (void)fputs(text, file);
    return sc_close_stream(file);
}

static void append_job_summary(const ScReport *report)
{
    const char *path = g_getenv("GITHUB_STEP_SUMMARY");
    if (sc_text_is_blank(path))
        return;
    GStatBuf status;
    size_t used = g_stat(path, &status) == 0 ? MIN((size_t)status.st_size, SC_GITHUB_MAX_SUMMARY_BYTES) : 0;
    g_autofree char *summary = sc_github_summary(report, SC_GITHUB_MAX_SUMMARY_BYTES - used);
    int cause = *summary != '\0' ? append_to_file(path, summary) : EFBIG;
    if (cause != 0)
        sc_console_say("sitecheck: cannot add to the job summary %s: %s; see the reports instead", path,
                       g_strerror(cause));
}

int sc_report_files_publish(ScRun *run, const ScOptions *options)
{
    static const int exit_codes[] = {[SC_VERDICT_PASS] = SC_EXIT_PASS,
                                     [SC_VERDICT_FAIL] = SC_EXIT_FAIL,
                                     [SC_VERDICT_INCOMPLETE] = SC_EXIT_INCOMPLETE};
    g_auto(GStrv) paths = NULL;
    g_autoptr(GError) error = NULL;
    g_autoptr(ScReport) report = sc_report_files_write(run, options, &paths, &error);
    if (error != NULL)
        sc_console_say("sitecheck: %s", error->message);
    g_autoptr(ScReport) public = sc_report_public(report);
    append_job_summary(public != NULL ? public : report);

    const ScTerminal terminal = {sc_console_width(stdout), sc_console_has_colour(stdout)};
    const ScReport *shown = public != NULL && sc_console_is_public() ? public : report;
    g_autofree char *summary =
        options->quiet ? sc_terminal_verdict(shown, &terminal) : sc_terminal_summary(shown, &terminal, paths);
    return sc_console_print(summary, exit_codes[report->verdict]);
}
