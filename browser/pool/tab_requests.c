#include "browser/pool/tab_requests.h"

#include "browser/pool/alias.h"
#include "browser/pool/port_cookies.h"
#include "browser/pool/tab_secrets.h"
#include "model/json.h"
#include "model/text.h"

struct ScTabRequests {
    ScTarget *target;
    const ScLoadSettings *settings;
    ScTabTraffic *traffic;
    ScGuardedTab *guarded;
    GHashTable *awaiting_cookies; /* See port_cookies.h. */
    char *referrer;               /* For the request of the page itself. Or NULL. */
    bool is_pausing;
    bool uses_service_worker;
};

static void add_pattern(cJSON *patterns, const char *glob, const char *type)
{
    cJSON *pattern = sc_params("urlPattern", cJSON_CreateString(glob), NULL);
    if (type != NULL)
        cJSON_AddStringToObject(pattern, "resourceType", type);
    cJSON_AddItemToArray(patterns, pattern);
}

/* The parameters of Fetch.enable, or NULL if no request needs to be paused. Headers are added to paused
 * requests, since Network.setExtraHTTPHeaders would send the secrets to every origin. */
static cJSON *list_patterns(const ScLoadSettings *settings, bool has_guard)
{
    g_autoptr(cJSON) patterns = cJSON_CreateArray();
    bool has_secrets = false;
    for (int side = 0; side < SC_SIDE_COUNT && settings->sites[side] != NULL; side++) {
        const ScSite *site = settings->sites[side];
        /* Wider than the origin, which may yet move to https, or gain or lose its "www.". */
        bool aliased = settings->host_alias != NULL && sc_url_is_loopback(site->start);
        g_autofree char *glob = g_strdup_printf("*://*%s*", aliased ? settings->host_alias
                                                                    : sc_host_without_www(site->start->host));
        has_secrets |= !sc_credentials_is_empty(site->credentials);
        if (site->credentials->headers->len > 0)
            add_pattern(patterns, glob, NULL);
        if (settings->cache_assets || settings->binds_cookies) {
            add_pattern(patterns, glob, "XHR");
            add_pattern(patterns, glob, "Fetch");
        }
    }
    /* Without a guard, the tab asks the policy about all that may write or be a page. */
    static const char *const judged[] = {"XHR", "Fetch", "Ping", "Other"};
    for (size_t i = 0; i < G_N_ELEMENTS(judged) && !has_guard; i++)
        add_pattern(patterns, "*", judged[i]);
    if (!has_guard || has_secrets || settings->cache_assets)
        add_pattern(patterns, "*", "Document");
    if (!has_guard && settings->allowed_hosts != NULL && !settings->browser_blocks_hosts)
        add_pattern(patterns, "*", NULL);
    return patterns->child != NULL ? sc_params("patterns", g_steal_pointer(&patterns), NULL) : NULL;
}

/* Pausing costs a tenth of a plain check's time. Without credentials, it could only stop a prefetch or a link
 * that acts. So after the start page, requests are paused only on a site that has shown either. */
static bool may_skip_pausing(const ScLoadSettings *settings, const ScLoad *load)
{
    bool has_bans = sc_traffic_may_hold(settings->traffic) || settings->never_pressed != NULL ||
                    (settings->allowed_hosts != NULL && !settings->browser_blocks_hosts);
    return !has_bans && sc_credentials_is_empty(load->site->credentials) && !settings->cache_assets &&
           load->purpose != SC_PURPOSE_ENTRY;
}

/* Where there is a guard, that decides, and the tab only adds secrets. */
static void answer_paused(ScTabRequests *requests, const char *session, const cJSON *paused)
{
    const ScSite *site = requests->traffic->situation.site; /* NULL between pages. */
    bool is_response = sc_paused_is_response(paused);
    bool is_page = sc_text_equal(sc_json_string(paused, "frameId"), requests->target->id);
    bool goes_out = !is_response;
    ScCall answer;
    if (is_response || (requests->guarded != NULL && site != NULL))
        answer = sc_paused_continue(paused);
    else
        goes_out = sc_tab_traffic_decide(requests->traffic, paused, is_page, &answer) == SC_TREATMENT_SEND;
    if (is_response && requests->guarded == NULL)
        sc_tab_traffic_note_response(requests->traffic, paused);
    /* Not by Page.navigate: our scripts know a tab's first document by its empty document.referrer. */
    g_autofree char *referrer = is_page ? g_steal_pointer(&requests->referrer) : NULL;
    g_autoptr(ScUrl) url = sc_url_parse(sc_json_string(sc_json_get(paused, "request"), "url"));
    /* Headers set here do not follow a redirect: its next hop is paused and judged by itself. */
    if (goes_out && url != NULL && sc_site_trusts(site, url))
        cJSON_AddItemToObject(answer.params, "headers",
                              sc_secret_headers(requests->settings, site, paused, referrer));
    answer.session = session;
    if (g_str_equal(answer.method, "Fetch.continueRequest") &&
        sc_is_other_port(requests->settings, site, url))
        sc_port_cookies_carry(requests->awaiting_cookies, requests->target, site, url, paused, &answer);
    else
        sc_connection_call(requests->target->connection, &answer);
}

