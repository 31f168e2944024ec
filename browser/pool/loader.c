#include "browser/pool/loader.h"

#include "browser/pool/health.h"
#include "browser/pool/retry.h"
#include "browser/traffic/trial.h"
#include "model/error.h"
#include "net/timer.h"

#define RETRY_DELAY_MS 200

typedef struct {
    ScLoad load; /* First, so that the pool's pointer to it is one to the job. */
    ScLoad owner;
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
} Job;

struct ScLoader {
    uv_loop_t *loop;
    ScLoaderSettings settings;
    ScBrowserPool *pool;
    ScTimer *timer;
    GQueue waiting;
    GQueue visiting;
    GHashTable *jobs; /* The set of all, which it owns. */
    GHashTable *lasting_failures;
    struct {
        ScLoadGuard *take;
        void *data;
    } guards[SC_SIDE_COUNT];
    bool halted;
};

static void free_job(gpointer data)
{
    Job *job = data;
    sc_turn_end(&job->turn, sc_now_ms());
    sc_health_check_free(job->health);
    sc_facts_free(job->facts);
    sc_tries_clear(&job->tries);
    sc_trial_clear(&job->trial);
    sc_url_free(job->url);
    g_free(job);
}

static bool host_has_room(const Job *job)
{
    unsigned visits = 0;
    for (const GList *link = job->loader->visiting.head; link != NULL; link = link->next)
        visits += ((Job *)link->data)->throttle == job->throttle;
    return sc_throttle_has_room(job->throttle, visits);
}

/* Passes over the pages of a host that is throttled or taken. If none is due, `wait_ms` says when to ask
 * again. */
static Job *first_due(const ScLoader *loader, gint64 now_ms, gint64 *wait_ms)
{
    for (const GList *link = loader->waiting.head; link != NULL; link = link->next) {
        Job *job = link->data;
        gint64 delay_ms = MAX(sc_throttle_pause_ms(job->throttle, now_ms), job->not_before_ms - now_ms);
        if (delay_ms > 0)
            *wait_ms = MIN(*wait_ms, delay_ms);
        else if (sc_turn_has_come(&job->turn, now_ms) && host_has_room(job))
            return job;
    }
    return NULL;
}

static void dispatch(void *data)
{
    ScLoader *loader = data;
    while (!loader->halted && loader->waiting.length > 0) {
        gint64 wait_ms = RETRY_DELAY_MS;
        Job *job = first_due(loader, sc_now_ms(), &wait_ms);
        if (job == NULL) {
            sc_timer_start(loader->timer, wait_ms);
            return;
        }
        if (!sc_browser_pool_visit(loader->pool, &job->load)) {
            sc_browser_pool_reserve(loader->pool, loader->waiting.length);
            return;
        }
        sc_turn_begin(&job->turn);
        g_queue_remove(&loader->waiting, job);
        g_queue_push_tail(&loader->visiting, job);
    }
}

static void dispatch_soon(void *data)
{
    sc_timer_start(((ScLoader *)data)->timer, 0);
}

static void enqueue(Job *job, bool urgent)
{
    ScLoader *loader = job->loader;
    job->load.alone |= job->tries.wants_alone;
    if (!loader->halted)
        sc_turn_ask(&job->turn, job->turns, job->load.alone);
    (urgent || job->load.alone ? g_queue_push_head : g_queue_push_tail)(&loader->waiting, job);
    dispatch_soon(loader);
}

static void try_again(Job *job, gint64 delay_ms)
{
    g_clear_pointer(&job->facts, sc_facts_free);
    job->not_before_ms = sc_now_ms() + delay_ms;
    enqueue(job, true);
}

static void complete(Job *job)
{
    ScLoad owner = job->owner;
    ScFacts *facts = g_steal_pointer(&job->facts);
    bool halted = job->loader->halted;
    facts->flaky = sc_facts_keep(facts, sc_tries_passing_trouble(&job->tries, facts));
    if (owner.tries_writes)
        facts = sc_trial_take(&job->trial, job->loader->settings.load.traffic, facts);
    if (facts == NULL) {
        job->load.tried = job->trial.tried;
        try_again(job, 0);
        return;
    }
    g_hash_table_remove(job->loader->jobs, job);
    if (halted)
        sc_facts_free(facts);
    else
        owner.on_done(facts, owner.data);
}

static void on_fatal(const GError *error, void *data)
{
    ScLoader *loader = data;
    if (!loader->halted)
        loader->settings.on_fatal(error, loader->settings.data);
    sc_loader_halt(loader);
}

static void on_health(ScHealth health, const char *reason, void *data)
{
    Job *job = data;
    g_autoptr(GError) error =
        health == SC_HEALTH_DOWN ? g_error_new_literal(SC_ERROR, SC_ERROR_RUN, reason) : NULL;
    g_clear_pointer(&job->health, sc_health_check_free);
    if (error != NULL) {
        on_fatal(error, job->loader);
    } else if (health == SC_HEALTH_RECOVERED && !job->saw_outage) {
        job->saw_outage = true;
        try_again(job, 0);
    } else {
        complete(job);
    }
}

