#include "model/probe.h"

#include <string.h>

void sc_probe_free(ScProbe *probe)
{
    sc_url_free(probe->url);
    sc_url_free(probe->fallback);
    sc_response_free(probe->response);
    g_free(probe);
}

/* Browsers and crawlers go by the bytes, whatever the type says; only SVG needs its type. */
static bool is_image(const ScResponse *response)
{
    static const char *const sniffed_types[] = {"image/png", "image/jpeg", "image/gif", "image/webp", NULL};
    const char *start = response->body->str;
    bool has_signature = g_str_has_prefix(start, "\x89PNG") || g_str_has_prefix(start, "\xFF\xD8\xFF") ||
                         g_str_has_prefix(start, "GIF8") || g_str_has_prefix(start, "RIFF") ||
                         (response->body->len > 8 && memcmp(start + 4, "ftyp", 4) == 0);
    return has_signature || (g_str_has_prefix(response->content_type, "image/") && response->body->len > 0 &&
                             !g_strv_contains(sniffed_types, response->content_type));
}

bool sc_probe_succeeded(const ScProbe *probe)
{
    const ScResponse *response = probe->response;
    if (response == NULL || response->failure == SC_FAILURE_REDIRECT_LOOP || response->status < 200 ||
        response->status >= 400)
        return false;
    /* A redirect that we may not follow shows, at least, that the URL is known. */
    if (probe->kind == SC_PROBE_LINK || probe->kind == SC_PROBE_EXTERNAL || response->status >= 300)
        return true;
    return probe->kind == SC_PROBE_IMAGE ? is_image(response) : !sc_type_is_html(response->content_type);
}
