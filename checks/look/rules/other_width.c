/* A release that moves a breakpoint gives some widths the layout that the reference has at others. What that
 * layout leaves out is left out on purpose, and its faults are old. */
#include "checks/look/rules/detectors.h"

static bool is_on_show(const ScScene *scene, int index)
{
    return index != SC_NO_ELEMENT && sc_visual_is_on_show(&scene->visuals[index]);
}

/* Whether the preview shows all that the reference brings out at the other width, such as the menu button
 * that stands for its links. If not, only a part of the layout has moved. */
static bool has_stand_ins(const ScReview *review, const ScScene *other)
{
    const int *in_reference = sc_look_peers(review->before->look, other->look)->to_now;
    const int *in_preview = sc_look_peers(review->now->look, other->look)->to_now;
    for (int i = other->body; i < other->count; i++) {
        if (!is_on_show(other, i) || other->visuals[i].is_left_out ||
            is_on_show(review->before, in_reference[i]) || is_on_show(review->now, in_preview[i]))
            continue;
        /* Texts and links may differ from load to load. */
        bool is_button =
            other->visuals[i].content == SC_CONTENT_CONTROL && !sc_drawn_is_link(&other->elements[i]);
        if (is_button || in_reference[i] != SC_NO_ELEMENT)
            return false;
    }
    return true;
}

static bool holds_at_other_width(const ScReview *review, const ScFault *fault, const ScReview *other)
{
    const int *there = sc_look_peers(review->before->look, other->now->look)->to_before;
    SC_EACH (const int, member, fault->members) {
        int theirs = sc_fault_is_of_reference(fault) ? *member : review->peers->to_before[*member];
        int same = theirs != SC_NO_ELEMENT ? there[theirs] : SC_NO_ELEMENT;
        const ScFault *old = same != SC_NO_ELEMENT ? other->explained[same] : NULL;
        bool is_shown = same != SC_NO_ELEMENT && sc_scene_shows_content(other->now, same);
        if (fault->kind < SC_LOOK_HIDDEN ? old == NULL || old->kind != fault->kind : is_shown)
            return false;
    }
    return true;
}

void sc_review_excuse_by_other_width(ScReview *review, const ScReview *other)
{
    if (review->earlier == NULL || other->earlier == NULL)
        return;
    SC_EACH_POINTER (ScFault, fault, review->faults) {
        bool is_loss = fault->kind == SC_LOOK_HIDDEN || sc_fault_is_of_reference(fault);
        bool is_flaw = fault->kind > SC_LOOK_SIDEWAYS && fault->kind < SC_LOOK_VIEWPORT;
        if (sc_fault_is_new(fault) && (is_flaw || (is_loss && review->now->look->is_resized)) &&
            holds_at_other_width(review, fault, other->earlier) &&
            (is_flaw || has_stand_ins(review, other->before)))
            fault->is_dropped = sc_review_excuse(review, sc_fault_scene(review, fault), sc_fault_first(fault),
                                                 "as on production at another width");
    }
}
