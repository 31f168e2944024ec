/* A one-shot libuv timer that can be freed at any time, also from its own callback. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <uv.h>

typedef struct ScTimer ScTimer;

ScTimer *sc_timer_new(uv_loop_t *loop, void (*on_due)(void *data), void *data);
void sc_timer_free(ScTimer *timer);

/* Replaces any earlier start. A delay of 0 or less means the loop's next turn. */
void sc_timer_start(ScTimer *timer, gint64 delay_ms);
void sc_timer_stop(ScTimer *timer);

/* Milliseconds on a monotonic clock. */
gint64 sc_now_ms(void);
