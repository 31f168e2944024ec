#include "browser/pool/tab.h"

#include "browser/pool/alias.h"
#include "browser/pool/intercept.h"
#include "browser/pool/seed.h"
#include "browser/pool/selector_check.h"
#include "browser/pool/tab_requests.h"
#include "browser/pool/tab_setup.h"
#include "model/json.h"
#include "model/text.h"

#define CLEAN_TIMEOUT_MS 3000
#define MAX_ORIGINS 20

struct ScTab {
    ScBrowser *browser;
    const ScLoadSettings *settings;
    ScTabHandlers handlers;
    ScTarget *target;
    ScGuard *guard;
    ScGuardedTab *guarded;
    ScTabRequests *requests; /* NULL until the target is ready. */
    const ScSite *site;      /* Of the page that is loaded, or NULL. */
    char *url;
    ScTabTraffic traffic;
    ScEventFunc on_event;
    void *event_data;
    GHashTable *origins;             /* Those whose storage the page could reach. */
    ScSelectorCheck *selector_check; /* NULL if the user gave no selector. */
    bool is_painted;
    bool is_narrow;
    bool holds_page;
    bool runs_user_steps;
    ScSeed seed;
    int awaited; /* Replies, before the next step. */
    void (*next_step)(ScTab *tab);
};

void sc_tab_call(ScTab *tab, ScCall call)
{
    if (call.session == NULL)
        call.session = sc_target_session(tab->target);
    sc_connection_call(sc_tab_connection(tab), &call);
}

static void on_awaited(G_GNUC_UNUSED cJSON *result, const char *error, void *data)
{
    ScTab *tab = data;
    if (error != NULL)
        tab->handlers.on_lost(SC_TAB_BROKEN, error, tab->handlers.data);
    else if (--tab->awaited == 0)
        tab->next_step(tab);
}

static void call_awaited(ScTab *tab, const char *method, cJSON *params, int timeout_ms)
{
    tab->awaited++;
    sc_tab_call(tab, (ScCall){NULL, method, params, on_awaited, tab, timeout_ms});
}

static void report_clean(ScTab *tab)
{
    tab->handlers.on_clean(tab->handlers.data);
}

static void on_selectors_checked(const char *error, bool is_refusal, void *data)
{
    ScTab *tab = data;
    if (error != NULL)
        tab->handlers.on_lost(is_refusal ? SC_TAB_BAD_INPUT : SC_TAB_BROKEN, error, tab->handlers.data);
    else
        report_clean(tab);
}

static void check_selectors(ScTab *tab)
{
    tab->selector_check = sc_selector_check_start(tab->target, tab->settings, on_selectors_checked, tab);
    if (tab->selector_check == NULL)
        report_clean(tab);
}

static void send_setup_call(const char *method, cJSON *params, void *data)
{
    call_awaited(data, method, params, 0);
}

static void on_target_ready(void *data)
{
    ScTab *tab = data;
    tab->guarded = sc_guarded_tab_new(tab->guard, sc_target_context(tab->target), sc_tab_frame(tab),
                                      sc_target_session(tab->target), &tab->traffic);
    tab->requests = sc_tab_requests_new(tab->target, tab->settings, &tab->traffic, tab->guarded);
    tab->next_step = check_selectors;
    sc_tab_setup(tab->settings, sc_browser_user_agent(tab->browser), send_setup_call, tab);
}

static void on_target_event(const char *method, cJSON *params, void *data)
{
    ScTab *tab = data;
    sc_alias_restore(tab->settings, params);
    /* Before a new worker is let go. */
    sc_guarded_tab_event(tab->guarded, method, params);
    sc_tab_traffic_event(&tab->traffic, sc_tab_frame(tab), method, params);
    sc_tab_requests_event(tab->requests, method, params);
    if (g_str_equal(method, "Fetch.requestPaused"))
        return;
    if (g_str_equal(method, "Page.javascriptDialogOpening")) {
        bool leaves_page = sc_text_equal(sc_json_string(params, "type"), "beforeunload");
        sc_tab_call(
            tab, (ScCall){.method = "Page.handleJavaScriptDialog",
                          .params = sc_params("accept", cJSON_CreateBool(leaves_page || tab->runs_user_steps),
                                              NULL)});
        return;
    }
    if (g_str_equal(method, "Page.frameNavigated")) {
        g_autoptr(ScUrl) url = sc_url_parse(sc_json_string(sc_json_get(params, "frame"), "url"));
        if (url != NULL && g_hash_table_size(tab->origins) <= MAX_ORIGINS)
            g_hash_table_add(tab->origins, sc_alias_for_browser(tab->settings, url->origin));
    }
    if (tab->on_event != NULL)
        tab->on_event(method, params, tab->event_data);
}

