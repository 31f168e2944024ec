#include "engine/state.h"

#include "checks/press/press.h"
#include "model/error.h"

void sc_stage_done(void *data)
{
    ScEngine *engine = data;
    engine->phase = SC_ENGINE_STAGE_DONE;
    sc_timer_start(engine->wake, 0);
}

static void on_fetched(ScResponse *answer, void *data)
{
    g_autoptr(ScResponse) response = answer;
    ScEngine *engine = data;
    engine->fetch = NULL;
    engine->on_response(engine, response);
}

void sc_stage_fetch(ScEngine *engine, ScRequest request, ScResponseFunc *on_response)
{
    request.on_done = on_fetched;
    request.data = engine;
    engine->on_response = on_response;
    engine->fetch = sc_fetch_start(engine->fetcher, &request);
}

unsigned sc_stage_each_side(const ScEngine *engine)
{
    return (unsigned)engine->side_count;
}

ScSide *sc_stage_side(ScEngine *engine)
{
    return &engine->sides[engine->repetition];
}

void sc_engine_fail(ScEngine *engine, const GError *error)
{
    if (engine->stopped != NULL || engine->phase >= SC_ENGINE_CLOSING)
        return;
    engine->stopped = g_error_copy(error);
    sc_timer_start(engine->wake, 0);
}

void sc_engine_stop(ScEngine *engine, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autoptr(GError) error = g_error_new_valist(SC_ERROR, SC_ERROR_RUN, format, arguments);
    va_end(arguments);
    sc_engine_fail(engine, error);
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

void sc_engine_progress(const ScEngine *engine, const char *noun, unsigned done, unsigned total)
{
    if (engine->listener.on_progress != NULL)
        engine->listener.on_progress(noun, done, total, engine->listener.data);
}

static bool has_failed(int side, const ScFacts *page, const ScAttempt *attempt, void *engine)
{
    const ScLogEntry *thrown = NULL;
    g_autofree char *failure =
        sc_attempt_failure(&((ScEngine *)engine)->sides[side].audit, page, attempt, &thrown);
    return failure != NULL;
}

ScExploreSettings sc_engine_explore_settings(ScEngine *engine)
{
    const ScHistory *history = engine->job->history;
    ScExploreSettings settings = {.loader = engine->loader,
                                  .scope = &engine->sides[SC_SIDE_CHECKED].scope,
                                  .max_presses = engine->job->max_presses,
                                  .is_hurried = history != NULL,
                                  .is_narrow = history != NULL && sc_history_has_settled(history),
                                  .has_failed = has_failed,
                                  .differs = sc_results_differ,
                                  .data = engine};
    for (int side = 0; side < engine->side_count; side++)
        settings.sites[side] = &engine->sides[side].site;
    return settings;
}