/* A page is served by a worker that it started itself, and never by one that an earlier page left behind. */
static void use_service_worker(ScTabRequests *requests, bool uses)
{
    if (requests->uses_service_worker != uses)
        sc_target_require(requests->target, NULL, "Network.setBypassServiceWorker",
                          sc_params("bypass", cJSON_CreateBool(!uses), NULL));
    requests->uses_service_worker = uses;
}

static void on_worker_start(const char *session, bool is_service_worker, void *data)
{
    ScTabRequests *requests = data;
    g_autoptr(cJSON) of_pages = list_patterns(requests->settings, requests->guarded != NULL);
    /* A worker may pass on any kind of request, and then the kind is lost. */
    if (of_pages != NULL)
        sc_target_require(requests->target, session, "Fetch.enable",
                          cJSON_Parse("{\"patterns\":[{\"urlPattern\":\"*\"}]}"));
    if (is_service_worker)
        use_service_worker(requests, true);
    else
        sc_guarded_tab_precede_worker(requests->guarded, session);
}

static void on_worker_event(const char *session, const char *method, cJSON *params, void *data)
{
    ScTabRequests *requests = data;
    sc_alias_restore(requests->settings, params);
    if (g_str_equal(method, "Fetch.requestPaused"))
        answer_paused(requests, session, params);
}

ScTabRequests *sc_tab_requests_new(ScTarget *target, const ScLoadSettings *settings, ScTabTraffic *traffic,
                                   ScGuardedTab *guarded)
{
    ScTabRequests *requests = g_new(ScTabRequests, 1);
    *requests =
        (ScTabRequests){target, settings, traffic, guarded, .awaiting_cookies = sc_port_cookies_new()};
    target->worker_handlers = (ScWorkerHandlers){on_worker_start, on_worker_event, requests};
    g_autoptr(cJSON) patterns = list_patterns(settings, guarded != NULL);
    if (patterns != NULL)
        sc_workers_hold_scripts(target);
    return requests;
}

void sc_tab_requests_free(ScTabRequests *requests)
{
    g_hash_table_unref(requests->awaiting_cookies);
    g_free(requests->referrer);
    g_free(requests);
}

ScCall sc_tab_requests_prepare(ScTabRequests *requests, const ScLoad *load, const ScUrl *url)
{
    g_free(requests->referrer);
    requests->referrer = load->linked_from != NULL ? g_strconcat(url->origin, load->linked_from, NULL) : NULL;
    use_service_worker(requests, false);
    bool pauses = !may_skip_pausing(requests->settings, load);
    cJSON *patterns =
        pauses && !requests->is_pausing ? list_patterns(requests->settings, requests->guarded != NULL) : NULL;
    if (patterns == NULL && (pauses || !requests->is_pausing))
        return (ScCall){0};
    requests->is_pausing = pauses;
    return (ScCall){.method = pauses ? "Fetch.enable" : "Fetch.disable", .params = patterns};
}

void sc_tab_requests_event(ScTabRequests *requests, const char *method, const cJSON *params)
{
    const char *session = requests->target->session;
    if (!requests->is_pausing && requests->guarded == NULL &&
        g_str_equal(method, "Network.requestWillBeSent"))
        sc_tab_traffic_note_unpaused(requests->traffic, params);
    else if (g_str_equal(method, "Fetch.requestPaused"))
        answer_paused(requests, session, params);
    else if (g_str_equal(method, "Target.attachedToTarget"))
        sc_workers_release(requests->target->connection, session, method, params);
}
