#include "net/fetch.h"

#include "net/address.h"
#include "net/answer.h"
#include "net/headers.h"
#include "net/timer.h"
#include "net/transfers.h"

#include <string.h>

#define RETRY_DELAY_MS 250
/* How soon a host asks again while all hosts together have SC_MAX_FETCHES open. */
#define CROWDED_DELAY_MS 50
/* Of SC_MAX_FETCHES. The rest stay free for the sites themselves. */
#define MAX_FETCHES_FOR_EXTERNAL 96
#define MAX_EXTERNAL_TIMEOUTS 4
/* Reading a small body to its end is cheaper than opening a new connection. */
#define DRAIN_BYTES ((size_t)64 * 1024)
#define PRIVATE_REASON "it is a private address"
#define DESKTOP_AGENT "Mozilla/5.0 (compatible; sitecheck/" SC_VERSION ")"
#define MOBILE_AGENT "Mozilla/5.0 (Linux; Android 10; compatible; sitecheck/" SC_VERSION ") Mobile"

struct ScFetcher {
    uv_loop_t *loop;
    ScFetcherSettings settings;
    ScTransfers *transfers;
    GHashTable *hosts; /* An origin, or the name of an external host, to its Host. */
    unsigned running;
};

typedef struct {
    ScFetcher *fetcher;
    ScThrottle throttle;
    ScTimer *timer;
    GQueue waiting[SC_MAX_FETCHES_PER_HOST]; /* By their `max_per_host`, the highest first. */
    GQueue running;
    bool reached;       /* It is a site's, and has answered. */
    unsigned timeouts;  /* In a row. */
    const char *spared; /* Why an external host is asked no more, or NULL. */
} Host;

struct ScFetch {
    Host *host;    /* Of the current hop. */
    GQueue *queue; /* The one of the host's that `link` is in. */
    GList link;
    ScRequest request;
    char *accept;
    char *form;
    ScResponse *response; /* Of the current hop. */
    CURL *easy;           /* Holds the cookies that earlier hops on this origin have set. */
    GHashTable *renewed;  /* Which those are, as sc_cookie_identity names them. */
    struct curl_slist *headers;
    GPtrArray *answer_headers;
    size_t received_bytes;
    gint64 not_before_ms;
    unsigned redirects;
    unsigned refusals;
    bool retried;
    bool streamed;
    bool met_private_address;
};

static void start_waiting(void *data);

static Host *host_of(ScFetcher *fetcher, const char *key)
{
    Host *host = g_hash_table_lookup(fetcher->hosts, key);
    if (host == NULL) {
        host = g_new(Host, 1);
        *host = (Host){.fetcher = fetcher, .timer = sc_timer_new(fetcher->loop, start_waiting, host)};
        g_hash_table_insert(fetcher->hosts, g_strdup(key), host);
    }
    return host;
}

/* Takes `url`, and queues the hop. One that carries on a fetch goes first. */
static void queue_hop(ScFetcher *fetcher, ScFetch *fetch, ScUrl *url)
{
    Host *host = host_of(fetcher, fetch->request.external ? url->host : url->origin);
    /* Cookies know no ports, so they are dropped with the handle when the origin changes. */
    if (host != fetch->host) {
        g_clear_pointer(&fetch->easy, curl_easy_cleanup);
        g_hash_table_remove_all(fetch->renewed);
    }
    g_ptr_array_set_size(fetch->answer_headers, 0);
    fetch->host = host;
    fetch->queue = &host->waiting[SC_MAX_FETCHES_PER_HOST - fetch->request.max_per_host];
    (fetch->response != NULL ? g_queue_push_head_link : g_queue_push_tail_link)(fetch->queue, &fetch->link);
    sc_timer_start(host->timer, 0);
    sc_response_free(fetch->response);
    fetch->response = g_new(ScResponse, 1);
    *fetch->response = (ScResponse){.url = url,
                                    .content_type = g_strdup(""),
                                    .cookies = g_ptr_array_new_with_free_func(g_free),
                                    .body = g_string_new(NULL)};
    fetch->received_bytes = 0;
}

