/* sitecheck check, gate and snapshot: runs one task, and tells its outcome. */
#include "cli/commands/commands.h"
#include "cli/commands/task.h"
#include "cli/output/console.h"
#include "cli/output/progress.h"
#include "cli/output/report_files.h"

int sc_cmd_check(const ScOptions *options)
{
    ScProgress progress = {.options = options};
    ScListener listener = sc_progress_listener(&progress);
    g_autoptr(ScMainLoop) main_loop = sc_main_loop_new(0);
    g_autoptr(GError) error = NULL;
    g_autoptr(ScTask) task =
        sc_task_start(main_loop, options, &listener, sc_main_loop_stop, main_loop, &error);
    if (task == NULL)
        return sc_console_fail(error);
    if (!sc_main_loop_run(main_loop)) {
        sc_task_cancel(task, sc_main_loop_stop_reason(main_loop));
        sc_main_loop_run(main_loop);
    }
    int code = sc_task_error(task) != NULL ? sc_console_fail(sc_task_error(task)) : SC_EXIT_PASS;
    g_autoptr(ScRun) run = sc_task_take_run(task);
    g_autofree char *recorded = sc_task_describe_snapshot(task);
    if (recorded != NULL && !options->quiet) {
        g_autofree char *line = g_strconcat(recorded, "\n", NULL);
        code = sc_console_print(line, code);
    }
    if (run == NULL)
        return sc_main_loop_exit_code(main_loop, code);
    run->interrupted = main_loop->signal != 0;
    return sc_main_loop_exit_code(main_loop, sc_report_files_publish(run, options));
}
