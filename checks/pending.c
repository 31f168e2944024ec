#include "checks/pending.h"

#include "model/identity.h"
#include "model/known.h"
#include "model/text.h"

#include <string.h>

#define MAX_ASSET_PROBES 50000
#define MAX_PROBED_URL_CHARS 7999

static bool has_room(ScAudit *audit, bool for_link)
{
    if (for_link ? audit->link_probes < SC_MAX_PROBES
                 : audit->probes->len - audit->link_probes < MAX_ASSET_PROBES) {
        audit->link_probes += for_link;
        return true;
    }
    audit->run->links_unprobed |= for_link;
    sc_run_add_gap(audit->run,
                   "Only the first %d %s were probed. Split the run with --path, or render more pages.",
                   for_link ? SC_MAX_PROBES : MAX_ASSET_PROBES,
                   for_link ? "links" : "images, media files, canonicals and external links");
    return false;
}

/* Each request is made once, however many pages want it. NULL past the limit. */
static ScProbe *probe_for(ScAudit *audit, ScProbeKind kind, const ScUrl *url, const ScUrl *fallback,
                          bool for_link)
{
    g_autofree char *key = sc_url_key(url, true);
    g_autofree char *request = g_strdup_printf("%d %.*s %s", (int)kind, (int)strcspn(key, "#"), key,
                                               fallback != NULL ? fallback->href : "");
    ScProbe *probe = g_hash_table_lookup(audit->by_request, request);
    if (probe != NULL || strlen(url->href) > MAX_PROBED_URL_CHARS || !has_room(audit, for_link))
        return probe;
    probe = g_new(ScProbe, 1);
    *probe = (ScProbe){
        .kind = kind, .url = sc_url_copy(url), .fallback = fallback != NULL ? sc_url_copy(fallback) : NULL};
    g_ptr_array_add(audit->probes, probe);
    g_hash_table_insert(audit->by_request, g_steal_pointer(&request), probe);
    return probe;
}

static void add_waiting(const ScCheck *check, const ScProbe *probe, const char *noun, ScFinding about)
{
    ScRun *run = check->run;
    ScFinding evidence = {.rule = check->rule->id,
                          .page = check->page->url,
                          .subject = sc_run_intern(run, about.subject),
                          .selector = sc_run_intern(run, about.selector),
                          .clues = sc_run_intern(run, about.clues),
                          .variant = sc_run_intern_variant(run, check->facts->variant)};
    if (probe != NULL)
        g_array_append_val(check->audit->waiting, ((ScWaiting){probe, noun, evidence}));
}

void sc_check_await(const ScCheck *check, const ScPendingCheck *wanted)
{
    /* seo/dev-url reports this one; asking would reach whatever runs on this machine. */
    bool names_dev_server = sc_url_is_loopback(wanted->url) && !sc_url_is_local(check->settings->site->start);
    if (sc_url_is_noise(wanted->url, check->settings->site->start) || names_dev_server)
        return;
    const ScUrl *first = wanted->first_try != NULL ? wanted->first_try : wanted->url;
    const ScUrl *fallback = wanted->first_try != NULL && !wanted->first_try_only ? wanted->url : NULL;
    add_waiting(
        check, probe_for(check->audit, wanted->kind, first, fallback, false), wanted->noun,
        (ScFinding){.subject = wanted->url->href, .selector = wanted->selector, .clues = wanted->clues});
}

void sc_check_await_external(const ScCheck *check, const char *noun, const ScUrl *url, const char *selector)
{
    ScAudit *owner = check->audit->external_owner;
    guint known = owner->probes->len;
    ScProbe *probe = probe_for(owner, SC_PROBE_EXTERNAL, url, NULL, false);
    if (owner->probes->len > known)
        probe->public_only = !sc_url_is_local(check->settings->site->start);
    g_autofree char *subject = sc_url_page_href(url);
    add_waiting(check, probe, noun, (ScFinding){.subject = subject, .selector = selector});
}

