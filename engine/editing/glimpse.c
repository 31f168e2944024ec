#include "engine/editing/glimpse.h"

#include "checks/compare/compare.h"
#include "checks/triage/triage.h"
#include "engine/stages/stages.h"

void sc_engine_glimpse(const ScEngine *engine, const ScCrawlPage *page, bool is_explored)
{
    if (engine->listener.on_glimpse == NULL || engine->side_count < SC_SIDE_COUNT || page->is_unchanged ||
        engine->stopped != NULL)
        return;
    g_autoptr(ScRun) run = sc_engine_begin_run(engine);
    g_ptr_array_extend(run->secrets, engine->run->secrets, (GCopyFunc)(void (*)(void))g_strdup, NULL);
    /* The pass `site` compares what the whole crawl has found. */
    run->passes &= ~(unsigned)(SC_PASS_SITE | (is_explored ? 0 : SC_PASS_PRESS));
    run->reference->passes = run->passes;
    ScAuditSettings settings[SC_SIDE_COUNT];
    for (int side = 0; side < SC_SIDE_COUNT; side++) {
        settings[side] = engine->sides[side].audit;
        settings[side].on_excuse = NULL;
        settings[side].probe_links = false;
        g_autoptr(ScAudit) audit =
            sc_audit_new(&settings[side], side == SC_SIDE_CHECKED ? run : run->reference, NULL);
        sc_audit_page(audit, page->facts[side], true)->listed = true;
    }
    sc_compare_page(&(ScPairing){.settings = &settings[SC_SIDE_CHECKED],
                                 .reference_settings = &settings[SC_SIDE_REFERENCE],
                                 .preview = page->facts[SC_SIDE_CHECKED],
                                 .reference = page->facts[SC_SIDE_REFERENCE]},
                    run);
    sc_checks_finish(run, (const ScRun *const[]){engine->job->baseline, NULL});
    engine->listener.on_glimpse(run, engine->listener.data);
}
