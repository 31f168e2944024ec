/* The step that changes the window's width under a page that stays loaded. */
#include "browser/steps/steps.h"

static void settle(ScStep *step)
{
    sc_step_run(step, SC_STEPS({&sc_step_settle, NULL}), sc_step_done);
}

/* An error means that the document has gone, or cannot be read. Settling deals with both. */
static void on_resized(G_GNUC_UNUSED cJSON *value, G_GNUC_UNUSED const char *error, void *step)
{
    settle(step);
}

static void start(ScStep *step)
{
    const ScVariant *variant = step->argument;
    ScLivePage *page = step->page;
    sc_tab_resize(page->tab, variant != NULL && variant->viewport != NULL);
    if (page->navigation == NULL || page->phase == SC_PAGE_ENDED ||
        sc_navigation_forbids_scripts(page->navigation))
        sc_step_done(step);
    else /* The page hears of its new size with the next frame. */
        sc_step_call(step, "nextFrame", NULL, on_resized);
}

/* A page that loads itself again for the new width never answers. */
const ScStepKind sc_step_resize = {.repeatable = true, .start = start, .on_document_end = settle};
