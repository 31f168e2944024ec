#include "net/hop.h"

#include "model/snapshot/entry.h"

#include <string.h>

/* Reading a small body to its end is cheaper than opening a new connection. */
#define DRAIN_BYTES ((size_t)64 * 1024)
#define PRIVATE_REASON "it is a private address"
#define DESKTOP_AGENT "Mozilla/5.0 (compatible; sitecheck/" SC_VERSION ")"
#define MOBILE_AGENT "Mozilla/5.0 (Linux; Android 10; compatible; sitecheck/" SC_VERSION ") Mobile"

void sc_hop_init(ScHop *hop, const ScRequest *request, const ScFetcherSettings *settings)
{
    *hop = (ScHop){.request = request,
                   .settings = settings,
                   .renewed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    if (request->site != NULL && request->site->recorder != NULL && request->form == NULL)
        hop->recorded = g_string_new(NULL);
}

void sc_hop_clear(ScHop *hop)
{
    curl_easy_cleanup(hop->easy);
    curl_slist_free_all(hop->headers);
    sc_response_free(hop->response);
    g_hash_table_unref(hop->renewed);
    if (hop->recorded != NULL)
        g_string_free(hop->recorded, TRUE);
}

void sc_hop_aim(ScHop *hop, ScUrl *url, bool keeps_cookies)
{
    if (!keeps_cookies) {
        g_clear_pointer(&hop->easy, curl_easy_cleanup);
        g_hash_table_remove_all(hop->renewed);
    }
    g_clear_pointer(&hop->headers, curl_slist_free_all);
    hop->received_bytes = 0;
    if (hop->recorded != NULL)
        g_string_truncate(hop->recorded, 0);
    sc_response_free(hop->response);
    hop->response = g_new(ScResponse, 1);
    *hop->response = (ScResponse){.url = url,
                                  .content_type = g_strdup(""),
                                  .cookies = g_ptr_array_new_with_free_func(g_free),
                                  .headers = g_ptr_array_new_with_free_func(g_free),
                                  .body = g_string_new(NULL)};
}

void sc_hop_fail(ScHop *hop, ScFailure failure, const char *reason)
{
    hop->response->failure = failure;
    g_free(hop->response->reason);
    hop->response->reason = g_strdup(reason);
}

/* 0 until a status line has arrived. */
static int status_of(CURL *easy)
{
    long status = 0;
    curl_easy_getinfo(easy, CURLINFO_RESPONSE_CODE, &status);
    return (int)status;
}

bool sc_hop_take_body(ScHop *hop, const char *bytes, size_t length)
{
    const ScRequest *request = hop->request;
    ScResponse *response = hop->response;
    hop->received_bytes += length;
    if (request->on_body != NULL && sc_status_is_success(response->status)) {
        hop->streamed = true;
        response->clipped = !request->on_body(bytes, length, request->data);
        return !response->clipped;
    }
    g_string_append_len(response->body, bytes,
                        (gssize)MIN(length, request->max_body_bytes - response->body->len));
    response->clipped = hop->received_bytes > request->max_body_bytes;
    return hop->received_bytes <= MAX(request->max_body_bytes, DRAIN_BYTES);
}

static size_t on_bytes(char *bytes, G_GNUC_UNUSED size_t one, size_t length, void *data)
{
    ScHop *hop = data;
    hop->response->status = status_of(hop->easy);
    if (hop->recorded != NULL && hop->received_bytes + length <= SC_MAX_RECORDED_BYTES)
        g_string_append_len(hop->recorded, bytes, (gssize)length);
    /* An event stream never ends, and may be silent from here on. */
    const char *type = NULL;
    curl_easy_getinfo(hop->easy, CURLINFO_CONTENT_TYPE, &type);
    bool endless = type != NULL && g_str_has_prefix(type, "text/event-stream");
    return sc_hop_take_body(hop, bytes, length) && (hop->streamed || !endless) ? length : 0;
}

static void add_header(ScHop *hop, const char *name, const char *value)
{
    /* "Name;" is how curl is told to send an empty value. */
    g_autofree char *line = g_strconcat(name, *value != '\0' ? ": " : ";", value, NULL);
    hop->headers = curl_slist_append(hop->headers, line);
}

/* The user's header of that name, if there is one, is there already. */
static void add_default_header(ScHop *hop, const char *name, const char *value)
{
    for (const struct curl_slist *line = hop->headers; line != NULL; line = line->next) {
        if (g_ascii_strncasecmp(line->data, name, strlen(name)) == 0 &&
            strcspn(line->data, ":;") == strlen(name))
            return;
    }
    add_header(hop, name, value);
}

static void add_secrets(ScHop *hop)
{
    const ScSite *site = hop->request->site;
    bool is_trusted = site != NULL && sc_site_trusts(site, hop->response->url);
    for (guint i = 0; is_trusted && i < site->credentials->headers->len; i++) {
        const ScPair *header = site->credentials->headers->pdata[i];
        add_header(hop, header->name, header->value);
    }
    /* These bypass the cookie engine, which leaves out whatever takes a request past 8 KB. */
    g_autofree char *cookies =
        is_trusted ? sc_site_cookie_header(site, hop->response->url, hop->renewed) : NULL;
    curl_easy_setopt(hop->easy, CURLOPT_COOKIE, cookies);
}

static void set_up_transfer(ScHop *hop)
{
    const ScFetcherSettings *settings = hop->settings;
    const ScUrl *url = hop->response->url;
    CURL *easy = hop->easy = hop->easy != NULL ? hop->easy : curl_easy_init();
    add_secrets(hop);
    add_default_header(hop, "Accept", hop->request->accept != NULL ? hop->request->accept : SC_ACCEPT_ANY);
    add_default_header(hop, "Accept-Language", "en-US,en;q=0.9");
    /* A locale or consent handshake sets a cookie and redirects to the same address until it gets it back. */
    curl_easy_setopt(easy, CURLOPT_COOKIEFILE, "");
    curl_easy_setopt(easy, CURLOPT_URL, url->href);
    curl_easy_setopt(easy, CURLOPT_HTTPHEADER, hop->headers);
    curl_easy_setopt(easy, CURLOPT_USERAGENT, settings->mobile ? MOBILE_AGENT : DESKTOP_AGENT);
    curl_easy_setopt(easy, CURLOPT_ACCEPT_ENCODING, "");
    curl_easy_setopt(
        easy, CURLOPT_TIMEOUT_MS,
        (long)MIN(settings->timeout_ms, hop->request->timeout_ms > 0 ? hop->request->timeout_ms : G_MAXINT));
    curl_easy_setopt(easy, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(easy, CURLOPT_SSL_VERIFYPEER, settings->insecure ? 0L : 1L);
    curl_easy_setopt(easy, CURLOPT_SSL_VERIFYHOST, settings->insecure ? 0L : 2L);
    curl_easy_setopt(easy, CURLOPT_WRITEFUNCTION, on_bytes);
    curl_easy_setopt(easy, CURLOPT_WRITEDATA, hop);
    curl_easy_setopt(easy, CURLOPT_HEADERFUNCTION, sc_headers_take_line);
    curl_easy_setopt(easy, CURLOPT_HEADERDATA, hop->response->headers);
    /* Chromium never sends loopback through a proxy, and a probe must see what the page saw. */
    if (sc_url_is_loopback(url))
        curl_easy_setopt(easy, CURLOPT_PROXY, "");
    if (hop->request->public_only)
        sc_public_only_guard(&hop->guard, easy, url);
    if (hop->request->form != NULL)
        curl_easy_setopt(easy, CURLOPT_POSTFIELDS, hop->request->form);
}

bool sc_hop_prepare(ScHop *hop)
{
    if (!sc_hosts_allow(hop->settings->allowed_hosts, hop->response->url))
        sc_hop_fail(hop, SC_FAILURE_BLOCKED, "blocked by --block-third-party");
    else if (hop->request->public_only && sc_url_is_private(hop->response->url))
        sc_hop_fail(hop, SC_FAILURE_PRIVATE, PRIVATE_REASON);
    else if (!sc_hop_is_played(hop))
        set_up_transfer(hop);
    return hop->response->failure == SC_FAILURE_NONE;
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

void sc_hop_read_answer(ScHop *hop, CURLcode result)
{
    hop->response->status = status_of(hop->easy);
    if (result == CURLE_COULDNT_CONNECT && hop->guard.has_refused)
        sc_hop_fail(hop, SC_FAILURE_PRIVATE, PRIVATE_REASON);
    else if (failure_of(result) != SC_FAILURE_NONE)
        sc_hop_fail(hop, failure_of(result), curl_easy_strerror(result));
    sc_hop_read_headers(hop);
    if (hop->recorded != NULL)
        sc_hop_record(hop, result == CURLE_OK && hop->recorded->len == hop->received_bytes);
}

void sc_hop_read_headers(ScHop *hop)
{
    ScResponse *response = hop->response;
    const GPtrArray *headers = response->headers;
    const char *type = sc_headers_find(headers, "Content-Type", 0);
    if (type != NULL) {
        g_free(response->content_type);
        response->content_type = g_strstrip(g_ascii_strdown(type, (gssize)strcspn(type, ";")));
    }
    if (response->status >= 300 && response->status < 400)
        response->location = g_strdup(sc_headers_find(headers, "Location", 0));
    response->challenged = sc_headers_find(headers, "cf-mitigated", 0) != NULL ||
                           sc_headers_find(headers, "x-vercel-mitigated", 0) != NULL;
    const char *cookie = NULL;
    while ((cookie = sc_headers_find(headers, "Set-Cookie", response->cookies->len)) != NULL) {
        g_ptr_array_add(response->cookies, g_strdup(cookie));
        g_hash_table_add(hop->renewed, sc_cookie_identity(cookie, response->url));
    }
}
