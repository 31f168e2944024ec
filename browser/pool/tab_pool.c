#include "browser/pool/tab_pool.h"

#include "browser/pool/spare_cpu.h"
#include "model/each.h"
#include "net/timer.h"

#define PAGES_PER_TAB 50
#define MAX_RESTARTS 10
#define MAX_RESTARTS_IN_A_ROW 3
#define MAX_LOST_TABS_IN_A_ROW 15

typedef struct {
    ScTabPool *pool;
    const char *address; /* NULL for a browser that we start. */
    ScLease *lease;      /* NULL once it is given up. */
    ScGuard *guard;
    GPtrArray *tabs;
    bool ready;
    bool has_worked;
    bool has_cancelled; /* A visit. */
    unsigned restarts;
    unsigned restarts_in_a_row; /* Since a page was last loaded. */
    unsigned lost_tabs_in_a_row;
} PooledBrowser;

typedef struct {
    PooledBrowser *host;
    ScTab *tab;
    ScVisit *visit;
    const ScLoad *load;
    unsigned pages;
    bool is_free;
} PooledTab;

struct ScTabPool {
    uv_loop_t *loop;
    const ScPoolSettings *settings;
    ScTabPoolHandlers handlers;
    GPtrArray *browsers;
    ScSpareCpu spare;
};

static void open_browser(PooledBrowser *host);

static void free_tab(gpointer data)
{
    PooledTab *slot = data;
    sc_visit_free(slot->visit);
    sc_tab_free(slot->tab);
    g_free(slot);
}

static void close_browser(PooledBrowser *host)
{
    host->ready = false;
    g_ptr_array_set_size(host->tabs, 0);
    g_clear_pointer(&host->guard, sc_guard_free);
    g_clear_pointer(&host->lease, sc_lease_discard);
}

static void give_up(PooledBrowser *host, const char *reason)
{
    const ScTabPool *pool = host->pool;
    g_autofree char *message =
        host->has_worked && host->address == NULL
            ? g_strdup_printf(
                  "the browser keeps dying (%s). Check the machine's free memory, or try --tabs 1", reason)
            : g_strdup(reason);
    SC_EACH_POINTER (const PooledBrowser, other, pool->browsers) {
        if (other->lease != NULL) {
            g_autofree char *notice = g_strconcat(message, ". The other browsers take over.", NULL);
            pool->settings->on_notice(notice, false, pool->settings->data);
            return;
        }
    }
    pool->settings->on_fatal(SC_ERROR_RUN, message, pool->settings->data);
}

static void on_browser_lost(const char *reason, void *data)
{
    PooledBrowser *host = data;
    const ScTabPoolHandlers *handlers = &host->pool->handlers;
    g_autoptr(GPtrArray) loads = g_ptr_array_new();
    SC_EACH_POINTER (const PooledTab, slot, host->tabs) {
        if (slot->visit != NULL)
            g_ptr_array_add(loads, (gpointer)slot->load);
    }
    g_autofree char *kept_reason = g_strdup(reason); /* It may be the browser's own. */
    g_autofree char *notice = g_strconcat(reason, "; trying again.", NULL);
    close_browser(host);
    if (host->has_worked && host->restarts_in_a_row++ < MAX_RESTARTS_IN_A_ROW &&
        host->restarts++ < MAX_RESTARTS) {
        if (host->restarts_in_a_row == 1)
            host->pool->settings->on_notice(notice, false, host->pool->settings->data);
        open_browser(host);
    } else {
        give_up(host, kept_reason);
    }
    for (guint i = 0; i < loads->len; i++)
        handlers->on_try_end(loads->pdata[i], SC_TRY_BROWSER_LOST, NULL, handlers->data);
}

static void begin_work(PooledBrowser *host)
{
    host->ready = host->has_worked = true;
    host->lost_tabs_in_a_row = 0;
    host->pool->handlers.on_tab_free(host->pool->handlers.data);
}

/* Without a guard, each tab holds back what it sees, and nothing is pressed. */
static void on_guard_ready(bool is_watching, void *data)
{
    PooledBrowser *host = data;
    if (!is_watching)
        g_clear_pointer(&host->guard, sc_guard_free);
    begin_work(host);
}

static void on_browser_ready(void *data)
{
    PooledBrowser *host = data;
    const ScLoadSettings *settings = &host->pool->settings->load;
    if (settings->traffic->policy.holds_writes)
        host->guard = sc_guard_new(sc_browser_connection(sc_lease_browser(host->lease)), settings,
                                   on_guard_ready, host);
    else
        begin_work(host);
}

