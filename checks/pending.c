#include "checks/pending.h"

#include "model/identity.h"
#include "model/known.h"

#include <string.h>

#define MAX_ASSET_PROBES 50000
#define MAX_PROBED_URL_CHARS 7999

typedef struct {
    const ScProbe *probe;
    const char *rule;
    const char *noun;
    const char *page;
    const char *subject;
    const char *selector;
} Pending;

struct ScClaims {
    const ScAuditSettings *settings;
    ScRun *run;
    GPtrArray *probes;
    GHashTable *by_request; /* What is asked, as text, to its probe. */
    GHashTable *by_link;    /* The run's string for a link's URL, to its probe. */
    GArray *pending;
    unsigned link_probes;
};

ScClaims *sc_claims_new(const ScAuditSettings *settings, ScRun *run)
{
    ScClaims claims = {.settings = settings,
                       .run = run,
                       .probes = g_ptr_array_new_with_free_func((GDestroyNotify)sc_probe_free),
                       .by_request = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                       .by_link = g_hash_table_new(NULL, NULL),
                       .pending = g_array_new(FALSE, FALSE, sizeof(Pending))};
    return g_memdup2(&claims, sizeof claims);
}

void sc_claims_free(ScClaims *claims)
{
    g_array_unref(claims->pending);
    g_hash_table_unref(claims->by_link);
    g_hash_table_unref(claims->by_request);
    g_ptr_array_unref(claims->probes);
    g_free(claims);
}

const GPtrArray *sc_claims_probes(const ScClaims *claims)
{
    return claims->probes;
}

static bool has_room(ScClaims *claims, bool for_link)
{
    if (for_link ? claims->link_probes < SC_MAX_PROBES
                 : claims->probes->len - claims->link_probes < MAX_ASSET_PROBES) {
        claims->link_probes += for_link;
        return true;
    }
    claims->run->links_unprobed |= for_link;
    sc_run_add_gap(claims->run,
                   "Only the first %d %s were probed. Split the run with --path, or render more pages.",
                   for_link ? SC_MAX_PROBES : MAX_ASSET_PROBES,
                   for_link ? "links" : "images, media files and canonicals");
    return false;
}

/* Each request is made once, however many pages want it. NULL past the limit. */
static const ScProbe *probe_for(ScClaims *claims, ScProbeKind kind, const ScUrl *url, const ScUrl *fallback,
                                bool for_link)
{
    g_autofree char *key = sc_url_key(url, true);
    g_autofree char *request = g_strdup_printf("%d %.*s %s", (int)kind, (int)strcspn(key, "#"), key,
                                               fallback != NULL ? fallback->href : "");
    ScProbe *probe = g_hash_table_lookup(claims->by_request, request);
    if (probe != NULL || strlen(url->href) > MAX_PROBED_URL_CHARS || !has_room(claims, for_link))
        return probe;
    probe = g_new(ScProbe, 1);
    *probe = (ScProbe){kind, sc_url_copy(url), fallback != NULL ? sc_url_copy(fallback) : NULL, NULL};
    g_ptr_array_add(claims->probes, probe);
    g_hash_table_insert(claims->by_request, g_steal_pointer(&request), probe);
    return probe;
}

void sc_check_claim(const ScCheck *check, const ScClaim *claim)
{
    ScClaims *claims = sc_audit_claims(check->audit);
    /* seo/dev-url speaks of this one; asking would reach whatever runs on this machine. */
    bool names_dev_server = sc_url_is_loopback(claim->url) && !sc_url_is_local(check->settings->site->start);
    if (sc_url_is_noise(claim->url) || names_dev_server)
        return;
    const ScUrl *fallback = claim->first_try != NULL && !claim->first_try_only ? claim->url : NULL;
    Pending pending = {probe_for(claims, claim->kind,
                                 claim->first_try != NULL ? claim->first_try : claim->url, fallback, false),
                       check->rule->id,
                       claim->noun,
                       check->page,
                       sc_run_intern(claims->run, claim->url->href),
                       sc_run_intern(claims->run, claim->selector)};
    if (pending.probe != NULL)
        g_array_append_val(claims->pending, pending);
}

