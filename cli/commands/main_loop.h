/* The event loop of a command that uses the network, and the signals that end it. */
#pragma once

#include "engine/engine.h"

typedef struct {
    uv_loop_t loop;
    uv_signal_t handlers[2];
    int signal; /* SIGINT or SIGTERM, once one has come. */
    bool is_stopped;
    ScBrowsers *browsers;
} ScMainLoop;

/* Between two jobs, `kept_browsers` keep running. With none, a browser ends while the reports are written. */
ScMainLoop *sc_main_loop_new(unsigned kept_browsers);
/* Free whatever else uses the loop first. */
void sc_main_loop_free(ScMainLoop *main_loop);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScMainLoop, sc_main_loop_free)

/* Runs the loop until sc_main_loop_stop, which gives true, or until the first signal. Later ones are ignored.
 */
bool sc_main_loop_run(ScMainLoop *main_loop);
/* `data` is the ScMainLoop, so that this can be a job's `on_done`. */
void sc_main_loop_stop(void *data);

/* After a signal: the reason with which to cancel a job. */
const char *sc_main_loop_stop_reason(const ScMainLoop *main_loop);

/* `code`, unless a signal decides the exit code. */
int sc_main_loop_exit_code(const ScMainLoop *main_loop, int code);
