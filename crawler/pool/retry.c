#include "crawler/pool/retry.h"

#define MAX_LASTING 10000

void sc_tries_clear(ScTries *tries)
{
    g_clear_pointer(&tries->failed_once, g_hash_table_unref);
    g_clear_pointer(&tries->first_trouble, g_free);
    g_clear_pointer(&tries->troubled_url, g_free);
}

void sc_tries_note_trouble(ScTries *tries, const char *trouble)
{
    if (tries->first_trouble == NULL)
        tries->first_trouble = g_strdup(trouble);
}

static bool is_hiccup(int status, ScFailure failure)
{
    return sc_status_is_transient(status) || failure == SC_FAILURE_DROPPED ||
           failure == SC_FAILURE_UNREACHABLE;
}

bool sc_resource_may_recover(const ScResource *resource)
{
    return is_hiccup(resource->status, resource->failure) || resource->status == 429;
}

static void note_lasting(GHashTable *lasting, const char *url)
{
    if (g_hash_table_size(lasting) < MAX_LASTING)
        g_hash_table_add(lasting, g_strdup(url));
}

/* Each URL is retried once. A retry may reach resources that the first try did not, which get their own. */
static bool fails_for_the_first_time(ScTries *tries, const ScResource *failed, GHashTable *lasting)
{
    if (tries->failed_once == NULL)
        tries->failed_once = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    if (g_hash_table_contains(tries->failed_once, failed->url))
        note_lasting(lasting, failed->url);
    if (g_hash_table_contains(tries->failed_once, failed->url) || g_hash_table_contains(lasting, failed->url))
        return false;
    g_autofree char *trouble =
        sc_status_is_transient(failed->status)
            ? g_strdup_printf("%s returned %d", sc_url_text_local(failed->url), failed->status)
            : g_strdup_printf("%s failed (%s)", sc_url_text_local(failed->url), failed->reason);
    if (tries->first_trouble == NULL)
        tries->troubled_url = g_strdup(failed->url);
    sc_tries_note_trouble(tries, trouble);
    return true;
}

static bool has_new_hiccup(ScTries *tries, const ScFacts *facts, GHashTable *lasting)
{
    g_autoptr(GPtrArray) fresh = g_ptr_array_new();
    ScResource page = {.url = facts->final_url->href, .status = facts->status, .reason = facts->reason};
    if (!facts->off_site && is_hiccup(facts->status, facts->failure) &&
        fails_for_the_first_time(tries, &page, lasting))
        g_ptr_array_add(fresh, (gpointer)page.url);
    SC_EACH (const ScResource, resource, facts->resources) {
        if (!sc_resource_may_recover(resource))
            g_hash_table_remove(lasting, resource->url);
        else if (resource->status != 429 && resource->own &&
                 fails_for_the_first_time(tries, resource, lasting))
            g_ptr_array_add(fresh, (gpointer)resource->url);
    }
    for (guint i = 0; i < fresh->len; i++)
        g_hash_table_add(tries->failed_once, g_strdup(fresh->pdata[i]));
    return fresh->len > 0;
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

bool sc_tries_after_load(ScTries *tries, const ScFacts *facts, ScThrottle *throttle, GHashTable *lasting,
                         gint64 now_ms)
{
    if (facts->challenged)
        return false;
    const char *refused = first_refused(facts, lasting);
    if (refused != NULL && sc_throttle_refused(throttle, facts->retry_after, tries->refusals++, now_ms))
        return true;
    if (refused != NULL) {
        note_lasting(lasting, refused);
        return false;
    }
    if (facts->status != 0)
        sc_throttle_succeeded(throttle);
    return has_new_hiccup(tries, facts, lasting) && tries->hiccups++ < SC_MAX_HICCUP_RETRIES;
}

bool sc_tries_after_crash(ScTries *tries, bool killed)
{
    sc_tries_note_trouble(tries, "the tab crashed");
    return killed ? tries->kills++ < SC_MAX_KILLED_RETRIES : tries->crashes++ < 1;
}

const char *sc_tries_passing_trouble(const ScTries *tries, const ScFacts *facts)
{
    SC_EACH (const ScResource, resource, facts->resources) {
        if (is_hiccup(resource->status, resource->failure) &&
            g_strcmp0(resource->url, tries->troubled_url) == 0)
            return NULL;
    }
    return tries->first_trouble;
}

bool sc_facts_suggest_outage(const ScFacts *facts)
{
    return !facts->off_site && (is_hiccup(facts->status, facts->failure) ||
                                facts->failure == SC_FAILURE_NO_HOST || facts->failure == SC_FAILURE_TIMEOUT);
}
