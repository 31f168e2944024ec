#include "explorer/action_kind.h"

#include "model/record/record.h"

extern const ScActionKind sc_kind_press, sc_kind_follow;

const ScActionKind *const sc_action_kinds[] = {&sc_kind_press, &sc_kind_follow, NULL};

const ScActionKind *sc_action_kind(ScVerb verb)
{
    const ScActionKind *const *kind = sc_action_kinds;
    while (*kind != NULL && (*kind)->verb != verb)
        kind++;
    return *kind;
}

bool sc_control_is_usable(const ScControl *control)
{
    return control != NULL && !control->barred && !control->disabled;
}

void sc_count_left(ScFacts *page, ScLeft why, int count)
{
    sc_record_set(page, cJSON_CreateNumber(page->exploration.left[why] + count), "exploration/left/%s",
                  sc_left_names[why]);
}
