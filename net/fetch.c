#include "net/fetch.h"

#include "net/hop.h"
#include "net/patience.h"
#include "net/timer.h"
#include "net/transfers.h"

/* How soon a host asks again while all hosts together have SC_MAX_FETCHES open, or it is not its turn. */
#define CROWDED_DELAY_MS 50
/* Of SC_MAX_FETCHES. The rest stay free for the sites themselves. */
#define MAX_FETCHES_FOR_EXTERNAL 96

struct ScFetcher {
    ScFetcherSettings settings;
    ScTransfers transfers;
    GHashTable *hosts; /* An origin, or the name of an external host, to its Host. */
    unsigned running;
};

typedef struct {
    ScFetcher *fetcher;
    ScHostRecord record;
    ScTurns turns;
    ScTimer *timer;
    /* First those that go alone, then the others by their `max_per_host`, the highest first. */
    GQueue waiting[1 + SC_MAX_FETCHES_PER_HOST];
    GQueue running;
    bool reached; /* It is a site's, and has answered. */
} Host;

struct ScFetch {
    Host *host;    /* Of the current hop. */
    GQueue *queue; /* The one of the host's that `link` is in. */
    GList link;
    ScRequest request; /* With strings of its own. */
    ScHop hop;
    ScFetchRecord record;
    ScTurn turn;
    unsigned redirects;
};

static void start_waiting(void *data);

static Host *host_of(ScFetcher *fetcher, const char *key)
{
    Host *host = g_hash_table_lookup(fetcher->hosts, key);
    if (host == NULL) {
        host = g_new(Host, 1);
        *host =
            (Host){.fetcher = fetcher, .timer = sc_timer_new(fetcher->transfers.loop, start_waiting, host)};
        g_hash_table_insert(fetcher->hosts, g_strdup(key), host);
    }
    return host;
}

/* A site's pages load files from all its hosts, so those share their turns. */
static ScTurns *turns_of(Host *host, const ScSite *site, const ScUrl *url)
{
    return site != NULL && sc_site_owns(site, url) ? sc_fetcher_turns(host->fetcher, site) : &host->turns;
}

/* Takes `url`, and queues the hop. One that carries on a fetch goes first. */
static void queue_hop(ScFetcher *fetcher, ScFetch *fetch, ScUrl *url)
{
    Host *host = host_of(fetcher, fetch->request.external ? url->host : url->origin);
    bool alone = fetch->request.alone || fetch->record.wants_alone;
    sc_turn_ask(&fetch->turn, turns_of(host, fetch->request.site, url), alone);
    fetch->queue = &host->waiting[alone ? 0 : 1 + SC_MAX_FETCHES_PER_HOST - fetch->request.max_per_host];
    (fetch->host != NULL ? g_queue_push_head_link : g_queue_push_tail_link)(fetch->queue, &fetch->link);
    /* Cookies know no ports, so they are dropped when the origin changes. */
    sc_hop_aim(&fetch->hop, url, host == fetch->host);
    fetch->host = host;
    sc_timer_start(host->timer, 0);
}

static void end_hop(ScFetch *fetch)
{
    Host *host = fetch->host;
    if (fetch->queue == &host->running) {
        host->fetcher->running--;
        curl_multi_remove_handle(host->fetcher->transfers.multi, fetch->hop.easy);
    }
    sc_turn_end(&fetch->turn, sc_now_ms());
    g_queue_unlink(fetch->queue, &fetch->link);
    sc_timer_start(host->timer, 0);
}

void sc_fetch_cancel(ScFetch *fetch)
{
    if (fetch == NULL)
        return;
    end_hop(fetch);
    sc_hop_clear(&fetch->hop);
    g_free((char *)fetch->request.accept);
    g_free((char *)fetch->request.form);
    g_free(fetch);
}

static void complete(ScFetch *fetch)
{
    ScRequest request = fetch->request;
    ScResponse *response = g_steal_pointer(&fetch->hop.response);
    sc_fetch_cancel(fetch);
    request.on_done(response, request.data);
}

static void go_on(ScFetch *fetch, ScUrl *next)
{
    if (next == NULL) {
        complete(fetch);
        return;
    }
    end_hop(fetch);
    queue_hop(fetch->host->fetcher, fetch, next);
}

static ScUrl *redirect_to_follow(ScFetch *fetch);

static void send_hop(ScFetch *fetch)
{
    Host *host = fetch->host;
    if (host->record.why_left_alone != NULL)
        sc_hop_fail(&fetch->hop, SC_FAILURE_OTHER, host->record.why_left_alone);
    if (host->record.why_left_alone != NULL || !sc_hop_prepare(&fetch->hop)) {
        complete(fetch);
        return;
    }
    if (sc_hop_is_played(&fetch->hop)) {
        sc_hop_play(&fetch->hop);
        go_on(fetch, redirect_to_follow(fetch));
        return;
    }
    g_queue_unlink(fetch->queue, &fetch->link);
    fetch->queue = &host->running;
    g_queue_push_tail_link(fetch->queue, &fetch->link);
    host->fetcher->running++;
    sc_turn_begin(&fetch->turn);
    curl_easy_setopt(fetch->hop.easy, CURLOPT_PRIVATE, fetch);
    curl_multi_add_handle(host->fetcher->transfers.multi, fetch->hop.easy);
}

static ScFetch *first_waiting(const Host *host)
{
    for (size_t i = 0; i < G_N_ELEMENTS(host->waiting); i++) {
        if (host->waiting[i].head != NULL)
            return host->waiting[i].head->data;
    }
    return NULL;
}