static void on_loaded(Job *job)
{
    ScLoader *loader = job->loader;
    ScTryContext context = {job->throttle, job->turns, loader->lasting_failures, job->turn.was_shared,
                            sc_now_ms()};
    if (sc_tries_after_load(&job->tries, job->facts, &context))
        try_again(job, RETRY_DELAY_MS);
    else if (job->load.purpose != SC_PURPOSE_ENTRY && sc_facts_suggest_outage(job->facts))
        job->health = sc_health_check_start(loader->loop, loader->settings.fetcher, job->load.site,
                                            job->load.alone, on_health, job);
    else
        complete(job);
}

static void on_outcome(const ScLoad *load, ScOutcome outcome, ScFacts *facts, G_GNUC_UNUSED void *data)
{
    Job *job = (Job *)load;
    g_queue_remove(&job->loader->visiting, job);
    sc_turn_end(&job->turn, sc_now_ms());
    if (facts != NULL && facts->failure == SC_FAILURE_CRASHED) {
        outcome = SC_OUTCOME_KILLED;
        g_clear_pointer(&facts, sc_facts_free);
    }
    job->facts = facts;
    bool may_retry = sc_visit_is_repeatable(load);
    if (outcome == SC_OUTCOME_LOADED) {
        (may_retry ? on_loaded : complete)(job);
    } else if (may_retry && (outcome == SC_OUTCOME_BROWSER_LOST ||
                             sc_tries_after_crash(&job->tries, outcome == SC_OUTCOME_KILLED))) {
        sc_tries_note_trouble(&job->tries, "the browser was lost");
        try_again(job, 0);
    } else {
        job->facts = sc_facts_new(job->url);
        job->facts->failure = SC_FAILURE_CRASHED;
        job->facts->reason = "the tab crashed";
        job->facts->killed = outcome != SC_OUTCOME_CRASHED;
        complete(job);
    }
}

static void on_notice(const char *text, void *data)
{
    const ScLoader *loader = data;
    loader->settings.on_notice(text, loader->settings.data);
}

static GPtrArray *plan_picture(const ScFacts *facts, void *data)
{
    const Job *job = data;
    return job->loader->halted ? NULL : job->owner.plan_picture(facts, job->owner.data);
}

ScLoader *sc_loader_new(uv_loop_t *loop, const ScLoaderSettings *settings)
{
    ScLoader *loader = g_new(ScLoader, 1);
    *loader = (ScLoader){.loop = loop,
                         .settings = *settings,
                         .timer = sc_timer_new(loop, dispatch, loader),
                         .jobs = g_hash_table_new_full(NULL, NULL, free_job, NULL),
                         .lasting_failures = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    loader->pool =
        sc_browser_pool_new(loop, &loader->settings.pool, &loader->settings.load,
                            &(ScBrowserPoolHandlers){dispatch_soon, on_outcome, on_notice, on_fatal, loader});
    return loader;
}

void sc_loader_free(ScLoader *loader)
{
    if (loader == NULL)
        return;
    sc_browser_pool_free(loader->pool);
    g_queue_clear(&loader->waiting);
    g_queue_clear(&loader->visiting);
    g_hash_table_unref(loader->jobs);
    g_hash_table_unref(loader->lasting_failures);
    sc_timer_free(loader->timer);
    g_free(loader);
}

void sc_loader_guard(ScLoader *loader, const ScSite *site, ScLoadGuard *guard, void *data)
{
    int side = site != loader->settings.load.sites[SC_SIDE_CHECKED];
    loader->guards[side].take = guard;
    loader->guards[side].data = data;
}

void sc_loader_add(ScLoader *loader, const ScLoad *load, bool urgent)
{
    int side = load->site != loader->settings.load.sites[SC_SIDE_CHECKED];
    if (loader->guards[side].take != NULL && sc_visit_is_repeatable(load))
        loader->guards[side].take(load, urgent, loader->guards[side].data);
    else
        sc_loader_add_unguarded(loader, load, urgent);
}

void sc_loader_add_unguarded(ScLoader *loader, const ScLoad *load, bool urgent)
{
    Job *job = g_new(Job, 1);
    *job = (Job){.owner = *load, .loader = loader, .url = sc_url_copy(load->url)};
    job->throttle = sc_fetcher_throttle(loader->settings.fetcher, job->url);
    job->turns = sc_fetcher_turns(loader->settings.fetcher, load->site);
    job->load = *load;
    job->load.url = job->url;
    job->load.plan_picture = load->plan_picture != NULL ? plan_picture : NULL;
    job->load.data = job;
    g_hash_table_add(loader->jobs, job);
    enqueue(job, urgent);
}

void sc_loader_halt(ScLoader *loader)
{
    loader->halted = true;
    /* One that waits to be alone would hold up the site's requests for good. */
    for (const GList *link = loader->waiting.head; link != NULL; link = link->next)
        sc_turn_end(&((Job *)link->data)->turn, sc_now_ms());
}
