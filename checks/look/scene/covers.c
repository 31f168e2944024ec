/* What lies in front of an element. */
#include "checks/look/scene/scene.h"

#include <string.h>

int sc_scene_branch(const ScScene *scene, int index, int other)
{
    while (index > 0 && !sc_scene_holds(scene, scene->elements[index].parent, other))
        index = scene->elements[index].parent;
    return index;
}

int sc_scene_cover(const ScScene *scene, int index)
{
    int cover = sc_scene_interceptor(scene, index);
    return sc_scene_holds(scene, cover, index) ? cover : sc_scene_branch(scene, cover, index);
}

int sc_scene_floating_cover(const ScScene *scene, int index)
{
    int cover = sc_scene_cover(scene, index);
    int floating = cover;
    for (int at = sc_scene_interceptor(scene, index); sc_scene_holds(scene, cover, at);
         at = scene->elements[at].parent)
        floating = sc_drawn_is_out_of_flow(&scene->elements[at]) ? at : floating;
    return floating;
}

static bool is_opaque(const ScScene *scene, int index)
{
    const ScDrawn *element = &scene->elements[index];
    const char *image = sc_css(element, SC_CSS_BACKGROUND_IMAGE);
    bool is_solid_gradient = strstr(image, "gradient(") != NULL && strstr(image, "rgba") == NULL;
    return scene->visuals[index].opacity > 0.95 &&
           (element->natural_width > 0 || is_solid_gradient ||
            sc_colour_parse(sc_css(element, SC_CSS_BACKGROUND_COLOR)).alpha > 0.95);
}

bool sc_scene_is_below_ancestor(const ScScene *scene, int index)
{
    int interceptor = sc_scene_interceptor(scene, index);
    return sc_scene_holds(scene, interceptor, index) &&
           !(scene->elements[interceptor].flags & SC_DRAWN_LAYER);
}

bool sc_scene_is_behind(const ScScene *scene, int index)
{
    int interceptor = sc_scene_interceptor(scene, index);
    if (interceptor == SC_NO_ELEMENT || scene->visuals[interceptor].is_left_out ||
        sc_scene_is_behind_dialog(scene, index) ||
        sc_css_is(&scene->elements[index], SC_CSS_POINTER_EVENTS, "none") ||
        scene->visuals[index].is_disabled)
        return false;
    bool is_ancestor = sc_scene_holds(scene, interceptor, index);
    if (is_ancestor && !sc_scene_is_below_ancestor(scene, index))
        return false;
    for (int at = interceptor; at > scene->body && (is_ancestor || !sc_scene_holds(scene, at, index));
         at = scene->elements[at].parent) {
        if (is_opaque(scene, at))
            return true;
    }
    return false;
}

bool sc_scene_is_stacked(const ScScene *scene, int index, int cover)
{
    const ScDrawn *front = &scene->elements[cover];
    int own = index;
    while (own != SC_NO_ELEMENT && scene->elements[own].parent != front->parent)
        own = scene->elements[own].parent;
    if (own == SC_NO_ELEMENT || own == cover || !scene->visuals[cover].has_content)
        return false;
    const ScDrawn *back = &scene->elements[own];
    double shared = sc_rect_area(sc_rect_shared(front->box, back->box));
    bool is_turned = g_str_has_prefix(sc_css(back, SC_CSS_TRANSFORM), "rotateY");
    return (is_turned || sc_drawn_alike(front, back)) &&
           shared > 0.6 * MAX(sc_rect_area(front->box), sc_rect_area(back->box));
}
