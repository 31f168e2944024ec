#include "cdp/browser.h"

#include "cdp/launcher.h"
#include "cdp/target.h"

#include <string.h>

#define LAUNCH_TIMEOUT_MS 30000
#define MIN_CONNECT_TIMEOUT_MS 5000
/* The pipe closes before the process exits. We wait for the exit, whose status explains more. */
#define EXIT_GRACE_MS 100
#define EXIT_GRACE_AT_START_MS 5000

struct ScBrowser {
    ScSockets *sockets;
    ScBrowserSettings settings;
    ScBrowserHandlers handlers;
    uv_timer_t timer; /* Reports `failure`: at once, or when the start takes too long. */
    ScProcess *process;
    char **programs; /* Those that may be started, in turn. NULL for a browser that runs elsewhere. */
    unsigned tried;
    char *first_failure;
    GUri *address;
    ScSocket *socket;
    ScConnection *connection;
    char *name; /* For messages: the address may hold a token. */
    char *failure;
    char *user_agent;
    char *set_up_error;
    int refusal; /* The HTTP status that the address gave under its own name, or 0. */
    bool as_localhost;
    bool process_failed; /* `failure` says how, which the closing of its pipe does not. */
};

static void connect_to_address(ScBrowser *browser);
static void launch_next(ScBrowser *browser);

static void disconnect(ScBrowser *browser)
{
    g_clear_pointer(&browser->connection, sc_connection_free);
    g_clear_pointer(&browser->socket, sc_socket_free);
    g_clear_pointer(&browser->process, sc_process_free);
    g_clear_pointer(&browser->address, g_uri_unref);
    g_clear_pointer(&browser->set_up_error, g_free);
    browser->as_localhost = browser->process_failed = false;
}

/* Most users mean the first browser on PATH, so only that one's failure is explained. */
static char *describe_failed_starts(const ScBrowser *browser)
{
    g_autofree char *others = g_strjoinv(", ", browser->programs + 1);
    return g_strdup_printf("could not use %s: %s. Also tried: %s", browser->programs[0],
                           browser->first_failure, others);
}

static void on_failure_due(uv_timer_t *timer)
{
    ScBrowser *browser = timer->data;
    bool has_worked = browser->user_agent != NULL;
    if (!has_worked && browser->programs != NULL && browser->programs[browser->tried] != NULL) {
        if (browser->first_failure == NULL)
            browser->first_failure = g_steal_pointer(&browser->failure);
        disconnect(browser);
        launch_next(browser);
        return;
    }
    g_autofree char *reason = !has_worked && browser->programs != NULL && browser->first_failure != NULL
                                  ? describe_failed_starts(browser)
                                  : g_strdup_printf("%s %s: %s", has_worked ? "lost" : "could not use",
                                                    browser->name, browser->failure);
    browser->handlers.on_lost(reason, browser->handlers.data);
}

static void fail_in(ScBrowser *browser, uint64_t delay_ms, const char *failure)
{
    g_free(browser->failure);
    browser->failure = g_strdup(failure);
    uv_timer_start(&browser->timer, on_failure_due, delay_ms, 0);
}

/* `product` is like "HeadlessChrome/126.0.6478.182". NULL if it is new enough, or names no version. */
static char *describe_old_version(const char *product)
{
    const char *slash = product != NULL ? strchr(product, '/') : NULL;
    guint64 major = slash != NULL ? g_ascii_strtoull(slash + 1, NULL, 10) : 0;
    if (major == 0 || major >= SC_OLDEST_CHROME)
        return NULL;
    return g_strdup_printf("it is version %d, and sitecheck needs %d or newer. Update the browser",
                           (int)major, SC_OLDEST_CHROME);
}

static void on_version(cJSON *result, const char *error, void *data)
{
    ScBrowser *browser = data;
    if (browser->process_failed)
        return;
    const char *user_agent = sc_param_string(result, "userAgent");
    if (user_agent == NULL) {
        fail_in(browser, 0, error != NULL ? error : "it is not Chromium");
        return;
    }
    g_autofree char *too_old = describe_old_version(sc_param_string(result, "product"));
    if (too_old != NULL || browser->set_up_error != NULL) {
        fail_in(browser, 0, too_old != NULL ? too_old : browser->set_up_error);
        return;
    }
    uv_timer_stop(&browser->timer);
    browser->user_agent = g_strdup(user_agent);
    browser->handlers.on_ready(browser->handlers.data);
}

/* The handler may free the browser, but not on a worker's event. No other event uses `connection` here. */
static void on_event(const char *method, cJSON *params, void *data)
{
    const ScBrowser *browser = data;
    ScConnection *connection = browser->connection;
    browser->handlers.on_event(method, params, browser->handlers.data);
    sc_workers_release(connection, NULL, method, params);
}

