#include "checks/look/review.h"

#include "checks/look/rules/detectors.h"

static ScDetector *const detectors[SC_LOOK_KIND_COUNT] = {
    sc_detect_sideways, sc_detect_covered,    sc_detect_invisible, sc_detect_distorted,
    sc_detect_viewport, sc_detect_hidden,     sc_detect_landmarks, sc_detect_controls,
    sc_detect_layout,   sc_detect_style_lost, sc_detect_changes,
};

static void fault_free(gpointer data)
{
    ScFault *fault = data;
    g_array_unref(fault->members);
    g_free(fault->key);
    g_free(fault->reason);
    g_free(fault->cause);
    g_free(fault->subject);
    g_free(fault->message);
    g_free(fault);
}

/* Leaves out what two loads of one page do not agree on. */
static void leave_out_unsteady(ScScene *scene, const ScLook *second_load)
{
    g_autoptr(ScScene) again = sc_scene_new(second_load);
    const ScPeers *peers = sc_look_peers(scene->look, again->look);
    for (int i = 0; i < scene->count; i++) {
        int peer = peers->to_before[i];
        ScVisual *visual = &scene->visuals[i];
        visual->is_left_out |= peer == SC_NO_ELEMENT || again->visuals[peer].is_left_out ||
                               visual->unseen != again->visuals[peer].unseen ||
                               !sc_css_are_same(&scene->elements[i], &again->elements[peer]) ||
                               !g_str_equal(scene->elements[i].pixels, again->elements[peer].pixels) ||
                               (peers->is_renamed[i] && visual->content != SC_CONTENT_TEXT);
    }
}

static void put_in_words(const ScReview *review, ScFault *fault)
{
    const ScScene *scene = sc_fault_scene(review, fault);
    if (fault->message == NULL) {
        g_autofree char *members = sc_scene_phrase(scene, fault->members);
        fault->message = g_strconcat(members, " ", fault->reason, NULL);
    }
    if (fault->old != NULL) {
        g_free(fault->subject);
        g_free(fault->cause);
        fault->subject = g_strdup(fault->old->subject);
        fault->cause = g_strdup(fault->old->cause);
    } else if (fault->subject == NULL) {
        fault->subject = sc_scene_name(scene, sc_fault_first(fault));
    }
}

/* An open menu may well cover what was there before it. */
static void tell_what_is_revealed(ScScene *scene)
{
    g_autoptr(ScScene) arrival = sc_scene_new(scene->look->arrival);
    const ScPeers *peers = sc_look_peers(scene->look, arrival->look);
    for (int i = 0; i < scene->count; i++) {
        const ScVisual *visual =
            peers->to_before[i] != SC_NO_ELEMENT ? &arrival->visuals[peers->to_before[i]] : NULL;
        scene->visuals[i].was_shown = visual != NULL && (visual->shows || visual->unseen == SC_SEEN);
        scene->visuals[i].is_revealed =
            (visual == NULL || sc_visual_is_put_away(visual)) && !sc_visual_is_put_away(&scene->visuals[i]);
    }
}

/* After a press, what is gone or looks different may follow from the presses before it. */
static bool is_looked_for(const ScReview *review, ScFaultKind kind)
{
    const ScLook *look = review->now->look;
    /* What a phone shows of such a page is the desktop's drawing, which is judged already. */
    if (look->is_resized && !sc_look_fits_device(look))
        return kind == SC_LOOK_VIEWPORT;
    if (look->is_state && (kind == SC_LOOK_LANDMARK || kind == SC_LOOK_CONTROL || kind == SC_LOOK_CHANGED))
        return false;
    /* A dark mode that only one site has may well show other things, such as another logo. */
    if (look->is_dark && review->earlier != NULL &&
        look->has_dark_mode != review->before->look->has_dark_mode)
        return kind < SC_LOOK_HIDDEN || (kind == SC_LOOK_CHANGED && !look->has_dark_mode);
    return review->earlier != NULL || kind < SC_LOOK_HIDDEN;
}

