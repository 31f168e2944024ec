#include "cli/commands/task.h"

#include "cli/commands/accepted_file.h"
#include "cli/commands/url_list.h"
#include "cli/output/progress.h"
#include "cli/output/report_files.h"
#include "cli/output/snapshot_file.h"
#include "model/error.h"
#include "model/snapshot/snapshot.h"
#include "model/stored/run_json.h"

struct ScTask {
    const ScOptions *options;
    ScJob job;
    GPtrArray *urls;
    ScRun *baseline;
    ScAccepted *accepted;
    ScSnapshot *snapshot;
    ScRecorder *recorder;
    char *recorded; /* What the new snapshot holds. */
    ScEngine *engine;
    GError *error;
    void (*on_done)(void *data);
    void *data;
};

/* A folder has no address yet, but any will do: the engine moves the list onto the site's origin. */
static GPtrArray *read_url_list(const ScOptions *options, GError **error)
{
    g_autofree char *address = g_strconcat("http://127.0.0.1", options->job.path_prefix, NULL);
    g_autoptr(ScUrl) served = sc_url_parse(address);
    const ScUrl *start = options->job.site.url;
    return sc_url_list_read(options->urls_file, start != NULL ? start : served, error);
}

/* What only a job that judges needs. */
static bool read_inputs(ScTask *task, GError **error)
{
    const ScOptions *options = task->options;
    ScJob *job = &task->job;
    if (options->baseline_file != NULL)
        job->baseline = task->baseline = sc_run_load(options->baseline_file, &task->error);
    if (task->error == NULL)
        job->accepted = task->accepted = sc_accepted_file_read(options, &task->error);
    if (task->error == NULL && options->snapshot_file != NULL)
        job->reference.snapshot = task->snapshot = sc_snapshot_open(options->snapshot_file, &task->error);
    if (task->error == NULL)
        return sc_report_files_prepare(options, error);
    g_propagate_error(error, g_steal_pointer(&task->error));
    return false;
}

static bool prepare_recording(ScTask *task, GError **error)
{
    ScJob *job = &task->job;
    job->reference = (ScJobSite){.credentials = job->reference.credentials};
    job->screenshots = false;
    job->passes &= ~(unsigned)(SC_PASS_A11Y | SC_PASS_EXTERNAL);
    if (sc_snapshot_file_prepare(task->options, error))
        job->recorder = task->recorder = sc_recorder_new(error);
    return task->recorder != NULL;
}

static void on_job_done(void *data)
{
    ScTask *task = data;
    const GError *error = sc_engine_error(task->engine);
    if (error != NULL) {
        g_autofree char *message = sc_progress_redact(task->options, error->message);
        task->error = g_error_new_literal(error->domain, error->code, message);
    } else if (task->recorder != NULL) {
        g_autoptr(ScRun) run = sc_engine_take_run(task->engine);
        task->recorded = sc_snapshot_file_publish(task->options, task->recorder, run, &task->error);
    }
    task->on_done(task->data);
}

ScTask *sc_task_start(ScMainLoop *main_loop, const ScOptions *options, const ScListener *listener,
                      void (*on_done)(void *data), void *data, GError **error)
{
    g_autoptr(ScTask) task = g_new(ScTask, 1);
    *task = (ScTask){options, options->job, .on_done = on_done, .data = data};
    ScJob *job = &task->job;
    job->urls_name = options->urls_file;
    if (options->urls_file != NULL)
        job->urls = task->urls = read_url_list(options, error);
    if ((options->urls_file != NULL && task->urls == NULL) ||
        !(options->command == SC_COMMAND_SNAPSHOT ? prepare_recording : read_inputs)(task, error))
        return NULL;
    job->records_file = g_getenv("SITECHECK_RECORDS");
    /* While editing, an answer soon is worth more than five loads of each difference. */
    job->has_steady_sites = job->history != NULL || g_getenv("SITECHECK_STEADY_SITES") != NULL;
    task->engine = sc_engine_start(&main_loop->loop, main_loop->browsers, job, listener, on_job_done, task);
    return g_steal_pointer(&task);
}

void sc_task_free(ScTask *task)
{
    if (task == NULL)
        return;
    g_clear_pointer(&task->engine, sc_engine_free);
    g_clear_pointer(&task->urls, g_ptr_array_unref);
    g_clear_pointer(&task->baseline, sc_run_free);
    g_clear_pointer(&task->accepted, sc_accepted_free);
    sc_snapshot_free(task->snapshot);
    sc_recorder_free(task->recorder);
    g_free(task->recorded);
    g_clear_error(&task->error);
    g_free(task);
}

void sc_task_cancel(ScTask *task, const char *reason)
{
    sc_engine_cancel(task->engine, reason);
}

const GError *sc_task_error(const ScTask *task)
{
    return task->error;
}

ScRun *sc_task_take_run(ScTask *task)
{
    bool has_report = task->recorder == NULL && !g_error_matches(task->error, SC_ERROR, SC_ERROR_INPUT);
    return has_report ? sc_engine_take_run(task->engine) : NULL;
}

char *sc_task_describe_snapshot(const ScTask *task)
{
    return g_strdup(task->recorded);
}
