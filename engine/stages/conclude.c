/* Reaches the verdict: rules across pages, the reference, the baseline and the policy. */
#include "checks/triage/triage.h"
#include "engine/stages/stages.h"

static void conclude(ScEngine *engine)
{
    engine->is_complete = engine->stopped == NULL;
    if (!engine->is_complete) {
        engine->run->incomplete = true;
        sc_run_add_gap(engine->run, "Not finished: %s.", engine->stopped->message);
    }
    const ScStaticSite *server = engine->sides[SC_SIDE_CHECKED].server;
    g_autoptr(GPtrArray) gaps = server != NULL ? sc_static_site_gaps(server) : g_ptr_array_new();
    SC_EACH_POINTER (const char, gap, gaps)
        sc_run_add_gap(engine->run, "%s", gap);
    sc_traffic_report(engine->traffic, engine->run);
    sc_checks_finish(engine->run, (const ScRun *const[]){engine->job->baseline, NULL});
}

const ScStage sc_stage_conclude = {.finish = conclude};
