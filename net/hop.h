/* One request of a fetch, as libcurl sends it, and its answer. */
#pragma once

#include "net/request.h"

#include <curl/curl.h>

/* Whether the host shows it without DNS: by its name, or as a number in any spelling. */
bool sc_url_is_private(const ScUrl *url);

typedef struct {
    int port;         /* The URL's. A connection to another one is to a proxy, which may be anywhere. */
    bool has_refused; /* An address that the host's name led to. */
} ScPublicOnly;

/* Lets the transfer of `url` connect to public addresses alone. `guard` must last as long as the transfer. */
void sc_public_only_guard(ScPublicOnly *guard, CURL *easy, const ScUrl *url);

/* A CURLOPT_HEADERFUNCTION. `lines` is a GPtrArray that frees strings, and ends up with the last answer's. */
size_t sc_headers_take_line(char *bytes, size_t one, size_t length, void *lines);

typedef struct {
    const ScRequest *request;
    const ScFetcherSettings *settings;
    ScResponse *response;
    CURL *easy;          /* Holds the cookies that earlier hops on this host have set. */
    GHashTable *renewed; /* Which those are, as sc_cookie_identity names them. */
    struct curl_slist *headers;
    ScPublicOnly guard;
    size_t received_bytes;
    GString *recorded; /* All of the body that has come, if the site is being recorded. Or NULL. */
    bool streamed;     /* The request's `on_body` has had a part of the answer. */
} ScHop;

/* The pointers are borrowed. */
void sc_hop_init(ScHop *hop, const ScRequest *request, const ScFetcherSettings *settings);
void sc_hop_clear(ScHop *hop);

/* Makes this the hop to `url`, which it takes. */
void sc_hop_aim(ScHop *hop, ScUrl *url, bool keeps_cookies);

static inline bool sc_hop_is_played(const ScHop *hop)
{
    return hop->request->site != NULL && hop->request->site->snapshot != NULL;
}

/* Sets up `easy` for the transfer. If the hop may not be sent, returns false, and `response` says why. */
bool sc_hop_prepare(ScHop *hop);

/* Completes `response`, once the transfer has ended with `result`. */
void sc_hop_read_answer(ScHop *hop, CURLcode result);

void sc_hop_fail(ScHop *hop, ScFailure failure, const char *reason);

/* For snapshot_hop.c: takes a part of the body, and returns whether more is wanted; and fills in what the
 * response's headers say. */
bool sc_hop_take_body(ScHop *hop, const char *bytes, size_t length);
void sc_hop_read_headers(ScHop *hop);

/* In snapshot_hop.c: gives the answer to the site's recorder, or completes `response` from its snapshot. */
void sc_hop_record(const ScHop *hop, bool is_whole);
void sc_hop_play(ScHop *hop);
