#include "engine/engine.h"

#include "cli/commands/commands.h"
#include "model/error.h"

#include <signal.h>

static const int stop_signals[] = {SIGINT, SIGTERM};

static void on_signal(uv_signal_t *handle, int signal)
{
    ScSession *session = handle->data;
    if (session->signal == 0)
        session->signal = signal;
    sc_session_end(session, "the run was stopped by %s", signal == SIGINT ? "SIGINT" : "SIGTERM");
}

static void on_deadline(void *data)
{
    ScSession *session = data;
    sc_session_end(session, "the run reached --max-time (%g s). Raise it, or check fewer pages",
                   (double)session->options->max_time_ms / 1000);
}

ScSession *sc_session_new(const ScOptions *options)
{
    ScSession *session = g_new(ScSession, 1);
    *session = (ScSession){.options = options,
                           .site = {.credentials = options->credentials},
                           .reference = {.credentials = options->compare_credentials}};
    uv_loop_init(&session->loop);
    for (size_t i = 0; i < G_N_ELEMENTS(stop_signals); i++) {
        uv_signal_init(&session->loop, &session->signal_handles[i]);
        session->signal_handles[i].data = session;
        uv_signal_start(&session->signal_handles[i], on_signal, stop_signals[i]);
    }
    uv_prepare_init(&session->loop, &session->watcher);
    session->watcher.data = session;
    session->deadline = sc_timer_new(&session->loop, on_deadline, session);
    if (options->max_time_ms > 0)
        sc_timer_start(session->deadline, options->max_time_ms);
    if (options->url != NULL)
        sc_session_set_site(session, options->url);
    return session;
}

void sc_session_set_site(ScSession *session, const ScUrl *start)
{
    const ScOptions *options = session->options;
    const ScUrl *reference = options->compare_url;
    session->site.start = sc_url_copy(start);
    if (reference != NULL)
        session->reference.start = sc_url_on_origin(start, reference->origin);
    if (options->block_third_party) {
        const char *hosts[] = {start->host, reference != NULL ? reference->host : NULL, NULL};
        session->allowed_hosts = g_strdupv((char **)hosts);
    }
    session->fetcher = sc_fetcher_new(
        &session->loop,
        &(ScFetcherSettings){options->timeout_ms, options->insecure, options->mobile, session->allowed_hosts,
                             &session->throttle, options->cdp_urls != NULL || options->browser_args != NULL});
}

void sc_session_free(ScSession *session)
{
    sc_sockets_close(session->sockets);
    sc_fetcher_free(session->fetcher);
    sc_timer_free(session->deadline);
    uv_close((uv_handle_t *)&session->watcher, NULL);
    /* The handlers stay while the browser's files are removed, so that a second Ctrl-C cannot
     * cut that short. */
    for (size_t i = 0; i < G_N_ELEMENTS(stop_signals); i++)
        uv_unref((uv_handle_t *)&session->signal_handles[i]);
    uv_run(&session->loop, UV_RUN_DEFAULT);
    for (size_t i = 0; i < G_N_ELEMENTS(stop_signals); i++)
        uv_close((uv_handle_t *)&session->signal_handles[i], NULL);
    uv_run(&session->loop, UV_RUN_DEFAULT);
    sc_sockets_free(session->sockets);
    uv_loop_close(&session->loop);
    sc_url_free(session->site.start);
    sc_url_free(session->reference.start);
    g_strfreev(session->allowed_hosts);
    g_clear_error(&session->ended);
    g_free(session);
}

/* Timers run before the loop blocks, so without this a stage that a timer ends would wait for
 * one more event. */
static void stop_when_done(uv_prepare_t *handle)
{
    const ScSession *session = handle->data;
    if (*session->awaited || session->ended != NULL)
        uv_stop(handle->loop);
}

bool sc_session_wait(ScSession *session, const bool *done)
{
    session->awaited = done;
    uv_prepare_start(&session->watcher, stop_when_done);
    while (!*done && session->ended == NULL)
        uv_run(&session->loop, UV_RUN_DEFAULT);
    uv_prepare_stop(&session->watcher);
    return session->ended == NULL;
}

void sc_session_end(ScSession *session, const char *format, ...)
{
    if (session->ended != NULL)
        return;
    va_list arguments;
    va_start(arguments, format);
    session->ended = g_error_new_valist(SC_ERROR, SC_ERROR_RUN, format, arguments);
    va_end(arguments);
}

static void on_slept(void *done)
{
    *(bool *)done = true;
}

bool sc_session_sleep(ScSession *session, gint64 delay_ms)
{
    bool done = false;
    ScTimer *timer = sc_timer_new(&session->loop, on_slept, &done);
    sc_timer_start(timer, delay_ms);
    bool goes_on = sc_session_wait(session, &done);
    sc_timer_free(timer);
    return goes_on;
}

typedef struct {
    const ScRequest *request;
    ScResponse *response;
    bool done;
} Errand;

static bool may_follow(const ScUrl *target, void *data)
{
    const ScRequest *request = ((Errand *)data)->request;
    return request->may_follow == NULL || request->may_follow(target, request->data);
}

static void on_response(ScResponse *response, void *data)
{
    Errand *errand = data;
    errand->response = response;
    errand->done = true;
}

ScResponse *sc_session_fetch(ScSession *session, const ScRequest *request)
{
    Errand errand = {.request = request};
    ScRequest own = *request;
    own.may_follow = may_follow;
    own.on_done = on_response;
    own.data = &errand;
    ScFetch *fetch = sc_fetch_start(session->fetcher, &own);
    sc_session_wait(session, &errand.done);
    if (!errand.done)
        sc_fetch_cancel(fetch);
    return errand.response;
}

int sc_session_exit_code(const ScSession *session, int code)
{
    return session->signal != 0 ? SC_EXIT_SIGNAL + session->signal : code;
}