static void on_browser_event(const char *method, cJSON *params, void *data)
{
    PooledBrowser *host = data;
    /* Backwards, because a tab that the event ends is removed. */
    for (guint i = host->tabs->len; i-- > 0;) {
        if (i < host->tabs->len)
            sc_target_browser_event(((PooledTab *)host->tabs->pdata[i])->tab->target, method, params);
    }
}

static void on_call_error(const char *method, const char *error, void *data)
{
    const ScPoolSettings *settings = ((const PooledBrowser *)data)->pool->settings;
    g_autofree char *text = g_strdup_printf("%s failed in the browser: %s", method, error);
    settings->on_notice(text, true, settings->data);
}

static void open_browser(PooledBrowser *host)
{
    const ScTabPool *pool = host->pool;
    ScBrowserSettings settings = {host->address, host->address == NULL ? pool->settings->program : NULL,
                                  pool->settings->arguments, pool->settings->load.insecure,
                                  pool->settings->load.timeout_ms};
    ScBrowserHandlers handlers = {on_browser_ready, on_browser_event, on_call_error, on_browser_lost, host};
    host->lease = sc_browsers_lend(pool->settings->browsers, &settings, &handlers);
}

static void on_tab_clean(void *data)
{
    PooledTab *slot = data;
    const ScTabPoolHandlers *handlers = &slot->host->pool->handlers;
    slot->is_free = true;
    handlers->on_tab_free(handlers->data);
}

static void on_tab_lost(ScTabLoss loss, const char *reason, void *data)
{
    PooledTab *slot = data;
    PooledBrowser *host = slot->host;
    const ScTabPoolHandlers *handlers = &host->pool->handlers;
    const ScLoad *load = slot->visit != NULL ? slot->load : NULL;
    if (loss == SC_TAB_BAD_INPUT) {
        host->pool->settings->on_fatal(SC_ERROR_INPUT, reason, host->pool->settings->data);
        return;
    }
    if (++host->lost_tabs_in_a_row > MAX_LOST_TABS_IN_A_ROW) {
        host->restarts_in_a_row = MAX_RESTARTS_IN_A_ROW;
        on_browser_lost(reason, host);
        return;
    }
    g_ptr_array_remove(host->tabs, slot);
    if (load != NULL)
        handlers->on_try_end(load, loss == SC_TAB_KILLED ? SC_TRY_KILLED : SC_TRY_CRASHED, NULL,
                             handlers->data);
    handlers->on_tab_free(handlers->data);
}

static void on_visit_done(ScFacts *facts, ScVisitEnd end, void *data)
{
    PooledTab *slot = data;
    PooledBrowser *host = slot->host;
    const ScTabPoolHandlers *handlers = &host->pool->handlers;
    const ScLoad *load = slot->load;
    if (end == SC_VISIT_BROWSER_FROZEN) {
        sc_facts_free(facts);
        on_browser_lost("the browser stopped responding", host);
        return;
    }
    host->restarts_in_a_row = host->lost_tabs_in_a_row = 0;
    g_clear_pointer(&slot->visit, sc_visit_free);
    /* A renderer's memory grows with every page, whatever is cleaned. */
    if (end == SC_VISIT_NEEDS_NEW_TAB || ++slot->pages >= PAGES_PER_TAB ||
        host->pool->settings->load.no_shortcuts)
        g_ptr_array_remove(host->tabs, slot);
    else
        sc_tab_clean(slot->tab, end == SC_VISIT_STOPPED);
    handlers->on_try_end(load, SC_TRY_LOADED, facts, handlers->data);
    handlers->on_tab_free(handlers->data);
}

static void add_browser(ScTabPool *pool, const char *address)
{
    PooledBrowser *host = g_new(PooledBrowser, 1);
    *host = (PooledBrowser){pool, address, .tabs = g_ptr_array_new_with_free_func(free_tab)};
    g_ptr_array_add(pool->browsers, host);
    open_browser(host);
}

static void free_browser(gpointer data)
{
    PooledBrowser *host = data;
    g_ptr_array_unref(host->tabs);
    if (host->lease != NULL)
        sc_lease_return(host->lease, host->guard, host->has_cancelled);
    g_free(host);
}

