#include "engine/retrace.h"

#include "cdp/message.h"
#include "model/each.h"
#include "model/record/record.h"
#include "model/text.h"

/* The action with which `steps` end, or NULL. Of like ones, that on the element `selector`. */
static const ScPressed *last_action(const ScPage *page, const ScTrail *steps, const char *selector)
{
    const ScPressed *found = NULL;
    SC_EACH (const ScPressed, pressed, page->pressed) {
        if (sc_trail_equal(pressed->variant.steps, steps) &&
            (found == NULL || sc_text_equal(pressed->selector, selector)))
            found = pressed;
    }
    return found;
}

bool sc_can_retrace(const ScPage *page, const ScFinding *finding)
{
    const ScTrail *steps = finding->variant.steps;
    return !page->is_file && !sc_status_asks_to_retry(page->status) &&
           (steps == NULL || last_action(page, steps, NULL) != NULL);
}

/* Adds the control that `steps` end on to the record, after the one that reveals it. */
static const ScControl *add_control(const ScPage *page, ScFacts *record, ScTrail steps, const char *selector)
{
    const ScPressed *pressed = steps.len > 0 ? last_action(page, &steps, selector) : NULL;
    if (pressed == NULL)
        return NULL;
    const ScControl *opener = add_control(page, record, (ScTrail){steps.data, steps.len - 1}, NULL);
    g_autoptr(ScUrl) link = sc_url_parse(pressed->link);
    g_autoptr(ScUrl) moved = link != NULL ? sc_url_on_origin(link, record->final_url->origin) : NULL;
    const ScActionKind *kind = sc_action_kind(steps.data[steps.len - 1].verb);
    sc_record_append(record,
                     sc_params("use", sc_json_text(sc_use_names[kind->use]), "name",
                               sc_json_text(pressed->name), "selector", sc_json_text(pressed->selector),
                               "address", sc_json_text(pressed->address), "link",
                               sc_json_text(moved != NULL ? moved->href : NULL), "opener",
                               cJSON_CreateNumber(opener != NULL ? opener->number : 0), "onPhone",
                               cJSON_CreateBool(pressed->variant.viewport != NULL), NULL),
                     "exploration/controls");
    return record->exploration.controls->pdata[record->exploration.controls->len - 1];
}

void sc_retrace(ScRepeat *order, const ScPage *page, const ScFinding *finding)
{
    const ScTrail *steps = finding->variant.steps;
    const ScTrailStep *last = &steps->data[steps->len - 1];
    const ScControl *control = add_control(page, order->page, *steps, finding->selector);
    sc_repeat_add(order, (ScPlanned){sc_action_kind(last->verb), control, .value = last->value});
}
