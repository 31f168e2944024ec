#include "net/transfers.h"

static void act(ScTransfers *transfers, curl_socket_t socket, int events)
{
    int count = 0;
    curl_multi_socket_action(transfers->multi, socket, events, &count);
    for (const CURLMsg *message; (message = curl_multi_info_read(transfers->multi, &count)) != NULL;) {
        char *owner = NULL;
        curl_easy_getinfo(message->easy_handle, CURLINFO_PRIVATE, &owner);
        transfers->on_done(owner, message->data.result);
    }
}

static void on_ready(uv_poll_t *poll, int status, int events)
{
    uv_os_fd_t socket = CURL_SOCKET_BAD;
    uv_fileno((uv_handle_t *)poll, &socket);
    int flags =
        ((events & UV_READABLE) ? CURL_CSELECT_IN : 0) | ((events & UV_WRITABLE) ? CURL_CSELECT_OUT : 0);
    /* After a socket error, reading and writing is how curl learns which error it was. */
    act(poll->data, socket, status < 0 ? CURL_CSELECT_IN | CURL_CSELECT_OUT : flags);
}

static void close_watch(gpointer watch)
{
    uv_close(watch, (uv_close_cb)g_free);
}

static int on_socket(G_GNUC_UNUSED CURL *easy, curl_socket_t socket, int action, void *data,
                     void *socket_data)
{
    ScTransfers *transfers = data;
    uv_poll_t *watch = socket_data;
    if (action == CURL_POLL_REMOVE) {
        g_hash_table_remove(transfers->watches, watch);
        return 0;
    }
    if (watch == NULL) {
        watch = g_new0(uv_poll_t, 1);
        uv_poll_init_socket(transfers->loop, watch, socket);
        watch->data = transfers;
        g_hash_table_add(transfers->watches, watch);
        curl_multi_assign(transfers->multi, socket, watch);
    }
    int events = ((action & CURL_POLL_IN) ? UV_READABLE : 0) | ((action & CURL_POLL_OUT) ? UV_WRITABLE : 0);
    uv_poll_start(watch, events, on_ready);
    return 0;
}

static void on_due(void *data)
{
    act(data, CURL_SOCKET_TIMEOUT, 0);
}

static int on_timeout_changed(G_GNUC_UNUSED CURLM *multi, long timeout_ms, void *data)
{
    ScTransfers *transfers = data;
    if (timeout_ms < 0)
        sc_timer_stop(transfers->timer);
    else
        sc_timer_start(transfers->timer, timeout_ms);
    return 0;
}

void sc_transfers_init(ScTransfers *transfers, uv_loop_t *loop, void (*on_done)(void *owner, CURLcode result))
{
    curl_global_init(CURL_GLOBAL_DEFAULT);
    *transfers = (ScTransfers){loop, curl_multi_init(), sc_timer_new(loop, on_due, transfers),
                               g_hash_table_new_full(NULL, NULL, close_watch, NULL), on_done};
    curl_multi_setopt(transfers->multi, CURLMOPT_SOCKETFUNCTION, on_socket);
    curl_multi_setopt(transfers->multi, CURLMOPT_SOCKETDATA, transfers);
    curl_multi_setopt(transfers->multi, CURLMOPT_TIMERFUNCTION, on_timeout_changed);
    curl_multi_setopt(transfers->multi, CURLMOPT_TIMERDATA, transfers);
}

void sc_transfers_clear(ScTransfers *transfers)
{
    curl_multi_cleanup(transfers->multi);
    g_hash_table_unref(transfers->watches);
    sc_timer_free(transfers->timer);
    curl_global_cleanup();
}
