/* An element is named by what it says and where it leads, and not by its position, which any edit above it
 * shifts. Those that read alike are numbered. */
#include "checks/look/review.h"

#include "model/counts.h"
#include "model/each.h"
#include "model/text.h"

#include <string.h>

static const char *width_of(const ScScene *scene)
{
    if (scene->look->is_dark)
        return "dark";
    if (scene->look->is_phone)
        return "phone";
    return scene->look->is_resized ? "tablet" : "desktop";
}

static unsigned stretch_percent(const ScDrawn *image)
{
    double wide = image->drawn_width * image->natural_height;
    double tall = image->drawn_height * image->natural_width;
    return (unsigned)MIN(100 * MAX(wide, tall) / MAX(MIN(wide, tall), 1), G_MAXINT);
}

/* The members, and for a landmark what a visitor had from it. */
static bool *choose_elements(const ScScene *scene, const ScFault *fault)
{
    bool *is_chosen = g_new0(bool, (gsize)scene->count);
    SC_EACH (const int, member, fault->members) {
        is_chosen[*member] = fault->kind != SC_LOOK_LANDMARK;
        for (int i = *member; i < scene->elements[*member].end && fault->kind == SC_LOOK_LANDMARK; i++)
            is_chosen[i] = sc_scene_shows_content(scene, i);
    }
    return is_chosen;
}

static void append_elements(GString *parts, const ScScene *scene, const ScFault *fault)
{
    g_autofree bool *is_chosen = choose_elements(scene, fault);
    g_autoptr(GHashTable) alike = sc_counts_new();
    for (int i = 0; i < scene->count; i++) {
        const ScDrawn *element = &scene->elements[i];
        if (!is_chosen[i] && scene->visuals[i].content == SC_CONTENT_NONE)
            continue;
        g_autofree char *words = sc_scene_name(scene, i);
        g_autofree char *name = g_strdup_printf("%s %s %.*s", element->tag, words,
                                                (int)strcspn(element->source, "?"), element->source);
        g_autofree char *shape = sc_text_fold_digits(name);
        int number = sc_counts_add(alike, shape, 1);
        if (!is_chosen[i])
            continue;
        g_string_append_printf(parts, "%s #%d %s", width_of(scene), number, g_strdelimit(name, "\n\t", ' '));
        if (fault->kind == SC_LOOK_DISTORTED)
            g_string_append_printf(parts, "\t%u", stretch_percent(element));
        g_string_append_c(parts, '\n');
    }
}

/* A style belongs to a kind of element, whatever the elements of that kind say today. */
static void append_kinds(GString *parts, const ScScene *scene, const ScFault *fault)
{
    g_autoptr(GHashTable) known = sc_counts_new();
    SC_EACH (const int, member, fault->members) {
        g_autofree char *name = sc_scene_template_name(scene, *member);
        if (sc_counts_add(known, name, 1) == 1)
            g_string_append_printf(parts, "%s %s\n", width_of(scene), name);
    }
}

static void append_fault(GString *parts, const ScReview *review, const ScFault *fault)
{
    const ScScene *scene = sc_fault_scene(review, fault);
    if (fault->kind == SC_LOOK_SIDEWAYS)
        g_string_append_printf(parts, "%s\t%.0f\n", width_of(scene),
                               sc_rect_width(scene->look->window) + scene->look->scroll_x);
    else if (fault->kind == SC_LOOK_STYLE || fault->kind == SC_LOOK_CHANGED)
        append_kinds(parts, scene, fault);
    else if (fault->kind != SC_LOOK_VIEWPORT)
        append_elements(parts, scene, fault);
}

static void append_controls(GString *uids, const ScReview *review, const ScFault *fault)
{
    SC_EACH (const int, member, fault->members) {
        int control = review->now->visuals[*member].control;
        g_string_append_printf(uids, "%d\n",
                               review->now->elements[control != SC_NO_ELEMENT ? control : *member].uid);
    }
}

void sc_fault_list_parts(const ScReview *review, const ScFault *fault, GString *parts, GString *controls)
{
    append_fault(parts, review, fault);
    if (controls != NULL && !sc_fault_is_of_reference(fault))
        append_controls(controls, review, fault);
}
