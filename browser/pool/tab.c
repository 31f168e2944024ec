#include "browser/pool/tab.h"

#include "browser/pool/alias.h"
#include "browser/pool/port_cookies.h"
#include "browser/pool/tab_secrets.h"
#include "browser/traffic/recording.h"
#include "model/json.h"
#include "model/text.h"

#define CLEAN_TIMEOUT_MS 3000
#define MAX_ORIGINS 20

void sc_tab_call(ScTab *tab, ScCall call)
{
    if (call.session == NULL)
        call.session = tab->target->session;
    sc_connection_call(tab->target->connection, &call);
}

static void lose(const ScTab *tab, ScTabLoss loss, const char *reason)
{
    tab->handlers.on_lost(loss, reason, tab->handlers.data);
}

static void on_awaited(G_GNUC_UNUSED cJSON *result, const char *error, void *data)
{
    ScTab *tab = data;
    if (error != NULL)
        lose(tab, SC_TAB_BROKEN, error);
    else if (--tab->awaited == 0)
        tab->next_step(tab);
}

/* A call that the next step waits for. `on_reply` passes its reply on to on_awaited, or loses the tab. */
static void await(ScTab *tab, const char *method, cJSON *params, ScReplyFunc on_reply, int timeout_ms)
{
    tab->awaited++;
    sc_tab_call(tab, (ScCall){NULL, method, params, on_reply, tab, timeout_ms});
}

void sc_tab_await(ScTab *tab, const char *method, cJSON *params)
{
    await(tab, method, params, on_awaited, 0);
}

static void report_clean(ScTab *tab)
{
    tab->handlers.on_clean(tab->handlers.data);
}

static void on_selector_checked(cJSON *result, const char *error, void *data)
{
    g_autofree char *refusal = g_queue_pop_head(&((ScTab *)data)->selector_errors);
    if (error != NULL && g_str_has_prefix(error, "DOM Error"))
        lose(data, SC_TAB_BAD_INPUT, refusal);
    else
        on_awaited(result, error, data);
}

/* `selectors` may be NULL. */
static void check_each(ScTab *tab, int node, const char *option, const char *const *selectors)
{
    for (const char *const *each = selectors; each != NULL && *each != NULL; each++) {
        g_queue_push_tail(&tab->selector_errors,
                          g_strdup_printf("%s: \"%s\" is not a CSS selector", option, *each));
        cJSON *params =
            sc_params("nodeId", cJSON_CreateNumber(node), "selector", cJSON_CreateString(*each), NULL);
        await(tab, "DOM.querySelector", params, on_selector_checked, 0);
    }
}

static void on_document(cJSON *result, const char *error, void *data)
{
    ScTab *tab = data;
    int node = sc_json_int(sc_json_get(result, "root"), "nodeId");
    check_each(tab, node, "--wait-for", (const char *const[]){tab->settings->wait_for, NULL});
    check_each(tab, node, "--content", (const char *const[]){tab->settings->content_selector, NULL});
    check_each(tab, node, "--mask", (const char *const *)tab->settings->masks);
    check_each(tab, node, "--no-press", (const char *const *)tab->settings->never_pressed);
    sc_tab_await(tab, "DOM.disable", NULL);
    on_awaited(result, error, tab);
}

/* Only a browser can tell whether the user's selectors are valid, and it must before any request is made. */
static void check_selectors(ScTab *tab)
{
    const ScLoadSettings *given = tab->settings;
    tab->next_step = report_clean;
    if (given->wait_for != NULL || given->content_selector != NULL || given->masks != NULL ||
        given->never_pressed != NULL)
        await(tab, "DOM.getDocument", NULL, on_document, 0);
    else
        report_clean(tab);
}

static void on_target_ready(void *data)
{
    ScTab *tab = data;
    tab->guarded = sc_guarded_tab_new(tab->guard, tab->target->context, tab->target->id, tab->target->session,
                                      &tab->traffic);
    sc_tab_watch_workers(tab);
    tab->next_step = check_selectors;
    sc_tab_set_up(tab);
}

