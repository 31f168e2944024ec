/* One request and its answer, as an entry of a HAR 1.2 file, and the keys by which a request finds one. */
#pragma once

#include "model/http/header_list.h"

#define SC_MAX_SNAPSHOT_BYTES ((gint64)2 * 1024 * 1024 * 1024)
/* Of one response. */
#define SC_MAX_RECORDED_BYTES ((size_t)20 * 1024 * 1024)
/* The name of the request header that tells on which page a socket was opened. */
#define SC_SOCKET_PAGE "X-Sitecheck-Page"

/* An entry without a response. Of the list `headers`, it keeps those that choose between answers, and so no
 * secret. `body` may be NULL. */
cJSON *sc_entry_new(const char *method, const char *url, const cJSON *headers, const char *body);

/* Adds the response, without its body. `status` is 0 for a request that failed. */
void sc_entry_set_response(cJSON *entry, int status, const cJSON *headers);

/* Only the start of a body that `is_partial` is known. */
void sc_entry_set_body(cJSON *entry, const char *bytes, size_t length, bool is_partial);

const char *sc_entry_url(const cJSON *entry);
int sc_entry_status(const cJSON *entry);
const cJSON *sc_entry_headers(const cJSON *entry); /* Of the response. */
const cJSON *sc_entry_content(const cJSON *entry);

typedef struct {
    guint64 loose;   /* Equal for requests that differ only in a time, a random number or a token. */
    guint64 exact;   /* Of the method, the address and the body. */
    guint64 variant; /* Of the headers. */
} ScEntryKey;

ScEntryKey sc_entry_key(const cJSON *entry);

/* A digest that is long enough to stand for `length` bytes, or with -1 for a string. */
guint64 sc_digest_of(const char *bytes, gssize length);
