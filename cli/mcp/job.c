#include "cli/mcp/job.h"

#include "cli/mcp/edits.h"
#include "cli/mcp/faults.h"
#include "cli/output/console.h"
#include "cli/output/progress.h"
#include "cli/output/report_files.h"
#include "model/error.h"
#include "model/text.h"
#include "net/timer.h"
#include "report/progress.h"
#include "report/wording.h"

#include <glib/gstdio.h>

#define MAX_KEPT_REPORTS 4
#define MAX_NOTICES 3
#define MAX_NOTICE_CHARS 250
#define MAX_OUTCOME_CHARS 1000
#define PROGRESS_INTERVAL_MS 1000

struct ScMcpJob {
    ScMcpContext *context;
    ScTool tool;
    ScMcpJobHandlers handlers;
    ScOptions *options;
    ScTask *task;
    GError *error;    /* Why it has no task. */
    ScTimer *refusal; /* Ends such a job. */
    GHashTable *files;
    ScMcpAnswer notes; /* What is to be said besides the outcome. */
    ScMcpAnswer answer;
    unsigned notices;
    char *progress;
    gint64 reported_ms;
    gint64 ended_ms;
};

ScMcpContext sc_mcp_context_init(ScMainLoop *main_loop, const ScOptions *options)
{
    return (ScMcpContext){main_loop,
                          options,
                          {.preview.named = g_strdupv(options->preview_origins)},
                          .reports = g_ptr_array_new_with_free_func((GDestroyNotify)sc_report_free)};
}

void sc_mcp_context_clear(ScMcpContext *context)
{
    sc_permissions_clear(&context->permissions);
    g_free(context->snapshot_file);
    g_ptr_array_unref(context->reports);
}

/* What an agent reads in CI ends up in the job's log, so it gets what the terminal would. */
static ScReport *public_if_needed(const ScReport *report)
{
    return sc_console_is_public() ? sc_report_public(report) : NULL;
}

void sc_mcp_context_explain(const ScMcpContext *context, const char *id, ScMcpAnswer *answer)
{
    for (guint i = 0; i < context->reports->len; i++) {
        const ScReport *report = context->reports->pdata[i];
        g_autoptr(ScReport) public = public_if_needed(report);
        if (!sc_faults_explain(public != NULL ? public : report, id, answer))
            continue;
        if (i > 0)
            sc_mcp_answer_say(answer, "This is from an earlier run, and not from the latest.");
        return;
    }
    sc_mcp_answer_fail(
        answer, "No recent answer of check or gate has this id. Call one of them, and use an id from it.");
}

/* After "--", no argument can be read as an option. */
static ScOptions *parse(const ScMcpContext *context, ScTool tool, char *const *arguments, GError **error)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, "sitecheck", sc_tool_name(tool), NULL);
    if (context->options->config_file != NULL)
        g_strv_builder_add_many(builder, "--config", context->options->config_file, NULL);
    g_strv_builder_add(builder, "--");
    g_strv_builder_addv(builder, (const char **)arguments);
    g_auto(GStrv) argv = g_strv_builder_end(builder);
    return sc_options_parse(argv, error);
}

/* It is the production that the same call has when the agent names none. */
static void name_production(ScMcpJob *job, char *const *arguments)
{
    g_autoptr(ScOptions) own = parse(job->context, job->tool, (char *[]){arguments[0], NULL}, NULL);
    const ScUrl *url = own != NULL ? own->job.reference.url : NULL;
    ScTrustedOrigins *origins = &job->context->permissions.production;
    g_strfreev(origins->named);
    origins->named = url != NULL ? g_strdupv((char *[]){url->origin, NULL}) : NULL;
}

/* A snapshot may be left from another day, or from before one that failed. */
static void say_what_is_compared(ScMcpJob *job)
{
    const char *file = job->options->snapshot_file;
    const ScJobSite *production = &job->options->job.reference;
    GStatBuf status;
    if (file != NULL && g_stat(file, &status) == 0) {
        gint64 age_s = g_get_real_time() / G_USEC_PER_SEC - status.st_mtime;
        g_autofree char *age = sc_wording_duration(MAX(age_s, 1) * 1000);
        sc_mcp_answer_say(&job->notes, "Compared with %s, taken %s before this run.", file, age);
    } else if (production->url != NULL || production->folder != NULL) {
        sc_mcp_answer_say(&job->notes, "Compared with %s.",
                          production->url != NULL ? production->url->origin : production->folder);
    }
}

