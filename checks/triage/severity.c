/* The severities that depend on the whole run. Those of `gate` block a release for what nobody intends. */
#include "checks/triage/steps.h"

static bool blocks(const ScRun *run, const ScFinding *finding, GHashTable *peers)
{
    const ScRule *rule = sc_rule_of(finding);
    if (rule->gate == SC_GATE_AS_CHECK || finding->severity < rule->severity)
        return false;
    const ScPage *peer = sc_page_at(peers, finding->page);
    if (rule->gate == SC_GATE_ERROR_IF_PAIRED)
        return peer != NULL && peer->audited;
    if (rule->gate != SC_GATE_ERROR_IF_OWN)
        return true;
    /* A preview on its host's domain still calls the API on production's. */
    g_autoptr(ScUrl) url = sc_url_parse(finding->subject);
    g_autoptr(ScUrl) preview = sc_url_parse(run->start_url);
    g_autoptr(ScUrl) production = sc_url_parse(run->compare_url);
    return sc_url_belongs_to(url, preview) || sc_url_belongs_to(url, production);
}

/* Previews often put a noindex on every page. */
static void grade_noindex(ScRun *run)
{
    bool is_everywhere = true;
    SC_EACH_POINTER (const ScPage, page, run->pages)
        is_everywhere = is_everywhere && (!page->audited || sc_robots_say_noindex(page->seo.robots));
    SC_EACH (ScFinding, finding, run->findings) {
        if (finding->state != SC_STATE_FIXED && g_str_equal(finding->rule, "compare/seo-changed") &&
            g_str_equal(finding->subject, "noindex")) {
            finding->severity = is_everywhere ? SC_SEVERITY_INFO : SC_SEVERITY_WARNING;
            finding->for_review = is_everywhere;
        }
    }
}

void sc_severities_apply(ScRun *run)
{
    grade_noindex(run);
    if (!run->gate)
        return;
    g_autoptr(GHashTable) peers = sc_pages_by_path(run->reference);
    SC_EACH (ScFinding, finding, run->findings) {
        bool is_for_search_engines =
            sc_rule_in_category(finding->rule, "seo") || g_str_equal(finding->rule, "compare/seo-changed");
        if (run->signed_in && is_for_search_engines)
            finding->severity = SC_SEVERITY_INFO;
        else if (finding->for_review)
            finding->severity = SC_SEVERITY_WARNING;
        else if (blocks(run, finding, peers))
            finding->severity = SC_SEVERITY_ERROR;
    }
}
