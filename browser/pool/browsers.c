#include "browser/pool/browsers.h"

#include "model/json.h"
#include "model/text.h"
#include "net/timer.h"

#define CLEAN_TIMEOUT_MS 3000
/* A remote browser does not say which processes are ours. Chromium lets a closed context's run for a second.
 */
#define REMOTE_PAGE_EXIT_MS 1200

typedef enum {
    STARTING,
    READY,
    CLEANING, /* Until it says that it has none of our pages. That also shows that it still answers. */
} State;

struct ScLease {
    ScBrowsers *owner;
    ScBrowser *browser;
    ScBrowserSettings settings; /* With strings of its own. */
    State state;
    bool is_lent;
    ScBrowserHandlers borrower;
    ScGuard *guard; /* Of the job before, while it is CLEANING. */
    bool had_busy_pages;
    gint64 cleaning_since_ms;
};

struct ScBrowsers {
    uv_loop_t *loop;
    unsigned max_idle;
    GQueue leases;         /* The one that was returned last is first. */
    ScSockets *sockets[2]; /* Without and with TLS, each made when it is first needed. */
    ScTimer *closer;       /* NULL until sc_browsers_close. */
};

static void end_browser(ScLease *lease)
{
    g_clear_pointer(&lease->guard, sc_guard_free);
    g_clear_pointer(&lease->browser, sc_browser_free);
}

void sc_lease_discard(ScLease *lease)
{
    ScBrowsers *browsers = lease->owner;
    g_queue_remove(&browsers->leases, lease);
    end_browser(lease);
    g_free((char *)lease->settings.address);
    g_free((char *)lease->settings.program);
    g_strfreev((char **)lease->settings.arguments);
    g_free(lease);
    if (browsers->closer != NULL)
        sc_timer_start(browsers->closer, 0);
}

/* A browser that we started is killed with its pages. A remote one is kept until it is clean, since its pages
 * would otherwise run on without the guard. */
static void discard_surplus(ScBrowsers *browsers)
{
    unsigned idle = 0;
    g_autoptr(GList) leases = g_list_copy(browsers->leases.head);
    for (const GList *link = leases; link != NULL; link = link->next) {
        ScLease *lease = link->data;
        if (!lease->is_lent &&
            (lease->settings.address != NULL ? lease->guard == NULL : idle++ >= browsers->max_idle))
            sc_lease_discard(lease);
    }
}

static void on_ready(void *data)
{
    ScLease *lease = data;
    lease->state = READY;
    g_clear_pointer(&lease->guard, sc_guard_free);
    if (lease->is_lent)
        lease->borrower.on_ready(lease->borrower.data);
    else
        discard_surplus(lease->owner);
}

static void on_event(const char *method, cJSON *params, void *data)
{
    const ScLease *lease = data;
    if (lease->is_lent)
        lease->borrower.on_event(method, params, lease->borrower.data);
}

static void on_call_error(const char *method, const char *error, void *data)
{
    const ScLease *lease = data;
    if (lease->is_lent && lease->state != CLEANING)
        lease->borrower.on_call_error(method, error, lease->borrower.data);
}

static void open_browser(ScLease *lease);

static void on_lost(const char *reason, void *data)
{
    ScLease *lease = data;
    if (!lease->is_lent)
        sc_lease_discard(lease);
    else if (lease->state == CLEANING) /* The borrower has not used it yet, and need not know. */
        open_browser(lease);
    else
        lease->borrower.on_lost(reason, lease->borrower.data);
}

static void open_browser(ScLease *lease)
{
    ScBrowsers *browsers = lease->owner;
    bool with_tls = lease->settings.address != NULL;
    if (browsers->sockets[with_tls] == NULL)
        browsers->sockets[with_tls] = sc_sockets_new(browsers->loop, with_tls);
    end_browser(lease);
    lease->state = STARTING;
    lease->browser = sc_browser_open(browsers->loop, browsers->sockets[with_tls], &lease->settings,
                                     &(ScBrowserHandlers){on_ready, on_event, on_call_error, on_lost, lease});
}

static void ask(ScLease *lease, const char *method, ScReplyFunc on_reply)
{
    sc_connection_call(sc_browser_connection(lease->browser),
                       &(ScCall){NULL, method, NULL, on_reply, lease, CLEAN_TIMEOUT_MS});
}

static void on_contexts(cJSON *result, const char *error, void *data);

static void end_or_ask_again(ScLease *lease, const char *error, bool is_clean)
{
    if (error != NULL || (!is_clean && sc_now_ms() > lease->cleaning_since_ms + CLEAN_TIMEOUT_MS))
        on_lost(error, lease);
    else if (is_clean)
        on_ready(lease);
    else
        ask(lease, "Target.getBrowserContexts", on_contexts);
}

/* Any question to the network service will do: it answers once it has dropped the closed contexts' requests.
 */
static void on_network_idle(G_GNUC_UNUSED cJSON *result, const char *error, void *data)
{
    end_or_ask_again(data, error, true);
}

