/* Joins the runs of shards into what one run would have given. */
#include "checks/triage/steps.h"

#include "model/error.h"
#include "model/text.h"

#define MAX_NAMED_SHARDS 50

struct ScMerge {
    ScRun *run;
    ScRun *known;        /* What the shards' baseline had, as far as their findings tell. */
    GHashTable *numbers; /* The set of the shards so far (unsigned *). */
    GHashTable *skipped; /* The set of the run's strings for skipped URLs. */
    unsigned count;
};

ScMerge *sc_merge_new(void)
{
    ScMerge merge = {sc_run_new(), sc_run_new(), g_hash_table_new_full(g_int_hash, g_int_equal, g_free, NULL),
                     g_hash_table_new(NULL, NULL), 0};
    return g_memdup2(&merge, sizeof merge);
}

void sc_merge_free(ScMerge *merge)
{
    sc_run_free(merge->run);
    sc_run_free(merge->known);
    g_hash_table_unref(merge->numbers);
    g_hash_table_unref(merge->skipped);
    g_free(merge);
}

ScRun *sc_merge_run(const ScMerge *merge)
{
    return merge->run;
}

static bool is_made_again(const ScFinding *finding)
{
    const ScRule *rule = sc_rule_of(finding);
    return rule->site != NULL && rule->page == NULL && rule->pair == NULL;
}

/* States and roots are decided again, over all pages. `known` may be NULL. */
static void take_results(ScRun *run, ScRun *known, ScRun *shard)
{
    SC_EACH_POINTER (ScPage, page, shard->pages)
        page->listed = true;
    sc_run_take_pages(run, shard);
    sc_run_add_changes(run, shard);
    SC_EACH (const ScFinding, stored, shard->findings) {
        ScFinding finding = *stored;
        finding.state = SC_STATE_NEW;
        finding.root = NULL;
        /* What was old in the shard explained nothing there, and must not now. */
        finding.is_on_reference = stored->state == SC_STATE_EXISTING;
        if (known != NULL && (stored->state == SC_STATE_EXISTING || stored->state == SC_STATE_FIXED))
            sc_run_add_finding(known, &finding);
        if (stored->state != SC_STATE_FIXED && !is_made_again(stored))
            sc_run_add_finding(run, &finding);
    }
}

static void adopt_settings(ScMerge *merge, const ScRun *shard)
{
    ScRun *run = merge->run;
    merge->count = shard->shard.count;
    run->start_url = sc_run_intern(run, shard->start_url);
    run->compare_url = sc_run_intern(run, shard->compare_url);
    run->folder = sc_run_intern(run, shard->folder);
    run->compare_folder = sc_run_intern(run, shard->compare_folder);
    run->compare_snapshot = sc_run_intern(run, shard->compare_snapshot);
    run->device = sc_run_intern(run, shard->device);
    run->started_at = sc_run_intern(run, shard->started_at);
    run->list_digest = sc_run_intern(run, shard->list_digest);
    run->passes = shard->passes;
    run->gate = shard->gate;
    run->signed_in = shard->signed_in;
    run->fail_on = shard->fail_on;
    run->keep_query = shard->keep_query;
    sc_run_intern_all(run, shard->ignores, run->ignores);
    sc_run_intern_all(run, shard->severities, run->severities);
}

static const char *misfit(const ScMerge *merge, const ScRun *shard)
{
    if (shard->shard.count == 0)
        return "is not the report of a shard. Make shards with `check --urls FILE --shard I/N`";
    if (merge->count == 0)
        return NULL;
    if (g_hash_table_contains(merge->numbers, &shard->shard.index))
        return "is a shard that was given already";
    bool is_same_run = shard->shard.count == merge->count && shard->passes == merge->run->passes &&
                       shard->gate == merge->run->gate &&
                       sc_text_equal(shard->list_digest, merge->run->list_digest) &&
                       (shard->compare_url == NULL) == (merge->run->compare_url == NULL);
    return is_same_run ? NULL
                       : "is a shard of another run: its command, passes, URL list, number of shards or "
                         "--compare differs";
}

