#include "checks/triage/findings.h"

#include "checks/registry.h"
#include "model/each.h"
#include "model/url.h"

bool sc_finding_is_on(const ScFinding *finding, GHashTable *pages)
{
    return g_hash_table_contains(pages, finding->page) ||
           g_hash_table_contains(pages, sc_url_text_local(finding->page));
}

bool sc_finding_is_of_document(const ScFinding *finding)
{
    return sc_rule_of(finding)->needs != SC_NEEDS_LOAD || sc_rule_of(finding)->pair != NULL;
}

unsigned sc_finding_passes(const ScFinding *finding)
{
    return sc_rule_of(finding)->pass | (finding->variant.viewport != NULL ? SC_PASS_PHONE : 0) |
           (sc_trail_is_explored(finding->variant.steps) ? SC_PASS_PRESS : 0);
}

void sc_findings_drop(ScRun *run, GHashTable *pages, ScFindingTest is_unwanted)
{
    guint kept = 0;
    SC_EACH (const ScFinding, finding, run->findings) {
        if (!sc_finding_is_on(finding, pages) || (is_unwanted != NULL && !is_unwanted(finding)))
            g_array_index(run->findings, ScFinding, kept++) = *finding;
    }
    g_array_set_size(run->findings, kept);
}

static guint hash_finding(gconstpointer key)
{
    const ScFinding *finding = key;
    return (g_direct_hash(finding->page) * 31 + g_direct_hash(finding->rule)) * 31 +
           g_direct_hash(finding->subject);
}

static gboolean is_same_finding(gconstpointer first, gconstpointer second)
{
    const ScFinding *a = first;
    const ScFinding *b = second;
    return a->page == b->page && a->rule == b->rule && a->subject == b->subject;
}

void sc_findings_drop_repeats(ScRun *run)
{
    g_autoptr(GHashTable) kept = g_hash_table_new(hash_finding, is_same_finding);
    guint count = 0;
    SC_EACH (const ScFinding, finding, run->findings) {
        ScFinding *earlier = g_hash_table_lookup(kept, finding);
        if (earlier == NULL) {
            ScFinding *place = &g_array_index(run->findings, ScFinding, count++);
            *place = *finding;
            g_hash_table_add(kept, place);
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
