#include "browser/visit/response.h"

#include "model/json.h"
#include "model/text.h"

#include <string.h>

static const struct {
    const char *pattern;
    ScFailure failure;
} failures[] = {
    {"_(CONNECTION_REFUSED|ADDRESS_UNREACHABLE|INTERNET_DISCONNECTED)", SC_FAILURE_UNREACHABLE},
    {"_UNSAFE_PORT", SC_FAILURE_OTHER},
    {"_NAME_", SC_FAILURE_NO_HOST},
    {"_CERT_", SC_FAILURE_CERTIFICATE},
    {"_TIMED_OUT", SC_FAILURE_TIMEOUT},
    {"_TOO_MANY_REDIRECTS", SC_FAILURE_REDIRECT_LOOP},
    {"_BLOCKED_BY_CLIENT", SC_FAILURE_BLOCKED},
    {"_(CONNECTION_|EMPTY_RESPONSE|CONTENT_LENGTH_MISMATCH|INCOMPLETE_CHUNKED)", SC_FAILURE_DROPPED},
    {"_(HTTP2_|NETWORK_CHANGED|SOCKET_NOT_CONNECTED)", SC_FAILURE_DROPPED},
};

ScFailure sc_net_error_failure(const char *error)
{
    for (size_t i = 0; i < G_N_ELEMENTS(failures); i++) {
        if (sc_text_matches(error, failures[i].pattern))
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

#define QUOTED "\"(?:\\\\.|[^\"\\\\])*+\""

/* With one of these, Google takes the link for an alternate, or for another document's. */
static bool is_qualifier(const char *name)
{
    return sc_text_matches(name, "^(anchor|hreflang|lang|media)$");
}

static bool says_canonical(const char *parameters)
{
    const GRegex *parameter = sc_text_regex(";\\s*([^\\s=;]+)\\s*=\\s*(" QUOTED "|[^\\s;]*)");
    g_autoptr(GMatchInfo) match = NULL;
    g_autofree char *relations = NULL;
    for (g_regex_match(parameter, parameters, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *name = g_match_info_fetch(match, 1);
        if (is_qualifier(name))
            return false;
        if (relations == NULL && g_ascii_strcasecmp(name, "rel") == 0)
            relations = g_match_info_fetch(match, 2);
    }
    return sc_text_matches(relations, "(^|[\"\\s])canonical($|[\"\\s])");
}

char **sc_link_header_canonicals(const char *header)
{
    g_autoptr(GStrvBuilder) targets = g_strv_builder_new();
    if (!sc_text_matches(header, "canonical"))
        return g_strv_builder_end(targets);
    const GRegex *link = sc_text_regex("<([^<>]*+)>((?:" QUOTED "|[^\",\\n])*+)");
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(link, header, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *target = g_match_info_fetch(match, 1);
        g_autofree char *parameters = g_match_info_fetch(match, 2);
        if (says_canonical(parameters))
            g_strv_builder_add(targets, g_strstrip(target));
    }
    return g_strv_builder_end(targets);
}
