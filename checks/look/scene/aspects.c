#include "checks/look/scene/aspects.h"

#include "model/pairing/generated.h"

#include <math.h>
#include <string.h>

/* Minifiers and colour spaces round a part of a colour by so much, of 255. */
#define COLOUR_ROUNDING 2.5

const ScAspect sc_aspects[] = {
    {"colour", SC_CSS_COLOR, SC_ASPECT_OF_TEXT, false},
    {"background", SC_CSS_BACKGROUND_COLOR, SC_ASPECT_OF_ANY, false},
    {"background image", SC_CSS_BACKGROUND_IMAGE, SC_ASPECT_OF_ANY, false},
    {"font", SC_CSS_FONT_FAMILY, SC_ASPECT_OF_TEXT, false},
    {"font size", SC_CSS_FONT_SIZE, SC_ASPECT_OF_TEXT, false},
    {"font weight", SC_CSS_FONT_WEIGHT, SC_ASPECT_OF_TEXT, false},
    {"font style", SC_CSS_FONT_STYLE, SC_ASPECT_OF_TEXT, false},
    {"letter case", SC_CSS_TEXT_TRANSFORM, SC_ASPECT_OF_TEXT, false},
    {"text decoration", SC_CSS_TEXT_DECORATION, SC_ASPECT_OF_ANY, false},
    {"letter spacing", SC_CSS_LETTER_SPACING, SC_ASPECT_OF_TEXT, false},
    {"border", SC_CSS_BORDER_COLOR, SC_ASPECT_OF_ANY, false},
    {"corners", SC_CSS_BORDER_RADIUS, SC_ASPECT_OF_PAINTED, false},
    {"shadow", SC_CSS_BOX_SHADOW, SC_ASPECT_OF_ANY, false},
    {"decoration", SC_CSS_DECORATION, SC_ASPECT_OF_ANY, false},
    {"opacity", SC_CSS_OPACITY, SC_ASPECT_OF_SIZE, false},
    {"filter", SC_CSS_FILTER, SC_ASPECT_OF_ANY, false},
    {"bullets", SC_CSS_LIST_STYLE, SC_ASPECT_OF_ANY, false},
    {"line height", SC_CSS_LINE_HEIGHT, SC_ASPECT_OF_TEXT, true},
    {"text alignment", SC_CSS_TEXT_ALIGN, SC_ASPECT_OF_TEXT, true},
    {"line limit", SC_CSS_LINE_CLAMP, SC_ASPECT_OF_ANY, true},
    {"padding", SC_CSS_PADDING, SC_ASPECT_OF_SIZE, true},
    {"margin", SC_CSS_MARGIN, SC_ASPECT_OF_SIZE, true},
    {"gap", SC_CSS_GAP, SC_ASPECT_OF_PARENT, true},
    {"width", SC_CSS_WIDTH, SC_ASPECT_OF_SIZE, true},
    {"height", SC_CSS_HEIGHT, SC_ASPECT_OF_SIZE, true},
    {"maximum width", SC_CSS_MAX_WIDTH, SC_ASPECT_OF_SIZE, true},
    {"minimum height", SC_CSS_MIN_HEIGHT, SC_ASPECT_OF_SIZE, true},
    {"flex basis", SC_CSS_FLEX_BASIS, SC_ASPECT_OF_SIZE, true},
    {"display", SC_CSS_DISPLAY, SC_ASPECT_OF_ANY, true},
    {"float", SC_CSS_FLOAT, SC_ASPECT_OF_ANY, true},
    {"direction", SC_CSS_FLEX_DIRECTION, SC_ASPECT_OF_PARENT, true},
    {"justification", SC_CSS_JUSTIFY_CONTENT, SC_ASPECT_OF_PARENT, true},
    {"alignment", SC_CSS_ALIGN_ITEMS, SC_ASPECT_OF_PARENT, true},
    {"columns", SC_CSS_GRID_COLUMNS, SC_ASPECT_OF_PARENT, true},
    {0},
};

bool sc_aspect_applies(const ScAspect *aspect, const ScScene *scene, int index)
{
    const ScDrawn *element = &scene->elements[index];
    const char *display = sc_css(element, SC_CSS_DISPLAY);
    if (*sc_css(element, aspect->property) == '\0' ||
        (aspect->property == SC_CSS_LIST_STYLE && !g_str_equal(display, "list-item")))
        return false;
    switch (aspect->scope) {
    case SC_ASPECT_OF_TEXT:
        return (*element->text != '\0' && scene->visuals[index].unseen == SC_SEEN) ||
               sc_drawn_is_field(element) ||
               (aspect->property == SC_CSS_COLOR &&
                (sc_drawn_is(element, "svg") || (element->flags & SC_DRAWN_GLYPH)));
    case SC_ASPECT_OF_PAINTED:
        return sc_css_has_background(element) || sc_css_is_set(element, SC_CSS_BORDER_STYLE) ||
               element->natural_width > 0;
    case SC_ASPECT_OF_SIZE:
        return !(element->flags & SC_DRAWN_INLINE_SIZE);
    case SC_ASPECT_OF_PARENT:
        return strstr(display, "flex") != NULL || strstr(display, "grid") != NULL;
    default:
        return true;
    }
}

