/* Dialogs, pop-ups and consent banners: what lies over a page until the visitor closes it. */
#include "checks/look/scene/scene.h"

#include "model/words.h"

typedef struct {
    int items;
    bool has_control, has_button, has_frame, has_closer, asks_consent, is_page_frame;
} Contents;

static bool mentions(const ScDrawn *element, const char *pattern)
{
    g_autofree char *all = g_strjoin(" ", element->text, element->label, element->id, element->classes, NULL);
    return sc_words_match(all, pattern);
}

static Contents contents_of(const ScScene *scene, int root)
{
    Contents contents = {0};
    for (int i = root; i < scene->elements[root].end; i++) {
        const ScDrawn *element = &scene->elements[i];
        const ScVisual *visual = &scene->visuals[i];
        if (visual->unseen != SC_SEEN && !visual->shows)
            continue;
        bool is_pressable =
            (visual->control != SC_NO_ELEMENT || sc_css_is(element, SC_CSS_CURSOR, "pointer")) &&
            sc_scene_interceptor(scene, i) == SC_NO_ELEMENT;
        contents.items += visual->content != SC_CONTENT_NONE;
        contents.has_control |= is_pressable;
        contents.has_button |=
            is_pressable && visual->content == SC_CONTENT_CONTROL && !sc_drawn_is_link(element);
        contents.has_frame |= sc_drawn_is(element, "iframe");
        contents.has_closer |= is_pressable && (mentions(element, "<*close>|<*agree>") ||
                                                sc_words_have("OK Ok x X", element->text));
        contents.asks_consent |=
            visual->control == SC_NO_ELEMENT && mentions(element, "<*cookie>|<*consent>");
        contents.is_page_frame |=
            sc_words_have("nav main", element->tag) || sc_words_have("navigation main", element->role);
    }
    return contents;
}

static bool is_dialog(const ScScene *scene, int index, int page_items)
{
    const ScDrawn *element = &scene->elements[index];
    bool says_so = (element->flags & SC_DRAWN_MODAL) || sc_drawn_is(element, "dialog") ||
                   sc_words_have("dialog alertdialog", element->role);
    bool floats = sc_drawn_is_out_of_flow(element) || sc_css_is(element, SC_CSS_POSITION, "sticky");
    if (!scene->visuals[index].shows || (!says_so && !floats))
        return false;
    Contents contents = contents_of(scene, index);
    if (says_so)
        return contents.has_control || contents.has_frame || sc_drawn_is(element, "iframe");
    if (contents.is_page_frame)
        return false;
    if (contents.asks_consent && (contents.has_control || contents.has_frame))
        return true;
    if (!sc_css_is(element, SC_CSS_POSITION, "fixed") || contents.items * 4 > page_items * 3)
        return false;
    ScRect window = scene->look->window;
    bool is_large = sc_rect_area(sc_rect_shared(element->box, window)) > sc_rect_area(window) / 2;
    bool is_clear_of_edges = element->box.top > window.top + 8 && element->box.bottom < window.bottom - 8 &&
                             element->box.left > window.left + 8 && element->box.right < window.right - 8;
    return contents.has_closer || ((is_large || (is_clear_of_edges && contents.items > 1)) &&
                                   (contents.has_button || contents.has_frame));
}

bool sc_dialogs_find(ScScene *scene)
{
    int page_items = 0;
    for (int i = 0; i < scene->count; i++)
        page_items += sc_scene_shows_content(scene, i);
    bool found = false;
    for (int i = scene->body + 1; i < scene->count; i++) {
        int around = scene->visuals[scene->elements[i].parent].dialog;
        scene->visuals[i].dialog = around == SC_NO_ELEMENT && is_dialog(scene, i, page_items) ? i : around;
        found |= scene->visuals[i].dialog != SC_NO_ELEMENT;
    }
    return found;
}

/* A backdrop can be seen, or holds its dialog, or belongs to a modal one. */
static bool is_backdrop_of(const ScScene *scene, int interceptor, int dialog)
{
    const ScDrawn *element = &scene->elements[interceptor];
    if (scene->elements[dialog].flags & SC_DRAWN_MODAL)
        return true;
    if (interceptor > scene->body && sc_scene_holds(scene, interceptor, dialog))
        return sc_drawn_is_out_of_flow(element) || (element->flags & SC_DRAWN_LAYER);
    bool is_painted = (sc_css_has_background(element) && scene->visuals[interceptor].unseen == SC_SEEN) ||
                      (element->flags & SC_DRAWN_PAINTED_LAYER);
    return is_painted && (interceptor <= scene->body || !scene->visuals[interceptor].has_content);
}

bool sc_scene_is_behind_dialog(const ScScene *scene, int index)
{
    int interceptor = sc_scene_interceptor(scene, index);
    if (!scene->has_dialog || interceptor == SC_NO_ELEMENT)
        return false;
    if (scene->visuals[interceptor].dialog != SC_NO_ELEMENT)
        return scene->visuals[interceptor].dialog != scene->visuals[index].dialog;
    for (int i = 0; i < scene->count; i++) {
        if (scene->visuals[i].dialog == i && i != scene->visuals[index].dialog &&
            is_backdrop_of(scene, interceptor, i))
            return true;
    }
    return false;
}