static bool read_options(ScMcpJob *job, char *const *arguments, unsigned folder_number)
{
    for (char *const *word = arguments; *word != NULL; word++) {
        if (sc_permissions_forbid_path(*word))
            return sc_input_fail(
                &job->error, "%s is outside the project's folder; give a URL, or a path inside it", *word);
    }
    /* An agent that has taken a snapshot wants to know what it broke, even if the config file names
     * production. */
    bool uses_snapshot = job->tool == SC_TOOL_GATE && arguments[1] == NULL;
    char *words[] = {arguments[0], uses_snapshot ? job->context->snapshot_file : arguments[1], NULL};
    ScOptions *options = job->options = parse(job->context, job->tool, words, &job->error);
    if (options == NULL)
        return false;
    if (job->tool != SC_TOOL_SNAPSHOT)
        say_what_is_compared(job);
    name_production(job, arguments);
    sc_permissions_restrict(&job->context->permissions, &options->job, &job->notes);
    /* `explain` shows them, also where no HTML report does. */
    options->job.screenshots = true;
    g_autofree char *numbered = g_strdup_printf("%s/%u", options->out_folder, folder_number + 1);
    if (folder_number > 0)
        options->out_folder = g_string_chunk_insert(options->strings, numbered);
    return true;
}

static void on_notice(ScNoticeKind kind, const char *text, void *data)
{
    ScMcpJob *job = data;
    if (kind < SC_NOTICE_RESULT || job->notices++ >= MAX_NOTICES)
        return;
    g_autofree char *shown = sc_progress_redact(job->options, text);
    sc_mcp_answer_quote(&job->notes, "Warning: ", shown, MAX_NOTICE_CHARS);
}

static void on_progress(const char *noun, unsigned done, unsigned total, void *data)
{
    ScMcpJob *job = data;
    if (noun == NULL)
        return;
    g_free(job->progress);
    job->progress = sc_progress_format_line(&(ScProgressState){noun, done, total, 0});
    if (sc_now_ms() - job->reported_ms < PROGRESS_INTERVAL_MS)
        return;
    job->reported_ms = sc_now_ms();
    job->handlers.on_progress(job->handlers.data);
}

static void on_done(void *data)
{
    ScMcpJob *job = data;
    job->ended_ms = sc_now_ms();
    if (job->tool == SC_TOOL_SNAPSHOT && job->task != NULL && sc_task_error(job->task) == NULL) {
        g_free(job->context->snapshot_file);
        job->context->snapshot_file = g_strdup(job->options->output_file);
    }
    job->handlers.on_done(job->handlers.data);
}

ScMcpJob *sc_mcp_job_start(ScMcpContext *context, ScTool tool, char *const *arguments, unsigned folder_number,
                           const ScMcpJobHandlers *handlers)
{
    ScMcpJob *job = g_new(ScMcpJob, 1);
    *job = (ScMcpJob){context,
                      tool,
                      *handlers,
                      .refusal = sc_timer_new(&context->main_loop->loop, on_done, job),
                      .files = sc_edits_list_files(),
                      .notes = sc_mcp_answer_init(),
                      .answer = sc_mcp_answer_init(),
                      .progress = g_strdup("It is opening the site.")};
    if (read_options(job, arguments, folder_number))
        job->task =
            sc_task_start(context->main_loop, job->options,
                          &(ScListener){on_notice, on_progress, .data = job}, on_done, job, &job->error);
    if (job->task == NULL)
        sc_timer_start(job->refusal, 0);
    return job;
}

void sc_mcp_job_free(ScMcpJob *job)
{
    if (job == NULL)
        return;
    sc_task_free(job->task);
    sc_options_free(job->options);
    g_clear_error(&job->error);
    sc_timer_free(job->refusal);
    g_hash_table_unref(job->files);
    sc_mcp_answer_clear(&job->notes);
    sc_mcp_answer_clear(&job->answer);
    g_free(job->progress);
    g_free(job);
}

const char *sc_mcp_job_progress(const ScMcpJob *job)
{
    return job->progress;
}

bool sc_mcp_job_is_outdated(const ScMcpJob *job)
{
    g_autofree char *edited = sc_edits_find(job->files);
    return edited != NULL;
}

