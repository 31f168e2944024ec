#include "checks/look/scene/scene.h"

#include <string.h>

bool sc_words_have(const char *list, const char *word)
{
    size_t length = strlen(word);
    for (const char *at = list; length > 0 && (at = strstr(at, word)) != NULL; at++) {
        if ((at == list || at[-1] == ' ') && (at[length] == '\0' || at[length] == ' '))
            return true;
    }
    return false;
}

bool sc_drawn_is(const ScDrawn *element, const char *tag)
{
    return g_str_equal(element->tag, tag);
}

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

bool sc_drawn_alike(const ScDrawn *one, const ScDrawn *other)
{
    if (!sc_drawn_is(one, other->tag))
        return false;
    if (g_str_equal(one->classes, other->classes))
        return true;
    g_auto(GStrv) classes = g_strsplit(one->classes, " ", -1);
    for (char **name = classes; *name != NULL; name++) {
        if (sc_words_have(other->classes, *name))
            return true;
    }
    return false;
}

bool sc_scene_shows_piece(const ScScene *scene, int index)
{
    const ScSight *sight = &scene->sights[index];
    if (sight->piece == SC_PIECE_CONTROL && *scene->elements[index].text == '\0')
        return sight->shows;
    return sight->piece != SC_PIECE_NONE && sight->unseen == SC_SEEN;
}

int sc_scene_taker(const ScScene *scene, int index)
{
    int taker = scene->elements[index].taker;
    return taker == index ? SC_NO_ELEMENT : taker;
}

bool sc_scene_is_whole(const ScScene *scene, int index)
{
    ScRect box = scene->elements[index].box;
    return sc_rect_area(sc_rect_shared(box, scene->sights[index].outer.rect)) >= 0.9 * sc_rect_area(box);
}
