#include "model/http/probe.h"

#include "model/text.h"

#include <string.h>

#define SIGNATURE_BYTES 8

void sc_probe_free(ScProbe *probe)
{
    sc_url_free(probe->url);
    sc_url_free(probe->fallback);
    sc_response_free(probe->response);
    g_free(probe);
}

static bool has_at(const GString *body, size_t offset, const char *const *signatures)
{
    for (const char *const *each = signatures; *each != NULL && body->len > offset; each++) {
        if (g_str_has_prefix(body->str + offset, *each))
            return true;
    }
    return false;
}

static bool has_signature(const GString *body)
{
    static const char *const starts[] = {"\x89PNG", "\xFF\xD8\xFF", "GIF8", "RIFF", NULL};
    return has_at(body, 0, starts) || has_at(body, 4, (const char *const[]){"ftyp", NULL}) ||
           (body->len > 4 && memcmp(body->str, "\0\0\1\0", 4) == 0);
}

static bool claims_signature(const char *type)
{
    static const char *const types[] = {"image/png", "image/jpeg", "image/gif", "image/webp", NULL};
    return g_strv_contains(types, type);
}

/* Browsers and crawlers go by the bytes, whatever the type says; only SVG needs its type. */
static bool is_image(const ScResponse *response)
{
    return has_signature(response->body) ||
           (g_str_has_prefix(response->content_type, "image/") && response->body->len > 0 &&
            !claims_signature(response->content_type));
}

/* By its container alone, since the codecs of our browser are not every visitor's. An MP3 stream or a
 * playlist may start with anything. */
static bool is_unplayable(const ScResponse *response)
{
    static const char *const starts[] = {"\x1A\x45\xDF\xA3", "OggS", "fLaC", "ID3", "RF64", "FLV",
                                         "#EXTM3U",          "\xFF", "G",    NULL};
    static const char *const boxes[] = {"moov", "moof", "mdat", "free", "skip",
                                        "wide", "styp", "sidx", "pnot", NULL};
    const GString *body = response->body;
    const char *type = response->content_type;
    if (body->len < SIGNATURE_BYTES)
        return body->len == 0 && response->status == 200 && sc_text_matches(type, "^(audio|video|image)/");
    bool needs_signature =
        claims_signature(type) ||
        sc_text_matches(type, "^(audio|video)/(x-)?(mp4|m4[av]|quicktime|webm|ogg|wave?|flac)$");
    return needs_signature && !has_signature(body) && !has_at(body, 0, starts) && !has_at(body, 4, boxes);
}

const char *sc_probe_content_fault(const ScProbe *probe)
{
    const ScResponse *response = probe->response;
    bool wants_image = probe->kind == SC_PROBE_IMAGE || probe->kind == SC_PROBE_ICON;
    if (probe->kind == SC_PROBE_ICON && response->status == 204)
        return NULL;
    if (g_str_has_prefix(response->body->str, "version https://"))
        return "is a Git LFS pointer";
    if (wants_image && is_image(response))
        return NULL;
    if (sc_type_is_html(response->content_type))
        return "is answered with an HTML page";
    if (wants_image)
        return "is not an image";
    if (probe->kind == SC_PROBE_SPRITE)
        return strstr(response->content_type, "xml") == NULL ? "is served with the wrong Content-Type" : NULL;
    return is_unplayable(response) ? "is empty or corrupt" : NULL;
}

bool sc_probe_lacks_symbol(const ScProbe *probe, const char *fragment)
{
    const ScResponse *response = probe->response;
    if (!sc_probe_succeeded(probe) || response->status != 200 || response->clipped ||
        response->failure != SC_FAILURE_NONE || strstr(response->body->str, "svg") == NULL)
        return false;
    g_autofree char *id = sc_url_decode(fragment);
    g_autofree char *escaped = g_regex_escape_string(id, -1);
    g_autofree char *pattern = g_strdup_printf("\\sid\\s*=\\s*[\"']%s[\"']", escaped);
    return !g_regex_match_simple(pattern, response->body->str, G_REGEX_RAW, 0);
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
    return sc_probe_content_fault(probe) == NULL;
}
