/* What the steps of triage do to the list of a run's findings. */
#include "checks/triage/steps.h"

bool sc_finding_is_of_document(const ScFinding *finding)
{
    return sc_rule_of(finding)->needs != SC_NEEDS_LOAD || sc_rule_of(finding)->pair != NULL;
}

unsigned sc_finding_passes(const ScFinding *finding)
{
    return sc_rule_of(finding)->pass | (finding->variant.viewport != NULL ? SC_PASS_PHONE : 0) |
           (sc_trail_is_explored(finding->variant.steps) ? SC_PASS_PRESS : 0);
}

void sc_findings_drop(ScRun *run, GHashTable *pages, bool (*is_unwanted)(const ScFinding *finding))
{
    guint kept = 0;
    SC_EACH (const ScFinding, finding, run->findings) {
        bool is_on_one = g_hash_table_contains(pages, finding->page) ||
                         g_hash_table_contains(pages, sc_url_text_local(finding->page));
        if (!is_on_one || (is_unwanted != NULL && !is_unwanted(finding)))
            g_array_index(run->findings, ScFinding, kept++) = *finding;
    }
    g_array_set_size(run->findings, kept);
}

void sc_findings_drop_repeats(ScRun *run)
{
    g_autoptr(GHashTable) kept =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    guint count = 0;
    SC_EACH (const ScFinding, finding, run->findings) {
        /* Equal strings of a run are equal pointers. */
        const char *const strings[] = {finding->page, finding->rule, finding->subject};
        g_autoptr(GBytes) key = g_bytes_new(strings, sizeof strings);
        ScFinding *earlier = g_hash_table_lookup(kept, key);
        if (earlier == NULL) {
            ScFinding *place = &g_array_index(run->findings, ScFinding, count++);
            *place = *finding;
            g_hash_table_insert(kept, g_steal_pointer(&key), place);
        } else if (earlier->state == finding->state && !sc_variant_is_loaded(earlier->variant) &&
                   sc_variant_is_loaded(finding->variant)) {
            *earlier = *finding;
        }
    }
    g_array_set_size(run->findings, count);
}

GHashTable *sc_findings_paths(const ScRun *run, const char *rule)
{
    GHashTable *paths = g_hash_table_new(g_str_hash, g_str_equal);
    SC_EACH (const ScFinding, finding, run->findings) {
        if (g_str_equal(finding->rule, rule))
            g_hash_table_add(paths, (gpointer)sc_url_text_local(finding->page));
    }
    return paths;
}
