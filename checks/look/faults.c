#include "checks/look/faults.h"

/* The reference's fault of that kind in this element's peer, or for a new element, in one like it. */
static const ScFault *old_fault(const ScReview *review, ScFaultKind kind, int member)
{
    if (review->earlier == NULL || kind >= SC_LOOK_HIDDEN || kind == SC_LOOK_SIDEWAYS)
        return NULL;
    int peer = review->peers->to_before[member];
    if (kind == SC_LOOK_INVISIBLE && peer != SC_NO_ELEMENT) {
        const ScFault *old = review->earlier->explained[peer];
        return old != NULL && old->kind == kind ? old : NULL;
    }
    SC_EACH_POINTER (const ScFault, old, review->earlier->faults_of[kind]) {
        SC_EACH (const int, theirs, old->members) {
            if (*theirs == peer || review->before->visuals[*theirs].kind == review->now->visuals[member].kind)
                return old;
        }
    }
    return NULL;
}

ScFault *sc_review_add(ScReview *review, ScFaultKind kind, const char *key, int member)
{
    const ScFault *old = old_fault(review, kind, member);
    g_autofree char *whole_key = g_strdup_printf("%d %d %s", kind, old != NULL, old != NULL ? old->key : key);
    ScFault *fault = g_hash_table_lookup(review->by_key, whole_key);
    if (fault == NULL) {
        fault = g_new(ScFault, 1);
        *fault = (ScFault){kind, g_strdup(key), g_array_new(FALSE, FALSE, sizeof(int)), member, .old = old};
        g_ptr_array_add(review->faults, fault);
        g_ptr_array_add(review->faults_of[kind], fault);
        g_hash_table_insert(review->by_key, g_steal_pointer(&whole_key), fault);
    }
    g_array_append_val(fault->members, member);
    if (sc_fault_is_of_reference(fault))
        sc_review_account_for(review, member);
    else if (kind != SC_LOOK_CHANGED && kind != SC_LOOK_VIEWPORT &&
             !sc_fault_is_new(review->explained[member]))
        review->explained[member] = fault;
    return fault;
}

bool sc_review_excuse(ScReview *review, const ScScene *scene, int index, const char *excuse)
{
    if (excuse != NULL && !g_hash_table_contains(review->excused, excuse))
        g_hash_table_insert(review->excused, (gpointer)excuse, sc_scene_name(scene, index));
    return excuse != NULL;
}

int sc_review_peer(const ScReview *review, int index)
{
    int peer = review->peers != NULL ? review->peers->to_before[index] : SC_NO_ELEMENT;
    bool counts = peer != SC_NO_ELEMENT && !review->now->visuals[index].is_left_out &&
                  !review->before->visuals[peer].is_left_out;
    return counts ? peer : SC_NO_ELEMENT;
}

bool sc_review_is_unreported(const ScReview *review, int index)
{
    int peer = review->peers != NULL ? review->peers->to_before[index] : SC_NO_ELEMENT;
    return !review->now->visuals[index].is_left_out && !review->now->visuals[index].was_shown &&
           !sc_fault_is_new(review->explained[index]) &&
           (peer == SC_NO_ELEMENT || !(review->before->elements[peer].flags & SC_DRAWN_MASKED));
}

bool sc_review_is_within_fault(const ScReview *review, int index)
{
    int at = index;
    while (at != SC_NO_ELEMENT && !sc_fault_is_new(review->explained[at]))
        at = review->now->elements[at].parent;
    return at != SC_NO_ELEMENT;
}

bool sc_review_is_broken(const ScReview *review)
{
    SC_EACH_POINTER (const ScFault, fault, review->faults) {
        if (sc_fault_is_new(fault) && fault->kind != SC_LOOK_CONTROL && fault->kind != SC_LOOK_VIEWPORT)
            return true;
    }
    return false;
}

bool sc_review_has_same_markup(const ScReview *review, int index)
{
    for (int at = index; at != SC_NO_ELEMENT; at = review->now->elements[at].parent) {
        const ScDrawn *ours = &review->now->elements[at];
        int same = review->peers->to_before[at];
        const ScDrawn *theirs = same != SC_NO_ELEMENT ? &review->before->elements[same] : NULL;
        if (theirs == NULL || !g_str_equal(ours->classes, theirs->classes) || ours->state != theirs->state ||
            (ours->flags & SC_DRAWN_MODAL) != (theirs->flags & SC_DRAWN_MODAL))
            return false;
    }
    return true;
}

bool sc_review_css_shows_anew(const ScReview *review, int index)
{
    int peer = sc_review_peer(review, index);
    return peer != SC_NO_ELEMENT && !review->now->look->is_state && review->now->visuals[index].shows &&
           sc_visual_is_put_away(&review->before->visuals[peer]) && sc_review_has_same_markup(review, index);
}

void sc_review_account_for(ScReview *review, int before)
{
    for (int i = before; i < review->before->elements[before].end; i++)
        review->is_accounted_for[i] = true;
}
