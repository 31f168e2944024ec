/* Reads what Chromium says about a request that failed or was answered. */
#pragma once

#include "model/http/response.h"

#include <cJSON.h>

/* The kind of failure behind an error such as "net::ERR_CONNECTION_REFUSED". */
ScFailure sc_net_error_failure(const char *error);

/* The error in words, such as "connection refused". */
char *sc_net_error_reason(const char *error);

/* One of a response's headers, whatever its letter case, or NULL. */
const char *sc_response_header(const cJSON *response, const char *name);

/* Whether the headers of the protocol's `request` say that it fetches ahead of need. */
bool sc_request_is_prefetch(const cJSON *request);

/* The targets, as written, of the canonical links in a Link header (RFC 8288). It may be NULL, or hold
 * several lines. */
char **sc_link_header_canonicals(const char *header);
