#include "checks/press/sampling.h"

#include "model/each.h"
#include "model/url.h"

static bool was_pressed(const ScPage *page, const ScTrail *steps)
{
    SC_EACH (const ScPressed, pressed, page->pressed) {
        if (sc_trail_equal(pressed->variant.steps, steps))
            return true;
    }
    return false;
}

bool sc_press_is_known_elsewhere(const ScFinding *finding, const ScRun *other, const ScPage *twin)
{
    const ScTrail *steps = finding->variant.steps;
    if (steps == NULL || (twin != NULL && was_pressed(twin, steps)))
        return false;
    SC_EACH (const ScFinding, known, other->findings) {
        if (known->state != SC_STATE_FIXED && sc_trail_equal(known->variant.steps, steps) &&
            g_str_equal(known->rule, finding->rule) &&
            g_str_equal(sc_url_text_local(known->subject), sc_url_text_local(finding->subject)))
            return true;
    }
    return false;
}

bool sc_press_was_left(const ScFinding *finding, const ScPage *page)
{
    const ScTrail *steps = finding->variant.steps;
    if (steps == NULL || was_pressed(page, steps))
        return false;
    unsigned left = 0;
    for (ScLeft why = 0; why < SC_LEFT_COUNT; why++)
        left += page->unpressed[why];
    return left > 0 || steps->data[0].verb == SC_VERB_FOLLOW;
}
