#include "engine/state.h"

#include "model/error.h"

/* Timers run before the loop blocks, so without this a stage that a timer ends would wait for
 * one more event. */
static void stop_when_done(uv_prepare_t *handle)
{
    const ScEngine *engine = handle->data;
    if (*engine->awaited || engine->stopped != NULL)
        uv_stop(handle->loop);
}

bool sc_engine_wait(ScEngine *engine, const bool *done)
{
    engine->awaited = done;
    uv_prepare_start(&engine->watcher, stop_when_done);
    while (!*done && engine->stopped == NULL)
        uv_run(engine->loop, UV_RUN_DEFAULT);
    uv_prepare_stop(&engine->watcher);
    return engine->stopped == NULL;
}

void sc_engine_stop(ScEngine *engine, const char *format, ...)
{
    if (engine->stopped != NULL)
        return;
    va_list arguments;
    va_start(arguments, format);
    engine->stopped = g_error_new_valist(SC_ERROR, SC_ERROR_RUN, format, arguments);
    va_end(arguments);
}

static void on_slept(void *done)
{
    *(bool *)done = true;
}

bool sc_engine_sleep(ScEngine *engine, gint64 delay_ms)
{
    bool done = false;
    ScTimer *timer = sc_timer_new(engine->loop, on_slept, &done);
    sc_timer_start(timer, delay_ms);
    bool goes_on = sc_engine_wait(engine, &done);
    sc_timer_free(timer);
    return goes_on;
}

typedef struct {
    const ScRequest *request;
    ScResponse *response;
    bool done;
} PendingFetch;

static bool may_follow(const ScUrl *target, void *data)
{
    const ScRequest *request = ((PendingFetch *)data)->request;
    return request->may_follow == NULL || request->may_follow(target, request->data);
}

static void on_response(ScResponse *response, void *data)
{
    PendingFetch *pending = data;
    pending->response = response;
    pending->done = true;
}

ScResponse *sc_engine_fetch(ScEngine *engine, const ScRequest *request)
{
    PendingFetch pending = {.request = request};
    ScRequest own = *request;
    own.may_follow = may_follow;
    own.on_done = on_response;
    own.data = &pending;
    ScFetch *fetch = sc_fetch_start(engine->fetcher, &own);
    sc_engine_wait(engine, &pending.done);
    if (!pending.done)
        sc_fetch_cancel(fetch);
    return pending.response;
}

void sc_engine_fail(ScEngine *engine, const GError *error)
{
    if (engine->stopped == NULL)
        engine->stopped = g_error_copy(error);
}

void sc_engine_notify(const ScEngine *engine, ScNoticeKind kind, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (engine->listener.on_notice != NULL)
        engine->listener.on_notice(kind, text, engine->listener.data);
}

void sc_engine_notify_each(const ScEngine *engine, ScNoticeKind kind, const GPtrArray *sentences)
{
    for (guint i = 0; i < sentences->len; i++)
        sc_engine_notify(engine, kind, "%s", (const char *)sentences->pdata[i]);
}

void sc_engine_progress(const ScEngine *engine, const char *noun, unsigned done, unsigned total)
{
    if (engine->listener.on_progress != NULL)
        engine->listener.on_progress(noun, done, total, engine->listener.data);
}