static void start_waiting(void *data)
{
    Host *host = data;
    for (ScFetch *fetch; (fetch = first_waiting(host)) != NULL &&
                         host->running.length < fetch->request.max_per_host &&
                         sc_throttle_has_room(&host->record.throttle, host->running.length);) {
        gint64 wait_ms = MAX(sc_throttle_pause_ms(&host->record.throttle, sc_now_ms()),
                             fetch->record.not_before_ms - sc_now_ms());
        unsigned limit = fetch->request.external ? MAX_FETCHES_FOR_EXTERNAL : SC_MAX_FETCHES;
        if (wait_ms > 0 || host->fetcher->running >= limit || !sc_turn_has_come(&fetch->turn, sc_now_ms())) {
            sc_timer_start(host->timer, wait_ms > 0 ? wait_ms : CROWDED_DELAY_MS);
            return;
        }
        send_hop(fetch);
    }
}

static bool asks_again(ScFetch *fetch)
{
    const ScRequest *request = &fetch->request;
    const ScResponse *response = fetch->hop.response;
    ScTurns *turns = fetch->turn.turns;
    sc_turn_end(&fetch->turn, sc_now_ms());
    ScHopAnswer answer = {.response = response,
                          .retry_after = sc_headers_find(response->headers, "Retry-After", 0),
                          .is_third_party =
                              request->site != NULL && !sc_site_owns(request->site, response->url),
                          .was_shared = fetch->turn.was_shared,
                          .now_ms = sc_now_ms()};
    if (request->external)
        return sc_patience_retries_external(&fetch->host->record, &fetch->record, &answer);
    return !request->once && !fetch->hop.streamed &&
           sc_patience_retries(&fetch->host->record, turns, &fetch->record, &answer);
}

static ScUrl *redirect_to_follow(ScFetch *fetch)
{
    const ScRequest *request = &fetch->request;
    const ScResponse *response = fetch->hop.response;
    g_autoptr(ScUrl) target = sc_url_resolve(response->url, response->location);
    if (target == NULL || request->form != NULL || request->no_redirects ||
        (request->may_follow != NULL && !request->may_follow(target, request->data)))
        return NULL;
    fetch->record.failure_kind = 0;
    if (++fetch->redirects <= SC_MAX_REDIRECTS)
        return g_steal_pointer(&target);
    sc_hop_fail(&fetch->hop, SC_FAILURE_REDIRECT_LOOP, "too many redirects");
    return NULL;
}

static void on_transfer_done(void *owner, CURLcode result)
{
    ScFetch *fetch = owner;
    sc_hop_read_answer(&fetch->hop, result);
    const ScSite *site = fetch->request.site;
    if (fetch->hop.response->status != 0 && site != NULL &&
        sc_url_same_origin(site->start, fetch->hop.response->url))
        fetch->host->reached = true;
    go_on(fetch, asks_again(fetch) ? sc_url_copy(fetch->hop.response->url) : redirect_to_follow(fetch));
}

static void cancel_all(G_GNUC_UNUSED gpointer key, gpointer value, G_GNUC_UNUSED gpointer data)
{
    Host *host = value;
    for (ScFetch *fetch;
         (fetch = g_queue_peek_head(&host->running)) != NULL || (fetch = first_waiting(host)) != NULL;)
        sc_fetch_cancel(fetch);
}

static void free_host(gpointer data)
{
    Host *host = data;
    sc_turns_clear(&host->turns);
    sc_timer_free(host->timer);
    g_free(host);
}

ScFetcher *sc_fetcher_new(uv_loop_t *loop, const ScFetcherSettings *settings)
{
    ScFetcher *fetcher = g_new0(ScFetcher, 1);
    fetcher->settings = *settings;
    fetcher->hosts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_host);
    sc_transfers_init(&fetcher->transfers, loop, on_transfer_done);
    return fetcher;
}

void sc_fetcher_free(ScFetcher *fetcher)
{
    if (fetcher == NULL)
        return;
    /* A fetch may hold a turn of another host. */
    g_hash_table_foreach(fetcher->hosts, cancel_all, NULL);
    g_hash_table_unref(fetcher->hosts);
    sc_transfers_clear(&fetcher->transfers);
    g_free(fetcher);
}

bool sc_fetcher_can_reach(const ScFetcher *fetcher, const ScUrl *url)
{
    const Host *host = g_hash_table_lookup(fetcher->hosts, url->origin);
    return !fetcher->settings.browser_is_elsewhere || (host != NULL && host->reached);
}

ScThrottle *sc_fetcher_throttle(ScFetcher *fetcher, const ScUrl *url)
{
    return &host_of(fetcher, url->origin)->record.throttle;
}

ScTurns *sc_fetcher_turns(ScFetcher *fetcher, const ScSite *site)
{
    return &host_of(fetcher, site->start->origin)->turns;
}

ScFetch *sc_fetch_start(ScFetcher *fetcher, const ScRequest *request)
{
    ScFetch *fetch = g_new(ScFetch, 1);
    *fetch = (ScFetch){.link.data = fetch, .request = *request};
    fetch->request.accept = g_strdup(request->accept);
    fetch->request.form = g_strdup(request->form);
    sc_hop_init(&fetch->hop, &fetch->request, &fetcher->settings);
    if (request->max_per_host == 0 || request->max_per_host > SC_MAX_FETCHES_PER_HOST)
        fetch->request.max_per_host = SC_MAX_FETCHES_PER_HOST;
    queue_hop(fetcher, fetch, sc_url_copy(request->url));
    return fetch;
}
