/* The event loop of a command that uses the network, and the signals that end it. */
#pragma once

#include "engine/engine.h"

typedef struct {
    uv_loop_t loop;
    uv_signal_t handlers[2];
    int signal; /* SIGINT or SIGTERM, once one has come. */
    ScBrowsers *browsers;
    ScEngine *engine; /* Cancelled by a signal. Without one, a signal stops the loop. */
} ScMainLoop;

ScMainLoop *sc_main_loop_new(void);
/* Free whatever else uses the loop first. */
void sc_main_loop_free(ScMainLoop *main_loop);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScMainLoop, sc_main_loop_free)

/* Runs the loop until the job is done, and returns its engine, which stays the loop's. Only once. */
ScEngine *sc_main_loop_run_job(ScMainLoop *main_loop, const ScJob *job, const ScListener *listener);

/* `code`, unless a signal decides the exit code. */
int sc_main_loop_exit_code(const ScMainLoop *main_loop, int code);