static void add_coverage(ScMerge *merge, const ScRun *shard)
{
    ScRun *run = merge->run;
    if (g_strcmp0(shard->started_at, run->started_at) < 0)
        run->started_at = sc_run_intern(run, shard->started_at);
    run->duration_ms = MAX(run->duration_ms, shard->duration_ms);
    run->pages_found += shard->pages_found;
    run->compare_signed_in |= shard->compare_signed_in;
    run->truncated |= shard->truncated;
    run->links_unprobed |= shard->links_unprobed;
    SC_EACH_POINTER (const char, host, shard->blocked_hosts)
        sc_run_keep_once(run, host, run->blocked_hosts);
    run->incomplete |= shard->incomplete || shard->interrupted;
    SC_EACH_POINTER (const char, gap, shard->gaps)
        sc_run_keep_once(run, gap, run->gaps);
    SC_EACH (const ScJourney, journey, shard->journeys)
        sc_run_add_journey(run, journey);
    SC_EACH (const ScSent, sent, shard->sent)
        sc_run_add_sent(run, sent);
    SC_EACH (const ScSkipped, skipped, shard->skipped) {
        if (g_hash_table_add(merge->skipped, (gpointer)sc_run_intern(run, skipped->url)))
            sc_run_add_skipped(run, skipped->url, skipped->reason);
    }
}

bool sc_merge_add(ScMerge *merge, ScRun *shard, const char *path, GError **error)
{
    const char *problem = misfit(merge, shard);
    if (problem != NULL) {
        g_set_error(error, SC_ERROR, SC_ERROR_INPUT, "%s %s", path, problem);
        return false;
    }
    if (merge->count == 0)
        adopt_settings(merge, shard);
    g_hash_table_add(merge->numbers, g_memdup2(&shard->shard.index, sizeof shard->shard.index));
    add_coverage(merge, shard);
    take_results(merge->run, merge->known, shard);
    if (shard->reference != NULL && merge->run->reference == NULL) {
        merge->run->reference = sc_run_new();
        merge->run->reference->keep_query = shard->keep_query;
    }
    if (shard->reference != NULL)
        take_results(merge->run->reference, NULL, shard->reference);
    return true;
}

char *sc_merge_missing(const ScMerge *merge)
{
    GString *names = g_string_new(NULL);
    unsigned named = 0;
    for (unsigned index = 1; index <= merge->count && named <= MAX_NAMED_SHARDS; index++) {
        if (g_hash_table_contains(merge->numbers, &index))
            continue;
        if (named++ < MAX_NAMED_SHARDS)
            g_string_append_printf(names, "%s%u/%u", names->len > 0 ? ", " : "", index, merge->count);
        else
            g_string_append(names, " and more");
    }
    return g_string_free(names, named == 0);
}

static int by_position(gconstpointer a, gconstpointer b)
{
    unsigned first = (*(ScPage *const *)a)->position;
    unsigned second = (*(ScPage *const *)b)->position;
    return (first > second) - (first < second);
}

/* A journey may have reached a page that another shard checked, or that its journeys reached too. */
static void drop_repeated_pages(ScRun *run)
{
    g_autoptr(GHashTable) urls = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < run->pages->len;) {
        const ScPage *page = run->pages->pdata[i];
        if (!g_hash_table_add(urls, (gpointer)page->url) && page->by_journey) {
            g_ptr_array_remove_index(run->pages, i);
            run->pages_found -= run->pages_found > 0;
        } else {
            i++;
        }
    }
}

void sc_merge_finish(ScMerge *merge, const ScRun *baseline)
{
    ScRun *run = merge->run;
    g_autofree char *missing = sc_merge_missing(merge);
    if (missing != NULL) {
        run->incomplete = true;
        sc_run_add_gap(run, "The pages of shard %s are missing. Pass its report to merge too.", missing);
    }
    g_ptr_array_sort(run->pages, by_position);
    drop_repeated_pages(run);
    if (run->reference != NULL)
        g_ptr_array_sort(run->reference->pages, by_position);
    const ScRun *const baselines[] = {merge->known, baseline, NULL};
    sc_checks_finish(run, baselines);
}
