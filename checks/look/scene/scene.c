#include "checks/look/scene/scene.h"

/* Below this, nothing is to be seen. */
#define MIN_OPACITY 0.05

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

static void inherit(ScScene *scene, int index)
{
    static const ScVisual page = {.opacity = 1, .control = SC_NO_ELEMENT, .layer = SC_NO_ELEMENT};
    const ScDrawn *element = &scene->elements[index];
    const ScDrawn *parent = index > 0 ? &scene->elements[element->parent] : element;
    const ScVisual *above = index > 0 ? &scene->visuals[element->parent] : &page;
    bool is_layer = sc_words_have("fixed sticky", sc_css(element, SC_CSS_POSITION)) ||
                    (index > scene->body && element->scroll_x + element->scroll_y > 0);
    /* A dialog's script hides the whole page from screen readers, or makes it inert, until it is closed. */
    unsigned own = element->parent <= scene->body && !sc_drawn_is_out_of_flow(element) &&
                           !(element->flags & SC_DRAWN_CONTROL)
                       ? 0
                       : element->flags;
    scene->visuals[index] = (ScVisual){
        .content = sc_drawn_content(element),
        .is_left_out = above->is_left_out || (element->flags & (SC_DRAWN_MASKED | SC_DRAWN_UNSETTLED)),
        .is_decorative = above->is_decorative || (own & SC_DRAWN_DECORATIVE),
        .is_disabled = above->is_disabled || (own & SC_DRAWN_DISABLED),
        .is_message = above->is_message || sc_words_have("status alert progressbar tooltip", element->role),
        .opacity = above->opacity *
                   (sc_css_is_set(element, SC_CSS_OPACITY) ? sc_css_number(element, SC_CSS_OPACITY) : 1),
        .layer = is_layer ? index : above->layer,
        .control = element->flags & SC_DRAWN_CONTROL ? index : above->control,
        .dialog = SC_NO_ELEMENT,
        .kind =
            ((g_str_hash(element->tag) * 31 + g_str_hash(element->classes)) * 31 + g_str_hash(parent->tag)) *
                31 +
            g_str_hash(parent->classes),
    };
}

/* What its styles alone hide, which its parent's may already have. */
static ScUnseen unseen_by_style(const ScScene *scene, int index)
{
    const ScDrawn *element = &scene->elements[index];
    if (element->style == NULL)
        return SC_UNSEEN_DISPLAY;
    if (scene->visuals[index].opacity < MIN_OPACITY)
        return SC_UNSEEN_OPACITY;
    return sc_words_have("hidden collapse", sc_css(element, SC_CSS_VISIBILITY)) ? SC_UNSEEN_VISIBILITY
                                                                                : SC_SEEN;
}

static void find_what_is_seen(ScScene *scene)
{
    for (int i = 0; i < scene->count; i++) {
        ScVisual *visual = &scene->visuals[i];
        int parent = scene->elements[i].parent;
        sc_regions_find(scene, i);
        visual->unseen = unseen_by_style(scene, i);
        visual->hider =
            i > 0 && scene->visuals[parent].unseen == visual->unseen ? scene->visuals[parent].hider : i;
        if (visual->unseen == SC_SEEN)
            visual->unseen = sc_regions_judge(scene, i, &visual->hider);
        visual->has_content = visual->content != SC_CONTENT_NONE;
        visual->has_control = visual->content == SC_CONTENT_CONTROL;
        visual->shows = visual->has_content && visual->unseen == SC_SEEN;
    }
    for (int i = scene->count - 1; i > 0; i--) {
        ScVisual *above = &scene->visuals[scene->elements[i].parent];
        above->has_content |= scene->visuals[i].has_content;
        above->has_control |= scene->visuals[i].has_control;
        above->shows |= scene->visuals[i].shows;
    }
}

ScScene *sc_scene_new(const ScLook *look)
{
    ScScene *scene = g_new(ScScene, 1);
    *scene =
        (ScScene){look, (const ScDrawn *)(void *)look->elements->data, g_new0(ScVisual, look->elements->len),
                  (int)look->elements->len, .body = sc_look_body(look)};
    for (int i = 0; i < scene->count; i++)
        inherit(scene, i);
    find_what_is_seen(scene);
    scene->has_dialog = sc_dialogs_find(scene);
    /* An open dialog stops the page from scrolling, but only until it is closed. */
    if (scene->has_dialog)
        find_what_is_seen(scene);
    return scene;
}

void sc_scene_free(ScScene *scene)
{
    g_free(scene->visuals);
    g_free(scene);
}
