/* Where an element can be seen, given what clips it and what scrolls. */
#include "checks/look/scene/scene.h"

#include <string.h>

/* Text for screen readers is kept in a box of one pixel. */
#define MIN_SIDE_PX 2
#define FAR_PX 1e9

/* The window takes its overflow from <html>, or else from <body>. */
static int window_source(const ScScene *scene)
{
    const ScDrawn *html = &scene->elements[0];
    bool is_plain =
        sc_css_is(html, SC_CSS_OVERFLOW_X, "visible") && sc_css_is(html, SC_CSS_OVERFLOW_Y, "visible");
    return is_plain ? scene->body : 0;
}

static bool clips(const ScDrawn *element, ScCss axis)
{
    return sc_words_have("hidden clip", sc_css(element, axis));
}

bool sc_window_scrolls(const ScScene *scene, ScCss axis)
{
    return !clips(&scene->elements[window_source(scene)], axis);
}

static void narrow(ScRegion *region, ScRect to, int by)
{
    region->left_by = to.left > region->rect.left ? by : region->left_by;
    region->top_by = to.top > region->rect.top ? by : region->top_by;
    region->right_by = to.right < region->rect.right ? by : region->right_by;
    region->bottom_by = to.bottom < region->rect.bottom ? by : region->bottom_by;
    region->rect = sc_rect_shared(region->rect, to);
}

static ScRegion window_region(const ScScene *scene)
{
    return (ScRegion){scene->look->window, SC_NO_ELEMENT, SC_NO_ELEMENT, SC_NO_ELEMENT, SC_NO_ELEMENT};
}

static ScRegion page_region(const ScScene *scene)
{
    const ScLook *look = scene->look;
    ScRegion region = window_region(scene);
    if (sc_window_scrolls(scene, SC_CSS_OVERFLOW_X)) {
        region.rect.left = look->is_right_to_left ? -look->scroll_x : 0;
        region.rect.right = region.rect.left + sc_rect_width(look->window) + look->scroll_x;
    }
    if (sc_window_scrolls(scene, SC_CSS_OVERFLOW_Y) || scene->has_dialog) {
        region.rect.top = 0;
        region.rect.bottom = scene->has_dialog ? FAR_PX : sc_rect_height(look->window) + look->scroll_y;
    } else {
        region.bottom_by = window_source(scene);
    }
    return region;
}

static double length_in(const char *value, double whole)
{
    char *unit = NULL;
    double number = g_ascii_strtod(value, &unit);
    return *unit == '%' ? number * whole / 100 : number;
}

static ScRect polygon_bounds(const char *points, ScRect box)
{
    ScRect bounds = {FAR_PX, FAR_PX, -FAR_PX, -FAR_PX};
    g_auto(GStrv) corners = g_strsplit(points, ", ", -1);
    for (char **corner = corners; *corner != NULL; corner++) {
        const char *space = strchr(*corner, ' ');
        double x = box.left + length_in(*corner, sc_rect_width(box));
        double y = box.top + length_in(space != NULL ? space : "", sc_rect_height(box));
        bounds =
            (ScRect){MIN(bounds.left, x), MIN(bounds.top, y), MAX(bounds.right, x), MAX(bounds.bottom, y)};
    }
    return bounds;
}

/* The rectangle around what `clip` and `clip-path` leave. A shape that cannot be worked out leaves
 * everything. */
static ScRect shape_bounds(const ScDrawn *element)
{
    ScRect box = element->box;
    const char *clip = sc_css(element, SC_CSS_CLIP);
    const char *path = sc_css(element, SC_CSS_CLIP_PATH);
    if (g_str_has_prefix(clip, "rect(") && strstr(clip, "auto") == NULL && sc_drawn_is_out_of_flow(element)) {
        g_auto(GStrv) edges = sc_css_sides(clip + strlen("rect("));
        return (ScRect){box.left + length_in(edges[3], 0), box.top + length_in(edges[0], 0),
                        box.left + length_in(edges[1], 0), box.top + length_in(edges[2], 0)};
    }
    if (g_str_has_prefix(path, "circle(0px") || g_str_has_prefix(path, "circle(0%"))
        return (ScRect){box.left, box.top, box.left, box.top};
    if (g_str_has_prefix(path, "polygon(") && strstr(path, "calc") == NULL)
        return polygon_bounds(path + strlen("polygon("), box);
    if (!g_str_has_prefix(path, "inset("))
        return (ScRect){-FAR_PX, -FAR_PX, FAR_PX, FAR_PX};
    const char *start = path + strlen("inset(");
    g_autofree char *lengths = g_strchomp(g_strndup(start, strcspn(start, "r)")));
    g_auto(GStrv) insets = sc_css_sides(lengths);
    double width = sc_rect_width(box);
    double height = sc_rect_height(box);
    return (ScRect){box.left + length_in(insets[3], width), box.top + length_in(insets[0], height),
                    box.right - length_in(insets[1], width), box.bottom - length_in(insets[2], height)};
}

