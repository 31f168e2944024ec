/* Pauses the requests of one tab and its workers, and answers them. */
#include "browser/pool/alias.h"
#include "browser/pool/port_cookies.h"
#include "browser/pool/tab.h"
#include "browser/pool/tab_secrets.h"
#include "model/json.h"
#include "model/text.h"

static void add_pattern(cJSON *patterns, const char *glob, const char *type)
{
    cJSON *pattern = sc_params("urlPattern", cJSON_CreateString(glob), NULL);
    if (type != NULL)
        cJSON_AddStringToObject(pattern, "resourceType", type);
    cJSON_AddItemToArray(patterns, pattern);
}

/* The parameters of Fetch.enable, or NULL if no request needs to be paused. Headers are added to paused
 * requests, since Network.setExtraHTTPHeaders would send the secrets to every origin. */
static cJSON *list_patterns(const ScTab *tab)
{
    const ScLoadSettings *settings = tab->settings;
    bool has_guard = tab->guarded != NULL;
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
    bool has_bans = settings->traffic->has_cause_to_hold || settings->never_pressed != NULL ||
                    (settings->allowed_hosts != NULL && !settings->browser_blocks_hosts);
    return !has_bans && sc_credentials_is_empty(load->site->credentials) && !settings->cache_assets &&
           load->purpose != SC_PURPOSE_ENTRY;
}

/* Where there is a guard, that decides, and the tab only adds secrets. */
static void answer_paused(ScTab *tab, const char *session, const cJSON *paused)
{
    const ScSite *site = tab->traffic.situation.site; /* NULL between pages. */
    bool is_response = sc_paused_is_response(paused);
    bool is_page = sc_text_equal(sc_json_string(paused, "frameId"), tab->target->id);
    bool goes_out = !is_response;
    ScCall answer;
    if (is_response || (tab->guarded != NULL && site != NULL))
        answer = sc_paused_continue(paused);
    else
        goes_out = sc_tab_traffic_decide(&tab->traffic, paused, is_page, &answer) == SC_TREATMENT_SEND;
    if (is_response && tab->guarded == NULL)
        sc_tab_traffic_note_response(&tab->traffic, paused);
    /* Not by Page.navigate: our scripts know a tab's first document by its empty document.referrer. */
    g_autofree char *referrer = is_page ? g_steal_pointer(&tab->referrer) : NULL;
    g_autoptr(ScUrl) url = sc_url_parse(sc_json_string(sc_json_get(paused, "request"), "url"));
    /* Headers set here do not follow a redirect: its next hop is paused and judged by itself. */
    if (goes_out && url != NULL && sc_site_trusts(site, url))
        cJSON_AddItemToObject(answer.params, "headers",
                              sc_secret_headers(tab->settings, site, paused, referrer));
    answer.session = session;
    if (g_str_equal(answer.method, "Fetch.continueRequest") && sc_is_other_port(tab->settings, site, url))
        sc_port_cookies_carry(tab->awaiting_cookies, tab->target, site, url, paused, &answer);
    else
        sc_connection_call(tab->target->connection, &answer);
}

/* A page is served by a worker that it started itself, and never by one that an earlier page left behind. */
static void use_service_worker(ScTab *tab, bool uses)
{
    if (tab->uses_service_worker != uses)
        sc_target_require(tab->target, NULL, "Network.setBypassServiceWorker",
                          sc_params("bypass", cJSON_CreateBool(!uses), NULL));
    tab->uses_service_worker = uses;
}

static void on_worker_start(const char *session, bool is_service_worker, void *data)
{
    ScTab *tab = data;
    g_autoptr(cJSON) of_pages = list_patterns(tab);
    /* A worker may pass on any kind of request, and then the kind is lost. */
    if (of_pages != NULL)
        sc_target_require(tab->target, session, "Fetch.enable",
                          cJSON_Parse("{\"patterns\":[{\"urlPattern\":\"*\"}]}"));
    if (is_service_worker)
        use_service_worker(tab, true);
    else
        sc_guarded_tab_precede_worker(tab->guarded, session);
}

static void on_worker_event(const char *session, const char *method, cJSON *params, void *data)
{
    ScTab *tab = data;
    sc_alias_restore(tab->settings, params);
    if (g_str_equal(method, "Fetch.requestPaused"))
        answer_paused(tab, session, params);
}

void sc_tab_watch_workers(ScTab *tab)
{
    tab->target->worker_handlers = (ScWorkerHandlers){on_worker_start, on_worker_event, tab};
    g_autoptr(cJSON) patterns = list_patterns(tab);
    if (patterns != NULL)
        sc_workers_hold_scripts(tab->target);
}

void sc_tab_prepare_requests(ScTab *tab, const ScLoad *load, const ScUrl *url)
{
    g_free(tab->referrer);
    tab->referrer = load->linked_from != NULL ? g_strconcat(url->origin, load->linked_from, NULL) : NULL;
    use_service_worker(tab, false);
    bool pauses = !may_skip_pausing(tab->settings, load);
    cJSON *patterns = pauses && !tab->is_pausing ? list_patterns(tab) : NULL;
    if (patterns == NULL && (pauses || !tab->is_pausing))
        return;
    tab->is_pausing = pauses;
    sc_tab_await(tab, pauses ? "Fetch.enable" : "Fetch.disable", patterns);
}

void sc_tab_request_event(ScTab *tab, const char *method, const cJSON *params)
{
    const char *session = tab->target->session;
    if (!tab->is_pausing && tab->guarded == NULL && g_str_equal(method, "Network.requestWillBeSent"))
        sc_tab_traffic_note_unpaused(&tab->traffic, params);
    else if (g_str_equal(method, "Fetch.requestPaused"))
        answer_paused(tab, session, params);
    else if (g_str_equal(method, "Target.attachedToTarget"))
        sc_workers_release(tab->target->connection, session, method, params);
}
