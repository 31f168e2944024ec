#include "cdp/browser.h"

#include "cdp/launcher.h"
#include "cdp/workers.h"

#include <string.h>

#define LAUNCH_TIMEOUT_MS 30000
/* The socket closes before the process exits, and the exit says more. */
#define EXIT_GRACE_MS 100

struct ScBrowser {
    ScSockets *sockets;
    ScBrowserHandlers handlers;
    uv_timer_t timer; /* Reports `failure`: at once, or when the start takes too long. */
    ScProcess *process;
    char **programs; /* Those that may be started, in turn. NULL for a browser that runs elsewhere. */
    unsigned tried;
    char *const *arguments;
    char *first_failure;
    GUri *address;
    ScSocket *socket;
    ScConnection *connection;
    char *name; /* For messages: the address may hold a token. */
    char *failure;
    char *user_agent;
    int refusal; /* The HTTP status that the address gave under its own name, or 0. */
    bool as_localhost;
};

static void connect_to_address(ScBrowser *browser);
static void launch_next(ScBrowser *browser);

static void disconnect(ScBrowser *browser)
{
    g_clear_pointer(&browser->connection, sc_connection_free);
    g_clear_pointer(&browser->socket, sc_socket_free);
    g_clear_pointer(&browser->process, sc_process_free);
    g_clear_pointer(&browser->address, g_uri_unref);
    browser->as_localhost = false;
}

/* The first is the one that most users have meant, so its failure is the one that is explained. */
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

static void on_version(cJSON *result, const char *error, void *data)
{
    ScBrowser *browser = data;
    const char *user_agent = sc_param_string(result, "userAgent");
    if (user_agent == NULL) {
        fail_in(browser, 0, error != NULL ? error : "it is not Chromium");
        return;
    }
    uv_timer_stop(&browser->timer);
    browser->user_agent = g_strdup(user_agent);
    browser->handlers.on_ready(browser->handlers.data);
}

/* The handler may free the browser, but not for news of a worker. */
static void on_event(const char *method, cJSON *params, void *data)
{
    const ScBrowser *browser = data;
    ScConnection *connection = browser->connection;
    browser->handlers.on_event(method, params, browser->handlers.data);
    sc_workers_release(connection, NULL, method, params);
}

static void on_open(void *data)
{
    ScBrowser *browser = data;
    browser->connection = sc_connection_new(browser->timer.loop, browser->socket);
    sc_connection_listen(browser->connection, "", on_event, browser);
    sc_workers_watch(browser->connection);
    sc_connection_call(
        browser->connection,
        &(ScCall){.method = "Target.setDiscoverTargets",
                  .params = cJSON_Parse("{\"discover\":true,\"filter\":[{\"type\":\"page\"}]}")});
    sc_connection_call(browser->connection, &(ScCall){.method = "Browser.getVersion",
                                                      .on_reply = on_version,
                                                      .data = browser,
                                                      .timeout_ms = sc_sockets_timeout_ms(browser->sockets)});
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
    /* Chromium's 500 for a name that it does not like says nothing. */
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
    fail_in(browser, browser->process != NULL ? EXIT_GRACE_MS : 0,
            browser->process != NULL ? reason : advice);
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
    browser->socket =
        sc_socket_open(browser->sockets, target, browser->as_localhost ? "localhost" : NULL, &handlers);
    if (browser->socket == NULL)
        fail_in(browser, 0, "nothing answers there. Check --cdp-url, and that the browser is running");
}

static void on_address(const char *address, void *data)
{
    ScBrowser *browser = data;
    browser->address = g_uri_parse(address, G_URI_FLAGS_ENCODED, NULL);
    if (browser->address == NULL || g_uri_get_host(browser->address) == NULL) {
        fail_in(browser, 0, "its DevTools address is not a URL");
        return;
    }
    if (browser->process == NULL) {
        g_free(browser->name);
        g_autofree char *origin =
            g_uri_join(G_URI_FLAGS_NONE, g_uri_get_scheme(browser->address), NULL,
                       g_uri_get_host(browser->address), g_uri_get_port(browser->address), "", NULL, NULL);
        browser->name = g_strconcat("the browser at ", origin, NULL);
    }
    fail_in(browser, (uint64_t)sc_sockets_timeout_ms(browser->sockets),
            browser->process != NULL ? "it did not answer in time"
                                     : "it did not answer in time. If it is only slow, raise --timeout");
    connect_to_address(browser);
}

static void on_process_exit(const char *reason, void *data)
{
    fail_in(data, 0, reason);
}

static void launch_next(ScBrowser *browser)
{
    g_autoptr(GError) error = NULL;
    browser->process =
        sc_process_launch(browser->timer.loop, browser->programs[browser->tried++], browser->arguments,
                          &(ScProcessHandlers){on_address, on_process_exit, browser}, &error);
    fail_in(browser, error != NULL ? 0 : LAUNCH_TIMEOUT_MS,
            error != NULL ? error->message
                          : "it did not open a DevTools port. Check that --browser names Chromium");
}

ScBrowser *sc_browser_open(uv_loop_t *loop, ScSockets *sockets, const ScBrowserSettings *settings,
                           const ScBrowserHandlers *handlers)
{
    ScBrowser *browser = g_new0(ScBrowser, 1);
    browser->sockets = sockets;
    browser->handlers = *handlers;
    browser->name = g_strdup(settings->program != NULL ? settings->program : "Chromium");
    uv_timer_init(loop, &browser->timer);
    browser->timer.data = browser;
    if (sockets == NULL) {
        fail_in(browser, 0, "libwebsockets lacks its libuv plugin. Install libwebsockets-evlib-uv");
    } else if (settings->address != NULL) {
        on_address(settings->address, browser);
    } else {
        g_autoptr(GError) error = NULL;
        browser->programs = sc_process_find(settings->program, &error);
        browser->arguments = settings->arguments;
        if (error != NULL)
            fail_in(browser, 0, error->message);
        else
            launch_next(browser);
    }
    return browser;
}

static void on_closed(uv_handle_t *timer)
{
    g_free(timer->data);
}

void sc_browser_free(ScBrowser *browser)
{
    if (browser == NULL)
        return;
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
