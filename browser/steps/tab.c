/* The steps that steer the tab: they load a page, change its screen, and stop it where it is. */
#include "browser/steps/steps.h"

static void load(ScStep *step)
{
    ScLivePage *page = step->page;
    const ScUrl *url = step->argument != NULL ? step->argument : page->load->url;
    sc_live_page_expect(page, url);
    sc_tab_load(page->tab, page->load, url);
    sc_step_done(step);
}

const ScStepKind sc_step_load = {.repeatable = true, .start = load};

static void settle(ScStep *step)
{
    sc_step_run(step, SC_STEPS({&sc_step_settle, NULL}), sc_step_done);
}

/* An error means that the document has gone, or cannot be read. Settling deals with both. */
static void on_resized(G_GNUC_UNUSED cJSON *value, G_GNUC_UNUSED const char *error, void *step)
{
    settle(step);
}

static void set_screen(ScStep *step)
{
    const ScScreen *screen = step->argument;
    ScLivePage *page = step->page;
    sc_tab_set_screen(page->tab, screen != NULL ? *screen : (ScScreen){0});
    if (page->navigation == NULL || page->phase == SC_PAGE_ENDED ||
        sc_navigation_forbids_scripts(page->navigation))
        sc_step_done(step);
    else /* The page hears of its new size with the next frame. */
        sc_step_call(step, "nextFrame", NULL, on_resized);
}

/* A page that loads itself again for the new width never answers. */
const ScStepKind sc_step_set_screen = {.repeatable = true, .start = set_screen, .on_document_end = settle};

static void resize(ScStep *step)
{
    const ScVariant *variant = step->argument;
    bool is_narrow = variant != NULL && variant->viewport != NULL;
    sc_step_run(step, SC_STEPS({&sc_step_set_screen, is_narrow ? &sc_screen_phone : NULL}), sc_step_done);
}

const ScStepKind sc_step_resize = {.repeatable = true, .start = resize};

static bool is_at_rest(const ScLivePage *page)
{
    const ScFacts *facts = page->facts;
    return facts->has_document && page->readiness.quiet && !page->out_of_time && facts->pictures == NULL &&
           !page->needs_new_tab && page->phase == SC_PAGE_READY && !page->readiness.expects_more &&
           !sc_live_page_is_leaving(page) && !sc_navigation_forbids_scripts(page->navigation) &&
           sc_requests_tally(page->requests).are_over;
}

static void on_answer(cJSON *value, const char *error, void *data)
{
    ScStep *step = data;
    step->page->stopped = error == NULL && cJSON_IsTrue(value) && is_at_rest(step->page);
    sc_step_done(step);
}

/* inject/hook/shortcuts/stop_page.js is the page's side. */
static void stop_page(ScStep *step)
{
    if (step->page->settings->no_shortcuts || !is_at_rest(step->page)) {
        sc_step_done(step);
        return;
    }
    sc_step_allow(step, SC_LAST_CHANCE_MS);
    sc_step_call(step, "stopPage", NULL, on_answer);
}

const ScStepKind sc_step_stop_page = {
    .repeatable = true, .start = stop_page, .on_document_end = sc_step_done};
