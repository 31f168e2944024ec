#include "checks/compare/compare.h"

#include "checks/check.h"
#include "checks/registry.h"

/* It is one of the last. */
static ScPage *page_of(ScRun *run, const ScFacts *facts)
{
    const char *url = sc_run_intern(run, facts->url->href);
    for (guint i = run->pages->len; i-- > 0;) {
        if (((ScPage *)run->pages->pdata[i])->url == url)
            return run->pages->pdata[i];
    }
    g_assert_not_reached();
}

static bool applies(const ScCheck *check)
{
    return check->rule->needs == SC_NEEDS_LOAD ||
           (check->condition == SC_CONDITION_WORKING && check->reference_condition == SC_CONDITION_WORKING &&
            sc_check_has_facts(check, check->facts) && sc_check_has_facts(check, check->reference));
}

void sc_compare_page(const ScPairing *pairing, ScRun *run)
{
    const ScFacts *again = pairing->reference_again;
    if (again == NULL || sc_condition_of(pairing->reference_settings, again) != SC_CONDITION_WORKING)
        again = pairing->reference;
    GData *analyses = NULL;
    ScCheck check = {.run = run,
                     .settings = pairing->settings,
                     .facts = pairing->preview,
                     .condition = sc_condition_of(pairing->settings, pairing->preview),
                     .page = page_of(run, pairing->preview),
                     .analyses = &analyses,
                     .reference = pairing->reference,
                     .reference_again = again,
                     .reference_condition = sc_condition_of(pairing->reference_settings, pairing->reference)};
    g_autoptr(GPtrArray) rules = sc_rules_chosen(run->passes, true);
    for (guint i = 0; i < rules->len; i++) {
        check.rule = rules->pdata[i];
        if (check.rule->pair != NULL && applies(&check))
            check.rule->pair(&check);
    }
    g_datalist_clear(&analyses);
}

bool sc_compare_unless_lost(const ScPairing *pairing, ScRun *run)
{
    guint first = run->findings->len;
    bool preview_works = sc_condition_of(pairing->settings, pairing->preview) == SC_CONDITION_WORKING;
    sc_compare_page(pairing, run);
    for (guint i = first; i < run->findings->len && preview_works; i++) {
        const ScFinding *finding = &g_array_index(run->findings, ScFinding, i);
        if (finding->severity > SC_SEVERITY_INFO && finding->state == SC_STATE_NEW) {
            g_array_set_size(run->findings, first);
            return false;
        }
    }
    return true;
}

void sc_compare_give_up(const ScFacts *preview, ScRun *run)
{
    sc_rule_emit(run, SC_RULE_UNVERIFIED,
                 (ScFinding){.page = preview->url->href, .subject = preview->url->href},
                 "The page seems to have lost content, but the run ended before that was confirmed");
}
