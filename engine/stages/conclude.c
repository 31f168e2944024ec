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
    sc_traffic_report(engine->traffic, engine->run);
    sc_checks_finish(engine->run, (const ScRun *const[]){engine->job->baseline, NULL});
}

const ScStage sc_stage_conclude = {.finish = conclude};
