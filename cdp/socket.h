/* JSON messages over a browser's pipe or a WebSocket, or the one JSON answer to an HTTP request, through
 * libwebsockets. */
#pragma once

#include "cdp/message.h"

#include <uv.h>

typedef struct ScSockets ScSockets;
typedef struct ScSocket ScSocket;

/* Either callback may free the socket. */
typedef struct {
    void (*on_open)(void *data);
    /* `message` is NULL for one that could not be read. */
    void (*on_message)(cJSON *message, void *data);
    /* `status` is that of an HTTP answer which refused us, or 0. */
    void (*on_close)(const char *reason, int status, void *data);
    void *data;
} ScSocketHandlers;

/* Loading certificates takes time, so it is only done `with_tls`. NULL if
 * libwebsockets cannot use libuv. */
ScSockets *sc_sockets_new(uv_loop_t *loop, bool with_tls);
/* Free each socket, then close, then drain the loop, then free. Both accept NULL. */
void sc_sockets_close(ScSockets *sockets);
void sc_sockets_free(ScSockets *sockets);

/* Connects to a ws(s) or http(s) address. `host_header` may be NULL. NULL if that fails at once. The caller
 * sets the deadline. */
ScSocket *sc_socket_open(ScSockets *sockets, GUri *address, const char *host_header, bool insecure,
                         const ScSocketHandlers *handlers);
/* Takes our end of a browser's pipe, which is open already: on_open is not called. NULL if that fails. */
ScSocket *sc_socket_adopt(ScSockets *sockets, int descriptor, const ScSocketHandlers *handlers);
void sc_socket_free(ScSocket *socket);

void sc_socket_send(ScSocket *socket, const cJSON *message);
