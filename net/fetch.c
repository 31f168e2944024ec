#include "net/fetch.h"

#include "net/timer.h"
#include "net/transfers.h"

#include <string.h>

#define RETRY_DELAY_MS 250
#define MAX_JAR_BYTES 4096
/* Reading a small body to its end is cheaper than opening a new connection. */
#define DRAIN_BYTES ((size_t)64 * 1024)
#define DESKTOP_AGENT "Mozilla/5.0 (compatible; sitecheck/" SC_VERSION ")"
#define MOBILE_AGENT "Mozilla/5.0 (Linux; Android 10; compatible; sitecheck/" SC_VERSION ") Mobile"

struct ScFetcher {
    ScFetcherSettings settings;
    ScTransfers *transfers;
    ScTimer *timer;
    GQueue waiting;
    GQueue running;
    GHashTable *reached; /* The set of origins of sites that have answered. */
};

struct ScFetch {
    ScFetcher *fetcher;
    ScRequest request;
    char *accept;
    char *form;
    GString *jar;         /* The cookies that earlier hops on this origin have set. */
    ScResponse *response; /* Of the current hop. */
    CURL *easy;
    struct curl_slist *headers;
    size_t received_bytes;
    gint64 not_before_ms;
    unsigned redirects;
    unsigned refusals;
    bool retried;
    bool streamed;
};

static void aim_at(ScFetch *fetch, ScUrl *url)
{
    sc_response_free(fetch->response);
    fetch->response = g_new(ScResponse, 1);
    *fetch->response = (ScResponse){.url = url,
                                    .content_type = g_strdup(""),
                                    .cookies = g_ptr_array_new_with_free_func(g_free),
                                    .body = g_string_new(NULL)};
    fetch->received_bytes = 0;
}

static void end_transfer(ScFetch *fetch)
{
    if (fetch->easy != NULL) {
        g_queue_remove(&fetch->fetcher->running, fetch);
        sc_transfers_remove(fetch->fetcher->transfers, fetch->easy);
    }
    g_clear_pointer(&fetch->easy, curl_easy_cleanup);
    g_clear_pointer(&fetch->headers, curl_slist_free_all);
    sc_timer_start(fetch->fetcher->timer, 0);
}

static void free_fetch(ScFetch *fetch)
{
    end_transfer(fetch);
    sc_response_free(fetch->response);
    g_free(fetch->accept);
    g_free(fetch->form);
    g_string_free(fetch->jar, TRUE);
    g_free(fetch);
}

static void complete(ScFetch *fetch)
{
    ScRequest request = fetch->request;
    ScResponse *response = g_steal_pointer(&fetch->response);
    free_fetch(fetch);
    request.on_done(response, request.data);
}

static int status_of(CURL *easy)
{
    long status = 0;
    curl_easy_getinfo(easy, CURLINFO_RESPONSE_CODE, &status);
    return (int)status;
}

static size_t on_bytes(char *bytes, G_GNUC_UNUSED size_t one, size_t length, void *data)
{
    ScFetch *fetch = data;
    const ScRequest *request = &fetch->request;
    ScResponse *response = fetch->response;
    if (request->on_body != NULL && sc_status_is_success(status_of(fetch->easy))) {
        fetch->streamed = true;
        response->clipped = !request->on_body(bytes, length, request->data);
        return response->clipped ? 0 : length;
    }
    g_string_append_len(response->body, bytes,
                        (gssize)MIN(length, request->max_body_bytes - response->body->len));
    fetch->received_bytes += length;
    response->clipped = fetch->received_bytes > request->max_body_bytes;
    /* An event stream never ends, and may be silent from here on. */
    const char *type = NULL;
    curl_easy_getinfo(fetch->easy, CURLINFO_CONTENT_TYPE, &type);
    bool endless = type != NULL && g_str_has_prefix(type, "text/event-stream");
    return endless || fetch->received_bytes > MAX(request->max_body_bytes, DRAIN_BYTES) ? 0 : length;
}

static void add_header(ScFetch *fetch, const char *name, const char *value)
{
    /* "Name;" is how curl is told to send an empty value. */
    g_autofree char *line = g_strconcat(name, *value != '\0' ? ": " : ";", value, NULL);
    fetch->headers = curl_slist_append(fetch->headers, line);
}

static void add_secrets(ScFetch *fetch)
{
    const ScSite *site = fetch->request.site;
    bool is_trusted = site != NULL && sc_site_trusts(site, fetch->response->url);
    for (guint i = 0; is_trusted && i < site->credentials->headers->len; i++) {
        const ScPair *header = site->credentials->headers->pdata[i];
        add_header(fetch, header->name, header->value);
    }
    g_autofree char *given = is_trusted ? sc_site_cookie_header(site, fetch->response->url) : NULL;
    g_autofree char *cookies =
        g_strconcat(fetch->jar->str, fetch->jar->len > 0 && given != NULL ? "; " : "", given, NULL);
    if (*cookies != '\0')
        add_header(fetch, "Cookie", cookies);
}

