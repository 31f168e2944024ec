/* A small HTTP/1.1 server on the libuv loop: keep-alive, HEAD and byte ranges.
 *
 * It is not built on libwebsockets, which rewrites a path before handing it over: /c++.html arrives as
 * "/c  .html" and /a&b.html as "/a". The process must ignore SIGPIPE. */
#pragma once

#include "serve/server_request.h"

#include <uv.h>

/* One more closes the connection that has been quiet for longest. */
#define SC_MAX_CONNECTIONS 256
/* A longer head is answered with 431. */
#define SC_MAX_REQUEST_HEAD_BYTES ((size_t)32 * 1024)
/* How long a client may take to send a head, or go without reading its answer. */
#define SC_SERVER_PATIENCE_MS 30000

/* The server frees `location` and `body`; the other strings are static. All but `status` may be NULL. */
typedef struct {
    int status;
    const char *content_type;
    const char *cache_control;
    char *location;
    GBytes *body;
} ScReply;

typedef struct {
    const char *host;
    int port; /* 0 takes a free one. */
    /* A HEAD is answered like a GET; the server leaves out the body. */
    ScReply (*on_request)(const ScServerRequest *request, void *data);
    void *data;
} ScServerSettings;

typedef struct ScServer ScServer;

/* An address that cannot be listened on is an SC_ERROR_INPUT. */
ScServer *sc_server_start(uv_loop_t *loop, const ScServerSettings *settings, GError **error);
/* The loop must run afterwards, to close the sockets. */
void sc_server_free(ScServer *server);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScServer, sc_server_free)

int sc_server_port(const ScServer *server);

/* A plain-text answer that says no more than its status. */
ScReply sc_reply_plain(int status);
