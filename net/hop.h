/* One request of a fetch, as libcurl sends it, and its answer. */
#pragma once

#include "net/public_only.h"
#include "net/request.h"

typedef struct {
    const ScRequest *request;
    const ScFetcherSettings *settings;
    ScResponse *response;
    CURL *easy;          /* Holds the cookies that earlier hops on this host have set. */
    GHashTable *renewed; /* Which those are, as sc_cookie_identity names them. */
    struct curl_slist *headers;
    GPtrArray *answer_headers;
    ScPublicOnly guard;
    size_t received_bytes;
    bool streamed; /* The request's `on_body` has had a part of the answer. */
} ScHop;

/* The pointers are borrowed. */
void sc_hop_init(ScHop *hop, const ScRequest *request, const ScFetcherSettings *settings);
void sc_hop_clear(ScHop *hop);

/* Makes this the hop to `url`, which it takes. */
void sc_hop_aim(ScHop *hop, ScUrl *url, bool keeps_cookies);

/* Sets up `easy` for the transfer. If the hop may not be sent, returns false, and `response` says why. */
bool sc_hop_prepare(ScHop *hop);

/* Completes `response`, once the transfer has ended with `result`. */
void sc_hop_read_answer(ScHop *hop, CURLcode result);

void sc_hop_fail(ScHop *hop, ScFailure failure, const char *reason);