void sc_check_await_link(const ScCheck *check, const ScSeenLink *seen)
{
    ScAudit *audit = check->audit;
    g_autofree char *href = sc_url_page_href(seen->url);
    const char *link = sc_run_intern(audit->run, href);
    if (!g_hash_table_contains(audit->by_link, link))
        g_hash_table_insert(audit->by_link, (gpointer)link,
                            (gpointer)probe_for(audit, SC_PROBE_LINK, seen->url, NULL, true));
    /* The page's own list has only the links that it loaded with. */
    if (!sc_variant_is_loaded(check->facts->variant)) {
        g_autofree char *selector = sc_link_selector(seen->written);
        add_waiting(check, g_hash_table_lookup(audit->by_link, link), "Link",
                    (ScFinding){.subject = link, .selector = selector});
    }
}

void sc_pending_await_left_out(ScAudit *audit, const GArray *skipped)
{
    const ScRun *run = audit->run;
    g_autoptr(GHashTable) left_out = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    SC_EACH (const ScSkipped, each, skipped) {
        g_autofree char *key = sc_url_text_key(each->url, run->keep_query);
        if (g_str_equal(each->reason, SC_SKIP_LIMIT))
            g_hash_table_add(left_out, g_strdup(sc_url_text_local(key)));
    }
    for (guint i = 0; i < run->pages->len && g_hash_table_size(left_out) > 0 && audit->settings.probe_links;
         i++) {
        const ScPage *page = run->pages->pdata[i];
        for (guint n = 0; n < page->links->len && page->audited; n++) {
            gpointer link = (gpointer)((const ScLink *)page->links->pdata[n])->url;
            bool is_open = g_hash_table_add(seen, link) && !g_hash_table_contains(audit->by_link, link);
            g_autoptr(ScUrl) url = is_open ? sc_url_parse(link) : NULL;
            g_autofree char *key = url != NULL ? sc_url_key(url, run->keep_query) : NULL;
            if (key != NULL && g_hash_table_contains(left_out, sc_url_text_local(key)))
                g_hash_table_insert(audit->by_link, link, probe_for(audit, SC_PROBE_LINK, url, NULL, true));
        }
    }
}

ScUrl *sc_check_url_on_site(const ScCheck *check, const ScUrl *url)
{
    const ScUrl *start = check->settings->site->start;
    const ScUrl *production = check->settings->production;
    g_autoptr(ScUrl) canonical = sc_url_parse(check->facts->canonical);
    bool names_production = (production != NULL && sc_url_similar_origins(url, production)) ||
                            (canonical != NULL && sc_url_similar_origins(url, canonical));
    return names_production && !sc_url_same_origin(url, start) ? sc_url_on_origin(url, start->origin) : NULL;
}

static char *describe(const ScProbe *probe)
{
    const ScResponse *response = probe->response;
    if (response->failure == SC_FAILURE_BLOCKED)
        return g_strdup("is not on this site, and --block-third-party forbids asking its own");
    if (response->status >= 400)
        return g_strdup_printf("returned %d", response->status);
    if (response->failure == SC_FAILURE_NO_HOST && probe->kind == SC_PROBE_EXTERNAL)
        return g_strdup("leads to a host that was not found");
    if (response->failure == SC_FAILURE_REDIRECT_LOOP)
        return g_strdup("redirects in a loop");
    if (response->status < 200 || response->failure != SC_FAILURE_NONE)
        return g_strdup_printf("could not be checked (%s)", response->reason);
    return g_strdup(sc_probe_content_fault(probe));
}

static bool is_public_name(const ScUrl *url)
{
    return !sc_url_is_local(url) && !g_hostname_is_ip_address(url->host);
}

static bool dns_works(const ScAudit *audit)
{
    SC_EACH_POINTER (const ScProbe, probe, audit->external_owner->probes) {
        if (probe->response != NULL && probe->response->status != 0 && is_public_name(probe->response->url))
            return true;
    }
    return is_public_name(audit->external_owner->settings.site->start) ||
           is_public_name(audit->settings.site->start);
}

