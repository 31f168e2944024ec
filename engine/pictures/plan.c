#include "engine/pictures/plan.h"

#include "checks/registry.h"

/* So that one page's gallery of broken images leaves pictures for the pages after it. */
#define MAX_PICTURED_A_PAGE 10

GPtrArray *sc_screenshot_plan_state(ScEngine *engine, const ScFacts *facts)
{
    /* Such a try is thrown away, and would take its cause's picture with it. */
    if (sc_status_asks_to_retry(facts->status) || !engine->job->screenshots ||
        sc_picture_tally_total(engine->pictured) >= SC_MAX_PICTURED)
        return NULL;
    g_autoptr(ScRun) scratch = sc_run_new();
    scratch->passes = engine->job->passes;
    g_autoptr(ScAudit) audit = sc_audit_new(&engine->sides[SC_SIDE_CHECKED].audit, scratch, NULL);
    sc_audit_page(audit, facts, false);
    GPtrArray *wanted = sc_pictures_new();
    SC_EACH (const ScFinding, finding, scratch->findings) {
        if (wanted->len < MAX_PICTURED_A_PAGE && sc_picture_tally_admit(engine->pictured, finding) > 0)
            g_ptr_array_add(wanted, sc_picture_aim(scratch, finding, false));
    }
    return wanted;
}

/* Taking them at once saves loading the page again, but only works where any finding is a new one. */
GPtrArray *sc_screenshot_plan(ScEngine *engine, const ScFacts *facts)
{
    bool can_tell = engine->side_count == 1 && engine->job->baseline == NULL;
    return can_tell ? sc_screenshot_plan_state(engine, facts) : NULL;
}

void sc_screenshots_file(ScRun *run, guint first_finding, ScFacts *facts)
{
    for (guint i = first_finding; facts->pictures != NULL && i < run->findings->len; i++) {
        const ScFinding *finding = &g_array_index(run->findings, ScFinding, i);
        g_autofree char *key = sc_picture_key(sc_rule_of(finding), finding);
        guint place = 0;
        if (!g_ptr_array_find(facts->pictures, sc_pictures_find(facts->pictures, key, false), &place))
            continue;
        GPtrArray *taken = sc_pictures_new();
        g_ptr_array_add(taken, g_ptr_array_steal_index(facts->pictures, place));
        for (guint n = 0; taken != NULL; n++) {
            ScPage *page = run->pages->pdata[n];
            if (page->url == finding->page)
                sc_pictures_move(&taken, &page->pictures);
        }
    }
}
