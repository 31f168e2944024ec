#include "browser/pool/loader.h"

#include "browser/pool/health.h"
#include "browser/pool/retry.h"
#include "browser/traffic/trial.h"
#include "net/timer.h"

#define RETRY_DELAY_MS 200
/* Nothing says when a page has loaded, and so makes room for another. */
#define RESTING_POLL_MS 25

typedef struct {
    ScLoad load; /* First, so that the pool's pointer to it is one to the entry. */
    ScLoader *loader;
    ScUrl *url;
    ScThrottle *throttle; /* Of the URL's host. */
    ScTurns *turns;
    ScTurn turn;
    ScTries tries;
    ScTrial trial;
    ScFacts *facts; /* While the site's health is checked. */
    ScHealthCheck *health;
    gint64 not_before_ms;
    bool saw_outage;
} Entry;

struct ScLoader {
    uv_loop_t *loop;
    ScPoolSettings settings;
    ScTabPool *pool;
    ScTimer *timer;
    GQueue waiting;
    GQueue visiting;
    GHashTable *entries; /* The set of all, which it owns. */
    GHashTable *lasting_failures;
    ScLoadDelegate delegates[SC_SIDE_COUNT];
};

static void free_entry(gpointer data)
{
    Entry *entry = data;
    sc_turn_end(&entry->turn, sc_now_ms());
    sc_health_check_free(entry->health);
    sc_facts_free(entry->facts);
    sc_tries_clear(&entry->tries);
    sc_trial_clear(&entry->trial);
    sc_url_free(entry->url);
    g_free(entry);
}

static bool host_has_room(const Entry *entry)
{
    unsigned visits = 0;
    for (const GList *link = entry->loader->visiting.head; link != NULL; link = link->next)
        visits += ((Entry *)link->data)->throttle == entry->throttle;
    return sc_throttle_has_room(entry->throttle, visits);
}

/* Passes over the pages of a host that is throttled, or that another load has to itself. If none is due,
 * `wait_ms` says when to ask again. */
static Entry *first_due(const ScLoader *loader, gint64 now_ms, gint64 *wait_ms)
{
    for (const GList *link = loader->waiting.head; link != NULL; link = link->next) {
        Entry *entry = link->data;
        gint64 delay_ms = MAX(sc_throttle_pause_ms(entry->throttle, now_ms), entry->not_before_ms - now_ms);
        if (delay_ms > 0)
            *wait_ms = MIN(*wait_ms, delay_ms);
        else if (sc_turn_has_come(&entry->turn, now_ms) && host_has_room(entry))
            return entry;
    }
    return NULL;
}

static void reserve_tabs(const ScLoader *loader)
{
    unsigned played = 0;
    for (const GList *link = loader->waiting.head; link != NULL; link = link->next)
        played += ((const Entry *)link->data)->load.site->snapshot != NULL;
    sc_tab_pool_reserve(loader->pool, false, loader->waiting.length - played);
    sc_tab_pool_reserve(loader->pool, true, played);
}

static void dispatch(void *data)
{
    ScLoader *loader = data;
    while (loader->waiting.length > 0) {
        gint64 wait_ms = RETRY_DELAY_MS;
        Entry *entry = first_due(loader, sc_now_ms(), &wait_ms);
        if (entry == NULL) {
            sc_timer_start(loader->timer, wait_ms);
            return;
        }
        if (!sc_tab_pool_visit(loader->pool, &entry->load)) {
            reserve_tabs(loader);
            if (loader->settings.resting_tabs > 0)
                sc_timer_start(loader->timer, RESTING_POLL_MS);
            return;
        }
        sc_turn_begin(&entry->turn);
        g_queue_remove(&loader->waiting, entry);
        g_queue_push_tail(&loader->visiting, entry);
    }
}

static void dispatch_soon(void *data)
{
    sc_timer_start(((ScLoader *)data)->timer, 0);
}

static void enqueue(Entry *entry, bool urgent)
{
    ScLoader *loader = entry->loader;
    entry->load.alone |= entry->tries.wants_alone;
    sc_turn_ask(&entry->turn, entry->turns, entry->load.alone);
    (urgent || entry->load.alone ? g_queue_push_head : g_queue_push_tail)(&loader->waiting, entry);
    dispatch_soon(loader);
}

static void try_again(Entry *entry, gint64 delay_ms)
{
    g_clear_pointer(&entry->facts, sc_facts_free);
    entry->not_before_ms = sc_now_ms() + delay_ms;
    enqueue(entry, true);
}

static void complete(Entry *entry)
{
    ScLoad load = entry->load;
    ScFacts *facts = g_steal_pointer(&entry->facts);
    sc_record_set(facts, sc_json_text(sc_tries_passing_trouble(&entry->tries, facts)), "load/flaky");
    if (load.tries_writes)
        facts = sc_trial_take(&entry->trial, entry->loader->settings.load.traffic, facts);
    if (facts == NULL) {
        entry->load.tried = entry->trial.tried;
        try_again(entry, 0);
        return;
    }
    g_hash_table_remove(entry->loader->entries, entry);
    load.on_done(facts, load.data);
}

static void on_health(const char *outage, bool has_recovered, void *data)
{
    Entry *entry = data;
    const ScPoolSettings *settings = &entry->loader->settings;
    g_clear_pointer(&entry->health, sc_health_check_free);
    if (outage != NULL) {
        settings->on_fatal(SC_ERROR_RUN, outage, settings->data);
    } else if (has_recovered && !entry->saw_outage) {
        entry->saw_outage = true;
        try_again(entry, 0);
    } else {
        complete(entry);
    }
}

