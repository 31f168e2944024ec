/* The step that runs the passes' own steps on a page that has been gathered. */
#include "browser/steps/steps.h"

typedef struct {
    unsigned covers; /* ScPass bits. */
    const ScStepKind *kind;
    const ScStepKind *at_state; /* For a later state of the page, or NULL. */
} PassStep;

/* In the order in which they run. One that changes the page goes after those that only read it. */
static const PassStep pass_steps[] = {
    {SC_PASS_A11Y, &sc_step_axe, &sc_step_axe},
    {SC_PASS_PRESS, &sc_step_list_controls, NULL},
    {SC_PASS_LOOK | SC_PASS_PHONE, &sc_step_look, &sc_step_look_at_state},
};

/* From here on it is for the pass's own step to say whether it finished. */
static void start_pass(ScStep *step)
{
    const PassStep *pass = step->argument;
    sc_record_set_unfinished(step->page->facts, pass->covers, false);
    sc_step_run(step, SC_STEPS({pass->kind, NULL}), sc_step_done);
}

static void run_passes(ScStep *step, const ScFacts *facts, ScStepFunc *resume)
{
    static const ScStepKind run_pass = {.repeatable = true, .start = start_pass};
    const ScLivePage *page = step->page;
    bool is_wanted = facts->has_document && page->load->purpose != SC_PURPOSE_NOT_FOUND_PROBE;
    ScStepOrder steps[G_N_ELEMENTS(pass_steps) + 1] = {{0}};
    for (size_t i = 0, count = 0; i < G_N_ELEMENTS(pass_steps) && is_wanted; i++) {
        const PassStep *pass = &pass_steps[i];
        ScStepOrder order =
            facts == page->facts ? (ScStepOrder){&run_pass, pass} : (ScStepOrder){pass->at_state, NULL};
        if (page->settings->passes & pass->covers && order.kind != NULL)
            steps[count++] = order;
    }
    sc_step_run(step, steps, resume);
}

unsigned sc_passes_with_steps(void)
{
    unsigned passes = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(pass_steps); i++)
        passes |= pass_steps[i].covers;
    return passes;
}

static void run_passes_as_loaded(ScStep *step)
{
    run_passes(step, step->page->facts, sc_step_done);
}

static void start(ScStep *step)
{
    if (step->page->facts->has_document && !step->page->out_of_time)
        sc_step_run(step, SC_STEPS({&sc_step_inline_throws, NULL}), run_passes_as_loaded);
    else
        run_passes_as_loaded(step);
}

const ScStepKind sc_step_passes = {.repeatable = true, .start = start};

static void picture_state(ScStep *step)
{
    sc_step_run(step, SC_STEPS({&sc_step_picture, sc_live_page_latest(step->page)}), sc_step_done);
}

static void run_passes_at_state(ScStep *step)
{
    run_passes(step, sc_live_page_latest(step->page), picture_state);
}

static void gather_state(ScStep *step)
{
    sc_step_allow(step, step->page->settings->timeout_ms);
    sc_step_run(step, SC_STEPS({&sc_step_gather, step->argument}), run_passes_at_state);
}

const ScStepKind sc_step_audit_state = {.repeatable = true, .start = gather_state};
