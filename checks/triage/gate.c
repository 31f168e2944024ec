#include "checks/triage/gate.h"

#include "checks/registry.h"
#include "model/each.h"
#include "model/site.h"

/* The set of the paths at which the reference has a working page. */
static GHashTable *paired_paths(const ScRun *run)
{
    GHashTable *paths = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; run->reference != NULL && i < run->reference->pages->len; i++) {
        const ScPage *page = run->reference->pages->pdata[i];
        if (page->audited)
            g_hash_table_add(paths, (gpointer)sc_url_text_local(page->url));
    }
    return paths;
}

static bool is_on_site(const char *start_url, const ScUrl *url)
{
    g_autoptr(ScUrl) start = sc_url_parse(start_url);
    return start != NULL && url != NULL && sc_site_owns(&(ScSite){.start = start}, url);
}

static bool blocks(const ScRun *run, const ScFinding *finding, GHashTable *paired)
{
    const ScRule *rule = sc_rule_of(finding);
    if (rule->gate == SC_GATE_AS_CHECK || finding->severity < rule->severity)
        return false;
    if (rule->gate == SC_GATE_ERROR_IF_PAIRED)
        return g_hash_table_contains(paired, sc_url_text_local(finding->page));
    if (rule->gate != SC_GATE_ERROR_IF_OWN)
        return true;
    /* A preview on its host's domain still calls the API on production's. */
    g_autoptr(ScUrl) url = sc_url_parse(finding->subject);
    return is_on_site(run->start_url, url) || is_on_site(run->compare_url, url);
}

void sc_gate_apply(ScRun *run)
{
    g_autoptr(GHashTable) paired = paired_paths(run);
    SC_EACH (ScFinding, finding, run->findings) {
        if (finding->for_review)
            finding->severity = SC_SEVERITY_WARNING;
        else if (blocks(run, finding, paired))
            finding->severity = SC_SEVERITY_ERROR;
    }
}
