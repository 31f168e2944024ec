/* Slows pages and probes alike once a host has asked for a pause. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define SC_MAX_RETRY_AFTER_S 30

typedef struct {
    gint64 paused_until_ms;
    gint64 fruitless_ms; /* Time paused since the last request that got through. */
    unsigned window;     /* How many may be in flight; 0 until the site has objected. */
    unsigned successes;  /* Since the window last changed. */
} ScThrottle;

/* A 429 does, and so does a 503 that says for how long. `retry_after` is the header, or NULL. */
bool sc_status_asks_for_pause(int status, const char *retry_after);

/* Records such an answer for something that has had `earlier_refusals`.
 * Returns whether it is worth trying again after the pause. */
bool sc_throttle_refused(ScThrottle *throttle, const char *retry_after, unsigned earlier_refusals,
                         gint64 now_ms);

void sc_throttle_succeeded(ScThrottle *throttle);

/* How long to wait before starting anything. */
gint64 sc_throttle_pause_ms(const ScThrottle *throttle, gint64 now_ms);

bool sc_throttle_has_room(const ScThrottle *throttle, unsigned in_flight);

/* Whether this status is a gateway's hiccup, worth one more try. */
bool sc_status_is_transient(int status);
/* That, or a 429: the answer says nothing about the page. */
bool sc_status_asks_to_retry(int status);
