/* The order of the steps of triage. */
#include "checks/roots/roots.h"
#include "checks/triage/steps.h"

#include <string.h>

static int by_page_and_rule(gconstpointer first, gconstpointer second, gpointer pages)
{
    const ScFinding *a = first;
    const ScFinding *b = second;
    if (a->page != b->page) {
        unsigned position = ((const ScPage *)g_hash_table_lookup(pages, a->page))->position;
        return position < ((const ScPage *)g_hash_table_lookup(pages, b->page))->position ? -1 : 1;
    }
    if (a->severity != b->severity)
        return (int)b->severity - (int)a->severity;
    return a->rule != b->rule ? strcmp(a->rule, b->rule) : strcmp(a->subject, b->subject);
}

static int by_position(gconstpointer first, gconstpointer second, gpointer pages)
{
    const ScPage *a = g_hash_table_lookup(pages, *(const char *const *)first);
    const ScPage *b = g_hash_table_lookup(pages, *(const char *const *)second);
    return (a->position > b->position) - (a->position < b->position);
}

static int by_first_page(gconstpointer first, gconstpointer second, gpointer pages)
{
    return by_position((*(ScChange *const *)first)->pages->pdata, (*(ScChange *const *)second)->pages->pdata,
                       pages);
}

/* Pages that were loaded again added theirs late. */
static void sort_changes(const ScRun *run, GHashTable *pages)
{
    SC_EACH_POINTER (ScChange, change, run->changes)
        g_ptr_array_sort_with_data(change->pages, by_position, pages);
    g_ptr_array_sort_with_data(run->changes, by_first_page, pages);
    g_ptr_array_sort(run->changes, sc_change_order);
}

static int by_url(gconstpointer a, gconstpointer b)
{
    return strcmp(((const ScSkipped *)a)->url, ((const ScSkipped *)b)->url);
}

/* Mistyped or misread addresses fail alike on both sites, and so would all be excused. A shard may have drawn
 * only the dead ones, so that is for the merge to say. */
static void refuse_dead_list(ScRun *run)
{
    if (run->list_digest == NULL || run->shard.count > 0 || run->pages->len == 0 ||
        sc_run_has_working_page(run) || sc_run_has_working_page(run->reference))
        return;
    run->incomplete = true;
    sc_run_add_gap(run,
                   "No page of the list works, so nothing was checked. Look at the addresses in --urls.");
}

static void judge_site(ScRun *run)
{
    sc_pages_settle(run);
    g_autoptr(ScPageIndex) index = sc_page_index_new(run);
    g_autoptr(GPtrArray) rules = sc_rules_chosen(run->passes);
    SC_EACH_POINTER (const ScRule, rule, rules) {
        /* The JSON report lists the rules that compare even without a reference. */
        g_ptr_array_add(run->rules, (gpointer)rule->id);
        if (rule->site != NULL && (rule->pair == NULL || run->reference != NULL))
            rule->site(&(ScCheck){.rule = rule, .run = run, .index = index});
    }
    sc_findings_drop_repeats(run);
}

void sc_checks_finish(ScRun *run, const ScRun *const *baselines)
{
    if (run->reference != NULL) {
        run->reference->passes = run->passes;
        run->reference->folder = sc_run_intern(run->reference, run->compare_folder);
        judge_site(run->reference);
    }
    judge_site(run);
    if (run->reference != NULL)
        sc_reference_apply(run);
    sc_explained_drop(run);
    for (const ScRun *const *baseline = baselines; *baseline != NULL; baseline++)
        sc_baseline_apply(run, *baseline);
    sc_doubtful_fixes_drop(run);
    sc_pages_drop_repeats(run);
    sc_severities_apply(run);
    sc_unfinished_apply(run);
    sc_policy_apply(run);
    /* The reference and a baseline may each have added the same one as fixed. */
    sc_findings_drop_repeats(run);
    g_autoptr(GHashTable) pages = sc_pages_by_url(run);
    g_array_sort_with_data(run->findings, by_page_and_rule, pages);
    sort_changes(run, pages);
    g_array_sort(run->skipped, by_url);
    sc_roots_find(run);
    refuse_dead_list(run);
    SC_EACH (const ScFinding, finding, run->findings)
        run->incomplete |=
            g_str_equal(finding->rule, SC_RULE_UNVERIFIED) && finding->state != SC_STATE_IGNORED;
}
