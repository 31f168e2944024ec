#include "checks/triage/gate.h"

#include "checks/check.h"
#include "checks/registry.h"
#include "model/each.h"
#include "model/site.h"

static bool is_on_site(const char *start_url, const ScUrl *url)
{
    g_autoptr(ScUrl) start = sc_url_parse(start_url);
    return sc_url_belongs_to(url, start);
}

static bool blocks(const ScRun *run, const ScFinding *finding, GHashTable *twins)
{
    const ScRule *rule = sc_rule_of(finding);
    if (rule->gate == SC_GATE_AS_CHECK || finding->severity < rule->severity)
        return false;
    const ScPage *twin = g_hash_table_lookup(twins, sc_url_text_local(finding->page));
    if (rule->gate == SC_GATE_ERROR_IF_PAIRED)
        return twin != NULL && twin->audited;
    if (rule->gate != SC_GATE_ERROR_IF_OWN)
        return true;
    /* A preview on its host's domain still calls the API on production's. */
    g_autoptr(ScUrl) url = sc_url_parse(finding->subject);
    return is_on_site(run->start_url, url) || is_on_site(run->compare_url, url);
}

static bool concerns_search_engines(const ScFinding *finding)
{
    return sc_rule_in_category(finding->rule, "seo") || g_str_equal(finding->rule, "compare/seo-changed");
}

void sc_gate_apply(ScRun *run)
{
    g_autoptr(GHashTable) twins = sc_pages_by_path(run->reference);
    SC_EACH (ScFinding, finding, run->findings) {
        if (run->signed_in && concerns_search_engines(finding))
            finding->severity = SC_SEVERITY_INFO;
        else if (finding->for_review)
            finding->severity = SC_SEVERITY_WARNING;
        else if (blocks(run, finding, twins))
            finding->severity = SC_SEVERITY_ERROR;
    }
}