static void on_target_lost(const char *reason, bool killed, void *data)
{
    ScTab *tab = data;
    tab->handlers.on_lost(killed ? SC_TAB_KILLED : SC_TAB_BROKEN, reason, tab->handlers.data);
}

ScTab *sc_tab_open(ScBrowser *browser, ScGuard *guard, const ScLoadSettings *settings,
                   const ScTabHandlers *handlers)
{
    ScTab *tab = g_new(ScTab, 1);
    *tab = (ScTab){.browser = browser,
                   .guard = guard,
                   .settings = settings,
                   .handlers = *handlers,
                   .origins = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    tab->target = sc_target_open(sc_browser_connection(browser),
                                 &(ScTargetHandlers){on_target_ready, on_target_event, on_target_lost, tab});
    return tab;
}

void sc_tab_free(ScTab *tab)
{
    if (tab == NULL)
        return;
    sc_connection_forget(sc_tab_connection(tab), tab);
    g_clear_pointer(&tab->requests, sc_tab_requests_free);
    g_clear_pointer(&tab->selector_check, sc_selector_check_free);
    sc_guarded_tab_free(tab->guarded);
    sc_target_free(tab->target);
    g_hash_table_unref(tab->origins);
    sc_tab_traffic_clear(&tab->traffic);
    g_free(tab->url);
    g_free(tab->seed.script);
    g_free(tab);
}

void sc_tab_browser_event(ScTab *tab, const char *method, const cJSON *params)
{
    if (tab->requests != NULL)
        sc_tab_requests_browser_event(tab->requests, method, params);
    sc_target_browser_event(tab->target, method, params);
}

static void navigate(ScTab *tab)
{
    sc_tab_call(tab, (ScCall){.method = "Page.navigate",
                              .params = sc_params("url", cJSON_CreateString(tab->url), NULL)});
}

static void leave_page(ScTab *tab, ScReplyFunc on_reply)
{
    cJSON *params = sc_params("url", cJSON_CreateString("about:blank"), NULL);
    sc_tab_call(tab, (ScCall){NULL, "Page.navigate", params, on_reply, tab, CLEAN_TIMEOUT_MS});
}

void sc_tab_listen(ScTab *tab, ScEventFunc on_event, void *data)
{
    tab->on_event = on_event;
    tab->event_data = data;
}

static void on_cookies_set(cJSON *result, const char *error, void *data)
{
    ScTab *tab = data;
    if (sc_text_equal(error, "Invalid cookie fields"))
        tab->handlers.on_lost(SC_TAB_BAD_INPUT,
                              "the browser refused a cookie of --cookie or --storage-state. Look for one of "
                              "over 4096 bytes, or a __Host- cookie with a domain or a path",
                              tab->handlers.data);
    else
        on_awaited(result, error, tab);
}

static void on_seeded(cJSON *result, const char *error, void *data)
{
    ((ScTab *)data)->seed.script = g_strdup(sc_json_string(result, "identifier"));
    on_awaited(result, error, data);
}

static void seed_storage(ScTab *tab)
{
    const ScCredentials *credentials = tab->site->credentials;
    if (tab->seed.credentials == credentials && tab->seed.sign_ins == credentials->sign_ins)
        return;
    g_autofree char *earlier = tab->seed.script;
    tab->seed = (ScSeed){credentials, credentials->sign_ins, NULL};
    if (earlier != NULL)
        call_awaited(tab, "Page.removeScriptToEvaluateOnNewDocument",
                     sc_params("identifier", cJSON_CreateString(earlier), NULL), 0);
    cJSON *script = sc_seed_script(tab->settings, tab->site);
    if (script != NULL) {
        tab->awaited++;
        sc_tab_call(tab, (ScCall){NULL, "Page.addScriptToEvaluateOnNewDocument", script, on_seeded, tab, 0});
    }
}

void sc_tab_expect_landing(ScTab *tab)
{
    tab->traffic.sends_password = true;
}

void sc_tab_record_held(const ScTab *tab, ScFacts *facts)
{
    for (guint i = 0; tab->traffic.held != NULL && i < tab->traffic.held->len; i++)
        sc_record_append(facts, sc_fields_to_json(sc_held_write_fields, tab->traffic.held->pdata[i]), "held");
}

void sc_tab_load(ScTab *tab, const ScLoad *load, const ScUrl *url)
{
    const ScSite *site = load->site;
    g_free(tab->url);
    tab->url = sc_alias_for_browser(tab->settings, url->href);
    /* A later address of a recording is opened with the cookies that its steps have left. */
    cJSON *cookies =
        tab->runs_user_steps && tab->site != NULL ? NULL : sc_intercept_cookies(tab->settings, site);
    tab->site = site;
    sc_tab_traffic_begin(&tab->traffic, tab->settings->traffic,
                         (ScSituation){tab->runs_user_steps ? SC_MOMENT_USER_STEPS : SC_MOMENT_LOADING, site,
                                       url, load->tried, load->first_unproven, SC_RISK_NONE});
    tab->next_step = navigate;
    if (cookies != NULL) {
        tab->awaited++;
        sc_tab_call(tab, (ScCall){NULL, "Network.setCookies", cookies, on_cookies_set, tab, 0});
    }
    seed_storage(tab);
    ScCall pausing = sc_tab_requests_prepare(tab->requests, load, url);
    if (pausing.method != NULL)
        call_awaited(tab, pausing.method, pausing.params, 0);
    /* To another hash route of the page that is still there, the browser would not load anything. */
    if (tab->holds_page && url->fragment != NULL) {
        tab->awaited++;
        leave_page(tab, on_awaited);
    }
    tab->holds_page = true;
    if (tab->awaited == 0)
        navigate(tab);
}

static void clear_storage(ScTab *tab)
{
    if (g_hash_table_size(tab->origins) > MAX_ORIGINS) {
        tab->handlers.on_lost(SC_TAB_BROKEN, "the page used too many origins to clean", tab->handlers.data);
        return;
    }
    tab->next_step = report_clean;
    call_awaited(tab, "Network.clearBrowserCookies", NULL, CLEAN_TIMEOUT_MS);
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, tab->origins);
    for (gpointer origin; g_hash_table_iter_next(&iterator, &origin, NULL);
         g_hash_table_iter_remove(&iterator)) {
        cJSON *params = sc_params(
            "origin", cJSON_CreateString(origin), "storageTypes",
            cJSON_CreateString("local_storage,indexeddb,cache_storage,service_workers,file_systems"), NULL);
        call_awaited(tab, "Storage.clearDataForOrigin", params, CLEAN_TIMEOUT_MS);
    }
}

