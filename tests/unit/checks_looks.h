/* Builds drawn pages for the tests of the pass look. */
#pragma once

#include "checks/look/review.h"

#include <string.h>

#define LINE_PX 20

static inline ScLook *empty_look(void)
{
    ScLook *look = sc_look_new();
    look->window = (ScRect){0, 0, 1280, 800};
    look->scroll_y = 1e7;
    look->viewport_tag = "width=device-width";
    return look;
}

/* `css` is "name:value" with ";" between them. The rest is as for a plain block. */
static inline ScStyle *style_of(ScLook *look, const char *css)
{
    ScStyle *style = g_new0(ScStyle, 1);
    g_autofree char *all =
        g_strconcat("display:block;position:static;color:rgb(0, 0, 0);font-size:16px;"
                    "background-color:rgba(0, 0, 0, 0);overflow-x:visible;overflow-y:visible;",
                    css, NULL);
    g_auto(GStrv) declarations = g_strsplit(all, ";", -1);
    for (char **each = declarations; *each != NULL; each++) {
        for (ScCss property = 0; property < SC_CSS_COUNT; property++) {
            size_t length = strlen(sc_css_names[property]);
            if (g_str_has_prefix(*each, sc_css_names[property]) && (*each)[length] == ':')
                style->values[property] = sc_look_keep(look, *each + length + 1);
        }
    }
    g_ptr_array_add(look->styles, style);
    return style;
}

/* Without a box of its own, it gets the next line of the page. Its text fills its box. */
static inline int draw(ScLook *look, int parent, ScDrawn element)
{
    double top = LINE_PX * (double)look->elements->len;
    element.parent = element.owner = parent;
    element.container = element.opens = element.hit = SC_NO_ELEMENT;
    if (element.box.right == 0)
        element.box = (ScRect){0, top, 300, top + LINE_PX};
    element.first_line = look->lines->len;
    element.line_count = element.text != NULL && element.style != NULL;
    g_array_append_vals(look->lines, &element.box, element.line_count);
    return sc_look_add(look, element);
}

/* A page whose body is the element 1. */
static inline ScLook *page_look(const char *root_css)
{
    ScLook *look = empty_look();
    draw(look, SC_NO_ELEMENT, (ScDrawn){.tag = "html", .style = style_of(look, root_css)});
    draw(look, 0, (ScDrawn){.tag = "body", .style = style_of(look, root_css)});
    return look;
}

/* The subjects of the new faults, with ";" after each. */
static inline char *new_faults(const ScLook *now, const ScLook *before)
{
    g_autoptr(ScReview) review = sc_review_new(now, before, NULL, NULL);
    GString *subjects = g_string_new(NULL);
    for (guint i = 0; i < review->faults->len; i++) {
        const ScFault *fault = review->faults->pdata[i];
        if (sc_fault_is_new(fault))
            g_string_append_printf(subjects, "%s;", fault->subject);
    }
    return g_string_free(subjects, FALSE);
}