static void on_loaded(Entry *entry)
{
    ScLoader *loader = entry->loader;
    ScTryContext context = {entry->throttle, entry->turns, loader->lasting_failures, entry->turn.was_shared,
                            sc_now_ms()};
    /* A snapshot would only give the same answer again, and cannot go down. */
    bool is_live = entry->load.site->snapshot == NULL;
    if ((is_live || entry->facts->status < 400) && sc_tries_after_load(&entry->tries, entry->facts, &context))
        try_again(entry, RETRY_DELAY_MS);
    else if (is_live && entry->load.purpose != SC_PURPOSE_ENTRY && sc_facts_suggest_outage(entry->facts))
        entry->health = sc_health_check_start(loader->loop, loader->settings.fetcher, entry->load.site,
                                              entry->load.alone, on_health, entry);
    else
        complete(entry);
}

static void on_try_end(const ScLoad *load, ScTryEnd end, ScFacts *facts, void *data)
{
    Entry *entry = (Entry *)load;
    /* A lost browser ends all its tries at once, and the callback of one may have cancelled this one. */
    if (!g_queue_remove(&((ScLoader *)data)->visiting, entry))
        return;
    sc_turn_end(&entry->turn, sc_now_ms());
    if (facts != NULL && facts->failure == SC_FAILURE_CRASHED) {
        end = SC_TRY_KILLED;
        g_clear_pointer(&facts, sc_facts_free);
    }
    entry->facts = facts;
    bool may_retry = sc_visit_is_repeatable(load);
    if (end == SC_TRY_LOADED) {
        (may_retry ? on_loaded : complete)(entry);
    } else if (may_retry &&
               (end == SC_TRY_BROWSER_LOST || sc_tries_after_crash(&entry->tries, end == SC_TRY_KILLED))) {
        sc_tries_note_trouble(&entry->tries, "the browser was lost");
        try_again(entry, 0);
    } else {
        entry->facts = sc_facts_new(entry->url);
        sc_record_set_failure(entry->facts, SC_FAILURE_CRASHED, "the tab crashed");
        sc_record_set(entry->facts, cJSON_CreateBool(end != SC_TRY_CRASHED), "load/killed");
        complete(entry);
    }
}

ScLoader *sc_loader_new(uv_loop_t *loop, const ScPoolSettings *settings)
{
    ScLoader *loader = g_new(ScLoader, 1);
    *loader = (ScLoader){.loop = loop,
                         .settings = *settings,
                         .timer = sc_timer_new(loop, dispatch, loader),
                         .entries = g_hash_table_new_full(NULL, NULL, free_entry, NULL),
                         .lasting_failures = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    loader->pool =
        sc_tab_pool_new(loop, &loader->settings, &(ScTabPoolHandlers){dispatch_soon, on_try_end, loader});
    return loader;
}

void sc_loader_free(ScLoader *loader)
{
    sc_tab_pool_free(loader->pool);
    g_queue_clear(&loader->waiting);
    g_queue_clear(&loader->visiting);
    g_hash_table_unref(loader->entries);
    g_hash_table_unref(loader->lasting_failures);
    sc_timer_free(loader->timer);
    g_free(loader);
}

static ScLoadDelegate *delegate_of(ScLoader *loader, const ScSite *site)
{
    return &loader->delegates[site != loader->settings.load.sites[SC_SIDE_CHECKED]];
}

void sc_loader_delegate(ScLoader *loader, const ScSite *site, ScLoadDelegate delegate)
{
    *delegate_of(loader, site) = delegate;
}

void sc_loader_add(ScLoader *loader, const ScLoad *load, bool urgent)
{
    const ScLoadDelegate *delegate = delegate_of(loader, load->site);
    if (delegate->add != NULL && sc_visit_is_repeatable(load))
        delegate->add(load, urgent, delegate->data);
    else
        sc_loader_add_directly(loader, load, urgent);
}

void sc_loader_add_directly(ScLoader *loader, const ScLoad *load, bool urgent)
{
    Entry *entry = g_new(Entry, 1);
    *entry = (Entry){.load = *load, .loader = loader, .url = sc_url_copy(load->url)};
    entry->throttle = sc_fetcher_throttle(loader->settings.fetcher, entry->url);
    entry->turns = sc_fetcher_turns(loader->settings.fetcher, load->site);
    entry->load.url = entry->url;
    g_hash_table_add(loader->entries, entry);
    enqueue(entry, urgent);
}

static gboolean withdraw_if_owned(gpointer key, G_GNUC_UNUSED gpointer same, gpointer owner)
{
    Entry *entry = key;
    ScLoader *loader = entry->loader;
    if (entry->load.data != owner)
        return false;
    g_queue_remove(&loader->waiting, entry);
    if (g_queue_remove(&loader->visiting, entry))
        sc_tab_pool_cancel(loader->pool, &entry->load);
    dispatch_soon(loader);
    return true;
}

void sc_loader_cancel(ScLoader *loader, const void *data)
{
    g_hash_table_foreach_remove(loader->entries, withdraw_if_owned, (gpointer)data);
    for (int side = 0; side < SC_SIDE_COUNT; side++) {
        if (loader->delegates[side].cancel != NULL)
            loader->delegates[side].cancel(data, loader->delegates[side].data);
    }
}