static void on_left(G_GNUC_UNUSED cJSON *result, const char *error, void *data)
{
    ScTab *tab = data;
    if (error != NULL) {
        tab->handlers.on_lost(SC_TAB_BROKEN, error, tab->handlers.data);
        return;
    }
    /* The renderer answers this once the old page, with its pagehide handlers, is gone. */
    tab->next_step = clear_storage;
    if (tab->is_painted || tab->is_narrow)
        sc_tab_setup_screen(tab->settings->mobile, false, false, send_setup_call, tab);
    tab->is_painted = tab->is_narrow = false;
    call_awaited(tab, "Runtime.discardConsoleEntries", NULL, CLEAN_TIMEOUT_MS);
}

void sc_tab_clean(ScTab *tab, bool is_stopped)
{
    tab->site = NULL;
    sc_tab_traffic_clear(&tab->traffic);
    tab->on_event = NULL;
    /* A narrow window is widened only once its page has gone. */
    tab->holds_page = is_stopped && !tab->is_narrow;
    if (tab->holds_page)
        clear_storage(tab);
    else
        leave_page(tab, on_left);
}

static void send_required(const char *method, cJSON *params, void *data)
{
    sc_target_require(((ScTab *)data)->target, NULL, method, params);
}

void sc_tab_photograph(ScTab *tab, const cJSON *clip, ScReplyFunc on_reply, void *data, int timeout_ms)
{
    tab->is_painted = true;
    sc_tab_setup_screen(tab->settings->mobile, tab->is_narrow, true, send_required, tab);
    cJSON *params = cJSON_Parse("{\"format\":\"jpeg\",\"quality\":78}");
    cJSON_AddItemToObject(params, "clip", cJSON_Duplicate(clip, true));
    sc_tab_call(tab, (ScCall){NULL, "Page.captureScreenshot", params, on_reply, data, timeout_ms});
}

void sc_tab_begin_user_steps(ScTab *tab)
{
    /* Input finds another site's frame only where that has been drawn. */
    tab->runs_user_steps = tab->is_painted = true;
    sc_tab_setup_screen(tab->settings->mobile, false, true, send_required, tab);
    sc_target_keep_pop_ups(tab->target);
}

void sc_tab_resize(ScTab *tab, bool is_narrow)
{
    tab->is_narrow = is_narrow;
    sc_tab_setup_screen(tab->settings->mobile, is_narrow, tab->is_painted || tab->settings->no_shortcuts,
                        send_required, tab);
}

ScConnection *sc_tab_connection(const ScTab *tab)
{
    return sc_browser_connection(tab->browser);
}

const char *sc_tab_frame(const ScTab *tab)
{
    return sc_target_id(tab->target);
}

ScGuardedTab *sc_tab_guarded(const ScTab *tab)
{
    return tab->guarded;
}

const char *sc_tab_context(const ScTab *tab)
{
    return sc_target_context(tab->target);
}