static void end_hop(ScFetch *fetch)
{
    Host *host = fetch->host;
    if (fetch->queue == &host->running) {
        host->fetcher->running--;
        sc_transfers_remove(host->fetcher->transfers, fetch->easy);
    }
    g_queue_unlink(fetch->queue, &fetch->link);
    g_clear_pointer(&fetch->headers, curl_slist_free_all);
    sc_timer_start(host->timer, 0);
}

void sc_fetch_cancel(ScFetch *fetch)
{
    if (fetch == NULL)
        return;
    end_hop(fetch);
    curl_easy_cleanup(fetch->easy);
    sc_response_free(fetch->response);
    g_hash_table_unref(fetch->renewed);
    g_ptr_array_unref(fetch->answer_headers);
    g_free(fetch->accept);
    g_free(fetch->form);
    g_free(fetch);
}

static void complete(ScFetch *fetch)
{
    ScRequest request = fetch->request;
    ScResponse *response = g_steal_pointer(&fetch->response);
    sc_fetch_cancel(fetch);
    request.on_done(response, request.data);
}

static size_t on_bytes(char *bytes, G_GNUC_UNUSED size_t one, size_t length, void *data)
{
    ScFetch *fetch = data;
    const ScRequest *request = &fetch->request;
    ScResponse *response = fetch->response;
    if (request->on_body != NULL && sc_status_is_success(sc_answer_status(fetch->easy))) {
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

/* The user's header of that name, if there is one, is there already. */
static void add_default_header(ScFetch *fetch, const char *name, const char *value)
{
    for (const struct curl_slist *line = fetch->headers; line != NULL; line = line->next) {
        if (g_ascii_strncasecmp(line->data, name, strlen(name)) == 0 &&
            strcspn(line->data, ":;") == strlen(name))
            return;
    }
    add_header(fetch, name, value);
}

static void add_secrets(ScFetch *fetch)
{
    const ScSite *site = fetch->request.site;
    bool is_trusted = site != NULL && sc_site_trusts(site, fetch->response->url);
    for (guint i = 0; is_trusted && i < site->credentials->headers->len; i++) {
        const ScPair *header = site->credentials->headers->pdata[i];
        add_header(fetch, header->name, header->value);
    }
    /* These bypass the cookie engine, which leaves out whatever takes a request past 8 KB. */
    g_autofree char *cookies =
        is_trusted ? sc_site_cookie_header(site, fetch->response->url, fetch->renewed) : NULL;
    curl_easy_setopt(fetch->easy, CURLOPT_COOKIE, cookies);
}

/* Judged here, the address is the very one that is used, whatever DNS answers the next time. */
static curl_socket_t open_public_socket(void *data, G_GNUC_UNUSED curlsocktype purpose,
                                        struct curl_sockaddr *peer)
{
    ScFetch *fetch = data;
    bool is_proxy = sc_address_port(&peer->addr) != fetch->response->url->port;
    if (is_proxy || !sc_address_is_private(&peer->addr))
        return socket(peer->family, peer->socktype | SOCK_CLOEXEC, peer->protocol);
    fetch->met_private_address = true;
    return CURL_SOCKET_BAD;
}

static void keep_to_public_addresses(ScFetch *fetch)
{
    fetch->met_private_address = false;
    curl_easy_setopt(fetch->easy, CURLOPT_OPENSOCKETFUNCTION, open_public_socket);
    curl_easy_setopt(fetch->easy, CURLOPT_OPENSOCKETDATA, fetch);
    /* A connection that is open already may have been made for a local site. */
    curl_easy_setopt(fetch->easy, CURLOPT_FRESH_CONNECT, 1L);
    curl_easy_setopt(fetch->easy, CURLOPT_FORBID_REUSE, 1L);
}

static void begin_transfer(ScFetch *fetch)
{
    ScFetcher *fetcher = fetch->host->fetcher;
    const ScFetcherSettings *settings = &fetcher->settings;
    const ScUrl *url = fetch->response->url;
    CURL *easy = fetch->easy = fetch->easy != NULL ? fetch->easy : curl_easy_init();
    add_secrets(fetch);
    add_default_header(fetch, "Accept", fetch->accept);
    add_default_header(fetch, "Accept-Language", "en-US,en;q=0.9");
    /* A locale or consent handshake sets a cookie and redirects to the same address until it gets it back. */
    curl_easy_setopt(easy, CURLOPT_COOKIEFILE, "");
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
    curl_easy_setopt(easy, CURLOPT_HEADERFUNCTION, sc_headers_take_line);
    curl_easy_setopt(easy, CURLOPT_HEADERDATA, fetch->answer_headers);
    /* Chromium never sends loopback through a proxy, and a probe must see what the page saw. */
    if (sc_url_is_loopback(url))
        curl_easy_setopt(easy, CURLOPT_PROXY, "");
    if (fetch->request.public_only)
        keep_to_public_addresses(fetch);
    if (fetch->form != NULL)
        curl_easy_setopt(easy, CURLOPT_POSTFIELDS, fetch->form);
    g_queue_unlink(fetch->queue, &fetch->link);
    fetch->queue = &fetch->host->running;
    g_queue_push_tail_link(fetch->queue, &fetch->link);
    fetcher->running++;
    sc_transfers_add(fetcher->transfers, easy);
}

static ScFetch *first_waiting(const Host *host)
{
    for (size_t i = 0; i < G_N_ELEMENTS(host->waiting); i++) {
        if (host->waiting[i].head != NULL)
            return host->waiting[i].head->data;
    }
    return NULL;
}

static void fail(ScResponse *response, ScFailure failure, const char *reason)
{
    response->failure = failure;
    g_free(response->reason);
    response->reason = g_strdup(reason);
}

static bool may_be_sent(const ScFetch *fetch)
{
    ScResponse *response = fetch->response;
    if (!sc_hosts_allow(fetch->host->fetcher->settings.allowed_hosts, response->url))
        fail(response, SC_FAILURE_BLOCKED, "blocked by --block-third-party");
    else if (fetch->request.public_only && sc_url_is_private(response->url))
        fail(response, SC_FAILURE_PRIVATE, PRIVATE_REASON);
    else if (fetch->host->spared != NULL)
        fail(response, SC_FAILURE_OTHER, fetch->host->spared);
    return response->failure == SC_FAILURE_NONE;
}

static void start_waiting(void *data)
{
    Host *host = data;
    for (ScFetch *fetch; (fetch = first_waiting(host)) != NULL &&
                         host->running.length < fetch->request.max_per_host &&
                         sc_throttle_has_room(&host->throttle, host->running.length);) {
        gint64 wait_ms =
            MAX(sc_throttle_pause_ms(&host->throttle, sc_now_ms()), fetch->not_before_ms - sc_now_ms());
        unsigned limit = fetch->request.external ? MAX_FETCHES_FOR_EXTERNAL : SC_MAX_FETCHES;
        if (wait_ms > 0 || host->fetcher->running >= limit) {
            sc_timer_start(host->timer, wait_ms > 0 ? wait_ms : CROWDED_DELAY_MS);
            return;
        }
        if (may_be_sent(fetch))
            begin_transfer(fetch);
        else
            complete(fetch);
    }
}

static void read_answer(ScFetch *fetch, CURLcode result)
{
    ScResponse *response = fetch->response;
    sc_answer_read(response, fetch->easy, result, fetch->answer_headers);
    if (response->failure == SC_FAILURE_UNREACHABLE && fetch->met_private_address)
        fail(response, SC_FAILURE_PRIVATE, PRIVATE_REASON);
    for (guint i = 0; i < response->cookies->len; i++)
        g_hash_table_add(fetch->renewed, sc_cookie_identity(response->cookies->pdata[i], response->url));
}

static bool deserves_retry(ScFetch *fetch)
{
    const ScResponse *response = fetch->response;
    ScThrottle *throttle = &fetch->host->throttle;
    if (fetch->request.once || fetch->streamed)
        return false;
    /* A third party's limit is not worth making the run wait for. */
    bool is_site = fetch->request.site == NULL || sc_site_owns(fetch->request.site, response->url);
    const char *retry_after = sc_headers_find(fetch->answer_headers, "Retry-After", 0);
    if (sc_status_asks_for_pause(response->status, retry_after))
        return is_site && !response->challenged &&
               sc_throttle_refused(throttle, retry_after, fetch->refusals++, sc_now_ms());
    if (response->status != 0)
        sc_throttle_succeeded(throttle);
    if (fetch->retried ||
        !(sc_status_is_transient(response->status) || response->failure == SC_FAILURE_DROPPED))
        return false;
    fetch->retried = true;
    fetch->not_before_ms = sc_now_ms() + RETRY_DELAY_MS;
    return true;
}

/* Returns whether to ask again. A pause is taken once; after that, the host's other links stay unverified. */
static bool heed_external_host(ScFetch *fetch)
{
    Host *host = fetch->host;
    const ScResponse *response = fetch->response;
    const char *retry_after = sc_headers_find(fetch->answer_headers, "Retry-After", 0);
    host->timeouts = response->failure == SC_FAILURE_TIMEOUT ? host->timeouts + 1 : 0;
    if (host->timeouts == MAX_EXTERNAL_TIMEOUTS)
        host->spared = "its host does not answer";
    if (response->status != 429 && (response->status < 400 || retry_after == NULL)) {
        sc_throttle_succeeded(&host->throttle);
        return false;
    }
    if (fetch->refusals++ == 0 && sc_throttle_refused(&host->throttle, retry_after, 0, sc_now_ms()))
        return true;
    host->spared = "its host asked for a long pause";
    return false;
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
    fail(response, SC_FAILURE_REDIRECT_LOOP, "too many redirects");
    return NULL;
}

static void on_transfer_done(void *owner, CURLcode result)
{
    ScFetch *fetch = owner;
    read_answer(fetch, result);
    const ScSite *site = fetch->request.site;
    if (fetch->response->status != 0 && site != NULL && sc_url_same_origin(site->start, fetch->response->url))
        fetch->host->reached = true;
    bool asks_again = fetch->request.external ? heed_external_host(fetch) : deserves_retry(fetch);
    ScUrl *next = asks_again ? sc_url_copy(fetch->response->url) : redirect_to_follow(fetch);
    if (next == NULL) {
        complete(fetch);
        return;
    }
    end_hop(fetch);
    queue_hop(fetch->host->fetcher, fetch, next);
}

static void free_host(gpointer data)
{
    Host *host = data;
    for (ScFetch *fetch;
         (fetch = g_queue_peek_head(&host->running)) != NULL || (fetch = first_waiting(host)) != NULL;)
        sc_fetch_cancel(fetch);
    sc_timer_free(host->timer);
    g_free(host);
}

ScFetcher *sc_fetcher_new(uv_loop_t *loop, const ScFetcherSettings *settings)
{
    ScFetcher fetcher = {.loop = loop,
                         .settings = *settings,
                         .transfers = sc_transfers_new(loop, on_transfer_done),
                         .hosts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_host)};
    return g_memdup2(&fetcher, sizeof fetcher);
}

void sc_fetcher_free(ScFetcher *fetcher)
{
    if (fetcher == NULL)
        return;
    g_hash_table_unref(fetcher->hosts);
    sc_transfers_free(fetcher->transfers);
    g_free(fetcher);
}

bool sc_fetcher_can_reach(const ScFetcher *fetcher, const ScUrl *url)
{
    const Host *host = g_hash_table_lookup(fetcher->hosts, url->origin);
    return !fetcher->settings.browser_is_elsewhere || (host != NULL && host->reached);
}

ScThrottle *sc_fetcher_throttle(ScFetcher *fetcher, const ScUrl *url)
{
    return &host_of(fetcher, url->origin)->throttle;
}

ScFetch *sc_fetch_start(ScFetcher *fetcher, const ScRequest *request)
{
    ScFetch *fetch = g_new(ScFetch, 1);
    *fetch = (ScFetch){.link.data = fetch,
                       .request = *request,
                       .accept = g_strdup(request->accept != NULL ? request->accept : SC_ACCEPT_ANY),
                       .renewed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                       .answer_headers = g_ptr_array_new_with_free_func(g_free),
                       .form = g_strdup(request->form)};
    if (request->max_per_host == 0 || request->max_per_host > SC_MAX_FETCHES_PER_HOST)
        fetch->request.max_per_host = SC_MAX_FETCHES_PER_HOST;
    queue_hop(fetcher, fetch, sc_url_copy(request->url));
    return fetch;
}
