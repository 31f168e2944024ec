/* An HTTP server on the libuv loop, through libmicrohttpd. It adds byte ranges and the limits below. */
#pragma once

#include "model/json.h"

#include <uv.h>

/* One more closes the connection that was answered longest ago. */
#define SC_MAX_CONNECTIONS 256
/* A longer head is refused. */
#define SC_MAX_REQUEST_HEAD_BYTES ((size_t)32 * 1024)
/* The rest of a form's submission is dropped. */
#define SC_MAX_KEPT_BODY_BYTES ((size_t)8 * 1024 * 1024)
/* How long a client may go without sending or reading anything. */
#define SC_SERVER_IDLE_TIMEOUT_S 30

typedef struct {
    const char *method;
    const char *path;                /* As sent: it starts with a slash, and is still percent-encoded. */
    const char *query;               /* Without the question mark, or NULL. */
    const char *cookies, *languages; /* The headers Cookie and Accept-Language, or NULL. */
    GBytes *body;                    /* Of a form's submission, or NULL. No other body is read. */
} ScServerRequest;

/* The server frees `location`, `body` and `headers`; the other strings are static. All but `status` may be
 * NULL. */
typedef struct {
    int status;
    const char *content_type;
    const char *cache_control;
    char *location;
    GBytes *body;
    cJSON *headers; /* An object of further ones, which replace those above. */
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
/* The loop must run afterwards, to release the server. */
void sc_server_free(ScServer *server);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScServer, sc_server_free)

int sc_server_port(const ScServer *server);

/* Whether the method is GET or HEAD. */
bool sc_server_request_reads(const ScServerRequest *request);

/* A plain-text answer that says no more than its status. */
ScReply sc_reply_plain(int status);
