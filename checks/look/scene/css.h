/* Reads computed CSS values: lengths, lists, colours and rectangles. */
#pragma once

#include "model/gathered/look.h"

/* Red, green and blue from 0 to 255, and alpha from 0 to 1. */
typedef struct {
    double red, green, blue, alpha;
} ScColour;

/* Empty for an element that is not laid out. */
const char *sc_css(const ScDrawn *element, ScCss property);
bool sc_css_is(const ScDrawn *element, ScCss property, const char *value);
bool sc_css_are_same(const ScDrawn *one, const ScDrawn *other);
/* Neither empty nor "none", "normal" or "auto". */
bool sc_css_is_set(const ScDrawn *element, ScCss property);
double sc_css_number(const ScDrawn *element, ScCss property);
/* Whether any number in the value is above zero. */
bool sc_css_has_length(const ScDrawn *element, ScCss property);
/* A shorthand's values for the top, right, bottom and left. */
GStrv sc_css_sides(const char *value);
/* The sides that can be seen, as in "1px solid rgb(0, 0, 0) left", or "none". */
char *sc_css_border(const ScDrawn *element);
bool sc_css_has_background(const ScDrawn *element);
/* With colours in hex, and files by their bare names. */
char *sc_css_for_people(const char *value);

/* Whether a colour comes first in it, and not a name such as that of the font "rgbmono". */
bool sc_colour_starts(const char *value);
/* Transparent if `value` is no colour. */
ScColour sc_colour_parse(const char *value);
ScColour sc_colour_over(ScColour top, ScColour below);
/* WCAG's ratio, from 1 to 21. */
double sc_colour_contrast(ScColour one, ScColour other);
char *sc_colour_hex(ScColour colour);

static inline double sc_rect_width(ScRect rect)
{
    return MAX(0, rect.right - rect.left);
}

static inline double sc_rect_height(ScRect rect)
{
    return MAX(0, rect.bottom - rect.top);
}

static inline double sc_rect_area(ScRect rect)
{
    return sc_rect_width(rect) * sc_rect_height(rect);
}

static inline ScRect sc_rect_shared(ScRect one, ScRect other)
{
    return (ScRect){MAX(one.left, other.left), MAX(one.top, other.top), MIN(one.right, other.right),
                    MIN(one.bottom, other.bottom)};
}
