#include "checks/look/scene/scene.h"

bool sc_drawn_is_link(const ScDrawn *element)
{
    return g_str_equal(element->role, "link") ||
           (sc_drawn_is(element, "a") && !g_str_equal(element->role, "button"));
}

bool sc_drawn_is_field(const ScDrawn *element)
{
    return sc_words_have("input select textarea", element->tag) &&
           !sc_words_have("submit button reset image", element->type);
}

bool sc_drawn_is_out_of_flow(const ScDrawn *element)
{
    return sc_words_have("absolute fixed", sc_css(element, SC_CSS_POSITION));
}

bool sc_scene_shows_content(const ScScene *scene, int index)
{
    const ScVisual *visual = &scene->visuals[index];
    if (visual->content == SC_CONTENT_CONTROL && *scene->elements[index].text == '\0')
        return visual->shows;
    return visual->content != SC_CONTENT_NONE && visual->unseen == SC_SEEN;
}

int sc_scene_interceptor(const ScScene *scene, int index)
{
    int interceptor = scene->elements[index].hit;
    return interceptor == index ? SC_NO_ELEMENT : interceptor;
}

bool sc_scene_is_whole(const ScScene *scene, int index)
{
    ScRect box = scene->elements[index].box;
    return sc_rect_area(sc_rect_shared(box, scene->visuals[index].outer.rect)) >= 0.9 * sc_rect_area(box);
}
