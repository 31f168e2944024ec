#include "crawler/prober.h"

#include "model/identity.h"

#define SNIFFED_BYTES 16
#define MAX_SPRITE_BYTES ((size_t)2 * 1024 * 1024)
/* One connection stays free for what the crawl itself has to ask. */
#define MAX_PER_HOST (SC_MAX_FETCHES_PER_HOST - 1)
#define MAX_PER_EXTERNAL_HOST 2

typedef struct {
    ScProber *prober;
    ScProbe *probe;
    ScFetch *fetch;
} Slot;

struct ScProber {
    ScFetcher *fetcher;
    ScScope scope;
    const GPtrArray *probes;
    void (*on_answer)(void *data);
    void *data;
    GPtrArray *slots; /* One for each probe that has been taken up. The fetcher queues them by host. */
    unsigned answered;
    bool suspects_outage;
};

static bool is_banned(const ScProber *prober, const ScUrl *url)
{
    return sc_url_twin_origins(url, prober->scope.site->start) && sc_scope_ban(&prober->scope, url) != NULL;
}

static bool may_follow(const ScUrl *target, void *data)
{
    const Slot *slot = data;
    bool leaves_site = !sc_url_twin_origins(target, slot->prober->scope.site->start);
    return !is_banned(slot->prober, target) && !(slot->probe->kind == SC_PROBE_LINK && leaves_site);
}

static bool suggests_outage(const ScProber *prober, const ScResponse *response)
{
    return response != NULL && sc_url_same_origin(response->url, prober->scope.site->start) &&
           (response->status == 0 || sc_status_is_transient(response->status));
}

static void on_response(ScResponse *response, void *data);

/* Always a GET: servers answer HEAD wrongly too often for it to condemn or to clear a URL. */
static void ask(Slot *slot, const ScUrl *url)
{
    static const char *const accepts[] = {
        [SC_PROBE_LINK] = SC_ACCEPT_DOCUMENT, [SC_PROBE_IMAGE] = SC_ACCEPT_IMAGE,
        [SC_PROBE_MEDIA] = SC_ACCEPT_ANY,     [SC_PROBE_ICON] = SC_ACCEPT_IMAGE,
        [SC_PROBE_SPRITE] = SC_ACCEPT_IMAGE,  [SC_PROBE_EXTERNAL] = SC_ACCEPT_DOCUMENT};
    bool is_external = slot->probe->kind == SC_PROBE_EXTERNAL;
    ScRequest request = {.url = url,
                         .site = is_external ? NULL : slot->prober->scope.site,
                         .accept = accepts[slot->probe->kind],
                         .max_body_bytes =
                             slot->probe->kind == SC_PROBE_SPRITE ? MAX_SPRITE_BYTES : SNIFFED_BYTES,
                         .external = is_external,
                         .public_only = slot->probe->public_only,
                         .max_per_host = is_external ? MAX_PER_EXTERNAL_HOST : MAX_PER_HOST,
                         .may_follow = may_follow,
                         .on_done = on_response,
                         .data = slot};
    slot->fetch = sc_fetch_start(slot->prober->fetcher, &request);
}

static void on_response(ScResponse *response, void *data)
{
    Slot *slot = data;
    ScProber *prober = slot->prober;
    ScProbe *probe = slot->probe;
    bool was_first_try = probe->response == NULL;
    sc_response_free(probe->response);
    probe->response = response;
    prober->suspects_outage |= suggests_outage(prober, response);
    if (was_first_try && probe->fallback != NULL && !sc_probe_succeeded(probe)) {
        ask(slot, probe->fallback);
        return;
    }
    slot->fetch = NULL;
    prober->answered++;
    sc_prober_resume(prober);
    prober->on_answer(prober->data);
}

static void free_slot(gpointer data)
{
    Slot *slot = data;
    /* A first answer means nothing without the fallback's. */
    if (slot->fetch != NULL)
        g_clear_pointer(&slot->probe->response, sc_response_free);
    sc_fetch_cancel(slot->fetch);
    g_free(slot);
}

ScProber *sc_prober_new(ScFetcher *fetcher, const ScScope *scope, const GPtrArray *probes,
                        void (*on_answer)(void *data), void *data)
{
    ScProber prober = {.fetcher = fetcher,
                       .scope = *scope,
                       .probes = probes,
                       .on_answer = on_answer,
                       .data = data,
                       .slots = g_ptr_array_new_with_free_func(free_slot)};
    return g_memdup2(&prober, sizeof prober);
}

void sc_prober_free(ScProber *prober)
{
    if (prober != NULL)
        g_ptr_array_unref(prober->slots);
    g_free(prober);
}

void sc_prober_resume(ScProber *prober)
{
    while (prober->slots->len < prober->probes->len) {
        Slot *slot = g_new(Slot, 1);
        *slot = (Slot){prober, prober->probes->pdata[prober->slots->len], NULL};
        g_ptr_array_add(prober->slots, slot);
        if (is_banned(prober, slot->probe->url))
            prober->answered++;
        else
            ask(slot, slot->probe->url);
    }
}

void sc_prober_ask_again(ScProber *prober)
{
    for (guint i = 0; i < prober->slots->len; i++) {
        Slot *slot = prober->slots->pdata[i];
        ScProbe *probe = slot->probe;
        if (slot->fetch != NULL || probe->response == NULL ||
            !sc_site_trusts(prober->scope.site, probe->url) ||
            (probe->response->status == 200 && sc_url_similar_paths(probe->url, probe->response->url)))
            continue;
        g_clear_pointer(&probe->response, sc_response_free);
        prober->answered--;
        ask(slot, probe->url);
    }
}

unsigned sc_prober_answered(const ScProber *prober)
{
    return prober->answered;
}

bool sc_prober_suspects_outage(const ScProber *prober)
{
    return prober->suspects_outage;
}

void sc_prober_forget_outage(ScProber *prober)
{
    for (guint i = 0; i < prober->probes->len; i++) {
        ScProbe *probe = prober->probes->pdata[i];
        if (suggests_outage(prober, probe->response))
            g_clear_pointer(&probe->response, sc_response_free);
    }
}
