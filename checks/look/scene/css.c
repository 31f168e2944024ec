#include "checks/look/scene/css.h"

#include "model/pairing/generated.h"

#include <math.h>
#include <string.h>

const char *sc_css(const ScDrawn *element, ScCss property)
{
    const char *value = element->style != NULL ? element->style->values[property] : NULL;
    return value != NULL ? value : "";
}

bool sc_css_is(const ScDrawn *element, ScCss property, const char *value)
{
    return g_str_equal(sc_css(element, property), value);
}

bool sc_css_are_same(const ScDrawn *one, const ScDrawn *other)
{
    for (ScCss property = 0; property < SC_CSS_COUNT; property++) {
        if (!sc_css_is(one, property, sc_css(other, property)))
            return false;
    }
    return true;
}

bool sc_css_is_set(const ScDrawn *element, ScCss property)
{
    static const char *const unset[] = {"", "none", "normal", "auto", NULL};
    return !g_strv_contains(unset, sc_css(element, property));
}

double sc_css_number(const ScDrawn *element, ScCss property)
{
    return g_ascii_strtod(sc_css(element, property), NULL);
}

bool sc_css_has_length(const ScDrawn *element, ScCss property)
{
    return strpbrk(sc_css(element, property), "123456789") != NULL;
}

GStrv sc_css_sides(const char *value)
{
    GStrv sides = g_new0(char *, 5);
    int count = 0;
    int depth = 0;
    for (const char *at = value, *start = value; count < 4; at++) {
        depth += (*at == '(') - (*at == ')');
        if (*at == '\0' || (*at == ' ' && depth == 0)) {
            sides[count++] = g_strndup(start, (gsize)(at - start));
            start = at + 1;
        }
        if (*at == '\0')
            break;
    }
    for (; count < 4; count++)
        sides[count] = g_strdup(sides[count == 3 ? 1 : 0]);
    return sides;
}

char *sc_css_border(const ScDrawn *element)
{
    static const char *const names[] = {"top", "right", "bottom", "left"};
    if (!sc_css_is_set(element, SC_CSS_BORDER_STYLE))
        return g_strdup("none");
    g_auto(GStrv) widths = sc_css_sides(sc_css(element, SC_CSS_BORDER_WIDTH));
    g_auto(GStrv) styles = sc_css_sides(sc_css(element, SC_CSS_BORDER_STYLE));
    g_auto(GStrv) colours = sc_css_sides(sc_css(element, SC_CSS_BORDER_COLOR));
    g_autoptr(GString) sides = g_string_new(NULL);
    g_autofree char *line = NULL;
    int count = 0;
    for (int side = 0; side < 4; side++) {
        if (g_str_equal(styles[side], "none") || g_ascii_strtod(widths[side], NULL) == 0 ||
            sc_colour_parse(colours[side]).alpha == 0)
            continue;
        if (count++ == 0)
            line = g_strjoin(" ", widths[side], styles[side], colours[side], NULL);
        g_string_append_printf(sides, " %s", names[side]);
    }
    return count == 0 ? g_strdup("none") : g_strconcat(line, count == 4 ? "" : sides->str, NULL);
}

bool sc_css_has_background(const ScDrawn *element)
{
    return sc_css_is_set(element, SC_CSS_BACKGROUND_IMAGE) ||
           sc_colour_parse(sc_css(element, SC_CSS_BACKGROUND_COLOR)).alpha > 0;
}

char *sc_css_for_people(const char *value)
{
    GString *text = g_string_new(NULL);
    for (const char *at = value; *at != '\0';) {
        bool is_url = g_str_has_prefix(at, "url(\"");
        if (!is_url && !sc_colour_starts(at)) {
            g_string_append_c(text, *at++);
            continue;
        }
        const char *close = strstr(at, is_url ? "\")" : ")");
        g_autofree char *word =
            is_url ? sc_bare_name(at + strlen("url(\"")) : sc_colour_hex(sc_colour_parse(at));
        g_string_append_printf(text, is_url ? "url(%.*s)" : "%.*s", (int)strcspn(word, "\""), word);
        at = close != NULL ? strchr(close, ')') + 1 : at + strlen(at);
    }
    return g_string_free(text, FALSE);
}

bool sc_colour_starts(const char *value)
{
    return g_str_has_prefix(value, "rgb(") || g_str_has_prefix(value, "rgba(");
}

ScColour sc_colour_parse(const char *value)
{
    const char *at = sc_colour_starts(value) ? strchr(value, '(') : NULL;
    if (at == NULL)
        return (ScColour){0};
    double parts[] = {0, 0, 0, 1};
    for (size_t i = 0; i < G_N_ELEMENTS(parts) && (*at == '(' || *at == ','); i++) {
        char *end = NULL;
        parts[i] = fmin(fmax(g_ascii_strtod(at + 1, &end), 0), i < 3 ? 255 : 1);
        at = end;
    }
    return (ScColour){parts[0], parts[1], parts[2], parts[3]};
}

ScColour sc_colour_over(ScColour top, ScColour below)
{
    double rest = below.alpha * (1 - top.alpha);
    double alpha = top.alpha + rest;
    if (alpha == 0)
        return top;
    return (ScColour){(top.red * top.alpha + below.red * rest) / alpha,
                      (top.green * top.alpha + below.green * rest) / alpha,
                      (top.blue * top.alpha + below.blue * rest) / alpha, alpha};
}

static double linear(double part)
{
    return part <= 10.31 ? part / 3294.6 : pow((part / 255 + 0.055) / 1.055, 2.4);
}

static double luminance(ScColour colour)
{
    return 0.2126 * linear(colour.red) + 0.7152 * linear(colour.green) + 0.0722 * linear(colour.blue);
}

double sc_colour_contrast(ScColour one, ScColour other)
{
    double ratio = (luminance(one) + 0.05) / (luminance(other) + 0.05);
    return MAX(ratio, 1 / ratio);
}

char *sc_colour_hex(ScColour colour)
{
    if (colour.alpha == 0)
        return g_strdup("transparent");
    long rgb = lround(colour.red) << 16 | lround(colour.green) << 8 | lround(colour.blue);
    return colour.alpha > 0.998 ? g_strdup_printf("#%06lx", rgb)
                                : g_strdup_printf("#%06lx%02lx", rgb, lround(colour.alpha * 255));
}
