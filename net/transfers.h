/* Runs libcurl's transfers on the libuv loop. */
#pragma once

#include "net/timer.h"

#include <curl/curl.h>

typedef struct {
    uv_loop_t *loop;
    CURLM *multi; /* The owner adds transfers to it, and removes them. */
    ScTimer *timer;
    GHashTable *watches; /* The set of open uv_poll_t, whose `data` is this. */
    void (*on_done)(void *owner, CURLcode result);
} ScTransfers;

/* `on_done` gets the transfer's CURLOPT_PRIVATE, and must remove the transfer. */
void sc_transfers_init(ScTransfers *transfers, uv_loop_t *loop,
                       void (*on_done)(void *owner, CURLcode result));
void sc_transfers_clear(ScTransfers *transfers);