/* The first family, without what a font loader adds to its name. */
static char *family_of(const char *families)
{
    g_autofree char *first = g_strndup(families, strcspn(families, ","));
    g_strstrip(g_strdelimit(first, "\"", ' '));
    return strpbrk(first, "_-") != NULL && strchr(first, '.') == NULL ? sc_bare_name(first)
                                                                      : g_steal_pointer(&first);
}

static char *value_of(const ScAspect *aspect, const ScDrawn *element)
{
    if (aspect->property == SC_CSS_FONT_FAMILY)
        return family_of(sc_css(element, SC_CSS_FONT_FAMILY));
    if (aspect->property == SC_CSS_DISPLAY && sc_css_is(element, SC_CSS_DISPLAY, "flow-root"))
        return g_strdup("block");
    g_autofree char *border = aspect->property == SC_CSS_BORDER_COLOR ? sc_css_border(element) : NULL;
    return sc_css_for_people(border != NULL ? border : sc_css(element, aspect->property));
}

static bool is_one_colour(const char *value)
{
    return sc_colour_starts(value) && g_strcmp0(strchr(value, ')'), ")") == 0;
}

static bool are_close(const char *one, const char *other)
{
    ScColour a = sc_colour_parse(one);
    ScColour b = sc_colour_parse(other);
    return is_one_colour(one) && is_one_colour(other) && fabs(a.alpha - b.alpha) < 0.01 &&
           MAX(MAX(fabs(a.red - b.red), fabs(a.green - b.green)), fabs(a.blue - b.blue)) < COLOUR_ROUNDING;
}

/* A border that is drawn as it was, in a colour that follows the text's or the background's. */
static bool is_same_border(const ScDrawn *before, const ScDrawn *now)
{
    static const ScCss leaders[] = {SC_CSS_COLOR, SC_CSS_BACKGROUND_COLOR};
    const char *colour = sc_css(now, SC_CSS_BORDER_COLOR);
    bool is_same = sc_css_is(before, SC_CSS_BORDER_COLOR, colour);
    for (size_t i = 0; i < G_N_ELEMENTS(leaders); i++)
        is_same |= sc_css_is(now, leaders[i], colour) &&
                   sc_css_is(before, leaders[i], sc_css(before, SC_CSS_BORDER_COLOR));
    return is_same && sc_css_is(before, SC_CSS_BORDER_WIDTH, sc_css(now, SC_CSS_BORDER_WIDTH)) &&
           sc_css_is(before, SC_CSS_BORDER_STYLE, sc_css(now, SC_CSS_BORDER_STYLE));
}

/* Whether the two read the same, but for lengths that are each kept, or times `ratio`. */
static bool match_scaled(const char *before, const char *now, double ratio)
{
    while (*before != '\0' && *now != '\0') {
        char *before_end = NULL;
        char *now_end = NULL;
        double old_length = g_ascii_strtod(before, &before_end);
        double length = g_ascii_strtod(now, &now_end);
        bool are_lengths = g_ascii_isdigit(*before) && g_ascii_isdigit(*now) &&
                           strspn(before_end, "px%") > 0 && *before_end == *now_end;
        if (are_lengths ? fabs(length - old_length) > 0.1 && fabs(length - old_length * ratio) > 0.1
                        : *before != *now)
            return false;
        before = are_lengths ? before_end : before + 1;
        now = are_lengths ? now_end : now + 1;
    }
    return *before == *now;
}

bool sc_values_scale_by(const char *before, const char *now, double ratio)
{
    return fabs(ratio - 1) > 0.002 && match_scaled(before, now, ratio);
}

bool sc_aspect_differs(const ScAspect *aspect, const ScDrawn *before, const ScDrawn *now, char **old_value,
                       char **new_value)
{
    const char *value = sc_css(now, aspect->property);
    if (aspect->property == SC_CSS_BORDER_COLOR ? is_same_border(before, now)
                                                : sc_css_is(before, aspect->property, value) ||
                                                      are_close(value, sc_css(before, aspect->property)))
        return false;
    *old_value = value_of(aspect, before);
    *new_value = value_of(aspect, now);
    return !match_scaled(*old_value, *new_value, 1);
}
