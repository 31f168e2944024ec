/* sitecheck watch: takes a snapshot, and then runs a round of the gate after each save. */
#include "checks/registry.h"
#include "cli/commands/commands.h"
#include "cli/commands/task.h"
#include "cli/output/console.h"
#include "cli/output/progress.h"
#include "cli/output/report_files.h"
#include "cli/watch/saves.h"
#include "cli/watch/tree.h"
#include "crawler/inputs/history.h"
#include "model/each.h"
#include "model/secrets/mask.h"
#include "model/snapshot/snapshot.h"
#include "model/text.h"
#include "net/timer.h"
#include "report/formats.h"

/* An editor writes a file in several steps, and a formatter may follow. */
#define QUIET_MS 50

typedef struct {
    ScMainLoop *main_loop;
    ScOptions round; /* A shallow copy of the user's, for the next task. */
    ScProgress progress;
    ScListener listener;
    ScSnapshot *snapshot;
    ScSaves *saves;
    ScTimer *timer;
    ScTask *task;
    GHashTable *shown; /* The set of the ids of the faults that this round has printed. */
    char *saved;       /* The file that the next round is for, or NULL. */
    unsigned changes;  /* Of the history, when the round began. */
    bool is_watching;
    bool has_retried;
    int code; /* With which it ends, if it never gets to watch. */
} Watch;

static void say(const char *text)
{
    g_autofree char *safe = sc_text_one_line(text);
    g_autofree char *line = g_strconcat(safe, "\n", NULL);
    sc_console_print(line, SC_EXIT_PASS);
}

static void on_glimpse(ScRun *run, void *progress)
{
    Watch *watch = (Watch *)((char *)progress - offsetof(Watch, progress));
    sc_mask_run(run, false);
    g_autoptr(ScReport) report = sc_report_new(run, sc_rule_find);
    g_autoptr(ScReport) public = sc_console_is_public() ? sc_report_public(report) : NULL;
    const ScReport *shown = public != NULL ? public : report;
    const ScTerminal terminal = {sc_console_width(stdout), sc_console_has_colour(stdout)};
    SC_EACH_POINTER (const ScRoot, root, shown->sections[SC_SECTION_BLOCKS]) {
        const char *id = root->cause->first->id;
        if (id == NULL || !g_hash_table_add(watch->shown, g_strdup(id)))
            continue;
        g_autofree char *text = sc_terminal_root(shown, &terminal, root);
        watch->listener.on_progress(NULL, 0, 0, progress);
        sc_console_print(text, SC_EXIT_PASS);
    }
}

static void begin_watching(Watch *watch)
{
    const char *folder = watch->round.watched_folder;
    g_autofree char *text = g_strdup_printf("Watching %s. Save a file to see what it breaks; Ctrl-C stops.",
                                            g_str_equal(folder, ".") ? "this folder" : folder);
    if (!watch->is_watching)
        say(text);
    watch->is_watching = true;
}

static void give_up(Watch *watch, const GError *error)
{
    int code = sc_console_fail(error);
    if (watch->is_watching)
        return;
    watch->code = code;
    sc_main_loop_stop(watch->main_loop);
}

static bool open_snapshot(Watch *watch, const char *path, GError **error)
{
    watch->round.snapshot_file = NULL;
    watch->round.job.reference.snapshot = watch->snapshot = sc_snapshot_open(path, error);
    return watch->snapshot != NULL;
}

static void end_snapshot(Watch *watch, ScTask *task)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *recorded = sc_task_describe_snapshot(task);
    watch->round.command = SC_COMMAND_WATCH;
    if (recorded == NULL || !open_snapshot(watch, watch->round.output_file, &error)) {
        give_up(watch, error != NULL ? error : sc_task_error(task));
        return;
    }
    if (!watch->round.quiet)
        say(recorded);
    begin_watching(watch);
    if (watch->saved == NULL)
        return;
    sc_console_say("Warning: a file was saved while the snapshot was taken, so that may hold the edit.");
    sc_history_doubt_all(watch->round.job.history);
    sc_timer_start(watch->timer, 0);
}

