#include "checks/findings.h"

#include "model/each.h"
#include "model/url.h"

void sc_findings_drop(ScRun *run, bool (*is_unwanted)(const ScFinding *finding, void *data), void *data)
{
    guint kept = 0;
    SC_EACH (const ScFinding, finding, run->findings) {
        if (!is_unwanted(finding, data))
            g_array_index(run->findings, ScFinding, kept++) = *finding;
    }
    g_array_set_size(run->findings, kept);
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
