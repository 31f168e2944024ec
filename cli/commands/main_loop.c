#include "cli/commands/main_loop.h"

#include "cli/commands/commands.h"

#include <signal.h>

static const int stop_signals[] = {SIGINT, SIGTERM};

static void on_signal(uv_signal_t *handle, int signal)
{
    ScMainLoop *main_loop = handle->data;
    if (main_loop->signal != 0)
        return;
    main_loop->signal = signal;
    uv_stop(handle->loop);
}

ScMainLoop *sc_main_loop_new(unsigned kept_browsers)
{
    ScMainLoop *main_loop = g_new0(ScMainLoop, 1);
    uv_loop_init(&main_loop->loop);
    main_loop->browsers = sc_browsers_new(&main_loop->loop, kept_browsers);
    for (size_t i = 0; i < G_N_ELEMENTS(stop_signals); i++) {
        uv_signal_t *handler = &main_loop->handlers[i];
        uv_signal_init(&main_loop->loop, handler);
        handler->data = main_loop;
        uv_signal_start(handler, on_signal, stop_signals[i]);
        uv_unref((uv_handle_t *)handler);
    }
    return main_loop;
}

void sc_main_loop_free(ScMainLoop *main_loop)
{
    /* The handlers stay while the browser's files are removed, so that a second Ctrl-C cannot cut that
     * short. It only stops the loop, which is then run again. */
    sc_browsers_close(main_loop->browsers);
    do
        uv_run(&main_loop->loop, UV_RUN_DEFAULT);
    while (uv_loop_alive(&main_loop->loop));
    sc_browsers_free(main_loop->browsers);
    for (size_t i = 0; i < G_N_ELEMENTS(stop_signals); i++)
        uv_close((uv_handle_t *)&main_loop->handlers[i], NULL);
    uv_run(&main_loop->loop, UV_RUN_DEFAULT);
    uv_loop_close(&main_loop->loop);
    g_free(main_loop);
}

bool sc_main_loop_run(ScMainLoop *main_loop)
{
    main_loop->is_stopped = false;
    uv_run(&main_loop->loop, UV_RUN_DEFAULT);
    return main_loop->is_stopped;
}

void sc_main_loop_stop(void *data)
{
    ScMainLoop *main_loop = data;
    main_loop->is_stopped = true;
    uv_stop(&main_loop->loop);
}

const char *sc_main_loop_stop_reason(const ScMainLoop *main_loop)
{
    return main_loop->signal == SIGINT ? "the run was stopped by SIGINT" : "the run was stopped by SIGTERM";
}

int sc_main_loop_exit_code(const ScMainLoop *main_loop, int code)
{
    return main_loop->signal != 0 ? SC_EXIT_SIGNAL + main_loop->signal : code;
}
