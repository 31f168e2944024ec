#include "cli/commands/task.h"

#include "cli/commands/accepted_file.h"
#include "cli/commands/url_list.h"
#include "cli/output/progress.h"
#include "cli/output/report_files.h"
#include "model/error.h"
#include "model/stored/run_json.h"

struct ScTask {
    const ScOptions *options;
    ScJob job;
    GPtrArray *urls;
    ScRun *baseline;
    ScAccepted *accepted;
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

static bool read_inputs(ScTask *task, GError **error)
{
    const ScOptions *options = task->options;
    if (options->urls_file != NULL)
        task->urls = read_url_list(options, &task->error);
    if (task->error == NULL && options->baseline_file != NULL)
        task->baseline = sc_run_load(options->baseline_file, &task->error);
    if (task->error == NULL)
        task->accepted = sc_accepted_file_read(options, &task->error);
    if (task->error == NULL)
        return sc_report_files_prepare(options, error);
    g_propagate_error(error, g_steal_pointer(&task->error));
    return false;
}

static void on_job_done(void *data)
{
    ScTask *task = data;
    const GError *error = sc_engine_error(task->engine);
    if (error != NULL) {
        g_autofree char *message = sc_progress_redact(task->options, error->message);
        task->error = g_error_new_literal(error->domain, error->code, message);
    }
    task->on_done(task->data);
}

ScTask *sc_task_start(ScMainLoop *main_loop, const ScOptions *options, const ScListener *listener,
                      void (*on_done)(void *data), void *data, GError **error)
{
    g_autoptr(ScTask) task = g_new(ScTask, 1);
    *task = (ScTask){options, options->job, .on_done = on_done, .data = data};
    if (!read_inputs(task, error))
        return NULL;
    ScJob *job = &task->job;
    job->urls = task->urls;
    job->urls_name = options->urls_file;
    job->baseline = task->baseline;
    job->accepted = task->accepted;
    job->records_file = g_getenv("SITECHECK_RECORDS");
    job->has_steady_sites = g_getenv("SITECHECK_STEADY_SITES") != NULL;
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
    return g_error_matches(task->error, SC_ERROR, SC_ERROR_INPUT) ? NULL : sc_engine_take_run(task->engine);
}
