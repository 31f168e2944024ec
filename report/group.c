#include "report/group.h"

#include "model/each.h"
#include "model/text.h"

static void cause_free(ScCause *cause)
{
    g_ptr_array_unref(cause->findings);
    g_ptr_array_unref(cause->pages);
    g_free(cause);
}

static void group_free(ScGroup *group)
{
    g_ptr_array_unref(group->causes);
    g_ptr_array_unref(group->findings);
    g_ptr_array_unref(group->pages);
    g_free(group);
}

static GPtrArray *distinct_pages(const GPtrArray *findings)
{
    GPtrArray *pages = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    SC_EACH_POINTER (const ScFinding, finding, findings) {
        if (g_hash_table_add(seen, (gpointer)finding->page))
            g_ptr_array_add(pages, (gpointer)finding->page);
    }
    return pages;
}

static int compare_causes(gconstpointer left, gconstpointer right)
{
    const ScCause *a = *(ScCause *const *)left;
    const ScCause *b = *(ScCause *const *)right;
    return (int)b->pages->len - (int)a->pages->len;
}

static int compare_groups(gconstpointer left, gconstpointer right)
{
    const ScGroup *a = *(ScGroup *const *)left;
    const ScGroup *b = *(ScGroup *const *)right;
    if (a->state != b->state)
        return (int)a->state - (int)b->state;
    if (a->severity != b->severity)
        return (int)b->severity - (int)a->severity;
    if (a->pages->len != b->pages->len)
        return (int)b->pages->len - (int)a->pages->len;
    return g_strcmp0(a->rule, b->rule);
}

static void find_causes(ScGroup *group)
{
    g_autoptr(GHashTable) causes = g_hash_table_new(g_str_hash, g_str_equal);
    SC_EACH_POINTER (const ScFinding, finding, group->findings) {
        const char *subject = sc_rule_cause(group->info, finding);
        const char *key = finding->id != NULL ? finding->id : subject;
        ScCause *cause = g_hash_table_lookup(causes, key);
        if (cause == NULL) {
            cause = g_new(ScCause, 1);
            *cause = (ScCause){
                group, *subject != '\0' ? subject : NULL, finding->message, finding, g_ptr_array_new(), NULL};
            g_hash_table_insert(causes, (gpointer)key, cause);
            g_ptr_array_add(group->causes, cause);
        }
        if (!sc_text_equal(cause->message, finding->message))
            cause->message = NULL;
        g_ptr_array_add(cause->findings, (gpointer)finding);
    }
    SC_EACH_POINTER (ScCause, cause, group->causes)
        cause->pages = distinct_pages(cause->findings);
    g_ptr_array_sort(group->causes, compare_causes);
    group->pages = distinct_pages(group->findings);
}

static ScSection section_of(const ScRun *run, const ScFinding *finding)
{
    static const ScSection by_state[] = {[SC_STATE_EXISTING] = SC_SECTION_EXISTING,
                                         [SC_STATE_FIXED] = SC_SECTION_FIXED,
                                         [SC_STATE_IGNORED] = SC_SECTION_IGNORED};
    if (finding->state != SC_STATE_NEW)
        return by_state[finding->state];
    if (sc_run_fails_on(run, finding))
        return SC_SECTION_BLOCKS;
    return finding->severity == SC_SEVERITY_INFO ? SC_SECTION_NOTES : SC_SECTION_REVIEW;
}

static ScGroup *group_new(const ScRun *run, const ScFinding *finding, const ScRule *info)
{
    ScGroup *group = g_new0(ScGroup, 1);
    group->rule = finding->rule;
    group->info = sc_rule_or_default(info);
    group->title = info != NULL ? info->title : finding->rule;
    group->severity = finding->severity;
    group->state = finding->state;
    group->section = section_of(run, finding);
    group->causes = g_ptr_array_new_with_free_func((GDestroyNotify)cause_free);
    group->findings = g_ptr_array_new();
    return group;
}

GPtrArray *sc_group_findings(const ScRun *run, ScRuleLookup find_rule)
{
    GPtrArray *groups = g_ptr_array_new_with_free_func((GDestroyNotify)group_free);
    g_autoptr(GHashTable) by_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    SC_EACH (const ScFinding, finding, run->findings) {
        g_autofree char *key = g_strdup_printf("%d %d %s", finding->state, finding->severity, finding->rule);
        ScGroup *group = g_hash_table_lookup(by_key, key);
        if (group == NULL) {
            group = group_new(run, finding, find_rule(finding->rule));
            g_hash_table_insert(by_key, g_steal_pointer(&key), group);
            g_ptr_array_add(groups, group);
        }
        g_ptr_array_add(group->findings, (gpointer)finding);
    }
    SC_EACH_POINTER (ScGroup, group, groups)
        find_causes(group);
    g_ptr_array_sort(groups, compare_groups);
    return groups;
}

GPtrArray *sc_group_interleave(const GPtrArray *groups)
{
    GPtrArray *causes = g_ptr_array_new();
    for (guint rank = 0, taken = G_MAXUINT; taken != causes->len; rank++) {
        taken = causes->len;
        SC_EACH_POINTER (const ScGroup, group, groups) {
            if (rank < group->causes->len)
                g_ptr_array_add(causes, group->causes->pdata[rank]);
        }
    }
    return causes;
}
