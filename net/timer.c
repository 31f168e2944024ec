#include "net/timer.h"

struct ScTimer {
    uv_timer_t handle; /* First, so that freeing it frees the timer. */
    void (*on_due)(void *data);
    void *data;
};

static void on_timeout(uv_timer_t *handle)
{
    ScTimer *timer = (ScTimer *)handle;
    timer->on_due(timer->data);
}

ScTimer *sc_timer_new(uv_loop_t *loop, void (*on_due)(void *data), void *data)
{
    ScTimer *timer = g_new(ScTimer, 1);
    *timer = (ScTimer){.on_due = on_due, .data = data};
    uv_timer_init(loop, &timer->handle);
    return timer;
}

void sc_timer_free(ScTimer *timer)
{
    if (timer != NULL)
        uv_close((uv_handle_t *)&timer->handle, (uv_close_cb)g_free);
}

void sc_timer_start(ScTimer *timer, gint64 delay_ms)
{
    /* The loop's cached time would make the timer early by however long this turn has taken. */
    if (delay_ms > 0)
        uv_update_time(timer->handle.loop);
    uv_timer_start(&timer->handle, on_timeout, (uint64_t)MAX(delay_ms, 0), 0);
}

void sc_timer_stop(ScTimer *timer)
{
    uv_timer_stop(&timer->handle);
}

gint64 sc_now_ms(void)
{
    return g_get_monotonic_time() / 1000;
}