/* In full Chromium, a page's scripts run on after its context is gone, until its process ends. */
static void on_processes(cJSON *result, const char *error, void *data)
{
    bool has_renderer = false;
    const cJSON *process = NULL;
    cJSON_ArrayForEach (process, sc_json_get(result, "processInfo"))
        has_renderer |= sc_text_equal(sc_json_string(process, "type"), "renderer");
    if (error == NULL && !has_renderer)
        ask(data, "Storage.getCookies", on_network_idle);
    else
        end_or_ask_again(data, error, false);
}

/* Each tab disposes of its context, but that may take a while, and one that was still being made is left
 * over. */
static void on_contexts(cJSON *result, const char *error, void *data)
{
    ScLease *lease = data;
    bool is_ours = lease->settings.address == NULL;
    bool is_clean = error == NULL;
    const cJSON *id = NULL;
    cJSON_ArrayForEach (id, sc_json_get(result, "browserContextIds")) {
        if (!is_ours && !sc_guard_knows(lease->guard, cJSON_GetStringValue(id)))
            continue;
        is_clean = false;
        sc_connection_call(
            sc_browser_connection(lease->browser),
            &(ScCall){.method = "Target.disposeBrowserContext",
                      .params = sc_params("browserContextId", cJSON_Duplicate(id, false), NULL)});
    }
    if (is_clean && is_ours)
        ask(lease, "SystemInfo.getProcessInfo", on_processes);
    else
        end_or_ask_again(lease, error,
                         is_clean && !(lease->had_busy_pages &&
                                       sc_now_ms() < lease->cleaning_since_ms + REMOTE_PAGE_EXIT_MS));
}

static void clean_if_ready(ScLease *lease)
{
    if (lease->state != READY)
        return;
    lease->state = CLEANING;
    lease->cleaning_since_ms = sc_now_ms();
    ask(lease, "Target.getBrowserContexts", on_contexts);
}

static int compare_if_free(gconstpointer candidate, gconstpointer wanted)
{
    const ScLease *lease = candidate;
    const ScBrowserSettings *settings = wanted;
    return lease->is_lent || lease->settings.address != NULL || settings->address != NULL ||
           g_strcmp0(lease->settings.program, settings->program) != 0 ||
           !g_strv_equal((const char *const *)lease->settings.arguments,
                         (const char *const *)settings->arguments);
}

ScLease *sc_browsers_lend(ScBrowsers *browsers, const ScBrowserSettings *settings,
                          const ScBrowserHandlers *handlers)
{
    const GList *link = g_queue_find_custom(&browsers->leases, settings, compare_if_free);
    ScLease *lease = link != NULL ? link->data : g_new(ScLease, 1);
    if (link == NULL) {
        *lease = (ScLease){.owner = browsers, .settings = *settings};
        lease->settings.address = g_strdup(settings->address);
        lease->settings.program = g_strdup(settings->program);
        lease->settings.arguments = g_strdupv((char **)settings->arguments);
        g_queue_push_tail(&browsers->leases, lease);
        open_browser(lease);
    }
    lease->is_lent = true;
    lease->borrower = *handlers;
    clean_if_ready(lease);
    return lease;
}

ScBrowser *sc_lease_browser(const ScLease *lease)
{
    return lease->browser;
}

void sc_lease_return(ScLease *lease, ScGuard *guard, bool had_busy_pages)
{
    lease->is_lent = false;
    lease->had_busy_pages = had_busy_pages;
    if (guard != NULL) {
        sc_guard_hold_all(guard);
        lease->guard = guard;
    }
    g_queue_remove(&lease->owner->leases, lease);
    g_queue_push_head(&lease->owner->leases, lease);
    clean_if_ready(lease);
    discard_surplus(lease->owner);
}

bool sc_browsers_are_cleaning(const ScBrowsers *browsers)
{
    for (const GList *link = browsers->leases.head; link != NULL; link = link->next) {
        if (((const ScLease *)link->data)->state == CLEANING)
            return true;
    }
    return false;
}

ScBrowsers *sc_browsers_new(uv_loop_t *loop, unsigned max_idle)
{
    ScBrowsers browsers = {.loop = loop, .max_idle = max_idle};
    return g_memdup2(&browsers, sizeof browsers);
}

/* From a timer, since the last lease may end within a callback of these sockets. */
static void close_sockets(void *data)
{
    ScBrowsers *browsers = data;
    if (browsers->leases.length > 0)
        return;
    for (size_t i = 0; i < G_N_ELEMENTS(browsers->sockets); i++)
        sc_sockets_close(browsers->sockets[i]);
    sc_timer_free(browsers->closer);
}

void sc_browsers_close(ScBrowsers *browsers)
{
    browsers->max_idle = 0;
    browsers->closer = sc_timer_new(browsers->loop, close_sockets, browsers);
    sc_timer_start(browsers->closer, 0);
    discard_surplus(browsers);
}

void sc_browsers_free(ScBrowsers *browsers)
{
    for (size_t i = 0; i < G_N_ELEMENTS(browsers->sockets); i++)
        sc_sockets_free(browsers->sockets[i]);
    g_free(browsers);
}
