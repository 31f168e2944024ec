/* The step that sends the tab to an address. */
#include "browser/steps/steps.h"

static void start(ScStep *step)
{
    ScLivePage *page = step->page;
    const ScUrl *url = step->argument != NULL ? step->argument : page->load->url;
    sc_live_page_expect(page, url);
    sc_tab_load(page->tab, page->load, url);
    sc_step_done(step);
}

const ScStepKind sc_step_load = {.repeatable = true, .start = start};
