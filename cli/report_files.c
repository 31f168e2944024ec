#include "cli/report_files.h"

#include "checks/registry.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "model/error.h"
#include "model/run_json.h"
#include "model/text.h"
#include "report/github.h"
#include "report/html.h"
#include "report/junit.h"
#include "report/markdown.h"
#include "report/terminal.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <unistd.h>

typedef struct {
    ScReportFormat bit;
    const char *name;
    void (*write)(const ScReport *report, FILE *out);
} Format;

static void write_json(const ScReport *report, FILE *out)
{
    sc_run_write_json(report->run, out);
}

static const Format formats[] = {
    {SC_FORMAT_HTML, "site-check-report.html", sc_html_write},
    {SC_FORMAT_MARKDOWN, "site-check-report.md", sc_markdown_write},
    {SC_FORMAT_JSON, "site-check-report.json", write_json},
    {SC_FORMAT_JUNIT, "site-check-report.xml", sc_junit_write},
};

/* A report under a temporary name beside its final one. Freeing it removes what was not moved into place. */
typedef struct {
    char *path;
    char *temporary_path;
} Draft;

static void draft_free(Draft *draft)
{
    if (draft->temporary_path != NULL)
        (void)g_unlink(draft->temporary_path);
    g_free(draft->temporary_path);
    g_free(draft->path);
    g_free(draft);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Draft, draft_free)

static bool cannot_write(const char *path, int cause, GError **error)
{
    bool is_full = cause == ENOSPC || cause == EDQUOT || cause == EFBIG;
    g_set_error(error, SC_ERROR, SC_ERROR_INPUT, "cannot write %s: %s; %schoose another folder with --out",
                path, g_strerror(cause), is_full ? "free some space, or " : "");
    return false;
}

/* Returns 0, or the errno of the first write that failed. */
static int close_file(FILE *file)
{
    int cause = 0;
    if (fflush(file) != 0 || ferror(file))
        cause = errno != 0 ? errno : EIO;
    /* Some file systems tell of a full disk only here, and others cannot sync at all. */
    else if (fsync(fileno(file)) != 0 && errno != EINVAL && errno != ENOTSUP)
        cause = errno;
    return fclose(file) != 0 && cause == 0 ? errno : cause;
}

static Draft *draft_new(const char *folder, const Format *format, const ScReport *report, GError **error)
{
    g_autoptr(Draft) draft = g_new0(Draft, 1);
    draft->path = g_build_filename(folder, format->name, NULL);
    if (g_file_test(draft->path, G_FILE_TEST_IS_DIR)) {
        cannot_write(draft->path, EISDIR, error);
        return NULL;
    }
    g_autofree char *temporary_path = g_build_filename(folder, ".site-check-XXXXXX", NULL);
    int descriptor = g_mkstemp_full(temporary_path, O_WRONLY | O_CLOEXEC, 0666);
    if (descriptor < 0) {
        cannot_write(draft->path, errno, error);
        return NULL;
    }
    draft->temporary_path = g_steal_pointer(&temporary_path);
    FILE *file = fdopen(descriptor, "w");
    g_assert(file != NULL);
    format->write(report, file);
    int cause = close_file(file);
    return cause == 0 || cannot_write(draft->path, cause, error) ? g_steal_pointer(&draft) : NULL;
}

static void write_one_byte(const ScReport *report G_GNUC_UNUSED, FILE *out)
{
    (void)fputc('\n', out);
}

static bool make_folder(const char *folder, GError **error)
{
    return g_mkdir_with_parents(folder, 0777) == 0 || cannot_write(folder, errno, error);
}

bool sc_report_files_prepare(const ScOptions *options, GError **error)
{
    if (!make_folder(options->out_folder, error))
        return false;
    for (const Format *format = formats; format < formats + G_N_ELEMENTS(formats); format++) {
        if ((options->report_formats & format->bit) == 0)
            continue;
        const Format trial = {format->bit, format->name, write_one_byte};
        g_autoptr(Draft) draft = draft_new(options->out_folder, &trial, NULL, error);
        if (draft == NULL)
            return false;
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

static bool write_reports(const ScReport *report, const ScOptions *options, GStrvBuilder *paths,
                          GError **error)
{
    /* A build step may have cleaned the folder away during the run. */
    if (!make_folder(options->out_folder, error))
        return false;
    g_autoptr(GPtrArray) drafts = g_ptr_array_new_with_free_func((GDestroyNotify)draft_free);
    for (const Format *format = formats; format < formats + G_N_ELEMENTS(formats); format++) {
        if ((options->report_formats & format->bit) == 0)
            continue;
        Draft *draft = draft_new(options->out_folder, format, report, error);
        if (draft == NULL)
            return false;
        g_ptr_array_add(drafts, draft);
    }
    for (guint i = 0; i < drafts->len; i++) {
        Draft *draft = drafts->pdata[i];
        if (g_rename(draft->temporary_path, draft->path) != 0)
            return cannot_write(draft->path, errno, error);
        g_clear_pointer(&draft->temporary_path, g_free);
        g_strv_builder_add(paths, draft->path);
    }
    remove_stale_reports(options);
    return true;
}

/* Returns 0 or an errno. */
static int append_to_file(const char *path, const char *text)
{
    FILE *file = g_fopen(path, "a");
    if (file == NULL)
        return errno;
    (void)fputs(text, file);
    return close_file(file);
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

int sc_report_files_publish(const ScRun *run, const ScOptions *options)
{
    static const int exit_codes[] = {[SC_VERDICT_PASS] = SC_EXIT_PASS,
                                     [SC_VERDICT_FAIL] = SC_EXIT_FAIL,
                                     [SC_VERDICT_INCOMPLETE] = SC_EXIT_INCOMPLETE};
    g_autoptr(ScReport) report = sc_report_new(run, sc_rule_find);
    g_autoptr(GStrvBuilder) written = g_strv_builder_new();
    g_autoptr(GError) error = NULL;
    if (!write_reports(report, options, written, &error)) {
        sc_console_say("sitecheck: %s", error->message);
        /* So that the summary's last line agrees with the exit code. */
        if (report->verdict == SC_VERDICT_PASS)
            report->verdict = SC_VERDICT_INCOMPLETE;
        sc_coverage_add_note(report->omissions,
                             "The reports could not be written; any in the folder are older.");
    }
    append_job_summary(report);

    g_auto(GStrv) paths = g_strv_builder_end(written);
    const ScTerminal terminal = {sc_console_width(stdout), sc_console_has_colour(stdout)};
    g_autofree char *summary = options->quiet ? sc_terminal_verdict(report, &terminal)
                                              : sc_terminal_summary(report, &terminal, paths);
    return sc_console_print(summary, exit_codes[report->verdict]);
}
