#include "browser/pool/retry.h"

#define MAX_LASTING 10000

void sc_tries_clear(ScTries *tries)
{
    g_clear_pointer(&tries->failed_once, g_hash_table_unref);
    g_clear_pointer(&tries->retried, g_hash_table_unref);
    g_clear_pointer(&tries->first_trouble, g_free);
    g_clear_pointer(&tries->troubled_url, g_free);
}

void sc_tries_note_trouble(ScTries *tries, const char *trouble)
{
    if (tries->first_trouble == NULL)
        tries->first_trouble = g_strdup(trouble);
}

static bool is_transient(int status, ScFailure failure)
{
    return sc_status_is_transient(status) || failure == SC_FAILURE_DROPPED ||
           failure == SC_FAILURE_UNREACHABLE;
}

bool sc_resource_may_recover(const ScResource *resource)
{
    return is_transient(resource->status, resource->failure) || resource->status == 429;
}

static void note_lasting(GHashTable *lasting, const char *url)
{
    if (g_hash_table_size(lasting) < MAX_LASTING)
        g_hash_table_add(lasting, g_strdup(url));
}

static guint kind_of(const ScResource *failed, bool is_page)
{
    g_autofree char *what = is_page ? g_strdup("page") : g_strdup_printf("file %d", (int)failed->kind);
    return sc_failure_kind(what, failed->status, failed->failure);
}

/* The page and those of its own files that failed in a way that may pass: their URLs to ScResource. */
static GHashTable *list_transient(const ScFacts *facts, const ScResource *page, GHashTable *lasting)
{
    GHashTable *transient = g_hash_table_new(g_str_hash, g_str_equal);
    SC_EACH (const ScResource, resource, facts->resources) {
        if (!sc_resource_may_recover(resource))
            g_hash_table_remove(lasting, resource->url);
        else if (resource->status != 429 && resource->own)
            g_hash_table_insert(transient, (gpointer)resource->url, (gpointer)resource);
    }
    if (!facts->off_site && (is_transient(page->status, page->failure) || facts->stalled))
        g_hash_table_insert(transient, (gpointer)page->url, (gpointer)page);
    return transient;
}

/* Notes for the whole run what came of the URLs that this try was for. */
static void learn_from_retry(ScTries *tries, GHashTable *transient, const ScTryContext *context)
{
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, tries->retried);
    for (gpointer url, kind; g_hash_table_iter_next(&iterator, &url, &kind);) {
        bool has_lasted = g_hash_table_contains(transient, url);
        sc_turns_note_retry(context->turns, *(const guint *)kind, !has_lasted);
        if (has_lasted)
            note_lasting(context->lasting, url);
    }
    g_hash_table_remove_all(tries->retried);
}

static void note_failure(ScTries *tries, const ScResource *failed)
{
    const char *path = sc_url_text_local(failed->url);
    g_autofree char *trouble = sc_status_is_transient(failed->status)
                                   ? g_strdup_printf("%s returned %d", path, failed->status)
                                   : g_strdup_printf("%s failed (%s)", path, failed->reason);
    if (tries->first_trouble == NULL)
        tries->troubled_url = g_strdup(failed->url);
    sc_tries_note_trouble(tries, trouble);
}

/* Each URL is retried once. A retry may reach resources that the first try did not, which get their own. */
static void consider_retry(ScTries *tries, const ScResource *failed, bool is_page,
                           const ScTryContext *context)
{
    guint kind = kind_of(failed, is_page);
    bool alone = sc_turns_suspect_load(context->turns, kind);
    /* A timeout is slow to repeat. That is worth it only if the site was busy with our other loads, and now
     * will not be. */
    if (!is_transient(failed->status, failed->failure) && !(alone && context->was_shared))
        return;
    if (g_hash_table_contains(context->lasting, failed->url) ||
        !g_hash_table_add(tries->failed_once, g_strdup(failed->url)))
        return;
    g_hash_table_insert(tries->retried, g_strdup(failed->url), g_memdup2(&kind, sizeof kind));
    tries->wants_alone |= alone;
    note_failure(tries, failed);
}

static bool has_new_failure(ScTries *tries, const ScFacts *facts, const ScTryContext *context)
{
    ScResource page = {.url = facts->final_url->href,
                       .status = facts->status,
                       .failure = facts->failure,
                       .reason = facts->reason != NULL ? facts->reason : "one of its files stalled"};
    if (tries->failed_once == NULL) {
        tries->failed_once = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
        tries->retried = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    }
    g_autoptr(GHashTable) transient = list_transient(facts, &page, context->lasting);
    learn_from_retry(tries, transient, context);
    if (g_hash_table_lookup(transient, page.url) == &page)
        consider_retry(tries, &page, true, context);
    SC_EACH (const ScResource, resource, facts->resources) {
        if (g_hash_table_lookup(transient, resource->url) == resource)
            consider_retry(tries, resource, false, context);
    }
    return g_hash_table_size(tries->retried) > 0;
}

/* The first URL that asked for a pause and is still worth waiting for, or NULL. */
static const char *first_refused(const ScFacts *facts, GHashTable *lasting)
{
    SC_EACH (const ScResource, resource, facts->resources) {
        if (resource->own && sc_status_asks_for_pause(resource->status, facts->retry_after) &&
            !g_hash_table_contains(lasting, resource->url))
            return resource->url;
    }
    return sc_status_asks_for_pause(facts->status, facts->retry_after) && !facts->off_site
               ? facts->final_url->href
               : NULL;
}

bool sc_tries_after_load(ScTries *tries, const ScFacts *facts, const ScTryContext *context)
{
    if (facts->challenged)
        return false;
    const char *refused = first_refused(facts, context->lasting);
    if (refused != NULL &&
        sc_throttle_refused(context->throttle, facts->retry_after, tries->refusals++, context->now_ms))
        return true;
    if (refused != NULL) {
        note_lasting(context->lasting, refused);
        return false;
    }
    if (facts->status != 0)
        sc_throttle_succeeded(context->throttle);
    return has_new_failure(tries, facts, context) && tries->retries++ < SC_MAX_TRANSIENT_RETRIES;
}

bool sc_tries_after_crash(ScTries *tries, bool killed)
{
    sc_tries_note_trouble(tries, "the tab crashed");
    return killed ? tries->kills++ < SC_MAX_KILLED_RETRIES : tries->crashes++ < 1;
}

const char *sc_tries_passing_trouble(const ScTries *tries, const ScFacts *facts)
{
    if (facts->stalled)
        return NULL;
    SC_EACH (const ScResource, resource, facts->resources) {
        if (is_transient(resource->status, resource->failure) &&
            g_strcmp0(resource->url, tries->troubled_url) == 0)
            return NULL;
    }
    return tries->first_trouble;
}

bool sc_facts_suggest_outage(const ScFacts *facts)
{
    return !facts->off_site && (is_transient(facts->status, facts->failure) ||
                                facts->failure == SC_FAILURE_NO_HOST || facts->failure == SC_FAILURE_TIMEOUT);
}
