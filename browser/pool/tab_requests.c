#include "browser/pool/tab_requests.h"

#include "browser/pool/alias.h"
#include "browser/pool/intercept.h"
#include "browser/pool/port_cookies.h"
#include "cdp/workers.h"
#include "model/json.h"
#include "model/text.h"

struct ScTabRequests {
    ScTarget *target;
    const ScLoadSettings *settings;
    ScTabTraffic *traffic;
    ScGuardedTab *guarded;
    ScWorkers *workers;
    ScPortCookies *port_cookies;
    char *referrer; /* For the request of the page itself. Or NULL. */
    bool is_pausing;
    bool uses_service_worker;
};

/* Where there is a guard, that decides, and the tab only adds secrets. */
static void answer_paused(ScTabRequests *requests, const char *session, const cJSON *paused)
{
    const ScSite *site = requests->traffic->situation.site; /* NULL between pages. */
    bool is_response = sc_paused_is_response(paused);
    bool is_page = sc_text_equal(sc_json_string(paused, "frameId"), sc_target_id(requests->target));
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
    if (goes_out)
        sc_intercept_add_headers(requests->settings, site, paused, referrer, answer.params);
    answer.session = session;
    sc_port_cookies_answer(requests->port_cookies, site, paused, &answer);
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
    cJSON *patterns = sc_intercept_worker_patterns(requests->settings, requests->guarded != NULL);
    if (patterns != NULL)
        sc_target_require(requests->target, session, "Fetch.enable", patterns);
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
    *requests = (ScTabRequests){
        .target = target,
        .settings = settings,
        .traffic = traffic,
        .guarded = guarded,
        .workers = sc_workers_new(target, &(ScWorkerHandlers){on_worker_start, on_worker_event, requests}),
        .port_cookies = sc_port_cookies_new(target, settings)};
    g_autoptr(cJSON) patterns = sc_intercept_patterns(settings, guarded != NULL);
    if (patterns != NULL)
        sc_workers_hold_scripts(target);
    return requests;
}

void sc_tab_requests_free(ScTabRequests *requests)
{
    sc_port_cookies_free(requests->port_cookies);
    sc_workers_free(requests->workers);
    g_free(requests->referrer);
    g_free(requests);
}

ScCall sc_tab_requests_prepare(ScTabRequests *requests, const ScLoad *load, const ScUrl *url)
{
    g_free(requests->referrer);
    requests->referrer = load->linked_from != NULL ? g_strconcat(url->origin, load->linked_from, NULL) : NULL;
    use_service_worker(requests, false);
    bool pauses = !sc_intercept_is_needless(requests->settings, load);
    cJSON *patterns = pauses && !requests->is_pausing
                          ? sc_intercept_patterns(requests->settings, requests->guarded != NULL)
                          : NULL;
    if (patterns == NULL && (pauses || !requests->is_pausing))
        return (ScCall){0};
    requests->is_pausing = pauses;
    return (ScCall){.method = pauses ? "Fetch.enable" : "Fetch.disable", .params = patterns};
}

void sc_tab_requests_event(ScTabRequests *requests, const char *method, const cJSON *params)
{
    const char *session = sc_target_session(requests->target);
    if (!requests->is_pausing && requests->guarded == NULL &&
        g_str_equal(method, "Network.requestWillBeSent"))
        sc_tab_traffic_note_unpaused(requests->traffic, params);
    else if (g_str_equal(method, "Fetch.requestPaused"))
        answer_paused(requests, session, params);
    else if (g_str_equal(method, "Target.attachedToTarget"))
        sc_workers_release(sc_target_connection(requests->target), session, method, params);
}

void sc_tab_requests_browser_event(ScTabRequests *requests, const char *method, const cJSON *params)
{
    sc_workers_browser_event(requests->workers, method, params);
}
