/* The step that runs the passes' own steps on a page that has been gathered. */
#include "crawler/steps/steps.h"

/* In the order in which they run. One that changes the page goes after those that only read it. */
static const struct {
    ScPass pass;
    const ScStepKind *kind;
} pass_steps[] = {
    {SC_PASS_A11Y, &sc_step_axe},
    {SC_PASS_LOOK, &sc_step_look},
    {0},
};

static void start(ScStep *step)
{
    const ScLivePage *page = step->page;
    bool is_wanted = page->facts->has_document && page->load->purpose != SC_PURPOSE_NOT_FOUND_PROBE;
    ScStepOrder steps[G_N_ELEMENTS(pass_steps)] = {{0}};
    for (size_t i = 0, count = 0; pass_steps[i].kind != NULL && is_wanted; i++) {
        if (page->settings->passes & pass_steps[i].pass)
            steps[count++].kind = pass_steps[i].kind;
    }
    sc_step_run(step, steps, sc_step_done);
}

const ScStepKind sc_step_passes = {.repeatable = true, .start = start};
