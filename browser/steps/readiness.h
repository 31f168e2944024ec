/* Decides, from a look at the page and at its requests, whether it has finished drawing. */
#pragma once

#include "browser/settings.h"
#include "model/json.h"

/* What the page's side of the settle step saw. */
typedef struct {
    bool quiet;        /* Its timers are done and its DOM holds still. */
    bool cut_short;    /* It has work, or places to scroll to, beyond what is waited for. */
    bool sparse;       /* It shows next to nothing. */
    bool loading;      /* It shows nothing, or a spinner. */
    bool expects_more; /* A refresh, or a longer timer that it seems to wait for, is due. */
    bool waiting;      /* For --wait-for. */
    bool scrollable;   /* Scrolling could make it load more. */
    bool reading;      /* It seems to wait for the rest of a response. */
} ScReadiness;

ScReadiness sc_readiness_read(const cJSON *seen);

typedef struct {
    ScReadiness readiness;
    ScPurpose purpose;
    int status;
    gint64 since_ready_ms;    /* Since DOMContentLoaded. */
    gint64 since_progress_ms; /* Since the last answer to a first-time request. */
    bool network_moved;       /* While the page was being looked at. */
    bool request_open;
    bool script_broke;
} ScSettleState;

typedef enum {
    SC_SETTLE_LOOK_AGAIN,
    SC_SETTLE_WAIT,
    SC_SETTLE_SCROLL,
    SC_SETTLE_DONE,
} ScSettleAction;

ScSettleAction sc_settle_next(const ScSettleState *state);
