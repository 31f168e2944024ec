/* The step that runs the passes' own steps on a page that has been gathered. */
#include "crawler/press/controls.h"
#include "crawler/steps/steps.h"

/* In the order in which they run. One that changes the page goes after those that only read it. */
static const struct {
    ScPass pass;
    const ScStepKind *kind;
    const ScStepKind *at_state; /* For a later state of the page, or NULL. */
} pass_steps[] = {
    {SC_PASS_A11Y, &sc_step_axe, &sc_step_axe},
    {SC_PASS_PRESS, &sc_step_list_controls, NULL},
    {SC_PASS_LOOK, &sc_step_look, &sc_step_look_at_state},
};

static void run_passes(ScStep *step, const ScFacts *facts, ScStepFunc *resume)
{
    const ScLivePage *page = step->page;
    bool is_wanted = facts->has_document && page->load->purpose != SC_PURPOSE_NOT_FOUND_PROBE;
    ScStepOrder steps[G_N_ELEMENTS(pass_steps) + 1] = {{0}};
    for (size_t i = 0, count = 0; i < G_N_ELEMENTS(pass_steps) && is_wanted; i++) {
        const ScStepKind *kind = facts == page->facts ? pass_steps[i].kind : pass_steps[i].at_state;
        if (page->settings->passes & pass_steps[i].pass && kind != NULL)
            steps[count++].kind = kind;
    }
    sc_step_run(step, steps, resume);
}

static void start(ScStep *step)
{
    run_passes(step, step->page->facts, sc_step_done);
}

const ScStepKind sc_step_passes = {.repeatable = true, .start = start};

static const ScFacts *latest_state(const ScStep *step)
{
    const GPtrArray *states = step->page->facts->states;
    return states->pdata[states->len - 1];
}

static void picture_state(ScStep *step)
{
    sc_step_run(step, (const ScStepOrder[]){{&sc_step_picture, latest_state(step)}, {0}}, sc_step_done);
}

static void run_passes_at_state(ScStep *step)
{
    run_passes(step, latest_state(step), picture_state);
}

static void gather_state(ScStep *step)
{
    sc_step_allow(step, step->page->settings->timeout_ms);
    sc_step_run(step, (const ScStepOrder[]){{&sc_step_gather, step->argument}, {0}}, run_passes_at_state);
}

const ScStepKind sc_step_audit_state = {.repeatable = true, .start = gather_state};
