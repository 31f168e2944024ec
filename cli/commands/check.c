/* sitecheck check: reads its inputs, runs the job and publishes the reports. */
#include "cli/commands/accepted_file.h"
#include "cli/commands/commands.h"
#include "cli/commands/main_loop.h"
#include "cli/commands/url_list.h"
#include "cli/output/console.h"
#include "cli/output/progress.h"
#include "cli/output/report_files.h"
#include "model/stored/run_json.h"

static int fail(const ScOptions *options, const GError *error)
{
    g_autofree char *message = sc_progress_redact(options, error->message);
    return sc_console_fail(&(GError){error->domain, error->code, message});
}

static int check(const ScOptions *options, const ScJob *job)
{
    ScProgress progress = {.options = options};
    ScListener listener = sc_progress_listener(&progress);
    g_autoptr(ScMainLoop) main_loop = sc_main_loop_new();
    ScEngine *engine = sc_main_loop_run_job(main_loop, job, &listener);
    g_autoptr(ScRun) run = sc_engine_take_run(engine);
    const GError *error = sc_engine_error(engine);
    int code = error != NULL ? fail(options, error) : SC_EXIT_PASS;
    if (run == NULL || code == SC_EXIT_BAD_INPUT)
        return code;
    run->interrupted = main_loop->signal != 0;
    return sc_main_loop_exit_code(main_loop, sc_report_files_publish(run, options));
}

/* A folder has no address yet, but any will do: the engine moves the list onto the site's origin. */
static GPtrArray *read_url_list(const ScOptions *options, GError **error)
{
    g_autofree char *address = g_strconcat("http://127.0.0.1", options->job.path_prefix, NULL);
    g_autoptr(ScUrl) served = sc_url_parse(address);
    const ScUrl *start = options->job.site.url;
    return sc_url_list_read(options->urls_file, start != NULL ? start : served, error);
}

int sc_cmd_check(const ScOptions *options)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) urls = options->urls_file != NULL ? read_url_list(options, &error) : NULL;
    g_autoptr(ScRun) baseline =
        error == NULL && options->baseline_file != NULL ? sc_run_load(options->baseline_file, &error) : NULL;
    g_autoptr(ScAccepted) accepted = error == NULL ? sc_accepted_file_read(options, &error) : NULL;
    if (error != NULL || !sc_report_files_prepare(options, &error))
        return sc_console_fail(error);
    ScJob job = options->job;
    job.urls = urls;
    job.urls_name = options->urls_file;
    job.baseline = baseline;
    job.accepted = accepted;
    job.records_file = g_getenv("SITECHECK_RECORDS");
    job.has_steady_sites = g_getenv("SITECHECK_STEADY_SITES") != NULL;
    return check(options, &job);
}
