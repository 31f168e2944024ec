/* look/control-covered: a control whose clicks go to another element. */
#include "checks/look/rules/detectors.h"
#include "checks/look/scene/dialogs.h"

#define DEAF "deaf"

/* A label passes its click on, and so does a link to the same place, or a control around this one. */
static bool acts_for(const ScScene *scene, int index, int interceptor)
{
    const ScDrawn *control = &scene->elements[index];
    for (int at = interceptor; at != SC_NO_ELEMENT; at = scene->elements[at].parent) {
        const ScDrawn *other = &scene->elements[at];
        bool is_control = other->flags & SC_DRAWN_CONTROL;
        bool is_veil =
            is_control && scene->visuals[at].unseen == SC_UNSEEN_OPACITY && sc_drawn_is_field(other);
        if ((sc_drawn_is(other, "label") && !sc_drawn_is_link(control)) || is_veil ||
            (is_control && sc_scene_holds(scene, at, index)) ||
            (is_control && *other->source != '\0' && g_str_equal(other->source, control->source)))
            return true;
    }
    /* Widgets draw their own face over the field that they keep. */
    return sc_drawn_is_field(control) && sc_scene_holds(scene, control->parent, interceptor) &&
           sc_rect_area(scene->elements[control->parent].box) < 3 * sc_rect_area(control->box);
}

/* A control that lets clicks through is often meant to, so that is a fault only if it is new and unannounced.
 */
static bool has_gone_deaf(const ScReview *review, int index)
{
    int peer = sc_review_peer(review, index);
    return peer != SC_NO_ELEMENT && review->before->elements[peer].hit == peer &&
           g_str_equal(review->before->elements[peer].classes, review->now->elements[index].classes) &&
           review->before->visuals[peer].kind == review->now->visuals[index].kind;
}

static void find(ScReview *review)
{
    const ScScene *scene = review->now;
    for (int i = 0; i < scene->count; i++) {
        int interceptor = sc_scene_interceptor(scene, i);
        if (interceptor == SC_NO_ELEMENT || scene->visuals[i].content != SC_CONTENT_CONTROL ||
            !sc_scene_shows_content(scene, i) || !sc_scene_is_whole(scene, i) ||
            scene->visuals[i].is_disabled || !sc_review_is_open(review, i) ||
            scene->visuals[interceptor].is_left_out || sc_dialogs_excuse(scene, i) ||
            acts_for(scene, i, interceptor))
            continue;
        int cover = sc_scene_cover(scene, i);
        bool is_deaf = sc_css_is(&scene->elements[i], SC_CSS_POINTER_EVENTS, "none");
        bool has_sunk =
            sc_scene_holds(scene, interceptor, i) && !(scene->elements[interceptor].flags & SC_DRAWN_LAYER);
        if ((is_deaf || has_sunk) ? !has_gone_deaf(review, i) : sc_scene_is_stacked(scene, i, cover))
            continue;
        cover = sc_scene_floating_cover(scene, i);
        if (scene->look->is_state && !review->is_judged[cover] && scene->visuals[cover].has_content &&
            !has_sunk)
            continue; /* One menu or dialog has opened over another. */
        if (has_sunk && sc_scene_is_behind(scene, i))
            continue; /* It cannot be seen either, which compare/hidden says. */
        g_autofree char *key = is_deaf ? g_strdup(DEAF) : sc_scene_short_selector(scene, cover);
        ScFault *fault = sc_review_add(review, SC_LOOK_COVERED, key, i);
        if (fault->members->len == 1 && !is_deaf)
            fault->culprit = cover;
    }
}

static void word(const ScReview *review, ScFault *fault, const char *members)
{
    if (g_str_equal(fault->key, DEAF)) {
        fault->cause = sc_scene_template_name(review->now, fault->culprit);
        fault->message = g_strdup_printf("%s cannot be clicked: pointer-events is none", members);
        return;
    }
    fault->cause = sc_scene_short_selector(review->now, fault->culprit);
    fault->subject = sc_scene_name(review->now, fault->culprit);
    fault->message = g_strdup_printf("%s cannot be clicked: %s takes the click", members, fault->subject);
}

const ScDetector sc_detect_covered = {find, word};
