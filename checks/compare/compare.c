#include "checks/compare/compare.h"

#include "checks/changes/changes.h"
#include "checks/look/look.h"
#include "checks/triage/triage.h"

/* Once a fault of look has been confirmed on this many pages, others are not loaded again for it. One page is
 * enough for a mere change, on a site that has never wavered. */
#define CONFIRMED_PAGES 3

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

static void run_pair_rules(const ScPairing *pairing, ScCheck check, unsigned passes)
{
    const ScFacts *again = pairing->reference_again;
    if (again == NULL || sc_condition_of(pairing->reference_settings, again) != SC_CONDITION_WORKING)
        again = pairing->reference;
    check.reference = pairing->reference;
    sc_check_note_lost_facts(&check, check.reference);
    check.reference_again = again;
    check.reference_afresh = pairing->reference_afresh;
    check.reference_condition = sc_condition_of(pairing->reference_settings, pairing->reference);
    if (pairing->preview_again != NULL &&
        sc_condition_of(pairing->settings, pairing->preview_again) == SC_CONDITION_WORKING)
        check.facts_again = pairing->preview_again;
    g_autoptr(GPtrArray) rules = sc_rules_chosen(passes);
    for (guint i = 0; i < rules->len; i++) {
        check.rule = rules->pdata[i];
        if (check.rule->pair != NULL && applies(&check))
            check.rule->pair(&check);
    }
    sc_changes_find(&check);
}

static ScRun *run_rules(const ScPairing *pairing, ScRun *run, ScPage *page, unsigned passes)
{
    GData *analyses = NULL;
    ScCheck check = {.run = run,
                     .found = sc_run_new(),
                     .settings = pairing->settings,
                     .facts = pairing->preview,
                     .facts_afresh = pairing->preview_afresh,
                     .condition = sc_condition_of(pairing->settings, pairing->preview),
                     .page = page,
                     .analyses = &analyses};
    if (pairing->reference != NULL)
        run_pair_rules(pairing, check, passes);
    else
        sc_look_check_screens(&check);
    g_datalist_clear(&analyses);
    return check.found;
}

/* Returns a run that has only the findings of this pair, less those that they explain among themselves. */
static ScRun *judge(const ScPairing *pairing, ScRun *run, ScPage *page)
{
    ScRun *found = run_rules(pairing, run, page, run->passes);
    sc_explained_drop_from_pair(found);
    return found;
}

static void keep(const ScRun *found, ScRun *run, const ScPage *page)
{
    SC_EACH (const ScFinding, finding, found->findings)
        sc_finding_list(run, page->first_finding, finding);
    sc_run_add_changes(run, found);
    SC_EACH_POINTER (const char, gap, found->gaps)
        sc_run_keep_once(run, gap, run->gaps);
}

ScRun *sc_compare_judge(const ScPairing *pairing, ScRun *run)
{
    return judge(pairing, run, page_of(run, pairing->preview));
}

void sc_compare_keep(const ScPairing *pairing, const ScRun *found, ScRun *run)
{
    keep(found, run, page_of(run, pairing->preview));
}

void sc_compare_page(const ScPairing *pairing, ScRun *run)
{
    g_autoptr(ScRun) found = sc_compare_judge(pairing, run);
    sc_compare_keep(pairing, found, run);
}

ScRun *sc_compare_as_loaded(const ScPairing *pairing, ScRun *run)
{
    return run_rules(pairing, run, page_of(run, pairing->preview), run->passes & ~(unsigned)SC_PASS_PRESS);
}

/* Whether enough of the run's findings have its cause. */
static bool is_established(const ScRun *run, const ScFinding *finding, bool is_steady)
{
    const ScRule *rule = sc_rule_of(finding);
    int needed = rule->gate == SC_GATE_AS_CHECK && run->gate && is_steady ? 1 : CONFIRMED_PAGES;
    int pages = 0;
    for (guint i = run->findings->len; i-- > 0 && pages < needed;) {
        const ScFinding *other = &g_array_index(run->findings, ScFinding, i);
        pages += g_str_equal(other->rule, finding->rule) && other->state == SC_STATE_NEW && !other->is_note &&
                 g_str_equal(sc_rule_cause(rule, other), sc_rule_cause(rule, finding));
    }
    return pages == needed;
}

/* The viewport tag is there or not, however the window got its width. */
static bool is_on_other_screen(const ScFinding *finding)
{
    return sc_screen_name(finding->screen) != NULL && finding->variant.steps == NULL &&
           sc_rule_of(finding)->pass == SC_PASS_LOOK;
}

static ScDoubt doubt_of(ScRun *run, const ScPage *page, const ScFinding *finding, bool is_steady)
{
    if (finding->severity == SC_SEVERITY_INFO || finding->state != SC_STATE_NEW ||
        sc_finding_listed(run, page->first_finding, finding) != NULL)
        return SC_DOUBT_NONE;
    if (!(sc_rule_of(finding)->pass & (SC_PASS_LOOK | SC_PASS_PHONE)))
        return SC_DOUBT_REFERENCE;
    /* A second load presses nothing. */
    if (finding->variant.steps != NULL || is_established(run, finding, is_steady))
        return SC_DOUBT_NONE;
    return is_on_other_screen(finding) ? SC_DOUBT_SCREENS : SC_DOUBT_BOTH;
}

/* A server may choose at random, so what would block on a sampled screen must show on five loads there. */
static int more_loads_for(const ScPairing *pairing, const ScFinding *finding, ScDoubt doubt)
{
    bool would_block = pairing->reference != NULL && sc_rule_of(finding)->gate == SC_GATE_ERROR;
    return would_block && doubt == SC_DOUBT_SCREENS && sc_finding_is_on_sampled_screen(finding) ? 3 : 0;
}

ScDoubt sc_compare_unless_lost(const ScPairing *pairing, ScRun *run, ScScreens *screens)
{
    ScPage *page = page_of(run, pairing->preview);
    g_autoptr(ScRun) found = judge(pairing, run, page);
    bool preview_works = sc_condition_of(pairing->settings, pairing->preview) == SC_CONDITION_WORKING;
    ScDoubt doubt = sc_changes_need_second_load(found, run) ? SC_DOUBT_REFERENCE : SC_DOUBT_NONE;
    SC_EACH (const ScFinding, finding, found->findings) {
        ScDoubt own = preview_works ? doubt_of(run, page, finding, pairing->is_steady) : SC_DOUBT_NONE;
        doubt = MAX(doubt, own);
        /* Once the page is loaded again, what a sampled screen shows counts only if that is loaded too. */
        if (own == SC_DOUBT_SCREENS ||
            (sc_finding_is_on_sampled_screen(finding) && !finding->is_on_reference))
            sc_screens_add(screens, finding->screen, more_loads_for(pairing, finding, own));
    }
    if (doubt != SC_DOUBT_NONE && screens->count > 0)
        doubt = SC_DOUBT_SCREENS;
    if (doubt == SC_DOUBT_SCREENS || (doubt != SC_DOUBT_NONE && pairing->reference != NULL))
        return doubt;
    keep(found, run, page);
    return SC_DOUBT_NONE;
}

void sc_compare_give_up(const ScFacts *preview, ScRun *run)
{
    sc_rule_emit(run, SC_RULE_UNVERIFIED,
                 (ScFinding){.page = preview->url->href, .subject = preview->url->href},
                 "The page seems to have a fault, but the run ended before that was confirmed");
}