ScTabPool *sc_tab_pool_new(uv_loop_t *loop, const ScPoolSettings *settings, const ScTabPoolHandlers *handlers)
{
    ScTabPool *pool = g_new(ScTabPool, 1);
    *pool = (ScTabPool){loop, settings, *handlers, .browsers = g_ptr_array_new_with_free_func(free_browser)};
    for (char *const *address = settings->addresses; address != NULL && *address != NULL; address++)
        add_browser(pool, *address);
    if (settings->addresses == NULL)
        add_browser(pool, NULL);
    return pool;
}

void sc_tab_pool_free(ScTabPool *pool)
{
    g_ptr_array_unref(pool->browsers);
    g_free(pool);
}

static unsigned count_visits(const PooledBrowser *host)
{
    unsigned count = 0;
    for (guint i = 0; i < host->tabs->len; i++)
        count += ((const PooledTab *)host->tabs->pdata[i])->visit != NULL;
    return count;
}

static bool has_room(const PooledBrowser *host)
{
    const ScTabPool *pool = host->pool;
    unsigned loading = 0;
    SC_EACH_POINTER (const PooledTab, slot, host->tabs)
        loading += slot->visit != NULL && sc_visit_awaits_server(slot->visit);
    return loading < pool->settings->tabs && count_visits(host) < pool->settings->tabs + pool->spare.pages;
}

static unsigned count_tabs(const PooledBrowser *host, bool are_offline, bool only_idle)
{
    unsigned count = 0;
    SC_EACH_POINTER (const PooledTab, slot, host->tabs)
        count += slot->tab->is_offline == are_offline && (!only_idle || slot->visit == NULL);
    return count;
}

static PooledBrowser *emptiest_browser(const ScTabPool *pool, bool is_offline)
{
    /* A spare tab takes the next page while another is cleaned. But each has a cache of its own to fill. */
    unsigned fewest = pool->settings->tabs + pool->spare.pages +
                      (pool->settings->tabs > 1 && !pool->settings->load.cache_assets);
    PooledBrowser *emptiest = NULL;
    SC_EACH_POINTER (PooledBrowser, host, pool->browsers) {
        if (host->ready && count_tabs(host, is_offline, false) < fewest) {
            emptiest = host;
            fewest = count_tabs(host, is_offline, false);
        }
    }
    return emptiest;
}

void sc_tab_pool_reserve(ScTabPool *pool, bool are_offline, unsigned wanted)
{
    if (pool->settings->resting_tabs > 0)
        sc_spare_cpu_update(&pool->spare, pool->settings->resting_tabs, sc_now_ms());
    unsigned idle = 0;
    SC_EACH_POINTER (const PooledBrowser, host, pool->browsers)
        idle += count_tabs(host, are_offline, true);
    for (PooledBrowser *host; idle < wanted && (host = emptiest_browser(pool, are_offline)) != NULL; idle++) {
        PooledTab *slot = g_new0(PooledTab, 1);
        slot->host = host;
        slot->tab = sc_tab_open(sc_lease_browser(host->lease), host->guard, &pool->settings->load,
                                are_offline, &(ScTabHandlers){on_tab_clean, on_tab_lost, slot});
        g_ptr_array_add(host->tabs, slot);
    }
}

bool sc_tab_pool_visit(ScTabPool *pool, const ScLoad *load)
{
    SC_EACH_POINTER (const PooledBrowser, host, pool->browsers) {
        SC_EACH_POINTER (PooledTab, slot, host->tabs) {
            if (!slot->is_free || slot->tab->is_offline != (load->site->snapshot != NULL) || !has_room(host))
                continue;
            slot->is_free = false;
            slot->load = load;
            slot->visit =
                sc_visit_start(pool->loop, slot->tab, &pool->settings->load, load, on_visit_done, slot);
            return true;
        }
    }
    return false;
}

/* The tab is not cleaned for another page, since nobody knows what its page is in the middle of. The guard
 * holds back whatever that page still sends while it closes. */
void sc_tab_pool_cancel(ScTabPool *pool, const ScLoad *load)
{
    SC_EACH_POINTER (PooledBrowser, host, pool->browsers) {
        for (guint n = host->tabs->len; n-- > 0;) {
            const PooledTab *slot = host->tabs->pdata[n];
            if (slot->visit == NULL || slot->load != load)
                continue;
            host->has_cancelled = true;
            g_ptr_array_remove_index(host->tabs, n);
        }
    }
}