void sc_check_claim_link(const ScCheck *check, const ScUrl *url)
{
    ScClaims *claims = sc_audit_claims(check->audit);
    g_autofree char *href = sc_url_page_href(url);
    const char *link = sc_run_intern(claims->run, href);
    if (!g_hash_table_contains(claims->by_link, link))
        g_hash_table_insert(claims->by_link, (gpointer)link,
                            (gpointer)probe_for(claims, SC_PROBE_LINK, url, NULL, true));
}

ScUrl *sc_check_local_twin(const ScCheck *check, const ScUrl *url)
{
    const ScUrl *start = check->settings->site->start;
    const ScUrl *production = check->settings->production;
    g_autoptr(ScUrl) canonical = sc_url_parse(check->facts->canonical);
    bool names_production = (production != NULL && sc_url_twin_origins(url, production)) ||
                            (canonical != NULL && sc_url_twin_origins(url, canonical));
    return names_production && !sc_url_same_origin(url, start) ? sc_url_on_origin(url, start->origin) : NULL;
}

static char *describe(const ScProbe *probe)
{
    const ScResponse *response = probe->response;
    if (response->failure == SC_FAILURE_BLOCKED)
        return g_strdup("is not on this site, and --block-third-party forbids asking its own");
    if (response->status >= 400)
        return g_strdup_printf("returned %d", response->status);
    if (response->failure == SC_FAILURE_REDIRECT_LOOP)
        return g_strdup("redirects in a loop");
    if (response->status < 200 || response->failure != SC_FAILURE_NONE)
        return g_strdup_printf("could not be checked (%s)", response->reason);
    return g_strdup(sc_type_is_html(response->content_type) ? "is answered with an HTML page"
                                                            : "is not an image");
}

/* The rule that the answer makes fire, in place of `claimed`; or NULL. */
static const char *judge(const ScClaims *claims, const ScProbe *probe, const char *claimed)
{
    const ScResponse *response = probe != NULL ? probe->response : NULL;
    if (response == NULL || sc_probe_succeeded(probe) ||
        (response->status != 0 && response->status == claims->settings->unserved_status))
        return NULL;
    if (response->failure == SC_FAILURE_BLOCKED)
        return probe->fallback != NULL ? "link/unverified" : NULL;
    /* A success whose body broke off has shown nothing. */
    int status = response->status < 300 && response->failure != SC_FAILURE_NONE ? 0 : response->status;
    bool refused = status == 401 || status == 403 || status == 429 || response->challenged;
    if (sc_site_owns(claims->settings->site, response->url))
        return refused || status < 200 ? "link/unverified" : claimed;
    if (status == 404 || status == 410 || sc_status_is_success(status))
        return claimed;
    /* Production being out of reach says nothing about this build. */
    return refused || probe->fallback != NULL ? "link/unverified" : "resource/failed";
}

static void conclude_links(const ScClaims *claims, const ScPage *page)
{
    g_autoptr(GHashTable) reported = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < page->links->len && page->audited; i++) {
        const ScLink *link = page->links->pdata[i];
        const ScProbe *probe = g_hash_table_lookup(claims->by_link, link->url);
        const char *rule = judge(claims, probe, "link/broken");
        if (rule == NULL || !g_hash_table_add(reported, (gpointer)probe))
            continue;
        g_autofree char *outcome = describe(probe);
        g_autofree char *selector = sc_link_selector(link);
        claims->run->links_unprobed |= g_str_equal(rule, "link/unverified");
        sc_rule_emit(claims->run, rule,
                     (ScFinding){.page = page->url, .subject = link->url, .selector = selector}, "Link %s",
                     outcome);
    }
}

void sc_claims_conclude(ScClaims *claims)
{
    claims->run->links_unprobed |= !claims->settings->probe_links;
    SC_EACH (const Pending, pending, claims->pending) {
        const char *rule = judge(claims, pending->probe, pending->rule);
        if (rule == NULL)
            continue;
        g_autofree char *outcome = describe(pending->probe);
        sc_rule_emit(
            claims->run, rule,
            (ScFinding){.page = pending->page, .subject = pending->subject, .selector = pending->selector},
            "%s %s", pending->noun, outcome);
    }
    for (guint i = 0; i < claims->run->pages->len; i++)
        conclude_links(claims, claims->run->pages->pdata[i]);
}
