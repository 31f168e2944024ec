/* Runs libcurl's transfers on the libuv loop. */
#pragma once

#include <curl/curl.h>
#include <uv.h>

typedef struct ScTransfers ScTransfers;

/* `on_done` gets the transfer's `owner`, and must remove the transfer. */
ScTransfers *sc_transfers_new(uv_loop_t *loop, void (*on_done)(void *owner, CURLcode result));
void sc_transfers_free(ScTransfers *transfers);

void sc_transfers_add(ScTransfers *transfers, CURL *easy, void *owner);
void sc_transfers_remove(ScTransfers *transfers, CURL *easy);