static void begin_transfer(ScFetch *fetch)
{
    const ScFetcherSettings *settings = &fetch->fetcher->settings;
    const ScUrl *url = fetch->response->url;
    CURL *easy = fetch->easy = curl_easy_init();
    add_header(fetch, "Accept", fetch->accept);
    add_secrets(fetch);
    curl_easy_setopt(easy, CURLOPT_URL, url->href);
    curl_easy_setopt(easy, CURLOPT_PRIVATE, fetch);
    curl_easy_setopt(easy, CURLOPT_HTTPHEADER, fetch->headers);
    curl_easy_setopt(easy, CURLOPT_USERAGENT, settings->mobile ? MOBILE_AGENT : DESKTOP_AGENT);
    curl_easy_setopt(easy, CURLOPT_ACCEPT_ENCODING, "");
    curl_easy_setopt(easy, CURLOPT_TIMEOUT_MS, (long)settings->timeout_ms);
    curl_easy_setopt(easy, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(easy, CURLOPT_SSL_VERIFYPEER, settings->insecure ? 0L : 1L);
    curl_easy_setopt(easy, CURLOPT_SSL_VERIFYHOST, settings->insecure ? 0L : 2L);
    curl_easy_setopt(easy, CURLOPT_WRITEFUNCTION, on_bytes);
    curl_easy_setopt(easy, CURLOPT_WRITEDATA, fetch);
    /* Chromium never sends loopback through a proxy, and a probe must see what the page saw. */
    if (sc_url_is_loopback(url))
        curl_easy_setopt(easy, CURLOPT_PROXY, "");
    if (fetch->form != NULL)
        curl_easy_setopt(easy, CURLOPT_POSTFIELDS, fetch->form);
    g_queue_push_tail(&fetch->fetcher->running, fetch);
    sc_transfers_add(fetch->fetcher->transfers, easy);
}

static void start_waiting(void *data)
{
    ScFetcher *fetcher = data;
    const ScThrottle *throttle = fetcher->settings.throttle;
    while (fetcher->waiting.length > 0 && fetcher->running.length < SC_MAX_FETCHES &&
           sc_throttle_has_room(throttle, fetcher->running.length)) {
        ScFetch *fetch = g_queue_peek_head(&fetcher->waiting);
        gint64 wait_ms = MAX(sc_throttle_pause_ms(throttle, sc_now_ms()), fetch->not_before_ms - sc_now_ms());
        if (wait_ms > 0) {
            sc_timer_start(fetcher->timer, wait_ms);
            return;
        }
        g_queue_pop_head(&fetcher->waiting);
        if (sc_hosts_allow(fetcher->settings.allowed_hosts, fetch->response->url)) {
            begin_transfer(fetch);
            continue;
        }
        fetch->response->failure = SC_FAILURE_BLOCKED;
        fetch->response->reason = g_strdup("blocked by --block-third-party");
        complete(fetch);
    }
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

static const char *header_of(const ScFetch *fetch, const char *name, size_t index)
{
    struct curl_header *header = NULL;
    return curl_easy_header(fetch->easy, name, index, CURLH_HEADER, -1, &header) == CURLHE_OK ? header->value
                                                                                              : NULL;
}

static void read_answer(ScFetch *fetch, CURLcode result)
{
    ScResponse *response = fetch->response;
    response->status = status_of(fetch->easy);
    response->failure = failure_of(result);
    if (response->failure != SC_FAILURE_NONE)
        response->reason = g_strdup(curl_easy_strerror(result));
    const char *type = header_of(fetch, "Content-Type", 0);
    if (type != NULL) {
        g_free(response->content_type);
        response->content_type = g_strstrip(g_ascii_strdown(type, (gssize)strcspn(type, ";")));
    }
    if (response->status >= 300 && response->status < 400)
        response->location = g_strdup(header_of(fetch, "Location", 0));
    response->challenged =
        header_of(fetch, "cf-mitigated", 0) != NULL || header_of(fetch, "x-vercel-mitigated", 0) != NULL;
    for (const char *cookie; (cookie = header_of(fetch, "Set-Cookie", response->cookies->len)) != NULL;)
        g_ptr_array_add(response->cookies, g_strdup(cookie));
}

static bool deserves_retry(ScFetch *fetch)
{
    const ScResponse *response = fetch->response;
    ScThrottle *throttle = fetch->fetcher->settings.throttle;
    if (fetch->request.once || fetch->streamed)
        return false;
    /* Another host's limit is no reason to slow down on the site. */
    bool is_site = fetch->request.site == NULL || sc_site_owns(fetch->request.site, response->url);
    if (response->status == 429)
        return is_site && !response->challenged &&
               sc_throttle_refused(throttle, header_of(fetch, "Retry-After", 0), fetch->refusals++,
                                   sc_now_ms());
    if (response->status != 0)
        sc_throttle_succeeded(throttle);
    if (fetch->retried ||
        !(sc_status_is_transient(response->status) || response->failure == SC_FAILURE_DROPPED))
        return false;
    fetch->retried = true;
    fetch->not_before_ms = sc_now_ms() + RETRY_DELAY_MS;
    return true;
}

static ScUrl *redirect_to_follow(ScFetch *fetch)
{
    const ScRequest *request = &fetch->request;
    ScResponse *response = fetch->response;
    g_autoptr(ScUrl) target = sc_url_resolve(response->url, response->location);
    if (target == NULL || fetch->form != NULL ||
        (request->may_follow != NULL && !request->may_follow(target, request->data)))
        return NULL;
    fetch->retried = false;
    if (++fetch->redirects <= SC_MAX_REDIRECTS)
        return g_steal_pointer(&target);
    response->failure = SC_FAILURE_REDIRECT_LOOP;
    g_free(response->reason);
    response->reason = g_strdup("too many redirects");
    return NULL;
}

/* A locale or consent handshake sets a cookie and redirects to the same address until it gets it back. */
static void carry_cookies(ScFetch *fetch, const ScUrl *next)
{
    const ScResponse *response = fetch->response;
    if (!sc_url_same_origin(response->url, next)) {
        g_string_truncate(fetch->jar, 0);
        return;
    }
    for (guint i = 0; i < response->cookies->len && fetch->jar->len < MAX_JAR_BYTES; i++) {
        const char *cookie = response->cookies->pdata[i];
        g_string_append_printf(fetch->jar, "%s%.*s", fetch->jar->len > 0 ? "; " : "",
                               (int)strcspn(cookie, ";"), cookie);
    }
}

static void on_transfer_done(void *owner, CURLcode result)
{
    ScFetch *fetch = owner;
    read_answer(fetch, result);
    const ScSite *site = fetch->request.site;
    if (fetch->response->status != 0 && site != NULL && sc_url_same_origin(site->start, fetch->response->url))
        g_hash_table_add(fetch->fetcher->reached, g_strdup(site->start->origin));
    ScUrl *next = deserves_retry(fetch) ? sc_url_copy(fetch->response->url) : redirect_to_follow(fetch);
    if (next == NULL) {
        complete(fetch);
        return;
    }
    end_transfer(fetch);
    carry_cookies(fetch, next);
    aim_at(fetch, next);
    g_queue_push_head(&fetch->fetcher->waiting, fetch);
}

ScFetcher *sc_fetcher_new(uv_loop_t *loop, const ScFetcherSettings *settings)
{
    ScFetcher *fetcher = g_new0(ScFetcher, 1);
    fetcher->settings = *settings;
    fetcher->reached = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    fetcher->transfers = sc_transfers_new(loop, on_transfer_done);
    fetcher->timer = sc_timer_new(loop, start_waiting, fetcher);
    return fetcher;
}

void sc_fetcher_free(ScFetcher *fetcher)
{
    if (fetcher == NULL)
        return;
    for (ScFetch *fetch; (fetch = g_queue_pop_head(&fetcher->running)) != NULL;)
        free_fetch(fetch);
    g_queue_clear_full(&fetcher->waiting, (GDestroyNotify)free_fetch);
    sc_transfers_free(fetcher->transfers);
    sc_timer_free(fetcher->timer);
    g_hash_table_unref(fetcher->reached);
    g_free(fetcher);
}

bool sc_fetcher_can_reach(const ScFetcher *fetcher, const ScUrl *url)
{
    return !fetcher->settings.browser_is_elsewhere || g_hash_table_contains(fetcher->reached, url->origin);
}

ScFetch *sc_fetch_start(ScFetcher *fetcher, const ScRequest *request)
{
    ScFetch *fetch = g_new0(ScFetch, 1);
    fetch->fetcher = fetcher;
    fetch->request = *request;
    fetch->accept = g_strdup(request->accept != NULL ? request->accept : SC_ACCEPT_ANY);
    fetch->form = g_strdup(request->form);
    fetch->jar = g_string_new(NULL);
    aim_at(fetch, sc_url_copy(request->url));
    g_queue_push_tail(&fetcher->waiting, fetch);
    sc_timer_start(fetcher->timer, 0);
    return fetch;
}

void sc_fetch_cancel(ScFetch *fetch)
{
    if (fetch == NULL)
        return;
    if (fetch->easy == NULL)
        g_queue_remove(&fetch->fetcher->waiting, fetch);
    free_fetch(fetch);
}
