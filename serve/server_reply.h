/* Turns an answer into the bytes of an HTTP/1.1 response. */
#pragma once

#include "serve/server.h"

typedef struct {
    GString *head;
    GBytes *body;
} ScWireReply;

/* Consumes `reply`. `request` is NULL if it could not be read. */
ScWireReply sc_server_reply_encode(ScReply reply, const ScServerRequest *request);
void sc_server_reply_clear(ScWireReply *wire);
