#include "crawler/rendering.h"

/* As the start page is. */
static bool is_loaded(const ScCrawlPage *page)
{
    return page->facts[SC_SIDE_CHECKED] != NULL;
}

ScRendering sc_rendering_at_first(const ScInputs *inputs, const ScCrawlPage *page)
{
    bool may_skip =
        inputs != NULL && inputs->skips_work && (!is_loaded(page) || inputs->settings.changes != NULL);
    return may_skip ? SC_RENDERING_UNDECIDED : SC_RENDERING_ON_ALL;
}

static ScRendering leave_unrendered(ScInputs *inputs, ScCrawlPage *page)
{
    page->is_untouched = page->is_unchanged = true;
    if (!is_loaded(page)) {
        for (int side = 0; side < SC_SIDE_COUNT; side++)
            page->facts[side] = sc_inputs_unrendered(inputs, page->url, side);
    }
    return SC_RENDERING_DONE;
}

ScRendering sc_rendering_choose(ScInputs *inputs, ScCrawlPage *page)
{
    ScLikeness likeness = sc_inputs_of_page(inputs, page->url);
    if (likeness == SC_LIKENESS_PENDING)
        return SC_RENDERING_UNDECIDED;
    if (sc_inputs_spare_rendering(inputs, page->url))
        return leave_unrendered(inputs, page);
    if (is_loaded(page) || likeness < SC_LIKENESS_RENAMED || sc_inputs_mostly_mislead(inputs) ||
        sc_inputs_check_host(inputs, page->url))
        return SC_RENDERING_ON_ALL;
    return sc_inputs_take_chance(inputs) ? SC_RENDERING_ON_PREVIEW : SC_RENDERING_UNDECIDED;
}

ScRendering sc_rendering_confirm(ScInputs *inputs, ScCrawlPage *page)
{
    ScLikeness likeness = sc_inputs_of_load(inputs, page->facts[SC_SIDE_CHECKED]);
    if (likeness == SC_LIKENESS_PENDING)
        return SC_RENDERING_ON_PREVIEW;
    if (likeness < SC_LIKENESS_RENAMED) {
        inputs->refuted++;
        return SC_RENDERING_ON_ALL;
    }
    inputs->confirmed++;
    page->facts[SC_SIDE_REFERENCE] = sc_inputs_stand_in(inputs, page->facts[SC_SIDE_CHECKED]);
    page->is_unchanged = true;
    return SC_RENDERING_DONE;
}
