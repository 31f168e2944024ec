/* look/control-covered: a control whose clicks go to another element. */
#include "checks/look/rules/detectors.h"

/* A label passes its click on, and so does a link to the same place, or a control around this one. */
static bool acts_for(const ScScene *scene, int index, int interceptor)
{
    const ScDrawn *control = &scene->elements[index];
    for (int at = interceptor; at != SC_NO_ELEMENT; at = scene->elements[at].parent) {
        const ScDrawn *other = &scene->elements[at];
        bool is_clear_field = scene->visuals[at].unseen == SC_UNSEEN_OPACITY && sc_drawn_is_field(other);
        bool has_same_address = *other->source != '\0' && g_str_equal(other->source, control->source);
        if ((sc_drawn_is(other, "label") && !sc_drawn_is_link(control)) ||
            ((other->flags & SC_DRAWN_CONTROL) &&
             (is_clear_field || has_same_address || sc_scene_holds(scene, at, index))))
            return true;
    }
    return false;
}

static bool took_clicks_with_same_classes(const ScReview *review, int index)
{
    int peer = sc_review_peer(review, index);
    return peer != SC_NO_ELEMENT && review->before->elements[peer].hit == peer &&
           review->before->visuals[peer].kind == review->now->visuals[index].kind;
}

static const char *excuse_for(const ScReview *review, int index, int interceptor)
{
    const ScScene *scene = review->now;
    const ScDrawn *control = &scene->elements[index];
    if (sc_scene_is_behind_dialog(scene, index))
        return "behind a dialog";
    if (acts_for(scene, index, interceptor))
        return "its cover passes the click on";
    if (sc_drawn_is_field(control) && sc_scene_holds(scene, control->parent, interceptor) &&
        sc_rect_area(scene->elements[control->parent].box) < 3 * sc_rect_area(control->box))
        return "a widget is drawn over its field";
    /* A control that lets clicks through is often meant to, unless that is new and no class announces it. */
    bool is_below_ancestor = sc_scene_is_below_ancestor(scene, index);
    if (is_below_ancestor || sc_css_is(control, SC_CSS_POINTER_EVENTS, "none")) {
        if (!took_clicks_with_same_classes(review, index))
            return "meant to let clicks through";
    } else if (sc_scene_is_stacked(scene, index, sc_scene_cover(scene, index))) {
        return "under a slide like it";
    }
    int cover = sc_scene_floating_cover(scene, index);
    if (scene->look->is_state && !review->now->visuals[cover].was_shown &&
        scene->visuals[cover].has_content && !is_below_ancestor)
        return "under a menu that was opened";
    return NULL;
}

static void report(ScReview *review, int index)
{
    const ScScene *scene = review->now;
    int cover = sc_scene_floating_cover(scene, index);
    bool lets_through = sc_css_is(&scene->elements[index], SC_CSS_POINTER_EVENTS, "none");
    g_autofree char *key = lets_through ? g_strdup("pointer-events") : sc_scene_short_selector(scene, cover);
    ScFault *fault = sc_review_add(review, SC_LOOK_COVERED, key, index);
    if (fault->reason != NULL)
        return;
    fault->culprit = lets_through ? index : cover;
    fault->subject = sc_scene_name(scene, fault->culprit);
    fault->cause = lets_through ? sc_scene_template_name(scene, index) : g_steal_pointer(&key);
    fault->reason = lets_through ? g_strdup("cannot be clicked: pointer-events is none")
                                 : g_strdup_printf("cannot be clicked: %s takes the click", fault->subject);
}

void sc_detect_covered(ScReview *review)
{
    const ScScene *scene = review->now;
    for (int i = 0; i < scene->count; i++) {
        int interceptor = sc_scene_interceptor(scene, i);
        if (interceptor == SC_NO_ELEMENT || scene->visuals[i].content != SC_CONTENT_CONTROL ||
            !sc_scene_shows_content(scene, i) || !sc_scene_is_whole(scene, i) ||
            scene->visuals[i].is_disabled || !sc_review_is_unreported(review, i) ||
            scene->visuals[interceptor].is_left_out ||
            sc_review_excuse(review, scene, i, excuse_for(review, i, interceptor)))
            continue;
        if (sc_scene_is_below_ancestor(scene, i) && sc_scene_is_behind(scene, i))
            continue; /* It cannot be seen either, which compare/hidden says. */
        report(review, i);
    }
}
