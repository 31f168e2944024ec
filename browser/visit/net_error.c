#include "browser/visit/net_error.h"

#include "model/json.h"

#include <string.h>

static const struct {
    const char *part;
    ScFailure failure;
} failures[] = {
    {"_CONNECTION_REFUSED", SC_FAILURE_UNREACHABLE},
    {"_ADDRESS_UNREACHABLE", SC_FAILURE_UNREACHABLE},
    {"_INTERNET_DISCONNECTED", SC_FAILURE_UNREACHABLE},
    {"_UNSAFE_PORT", SC_FAILURE_OTHER},
    {"_NAME_", SC_FAILURE_NO_HOST},
    {"_CERT_", SC_FAILURE_CERTIFICATE},
    {"_TIMED_OUT", SC_FAILURE_TIMEOUT},
    {"_TOO_MANY_REDIRECTS", SC_FAILURE_REDIRECT_LOOP},
    {"_BLOCKED_BY_CLIENT", SC_FAILURE_BLOCKED},
    {"_CONNECTION_", SC_FAILURE_DROPPED},
    {"_EMPTY_RESPONSE", SC_FAILURE_DROPPED},
    {"_CONTENT_LENGTH_MISMATCH", SC_FAILURE_DROPPED},
    {"_INCOMPLETE_CHUNKED", SC_FAILURE_DROPPED},
    {"_HTTP2_", SC_FAILURE_DROPPED},
    {"_NETWORK_CHANGED", SC_FAILURE_DROPPED},
    {"_SOCKET_NOT_CONNECTED", SC_FAILURE_DROPPED},
};

ScFailure sc_net_error_failure(const char *error)
{
    for (size_t i = 0; i < G_N_ELEMENTS(failures) && error != NULL; i++) {
        if (strstr(error, failures[i].part) != NULL)
            return failures[i].failure;
    }
    return SC_FAILURE_OTHER;
}

char *sc_net_error_reason(const char *error)
{
    if (error == NULL || !g_str_has_prefix(error, "net::ERR_"))
        return g_strdup("network error");
    return g_strdelimit(g_ascii_strdown(error + strlen("net::ERR_"), -1), "_", ' ');
}

const char *sc_response_header(const cJSON *response, const char *name)
{
    return cJSON_GetStringValue(cJSON_GetObjectItem(sc_json_get(response, "headers"), name));
}

bool sc_request_is_prefetch(const cJSON *request)
{
    static const char *const headers[] = {"Next-Router-Prefetch", "Purpose", "Sec-Purpose", "X-Sec-Purpose",
                                          "X-Middleware-Prefetch"};
    for (size_t i = 0; i < G_N_ELEMENTS(headers); i++) {
        if (sc_response_header(request, headers[i]) != NULL)
            return true;
    }
    return false;
}