/* Without those calls, workers would run unwatched and crashes go unnoticed. */
static void on_set_up(G_GNUC_UNUSED cJSON *result, const char *error, void *data)
{
    ScBrowser *browser = data;
    if (error != NULL && browser->set_up_error == NULL)
        browser->set_up_error = g_strdup(error);
}

static void on_open(void *data)
{
    ScBrowser *browser = data;
    browser->connection = sc_connection_new(browser->timer.loop, browser->socket,
                                            browser->handlers.on_call_error, browser->handlers.data);
    sc_connection_listen(browser->connection, "", on_event, browser);
    cJSON *pages = cJSON_Parse("{\"discover\":true,\"filter\":[{\"type\":\"page\"}]}");
    sc_connection_call(browser->connection, &(ScCall){NULL, "Target.setAutoAttach", sc_workers_watching(),
                                                      on_set_up, browser, G_MAXINT});
    sc_connection_call(browser->connection,
                       &(ScCall){NULL, "Target.setDiscoverTargets", pages, on_set_up, browser, G_MAXINT});
    /* For a browser that we start, the launch's own deadline must come first: its message is the better one.
     */
    int timeout_ms = browser->process != NULL ? 2 * LAUNCH_TIMEOUT_MS : browser->settings.timeout_ms;
    sc_connection_call(browser->connection,
                       &(ScCall){NULL, "Browser.getVersion", NULL, on_version, browser, timeout_ms});
}

static bool uses_tls(GUri *address)
{
    return g_str_equal(g_uri_get_scheme(address), "https") || g_str_equal(g_uri_get_scheme(address), "wss");
}

static char *explain_refusal(int status)
{
    const char *advice = "Check --cdp-url, and that the browser is running";
    if (status == 401 || status == 403)
        advice = "Check the token or password in --cdp-url";
    else if (status == 429 || status == 503)
        advice = "It has no session to spare: try again later";
    return g_strdup_printf("it answered with status %d. %s", status, advice);
}

static void on_close(const char *reason, int status, void *data)
{
    ScBrowser *browser = data;
    /* Chromium answers 500 to a Host that it does not accept, so any other status tells more. */
    if (browser->refusal == 0 || (browser->refusal == 500 && status != 0))
        browser->refusal = status;
    /* Chromium refuses a DNS name as Host, but a browser farm may route by it. So try both. */
    if (browser->connection == NULL && !browser->as_localhost && status != 429 &&
        !uses_tls(browser->address)) {
        browser->as_localhost = true;
        connect_to_address(browser);
        return;
    }
    g_autofree char *advice =
        browser->refusal != 0 && browser->connection == NULL
            ? explain_refusal(browser->refusal)
            : g_strdup_printf("%s. Check --cdp-url, and that the browser is running", reason);
    fail_in(browser, 0, advice);
}

static GUri *with_path(GUri *address, const char *scheme, const char *path, const char *query)
{
    return g_uri_build(G_URI_FLAGS_ENCODED, scheme, g_uri_get_userinfo(address), g_uri_get_host(address),
                       g_uri_get_port(address), path, query, NULL);
}

/* The user's parameters, such as a token, stay unless the farm names its own value for them. */
static char *join_queries(const char *given, const char *named)
{
    GString *query = g_string_new(named);
    g_autofree char *taken = g_strconcat("&", named, NULL);
    g_auto(GStrv) parameters = g_strsplit(given != NULL ? given : "", "&", -1);
    for (char **parameter = parameters; *parameter != NULL; parameter++) {
        g_autofree char *start = g_strdup_printf("&%.*s=", (int)strcspn(*parameter, "="), *parameter);
        if (strstr(taken, start) == NULL)
            g_string_append_printf(query, "%s%s", query->len > 0 ? "&" : "", *parameter);
    }
    return g_string_free(query, query->len == 0);
}

/* A browser in a container names an address that only it can reach, so only the path is taken. */
static void follow_description(ScBrowser *browser, const cJSON *description)
{
    const char *named = sc_param_string(description, "webSocketDebuggerUrl");
    g_autoptr(GUri) socket_address = named != NULL ? g_uri_parse(named, G_URI_FLAGS_ENCODED, NULL) : NULL;
    if (socket_address == NULL) {
        on_close("it does not answer as a DevTools server", 0, browser);
        return;
    }
    g_autoptr(GUri) given = browser->address;
    g_autofree char *query = join_queries(g_uri_get_query(given), g_uri_get_query(socket_address));
    browser->address =
        with_path(given, uses_tls(given) ? "wss" : "ws", g_uri_get_path(socket_address), query);
    browser->refusal = 0;
    connect_to_address(browser);
}

static void on_message(cJSON *message, void *data)
{
    ScBrowser *browser = data;
    if (browser->connection != NULL)
        sc_connection_receive(browser->connection, message);
    else
        follow_description(browser, message);
}

