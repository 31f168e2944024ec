#include "net/answer.h"

#include "net/headers.h"

#include <string.h>

int sc_answer_status(CURL *easy)
{
    long status = 0;
    curl_easy_getinfo(easy, CURLINFO_RESPONSE_CODE, &status);
    return (int)status;
}

static ScFailure failure_of(CURLcode result)
{
    switch (result) {
    case CURLE_OK:
    case CURLE_WRITE_ERROR: /* We had read enough. */
        return SC_FAILURE_NONE;
    case CURLE_COULDNT_CONNECT:
        return SC_FAILURE_UNREACHABLE;
    case CURLE_COULDNT_RESOLVE_HOST:
        return SC_FAILURE_NO_HOST;
    case CURLE_PEER_FAILED_VERIFICATION:
        return SC_FAILURE_CERTIFICATE;
    case CURLE_OPERATION_TIMEDOUT:
        return SC_FAILURE_TIMEOUT;
    case CURLE_GOT_NOTHING:
    case CURLE_RECV_ERROR:
    case CURLE_SEND_ERROR:
    case CURLE_PARTIAL_FILE:
    case CURLE_HTTP2:
    case CURLE_HTTP2_STREAM:
        return SC_FAILURE_DROPPED;
    default:
        return SC_FAILURE_OTHER;
    }
}

void sc_answer_read(ScResponse *response, CURL *easy, CURLcode result, const GPtrArray *headers)
{
    response->status = sc_answer_status(easy);
    response->failure = failure_of(result);
    if (response->failure != SC_FAILURE_NONE)
        response->reason = g_strdup(curl_easy_strerror(result));
    const char *type = sc_headers_find(headers, "Content-Type", 0);
    if (type != NULL) {
        g_free(response->content_type);
        response->content_type = g_strstrip(g_ascii_strdown(type, (gssize)strcspn(type, ";")));
    }
    if (response->status >= 300 && response->status < 400)
        response->location = g_strdup(sc_headers_find(headers, "Location", 0));
    response->challenged = sc_headers_find(headers, "cf-mitigated", 0) != NULL ||
                           sc_headers_find(headers, "x-vercel-mitigated", 0) != NULL;
    for (const char *cookie;
         (cookie = sc_headers_find(headers, "Set-Cookie", response->cookies->len)) != NULL;)
        g_ptr_array_add(response->cookies, g_strdup(cookie));
}