/* A dialog that a stylesheet holds open cannot be closed, so it excuses nothing. */
static void forget_stuck_dialogs(ScReview *review)
{
    ScScene *scene = review->now;
    for (int i = 0; i < scene->count; i++) {
        int end =
            scene->visuals[i].dialog == i && sc_review_css_shows_anew(review, i) ? scene->elements[i].end : i;
        for (int inside = i; inside < end; inside++)
            scene->visuals[inside].dialog = SC_NO_ELEMENT;
    }
}

/* Whether the reference's element is a frame, and the preview's shows a document that could not be looked
 * into. */
static bool is_frame_unread(const ScReview *review, int before)
{
    int peer = review->peers->to_now[before];
    const ScDrawn *frame = peer != SC_NO_ELEMENT ? &review->now->elements[peer] : NULL;
    return frame != NULL && sc_drawn_is(frame, "iframe") && frame->end == peer + 1 &&
           *frame->source != '\0' && review->now->visuals[peer].unseen == SC_SEEN;
}

/* Takes `earlier`. */
static ScReview *review_new(const ScLook *look, ScReview *earlier, const ScFacts *pressed)
{
    ScReview *review = g_new(ScReview, 1);
    *review = (ScReview){.now = sc_scene_new(look),
                         .earlier = earlier,
                         .pressed = pressed,
                         .faults = g_ptr_array_new_with_free_func(fault_free),
                         .by_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                         .guesses = g_hash_table_new_full(NULL, NULL, NULL, g_free),
                         .excused = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free),
                         .explained = g_new0(const ScFault *, look->elements->len)};
    for (ScFaultKind kind = 0; kind < SC_LOOK_KIND_COUNT; kind++)
        review->faults_of[kind] = g_ptr_array_new();
    if (look->arrival != NULL)
        tell_what_is_revealed(review->now);
    if (earlier != NULL) {
        review->before = earlier->now;
        review->peers = sc_look_peers(review->now->look, review->before->look);
        review->is_accounted_for = g_new0(bool, (gsize)review->before->count);
        forget_stuck_dialogs(review);
        for (int i = 0; i < review->before->count; i++) {
            if (review->before->elements[i].flags & SC_DRAWN_MASKED || is_frame_unread(review, i))
                sc_review_account_for(review, i);
        }
    }
    for (ScFaultKind kind = 0; kind < SC_LOOK_KIND_COUNT; kind++) {
        if (is_looked_for(review, kind))
            detectors[kind](review);
    }
    SC_EACH_POINTER (ScFault, fault, review->faults)
        put_in_words(review, fault);
    return review;
}

ScReview *sc_review_new(const ScLook *now, const ScLook *before, const ScLook *again, const ScFacts *pressed)
{
    ScReview *earlier = before != NULL ? review_new(before, NULL, NULL) : NULL;
    if (earlier != NULL && again != NULL && again != before)
        leave_out_unsteady(earlier->now, again);
    return review_new(now, earlier, pressed);
}

void sc_review_free(ScReview *review)
{
    if (review == NULL)
        return;
    sc_scene_free(review->now);
    sc_review_free(review->earlier);
    g_ptr_array_unref(review->faults);
    for (ScFaultKind kind = 0; kind < SC_LOOK_KIND_COUNT; kind++)
        g_ptr_array_unref(review->faults_of[kind]);
    g_hash_table_unref(review->by_key);
    g_hash_table_unref(review->excused);
    g_free(review->explained);
    g_hash_table_unref(review->guesses);
    g_free(review->is_accounted_for);
    g_free(review);
}

void sc_review_drop_unconfirmed(ScReview *review, const ScReview *second)
{
    SC_EACH_POINTER (ScFault, fault, review->faults) {
        bool is_confirmed = fault->old != NULL || fault->is_dropped;
        /* What names a fault may be another on each load, as the id of a layer is. */
        SC_EACH_POINTER (const ScFault, other, second->faults_of[fault->kind])
            is_confirmed |=
                other->old == NULL && (fault->kind != SC_LOOK_CHANGED || g_str_equal(other->key, fault->key));
        fault->is_dropped |= !is_confirmed;
    }
}