static void on_target_event(const char *method, cJSON *params, void *data)
{
    ScTab *tab = data;
    sc_alias_restore(tab->settings, params);
    /* Before a new worker is let go. */
    sc_guarded_tab_event(tab->guarded, method, params);
    sc_tab_traffic_event(&tab->traffic, tab->target->id, method, params);
    sc_recording_socket_event(&tab->traffic, method, params);
    sc_tab_request_event(tab, method, params);
    sc_tab_socket_event(tab, method, params);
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

static void on_target_lost(const char *reason, bool killed, void *tab)
{
    lose(tab, killed ? SC_TAB_KILLED : SC_TAB_BROKEN, reason);
}

ScTab *sc_tab_open(ScBrowser *browser, ScGuard *guard, const ScLoadSettings *settings, bool is_offline,
                   const ScTabHandlers *handlers)
{
    ScTab *tab = g_new(ScTab, 1);
    *tab = (ScTab){.user_agent = sc_browser_user_agent(browser),
                   .is_offline = is_offline,
                   .guard = guard,
                   .settings = settings,
                   .handlers = *handlers,
                   .awaiting_cookies = sc_port_cookies_new(),
                   .origins = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    tab->target = sc_target_open(sc_browser_connection(browser), is_offline,
                                 &(ScTargetHandlers){on_target_ready, on_target_event, on_target_lost, tab});
    return tab;
}

void sc_tab_free(ScTab *tab)
{
    g_hash_table_unref(tab->awaiting_cookies);
    g_queue_clear_full(&tab->selector_errors, g_free);
    sc_guarded_tab_free(tab->guarded);
    sc_target_free(tab->target);
    g_hash_table_unref(tab->origins);
    sc_recording_keep_sockets(&tab->traffic);
    sc_tab_traffic_clear(&tab->traffic);
    g_free(tab->url);
    g_free(tab->referrer);
    g_free(tab->seed_script);
    g_free(tab);
}

static void navigate(ScTab *tab)
{
    sc_tab_call(tab, (ScCall){.method = "Page.navigate",
                              .params = sc_params("url", cJSON_CreateString(tab->url), NULL)});
}

static void leave_page(ScTab *tab)
{
    await(tab, "Page.navigate", sc_params("url", cJSON_CreateString("about:blank"), NULL), on_awaited,
          CLEAN_TIMEOUT_MS);
}

static void on_cookies_set(cJSON *result, const char *error, void *tab)
{
    if (sc_text_equal(error, "Invalid cookie fields"))
        lose(tab, SC_TAB_BAD_INPUT,
             "the browser refused a cookie of --cookie or --storage-state. Look for one of "
             "over 4096 bytes, or a __Host- cookie with a domain or a path");
    else
        on_awaited(result, error, tab);
}

static void on_seeded(cJSON *result, const char *error, void *data)
{
    ((ScTab *)data)->seed_script = g_strdup(sc_json_string(result, "identifier"));
    on_awaited(result, error, data);
}

static void seed_storage(ScTab *tab)
{
    const ScCredentials *credentials = tab->site->credentials;
    if (tab->seeded == credentials && tab->seeded_sign_ins == credentials->sign_ins)
        return;
    tab->seeded = credentials;
    tab->seeded_sign_ins = credentials->sign_ins;
    g_autofree char *earlier = g_steal_pointer(&tab->seed_script);
    if (earlier != NULL)
        sc_tab_await(tab, "Page.removeScriptToEvaluateOnNewDocument",
                     sc_params("identifier", cJSON_CreateString(earlier), NULL));
    cJSON *script = sc_secret_storage(tab->settings, tab->site);
    if (script != NULL)
        await(tab, "Page.addScriptToEvaluateOnNewDocument", script, on_seeded, 0);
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

static void record_input(G_GNUC_UNUSED gpointer url, gpointer input, gpointer facts)
{
    sc_record_append(facts, sc_fields_to_json(sc_input_fields, input), "requests/inputs");
}

void sc_tab_record_inputs(const ScTab *tab, ScFacts *facts)
{
    if (tab->traffic.inputs == NULL)
        return;
    sc_record_set(facts, cJSON_CreateNull(), "requests/inputs");
    g_hash_table_foreach(tab->traffic.inputs, record_input, facts);
}

void sc_tab_load(ScTab *tab, const ScLoad *load, const ScUrl *url)
{
    const ScSite *site = load->site;
    g_free(tab->url);
    tab->url = sc_alias_for_browser(tab->settings, url->href);
    /* A later address of a recording is opened with the cookies that its steps have left. */
    cJSON *cookies =
        tab->runs_user_steps && tab->site != NULL ? NULL : sc_secret_cookies(tab->settings, site);
    tab->site = site;
    sc_tab_traffic_begin(&tab->traffic, tab->settings->traffic,
                         (ScSituation){tab->runs_user_steps ? SC_MOMENT_USER_STEPS : SC_MOMENT_LOADING, site,
                                       url, load->tried, load->first_unproven, SC_RISK_NONE, false});
    tab->traffic.revalidates = load->revalidates || load->alone;
    if (load->stands_for_both)
        tab->traffic.inputs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    tab->next_step = navigate;
    if (cookies != NULL)
        await(tab, "Network.setCookies", cookies, on_cookies_set, 0);
    seed_storage(tab);
    sc_tab_prepare_requests(tab, load, url);
    /* To another hash route of the page that is still there, the browser would not load anything. */
    if (tab->holds_page && url->fragment != NULL)
        leave_page(tab);
    tab->holds_page = true;
    if (tab->awaited == 0)
        navigate(tab);
}

static void clear_storage(ScTab *tab)
{
    if (g_hash_table_size(tab->origins) > MAX_ORIGINS) {
        lose(tab, SC_TAB_BROKEN, "the page used too many origins to clean");
        return;
    }
    tab->next_step = report_clean;
    await(tab, "Network.clearBrowserCookies", NULL, on_awaited, CLEAN_TIMEOUT_MS);
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, tab->origins);
    for (gpointer origin; g_hash_table_iter_next(&iterator, &origin, NULL);
         g_hash_table_iter_remove(&iterator)) {
        cJSON *params = sc_params(
            "origin", cJSON_CreateString(origin), "storageTypes",
            cJSON_CreateString("local_storage,indexeddb,cache_storage,service_workers,file_systems"), NULL);
        await(tab, "Storage.clearDataForOrigin", params, on_awaited, CLEAN_TIMEOUT_MS);
    }
}

static cJSON *scheme_params(bool is_dark)
{
    return cJSON_Parse(is_dark ? "{\"features\":[{\"name\":\"prefers-color-scheme\",\"value\":\"dark\"}]}"
                               : "{\"features\":[]}");
}

static void await_old_page(ScTab *tab)
{
    /* The renderer answers this once the old page, with its pagehide handlers, is gone. */
    tab->next_step = clear_storage;
    ScScreen used = tab->screen;
    tab->screen = (ScScreen){0};
    if (used.is_dark)
        sc_tab_await(tab, "Emulation.setEmulatedMedia", scheme_params(false));
    if (tab->is_painted || used.width_px != 0) {
        tab->is_painted = false;
        sc_tab_await(tab, "Emulation.setDeviceMetricsOverride", sc_tab_screen(tab));
    }
    await(tab, "Runtime.discardConsoleEntries", NULL, on_awaited, CLEAN_TIMEOUT_MS);
}

void sc_tab_clean(ScTab *tab, bool is_stopped)
{
    tab->site = NULL;
    sc_recording_keep_sockets(&tab->traffic);
    sc_tab_traffic_clear(&tab->traffic);
    tab->on_event = NULL;
    /* The window gets its own screen back only once its page has gone. */
    tab->holds_page = is_stopped && sc_screen_name(tab->screen) == NULL;
    tab->next_step = await_old_page;
    if (tab->holds_page)
        clear_storage(tab);
    else
        leave_page(tab);
}

static void update_screen(ScTab *tab)
{
    sc_target_require(tab->target, NULL, "Emulation.setDeviceMetricsOverride", sc_tab_screen(tab));
}

void sc_tab_photograph(ScTab *tab, const cJSON *clip, ScReplyFunc on_reply, void *data, int timeout_ms)
{
    tab->is_painted = true;
    update_screen(tab);
    cJSON *params = cJSON_Parse("{\"format\":\"jpeg\",\"quality\":78}");
    cJSON_AddItemToObject(params, "clip", cJSON_Duplicate(clip, true));
    sc_tab_call(tab, (ScCall){NULL, "Page.captureScreenshot", params, on_reply, data, timeout_ms});
}

void sc_tab_begin_user_steps(ScTab *tab)
{
    /* Input finds another site's frame only where that has been drawn. */
    tab->runs_user_steps = tab->is_painted = true;
    update_screen(tab);
    tab->target->keeps_pop_ups = true;
}

void sc_tab_set_screen(ScTab *tab, ScScreen screen)
{
    if (screen.is_dark != tab->screen.is_dark)
        sc_target_require(tab->target, NULL, "Emulation.setEmulatedMedia", scheme_params(screen.is_dark));
    tab->screen = screen;
    update_screen(tab);
}
