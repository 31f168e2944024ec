/* The job that a command line asks for, from reading the files that it names until it is done. It prints
 * nothing and does not run the loop, so a command can have one task after another. */
#pragma once

#include "cli/commands/main_loop.h"
#include "cli/options/options.h"

typedef struct ScTask ScTask;

/* Borrows `options`. NULL, with an SC_ERROR_INPUT, if a file cannot be read or the reports could not be
 * written. `on_done` runs once, and may free the task. */
ScTask *sc_task_start(ScMainLoop *main_loop, const ScOptions *options, const ScListener *listener,
                      void (*on_done)(void *data), void *data, GError **error);
/* In any state, and accepts NULL. No callback runs during or after this. */
void sc_task_free(ScTask *task);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScTask, sc_task_free)

/* Ends it early, with what it has. `on_done` follows, once its pages are closed. */
void sc_task_cancel(ScTask *task, const char *reason);

/* The rest is for a task that is done. */

/* Why it is not complete, with no secret in the message. Or NULL. */
const GError *sc_task_error(const ScTask *task);

/* What was checked, or NULL if there is nothing to report. Free it before the task. */
ScRun *sc_task_take_run(ScTask *task);

/* What the snapshot holds that the task has written, in a line. NULL if it has written none. */
char *sc_task_describe_snapshot(const ScTask *task);