static void say_how_fresh(ScMcpJob *job)
{
    g_autofree char *edited = sc_edits_find(job->files);
    gint64 age_ms = sc_now_ms() - job->ended_ms;
    g_autofree char *age = sc_wording_duration(age_ms);
    if (edited != NULL)
        sc_mcp_answer_say(&job->answer,
                          "%s has changed since this run began, so the result may be out of date.", edited);
    if (age_ms >= PROGRESS_INTERVAL_MS)
        sc_mcp_answer_say(&job->answer, "This run ended %s ago. The same call now starts a new one.", age);
}

/* Markdown is the one that an agent reads best. */
static void say_where(ScMcpAnswer *answer, char *const *paths)
{
    const char *best = *paths;
    for (char *const *path = paths; *path != NULL; path++)
        best = g_str_has_suffix(*path, "report.md") ? *path : best;
    g_autofree char *absolute = best != NULL ? g_canonicalize_filename(best, NULL) : NULL;
    if (absolute != NULL)
        sc_mcp_answer_say(answer, "Report: %s", absolute);
}

/* Takes `run`. */
static void publish(ScMcpJob *job, ScRun *run)
{
    g_auto(GStrv) paths = NULL;
    g_autoptr(GError) error = NULL;
    ScReport *report = sc_report_files_write(run, job->options, &paths, &error);
    /* That is the task's, and the report outlives it. */
    run->accepted = NULL;
    report->own_run = run;
    g_autoptr(ScReport) public = public_if_needed(report);
    const ScReport *shown = public != NULL ? public : report;
    sc_mcp_answer_say(&job->answer, "%s: %s.", sc_wording_verdict(shown->verdict), shown->outcome);
    say_how_fresh(job);
    /* These qualify the verdict, so they stay near it. */
    g_string_append(job->answer.said, job->notes.said->str);
    g_string_truncate(job->notes.said, 0);
    say_where(&job->answer, paths);
    if (error != NULL)
        sc_mcp_answer_say(&job->answer, "No report was written: %s", error->message);
    sc_faults_list(shown, &job->answer);

    GPtrArray *kept = job->context->reports;
    g_ptr_array_insert(kept, 0, report);
    g_ptr_array_set_size(kept, (int)MIN(kept->len, MAX_KEPT_REPORTS));
}

static void tell_of_snapshot(ScMcpJob *job)
{
    g_autofree char *recorded = sc_task_describe_snapshot(job->task);
    const GPtrArray *reports = job->context->reports;
    const ScReport *latest = reports->len > 0 ? reports->pdata[0] : NULL;
    sc_mcp_answer_say(&job->answer, "The snapshot is in %s. After an edit, call gate to see what it broke.",
                      job->context->snapshot_file);
    say_how_fresh(job);
    if (latest != NULL && latest->run->gate && latest->verdict == SC_VERDICT_FAIL)
        sc_mcp_answer_say(&job->answer,
                          "The last gate failed, and gate no longer finds those of its faults that "
                          "this snapshot has. Tell the user of any that you have not fixed.");
    sc_mcp_answer_quote(&job->answer, "Snapshot: ", recorded, MAX_OUTCOME_CHARS);
}

const ScMcpAnswer *sc_mcp_job_conclude(ScMcpJob *job)
{
    const GError *error = job->task != NULL ? sc_task_error(job->task) : job->error;
    g_autoptr(ScRun) run = job->task != NULL ? sc_task_take_run(job->task) : NULL;
    bool has_pages = run != NULL ? run->pages->len > 0 : error == NULL;
    if (job->options != NULL)
        sc_permissions_settle(&job->context->permissions, &job->options->job, has_pages);
    if (error != NULL && job->task == NULL) {
        sc_mcp_answer_fail(&job->answer, "%s could not start: %s", sc_tool_name(job->tool), error->message);
    } else if (error != NULL && !has_pages) {
        sc_mcp_answer_fail(&job->answer, "%s could not run.", sc_tool_name(job->tool));
        sc_mcp_answer_quote(&job->answer, "Why: ", error->message, MAX_OUTCOME_CHARS);
    } else if (run != NULL) {
        publish(job, g_steal_pointer(&run));
    } else {
        tell_of_snapshot(job);
    }
    g_string_append(job->answer.said, job->notes.said->str);
    g_string_append(job->answer.quoted, job->notes.quoted->str);
    return &job->answer;
}