static void end_round(Watch *watch, ScTask *task)
{
    const GError *error = sc_task_error(task);
    g_autoptr(ScRun) run = sc_task_take_run(task);
    /* The dev server may have started again in mid-round, and the next round waits for it. */
    if (error != NULL && watch->is_watching && !watch->has_retried && run != NULL && run->pages->len > 0) {
        watch->has_retried = true;
        sc_timer_start(watch->timer, 0);
        return;
    }
    if (error != NULL)
        give_up(watch, error);
    if (error != NULL && !watch->is_watching)
        return;
    if (run != NULL)
        sc_report_files_publish(run, &watch->round);
    begin_watching(watch);
    bool saw_change = sc_history_changes(watch->round.job.history) != watch->changes;
    if (sc_saves_end_round(watch->saves, saw_change, sc_now_ms()))
        sc_timer_start(watch->timer, 0);
}

static void on_task_done(void *data)
{
    Watch *watch = data;
    g_autoptr(ScTask) task = g_steal_pointer(&watch->task);
    (watch->round.command == SC_COMMAND_SNAPSHOT ? end_snapshot : end_round)(watch, task);
}

static void start_task(void *data)
{
    Watch *watch = data;
    g_autofree char *saved = g_steal_pointer(&watch->saved);
    g_autofree char *heading = saved != NULL ? g_strdup_printf("Saved %s.", saved) : NULL;
    if (heading != NULL && !watch->round.quiet) {
        sc_console_print("\n", SC_EXIT_PASS);
        say(heading);
    }
    g_hash_table_remove_all(watch->shown);
    watch->changes = sc_history_changes(watch->round.job.history);
    if (watch->round.command != SC_COMMAND_SNAPSHOT)
        sc_saves_begin_round(watch->saves);
    g_autoptr(GError) error = NULL;
    watch->task =
        sc_task_start(watch->main_loop, &watch->round, &watch->listener, on_task_done, watch, &error);
    if (watch->task == NULL)
        give_up(watch, error);
}

static void on_save(const char *path, void *data)
{
    Watch *watch = data;
    if (!sc_saves_note(watch->saves, path, sc_now_ms()))
        return;
    sc_history_note_save(watch->round.job.history, path);
    g_free(watch->saved);
    watch->saved = g_strdup(path);
    watch->has_retried = false;
    if (watch->round.command == SC_COMMAND_SNAPSHOT)
        return;
    if (watch->task != NULL)
        watch->listener.on_progress(NULL, 0, 0, &watch->progress);
    g_clear_pointer(&watch->task, sc_task_free);
    sc_timer_start(watch->timer, QUIET_MS);
}

static int run(Watch *watch, const ScOptions *options)
{
    const ScJobSite *production = &options->job.reference;
    if (production->url == NULL && production->folder == NULL && options->snapshot_file == NULL)
        watch->round.command = SC_COMMAND_SNAPSHOT;
    g_autoptr(GError) error = NULL;
    if (!sc_report_files_prepare(options, &error) ||
        (options->snapshot_file != NULL && !open_snapshot(watch, options->snapshot_file, &error)))
        return sc_console_fail(error);
    g_autoptr(ScTree) tree =
        sc_tree_watch(&watch->main_loop->loop, options->watched_folder,
                      (const char *[]){options->out_folder, NULL}, on_save, watch, &error);
    if (tree == NULL)
        return sc_console_fail(error);
    sc_timer_start(watch->timer, 0);
    sc_main_loop_run(watch->main_loop);
    return sc_main_loop_exit_code(watch->main_loop, watch->code);
}

int sc_cmd_watch(const ScOptions *options)
{
    g_autoptr(ScMainLoop) main_loop = sc_main_loop_new(1);
    Watch watch = {main_loop,
                   *options,
                   {.options = options},
                   .saves = sc_saves_new(),
                   .shown = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    watch.listener = sc_progress_listener(&watch.progress);
    watch.listener.on_glimpse = options->quiet ? NULL : on_glimpse;
    watch.timer = sc_timer_new(&main_loop->loop, start_task, &watch);
    watch.round.job.history = sc_history_new();
    int code = run(&watch, options);
    sc_task_free(watch.task);
    sc_timer_free(watch.timer);
    sc_snapshot_free(watch.snapshot);
    sc_history_free(watch.round.job.history);
    sc_saves_free(watch.saves);
    g_hash_table_unref(watch.shown);
    g_free(watch.saved);
    return code;
}