static const char *judge_external(const ScAudit *audit, const ScResponse *response, const char *awaited)
{
    /* Without a network no name is found, but those of RFC 2606 never can be. */
    bool is_gone =
        response->failure == SC_FAILURE_NO_HOST
            ? audit->dns_works || sc_text_matches(response->url->host, "\\.(invalid|example|test)\\.?$")
            : (response->status == 404 || response->status == 410) && !response->challenged;
    return is_gone ? awaited : "link/unverified";
}

/* The rule that the answer makes fire, in place of `awaited`; or NULL. */
static const char *judge(const ScAudit *audit, const ScProbe *probe, const char *awaited)
{
    const ScResponse *response = probe != NULL ? probe->response : NULL;
    if (response == NULL || sc_probe_succeeded(probe) ||
        (response->status != 0 && response->status == audit->settings.unserved_status))
        return NULL;
    if (probe->kind == SC_PROBE_EXTERNAL)
        return judge_external(audit, response, awaited);
    if (response->failure == SC_FAILURE_BLOCKED)
        return probe->fallback != NULL ? "link/unverified" : NULL;
    /* A success whose body broke off has shown nothing. */
    int status = response->status < 300 && response->failure != SC_FAILURE_NONE ? 0 : response->status;
    bool refused = status == 401 || status == 403 || status == 429 || response->challenged;
    if (sc_site_owns(audit->settings.site, response->url) ||
        (probe->fallback == NULL && sc_url_belongs_to(response->url, audit->settings.production)))
        return refused || status < 200 ? "link/unverified" : awaited;
    if (status == 404 || status == 410 || sc_status_is_success(status))
        return awaited;
    /* Production being out of reach says nothing about this build. */
    return refused || probe->fallback != NULL ? "link/unverified" : "resource/failed";
}

static void conclude_links(const ScAudit *audit, const ScPage *page)
{
    g_autoptr(GHashTable) reported = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < page->links->len && page->audited; i++) {
        const ScLink *link = page->links->pdata[i];
        const ScProbe *probe = g_hash_table_lookup(audit->by_link, link->url);
        const char *rule = judge(audit, probe, "link/broken");
        if (rule == NULL || !g_hash_table_add(reported, (gpointer)probe))
            continue;
        g_autofree char *outcome = describe(probe);
        g_autofree char *selector = sc_link_selector(link->written);
        audit->run->links_unprobed |= g_str_equal(rule, "link/unverified");
        sc_rule_emit(audit->run, rule,
                     (ScFinding){.page = page->url, .subject = link->url, .selector = selector}, "Link %s",
                     outcome);
    }
}

static void conclude_waiting(const ScAudit *audit, const ScWaiting *waiting)
{
    const ScFinding *evidence = &waiting->evidence;
    /* A sprite is awaited once for itself, and once for each symbol, which the subject's fragment names. */
    const char *symbol = waiting->probe->kind == SC_PROBE_SPRITE ? strchr(evidence->subject, '#') : NULL;
    const char *rule = symbol == NULL ? judge(audit, waiting->probe, evidence->rule) : NULL;
    g_autofree char *outcome = rule != NULL ? describe(waiting->probe) : NULL;
    if (rule != NULL)
        sc_rule_emit(audit->run, rule, *evidence, "%s %s", waiting->noun, outcome);
    else if (symbol != NULL && sc_probe_lacks_symbol(waiting->probe, symbol + 1))
        sc_rule_emit(audit->run, evidence->rule, *evidence, "%s has no such symbol", waiting->noun);
}

void sc_pending_conclude(ScAudit *audit)
{
    audit->run->links_unprobed |= !audit->settings.probe_links;
    audit->dns_works = dns_works(audit);
    SC_EACH (const ScWaiting, waiting, audit->waiting)
        conclude_waiting(audit, waiting);
    SC_EACH_POINTER (const ScPage, page, audit->run->pages)
        conclude_links(audit, page);
}
