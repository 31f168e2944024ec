#include "crawler/prober.h"

#include "model/each.h"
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

static bool is_banned(const ScProber *prober, const ScProbe *probe, const ScUrl *url)
{
    const ScScope *scope = &prober->scope;
    bool is_link = probe->kind == SC_PROBE_LINK || probe->kind == SC_PROBE_EXTERNAL;
    ScOutgoing request = {.method = "GET", .url = url, .kind = is_link ? SC_REQUEST_PAGE : SC_REQUEST_FILE};
    ScSituation situation = {.moment = SC_MOMENT_CRAWLING, .site = scope->site};
    return sc_traffic_decide(scope->traffic, &situation, &request, NULL).treatment != SC_TREATMENT_SEND;
}

static bool may_follow(const ScUrl *target, void *data)
{
    const Slot *slot = data;
    bool leaves_site = !sc_url_similar_origins(target, slot->prober->scope.site->start);
    return !is_banned(slot->prober, slot->probe, target) &&
           !(slot->probe->kind == SC_PROBE_LINK && leaves_site);
}

/* NULL if the probe need not wait to learn whether its link is an action. */
static ScScouting *scouting_for(const Slot *slot)
{
    const ScScope *scope = &slot->prober->scope;
    return slot->probe->kind == SC_PROBE_LINK && sc_site_trusts(scope->site, slot->probe->url)
               ? scope->traffic->scouting
               : NULL;
}

static bool is_of_reference(const ScProber *prober)
{
    return !sc_policy_is_preview(&prober->scope.traffic->policy, prober->scope.site);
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
    ScScouting *scouting = scouting_for(slot);
    if (scouting != NULL)
        sc_scouting_tell(scouting, is_of_reference(prober), probe->url,
                         sc_scouting_read(scouting, probe->url, response->url, response->status));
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
    ScProber prober = {fetcher,   *scope, probes,
                       on_answer, data,   .slots = g_ptr_array_new_with_free_func(free_slot)};
    return g_memdup2(&prober, sizeof prober);
}

void sc_prober_free(ScProber *prober)
{
    g_queue_clear(&prober->waiting);
    g_ptr_array_unref(prober->slots);
    g_free(prober);
}

static void take_up(Slot *slot)
{
    ScProber *prober = slot->prober;
    ScScouting *scouting = scouting_for(slot);
    ScGo go = is_banned(prober, slot->probe, slot->probe->url) ? SC_GO_NEVER
              : scouting != NULL ? sc_scouting_ask(scouting, is_of_reference(prober), slot->probe->url)
                                 : SC_GO_NOW;
    if (go == SC_GO_NOW)
        ask(slot, slot->probe->url);
    else if (go == SC_GO_LATER)
        g_queue_push_tail(&prober->waiting, slot);
    else
        prober->answered++;
}

void sc_prober_resume(ScProber *prober)
{
    for (guint count = prober->waiting.length; count > 0; count--)
        take_up(g_queue_pop_head(&prober->waiting));
    while (prober->slots->len < prober->probes->len && !prober->is_deferred) {
        Slot *slot = g_new(Slot, 1);
        *slot = (Slot){prober, prober->probes->pdata[prober->slots->len], NULL};
        g_ptr_array_add(prober->slots, slot);
        take_up(slot);
    }
}

void sc_prober_ask_again(ScProber *prober)
{
    SC_EACH_POINTER (Slot, slot, prober->slots) {
        ScProbe *probe = slot->probe;
        if (slot->fetch != NULL || probe->response == NULL ||
            !sc_site_trusts(prober->scope.site, probe->url) ||
            (probe->response->status == 200 && sc_url_similar_paths(probe->url, probe->response->url)) ||
            (scouting_for(slot) != NULL && sc_scouting_found_action(scouting_for(slot), probe->url)))
            continue;
        g_clear_pointer(&probe->response, sc_response_free);
        prober->answered--;
        ask(slot, probe->url);
    }
}

void sc_prober_forget_outage(ScProber *prober)
{
    SC_EACH_POINTER (ScProbe, probe, prober->probes) {
        if (suggests_outage(prober, probe->response))
            g_clear_pointer(&probe->response, sc_response_free);
    }
}
