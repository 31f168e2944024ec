/* look/text-invisible: text in the colour of what is behind it. */
#include "checks/look/rules/detectors.h"

#include <string.h>

#define MIN_CONTRAST 1.2
/* Fainter ink is a watermark, or makes way for a picture. */
#define MIN_INK_ALPHA 0.25

static const ScColour light_canvas = {255, 255, 255, 1};
static const ScColour dark_canvas = {18, 18, 18, 1};

static bool has_words(const char *text)
{
    while (*text != '\0' && !g_unichar_isalnum(g_utf8_get_char(text)))
        text = g_utf8_next_char(text);
    return *text != '\0';
}

/* Whether what is typed or chosen in it is drawn as text. */
static bool takes_text(const ScDrawn *element)
{
    return sc_drawn_is_field(element) && !sc_words_have("checkbox radio range color file", element->type);
}

static ScRect first_line(const ScScene *scene, int index)
{
    return scene->elements[index].line_count > 0 ? sc_scene_line(scene, index, 0)
                                                 : scene->elements[index].box;
}

static bool covers_most(ScRect box, ScRect line)
{
    return sc_rect_area(sc_rect_shared(box, line)) * 2 > sc_rect_area(line);
}

/* Whether it paints something whose colours are not known. */
static bool paints_a_picture(const ScDrawn *element)
{
    return sc_css_is_set(element, SC_CSS_BACKGROUND_IMAGE) || (element->flags & SC_DRAWN_PAINTED_LAYER) ||
           sc_words_have("img svg canvas video iframe object embed", element->tag) ||
           strstr(sc_css(element, SC_CSS_BOX_SHADOW), "inset") != NULL;
}

/* The colour of the text's ancestors behind `line`, and in `ground` the one that ends it. False if not known.
 */
static bool find_backdrop(const ScScene *scene, int index, ScRect line, ScColour *colour, int *ground)
{
    *colour = (ScColour){0};
    for (*ground = index; *ground != SC_NO_ELEMENT; *ground = scene->elements[*ground].parent) {
        const ScDrawn *element = &scene->elements[*ground];
        bool scrolls = element->scroll_x + element->scroll_y > 0;
        if (sc_css_is_set(element, SC_CSS_BLEND_MODE) || (element->flags & SC_DRAWN_PAINTED_LAYER))
            return false;
        line = scrolls ? element->box : line;
        if (*ground > scene->body && !covers_most(element->box, line))
            continue;
        /* A frame that holds the text has been looked into. */
        if (sc_drawn_is(element, "iframe") ? sc_css_is_set(element, SC_CSS_BACKGROUND_IMAGE)
                                           : paints_a_picture(element))
            return false;
        if (!sc_css_is(element, SC_CSS_BACKGROUND_CLIP, "text"))
            *colour = sc_colour_over(*colour, sc_colour_parse(sc_css(element, SC_CSS_BACKGROUND_COLOR)));
        if (colour->alpha > 0.99)
            return true;
    }
    const char *scheme = scene->look->color_scheme;
    *colour = sc_colour_over(*colour, strstr(scheme, "dark") != NULL && strstr(scheme, "light") == NULL
                                          ? dark_canvas
                                          : light_canvas);
    *ground = 0;
    return true;
}

/* Whether `painter`, which is no ancestor, may lie under the text and set it off. */
static bool is_underlay(const ScScene *scene, int painter, int index, ScColour ink)
{
    const ScDrawn *element = &scene->elements[painter];
    ScRect painted = element->flags & SC_DRAWN_PAINTED_LAYER && sc_css_is(element, SC_CSS_POSITION, "static")
                         ? scene->elements[MAX(element->parent, 0)].box
                         : element->box;
    bool is_wallpaper =
        covers_most(element->box, scene->look->window) &&
        ((sc_css_is(element, SC_CSS_POSITION, "fixed") && !scene->visuals[painter].has_content) ||
         (scene->visuals[painter].layer != scene->visuals[index].layer && paints_a_picture(element)));
    return (is_wallpaper || covers_most(painted, first_line(scene, index))) &&
           !sc_scene_holds(scene, painter, index) &&
           (paints_a_picture(element) ||
            sc_colour_contrast(ink, sc_colour_parse(sc_css(element, SC_CSS_BACKGROUND_COLOR))) >=
                MIN_CONTRAST);
}

/* Whether there is one between the text and its ground. It is mostly close by, so the search goes outwards
 * from `next`, the first of the painters that is not before the text. */
