/* The order of the steps of triage. */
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

static int by_url(gconstpointer a, gconstpointer b)
{
    return strcmp(((const ScSkipped *)a)->url, ((const ScSkipped *)b)->url);
}

static bool has_working_page(const ScRun *run)
{
    for (guint i = 0; run != NULL && i < run->pages->len; i++) {
        if (sc_page_works(run->pages->pdata[i]))
            return true;
    }
    return false;
}

/* Mistyped or misread addresses fail alike on both sites, and so would all be excused. A shard may have drawn
 * only the dead ones, so that is for the merge to say. */
static void refuse_dead_list(ScRun *run)
{
    if (run->list_digest == NULL || run->shard.count > 0 || run->pages->len == 0 || has_working_page(run) ||
        has_working_page(run->reference))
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
    sc_pages_drop_repeats(run);
    sc_severities_apply(run);
    sc_unfinished_apply(run);
    sc_policy_apply(run);
    /* The reference and a baseline may each have added the same one as fixed. */
    sc_findings_drop_repeats(run);
    g_autoptr(GHashTable) pages = sc_pages_by_url(run);
    g_array_sort_with_data(run->findings, by_page_and_rule, pages);
    g_array_sort(run->skipped, by_url);
    refuse_dead_list(run);
    SC_EACH (const ScFinding, finding, run->findings)
        run->incomplete |=
            g_str_equal(finding->rule, SC_RULE_UNVERIFIED) && finding->state != SC_STATE_IGNORED;
}