static ScRegion outer_region(const ScScene *scene, int index)
{
    const ScDrawn *element = &scene->elements[index];
    if (index <= scene->body)
        return index == 0 ? page_region(scene) : scene->visuals[0].inner;
    if (!sc_drawn_is_out_of_flow(element))
        return scene->visuals[element->parent].inner;

    bool is_contained = element->container > scene->body && element->container < index;
    ScRegion region = is_contained ? scene->visuals[element->container].inner
                      : sc_css_is(element, SC_CSS_POSITION, "fixed") ? window_region(scene)
                                                                     : page_region(scene);
    /* It escapes the overflow of the elements in between, but not their shapes. */
    for (int at = element->parent; at > MAX(element->container, 0); at = scene->elements[at].parent)
        narrow(&region, shape_bounds(&scene->elements[at]), at);
    return region;
}

static bool is_visible(ScRect rect)
{
    return sc_rect_width(rect) >= MIN_SIDE_PX && sc_rect_height(rect) >= MIN_SIDE_PX;
}

void sc_regions_find(ScScene *scene, int index)
{
    const ScDrawn *element = &scene->elements[index];
    ScVisual *visual = &scene->visuals[index];
    visual->outer = outer_region(scene, index);
    narrow(&visual->outer, shape_bounds(element), index);
    visual->inner = visual->outer;
    if (index == 0 || index == window_source(scene) || sc_css_is(element, SC_CSS_DISPLAY, "contents") ||
        (scene->has_dialog && index == scene->body))
        return;

    bool scrolls_x = sc_words_have("auto scroll", sc_css(element, SC_CSS_OVERFLOW_X));
    bool scrolls_y = sc_words_have("auto scroll", sc_css(element, SC_CSS_OVERFLOW_Y));
    bool ends_x = scrolls_x || clips(element, SC_CSS_OVERFLOW_X);
    bool ends_y = scrolls_y || clips(element, SC_CSS_OVERFLOW_Y);
    ScRect box = element->box;
    narrow(&visual->inner,
           (ScRect){ends_x ? box.left : -FAR_PX, ends_y ? box.top : -FAR_PX, ends_x ? box.right : FAR_PX,
                    ends_y ? box.bottom : FAR_PX},
           index);
    if (!is_visible(visual->inner.rect))
        return;
    /* Both ways, since it may have been scrolled already. */
    visual->inner.rect.left -= scrolls_x ? element->scroll_x : 0;
    visual->inner.rect.right += scrolls_x ? element->scroll_x : 0;
    visual->inner.rect.top -= scrolls_y ? element->scroll_y : 0;
    visual->inner.rect.bottom += scrolls_y ? element->scroll_y : 0;
}

bool sc_region_is_passed(const ScRegion *region, ScRect rect, int *by)
{
    const double overshoots[] = {rect.bottom - region->rect.bottom, region->rect.top - rect.top,
                                 rect.right - region->rect.right, region->rect.left - rect.left};
    const int enders[] = {region->bottom_by, region->top_by, region->right_by, region->left_by};
    size_t worst = 0;
    for (size_t side = 1; side < G_N_ELEMENTS(overshoots); side++)
        worst = overshoots[side] > overshoots[worst] ? side : worst;
    *by = enders[worst];
    return overshoots[worst] > 0;
}

ScUnseen sc_regions_judge(const ScScene *scene, int index, int *hider)
{
    const ScDrawn *element = &scene->elements[index];
    const ScVisual *visual = &scene->visuals[index];
    bool is_text = *element->text != '\0';
    const ScRegion *region = is_text ? &visual->inner : &visual->outer;
    ScRect outside = {0};
    for (guint i = 0; i < (is_text ? element->line_count : 1); i++) {
        ScRect rect = is_text ? sc_scene_line(scene, index, i) : element->box;
        if (is_visible(sc_rect_shared(rect, region->rect)))
            return SC_SEEN;
        outside = is_visible(outside) ? outside : rect;
    }
    *hider = index;
    if (!is_visible(outside))
        return SC_UNSEEN_NO_SIZE;
    int by = SC_NO_ELEMENT;
    sc_region_is_passed(region, outside, &by);
    *hider = by != SC_NO_ELEMENT ? by : index;
    return by != SC_NO_ELEMENT ? SC_UNSEEN_CLIPPED : SC_UNSEEN_OFF_PAGE;
}