static bool has_underlay(const ScScene *scene, const GArray *painters, guint next, int index, int ground,
                         ScColour ink)
{
    const int *all = (const int *)(void *)painters->data;
    int first = ground > scene->body ? ground : 0;
    int end = scene->elements[first].end;
    for (guint step = 0;; step++) {
        bool has_earlier = step < next && all[next - step - 1] >= first;
        bool has_later = next + step < painters->len && all[next + step] < end;
        if (!has_earlier && !has_later)
            return false;
        if ((has_earlier && is_underlay(scene, all[next - step - 1], index, ink)) ||
            (has_later && is_underlay(scene, all[next + step], index, ink)))
            return true;
    }
}

static ScColour ink_of(const ScScene *scene, int index)
{
    const ScDrawn *element = &scene->elements[index];
    bool has_fill = g_str_has_prefix(sc_css(element, SC_CSS_TEXT_FILL), "rgb");
    ScColour ink = sc_colour_parse(sc_css(element, has_fill ? SC_CSS_TEXT_FILL : SC_CSS_COLOR));
    ink.alpha *= scene->visuals[index].opacity;
    return ink;
}

static bool shows_text(const ScScene *scene, int index)
{
    const ScDrawn *element = &scene->elements[index];
    return ((element->line_count > 0 && has_words(element->text)) || takes_text(element)) &&
           scene->visuals[index].unseen == SC_SEEN && !sc_scene_is_behind(scene, index);
}

static const char *excuse_by_style(const ScScene *scene, int index)
{
    const ScDrawn *element = &scene->elements[index];
    if (scene->visuals[index].is_decorative || scene->visuals[index].is_disabled)
        return "decorative or disabled text";
    if (sc_css_is_set(element, SC_CSS_TEXT_SHADOW) || sc_css_has_length(element, SC_CSS_TEXT_STROKE))
        return "text with a shadow or an outline";
    return NULL;
}

/* Transparent text is how a picture or a skeleton stands in for words, unless the reference shows these. */
static bool was_legible(const ScReview *review, int index)
{
    int peer = sc_review_peer(review, index);
    return peer != SC_NO_ELEMENT && shows_text(review->before, peer) &&
           excuse_by_style(review->before, peer) == NULL && !review->peers->is_renamed[index] &&
           (ink_of(review->before, peer).alpha >= MIN_INK_ALPHA ||
            (sc_css_is_set(&review->before->elements[peer], SC_CSS_BACKGROUND_IMAGE) &&
             !sc_css_has_background(&review->now->elements[index])));
}

/* Once a press has switched the theme, what the page showed before has other colours too. */
static bool is_to_be_judged(const ScReview *review, int index)
{
    const ScVisual *visual = &review->now->visuals[index];
    return sc_review_is_unreported(review, index) ||
           (visual->was_shown && !visual->is_left_out && sc_look_is_recoloured(review->now->look));
}

static GArray *list_painters(const ScScene *scene)
{
    GArray *painters = g_array_new(FALSE, FALSE, sizeof(int));
    for (int i = 0; i < scene->count; i++) {
        const ScDrawn *element = &scene->elements[i];
        if (element->style != NULL && scene->visuals[i].unseen != SC_UNSEEN_OPACITY &&
            scene->visuals[i].unseen != SC_UNSEEN_VISIBILITY &&
            (sc_css_has_background(element) || paints_a_picture(element)))
            g_array_append_val(painters, i);
    }
    return painters;
}

void sc_detect_invisible(ScReview *review)
{
    const ScScene *scene = review->now;
    g_autoptr(GArray) painters = NULL;
    guint next_painter = 0;
    for (int i = 0; i < scene->count; i++) {
        ScColour backdrop;
        int ground = 0;
        if (!shows_text(scene, i) || !is_to_be_judged(review, i) ||
            !find_backdrop(scene, i, first_line(scene, i), &backdrop, &ground))
            continue;
        ScColour ink = ink_of(scene, i);
        if (sc_colour_contrast(sc_colour_over(ink, backdrop), backdrop) >= MIN_CONTRAST ||
            sc_review_excuse(review, scene, i, excuse_by_style(scene, i)) ||
            (ink.alpha < MIN_INK_ALPHA && !was_legible(review, i) &&
             sc_review_excuse(review, scene, i, "faint on purpose")))
            continue;
        painters = painters != NULL ? painters : list_painters(scene);
        while (next_painter < painters->len && g_array_index(painters, int, next_painter) < i)
            next_painter++;
        if (has_underlay(scene, painters, next_painter, i, ground, ink) &&
            sc_review_excuse(review, scene, i, "drawn over another element"))
            continue;
        g_autofree char *front = sc_colour_hex(ink);
        g_autofree char *back = sc_colour_hex(backdrop);
        ScFault *fault = sc_review_add(review, SC_LOOK_INVISIBLE, back, i);
        if (fault->reason != NULL)
            continue;
        fault->cause = g_strdup_printf("text %s on %s", front, back);
        fault->reason = g_strdup_printf("cannot be read: %s on %s", front, back);
    }
}