static void connect_to_address(ScBrowser *browser)
{
    GUri *address = browser->address;
    g_autofree char *path = g_build_path("/", "/", g_uri_get_path(address), "json/version", NULL);
    g_autoptr(GUri) target = *g_uri_get_scheme(address) == 'h' ? with_path(address, g_uri_get_scheme(address),
                                                                           path, g_uri_get_query(address))
                                                               : g_uri_ref(address);
    ScSocketHandlers handlers = {on_open, on_message, on_close, browser};
    sc_socket_free(browser->socket);
    browser->socket = sc_socket_open(browser->sockets, target, browser->as_localhost ? "localhost" : NULL,
                                     browser->settings.insecure, &handlers);
    if (browser->socket == NULL)
        fail_in(browser, 0, "nothing answers there. Check --cdp-url, and that the browser is running");
}

static void connect_to_remote(ScBrowser *browser, const char *address)
{
    browser->address = g_uri_parse(address, G_URI_FLAGS_ENCODED, NULL);
    if (browser->address == NULL || g_uri_get_host(browser->address) == NULL) {
        fail_in(browser, 0, "its DevTools address is not a URL");
        return;
    }
    g_free(browser->name);
    g_autofree char *origin =
        g_uri_join(G_URI_FLAGS_NONE, g_uri_get_scheme(browser->address), NULL,
                   g_uri_get_host(browser->address), g_uri_get_port(browser->address), "", NULL, NULL);
    browser->name = g_strconcat("the browser at ", origin, NULL);
    fail_in(browser, (uint64_t)browser->settings.timeout_ms,
            "it did not answer in time. If it is only slow, raise --timeout");
    connect_to_address(browser);
}

static void on_process_failed(const char *reason, const char *at_start, void *data)
{
    ScBrowser *browser = data;
    browser->process_failed = true;
    fail_in(browser, 0, browser->user_agent != NULL ? reason : at_start);
}

static void on_pipe_closed(const char *reason, G_GNUC_UNUSED int status, void *data)
{
    ScBrowser *browser = data;
    if (!browser->process_failed)
        fail_in(browser, browser->user_agent != NULL ? EXIT_GRACE_MS : EXIT_GRACE_AT_START_MS, reason);
}

static void launch_next(ScBrowser *browser)
{
    g_autoptr(GError) error = NULL;
    int pipe = -1;
    browser->process =
        sc_process_launch(browser->timer.loop, browser->programs[browser->tried++],
                          browser->settings.arguments, &pipe, on_process_failed, browser, &error);
    if (browser->process == NULL) {
        fail_in(browser, 0, error->message);
        return;
    }
    browser->socket = sc_socket_adopt(browser->sockets, pipe,
                                      &(ScSocketHandlers){NULL, on_message, on_pipe_closed, browser});
    if (browser->socket == NULL) {
        fail_in(browser, 0, "libwebsockets did not take its pipe");
        return;
    }
    fail_in(browser, LAUNCH_TIMEOUT_MS,
            "it did not answer on its DevTools pipe. Check that --browser names Chromium");
    on_open(browser);
}

ScBrowser *sc_browser_open(uv_loop_t *loop, ScSockets *sockets, const ScBrowserSettings *settings,
                           const ScBrowserHandlers *handlers)
{
    ScBrowser *browser = g_new(ScBrowser, 1);
    *browser = (ScBrowser){.sockets = sockets,
                           .settings = *settings,
                           .handlers = *handlers,
                           .name = g_strdup(settings->program != NULL ? settings->program : "Chromium")};
    browser->settings.timeout_ms = MAX(settings->timeout_ms, MIN_CONNECT_TIMEOUT_MS);
    uv_timer_init(loop, &browser->timer);
    browser->timer.data = browser;
    g_autoptr(GError) error = NULL;
    if (sockets == NULL)
        fail_in(browser, 0, "libwebsockets lacks its libuv plugin. Install libwebsockets-evlib-uv");
    else if (settings->address != NULL)
        connect_to_remote(browser, settings->address);
    else if ((browser->programs = sc_process_find(settings->program, &error)) != NULL)
        launch_next(browser);
    else
        fail_in(browser, 0, error->message);
    return browser;
}

static void on_closed(uv_handle_t *timer)
{
    g_free(timer->data);
}

void sc_browser_free(ScBrowser *browser)
{
    disconnect(browser);
    g_strfreev(browser->programs);
    g_free(browser->name);
    g_free(browser->first_failure);
    g_free(browser->failure);
    g_free(browser->user_agent);
    uv_close((uv_handle_t *)&browser->timer, on_closed);
}

ScConnection *sc_browser_connection(const ScBrowser *browser)
{
    return browser->connection;
}

const char *sc_browser_user_agent(const ScBrowser *browser)
{
    return browser->user_agent;
}
