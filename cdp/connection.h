/* Calls and events on one DevTools socket. */
#pragma once

#include "cdp/socket.h"

typedef struct ScConnection ScConnection;

/* Exactly one of `result` and `error` is set. Both are borrowed. */
typedef void (*ScReplyFunc)(cJSON *result, const char *error, void *data);
/* Hears of every call that the browser refuses, before the call's own `on_reply`. */
typedef void (*ScCallErrorFunc)(const char *method, const char *error, void *data);
typedef void (*ScEventFunc)(const char *method, cJSON *params, void *data);

typedef struct {
    const char *session;  /* NULL for the browser itself. */
    const char *method;   /* A literal. */
    cJSON *params;        /* Taken. May be NULL. */
    ScReplyFunc on_reply; /* NULL if an error need only be logged. */
    void *data;
    int timeout_ms; /* 0 for the default. */
} ScCall;

/* `socket` is open, and stays the caller's. Pass its messages to sc_connection_receive. */
ScConnection *sc_connection_new(uv_loop_t *loop, ScSocket *socket, ScCallErrorFunc on_error, void *data);
void sc_connection_free(ScConnection *connection);

void sc_connection_receive(ScConnection *connection, cJSON *message);

void sc_connection_call(ScConnection *connection, const ScCall *call);

/* For an error that arrives within a result, such as a script's exception. */
void sc_connection_log_error(const ScConnection *connection, const char *what, const char *error);

/* Sends a session's events to `on_event`. The session "" is the browser's own. */
void sc_connection_listen(ScConnection *connection, const char *session, ScEventFunc on_event, void *data);

bool sc_connection_listens(const ScConnection *connection, const char *session);

/* After this, no reply and no event goes to `data`. */
void sc_connection_forget(ScConnection *connection, const void *data);