/* Whether the wide review has the element, or one like it, in a fault that is as new as `fault`. */
static bool is_known(const ScReview *wide, const ScFault *fault, int index)
{
    for (int at = index; at != SC_NO_ELEMENT; at = wide->now->elements[at].parent) {
        const ScFault *known = wide->explained[at];
        bool is_as_new = known != NULL && (known->old == NULL) >= (fault->old == NULL);
        if (is_as_new && (at == index || known->old == NULL))
            return true;
    }
    return false;
}

static bool has_member(const ScFault *fault, int index)
{
    SC_EACH (const int, member, fault->members) {
        if (*member == index)
            return true;
    }
    return false;
}

/* `first` and `culprit` are the wide review's elements for those of the fault. */
static bool has_same_fault(const ScReview *wide, const ScFault *fault, int first, int culprit)
{
    SC_EACH_POINTER (const ScFault, other, wide->faults) {
        if (other->is_dropped && other->kind != SC_LOOK_CHANGED)
            continue;
        if (sc_fault_is_new(other) && other->kind == SC_LOOK_COVERED && other->culprit == culprit)
            return true;
        if (other->kind == fault->kind && (other->old == NULL) >= (fault->old == NULL) &&
            (g_str_equal(other->key, fault->key) || fault->kind == SC_LOOK_STYLE))
            return true;
        /* Sizes that follow the window change by other numbers in a narrow one. */
        if (fault->kind == SC_LOOK_CHANGED &&
            (other->kind == SC_LOOK_STYLE ||
             (other->kind == SC_LOOK_CHANGED && other->aspect == fault->aspect && has_member(other, first))))
            return true;
    }
    return false;
}

/* A new width or number of columns is not also a change to review, if it breaks what it holds on a phone. */
static void drop_causes(ScReview *wide, int broken)
{
    SC_EACH_POINTER (ScFault, change, wide->faults) {
        SC_EACH (const int, member, change->members)
            change->is_dropped |= change->aspect != NULL && change->aspect->is_layout &&
                                  sc_scene_holds(wide->now, *member, broken);
    }
}

void sc_review_drop_repeats(ScReview *narrow, ScReview *wide)
{
    if (narrow->earlier != NULL && wide->earlier != NULL)
        sc_review_drop_repeats(narrow->earlier, wide->earlier);
    if (narrow->faults->len == 0 || wide->faults->len == 0)
        return;
    const ScPeers *peers = sc_look_peers(narrow->now->look, wide->now->look);
    SC_EACH_POINTER (ScFault, fault, narrow->faults) {
        if (fault->is_dropped)
            continue;
        int first = sc_fault_is_of_reference(fault) ? SC_NO_ELEMENT : peers->to_before[sc_fault_first(fault)];
        int culprit = sc_fault_is_of_reference(fault) || fault->culprit == SC_NO_ELEMENT
                          ? SC_NO_ELEMENT
                          : peers->to_before[fault->culprit];
        fault->is_dropped |= has_same_fault(wide, fault, first, culprit);
        if (sc_fault_is_of_reference(fault) || fault->kind == SC_LOOK_VIEWPORT)
            continue;
        SC_EACH (const int, member, fault->members) {
            int same = peers->to_before[*member];
            fault->is_dropped |= same != SC_NO_ELEMENT && is_known(wide, fault, same);
        }
        if (sc_fault_is_new(fault) && fault->kind != SC_LOOK_CHANGED)
            drop_causes(wide, first);
    }
}

int sc_review_gone_root(const ScReview *review, int before)
{
    while (review->peers->to_now[review->before->elements[before].parent] == SC_NO_ELEMENT)
        before = review->before->elements[before].parent;
    return before;
}
