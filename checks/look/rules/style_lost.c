/* compare/style-lost: elements that keep their classes, and lost what those gave them. */
#include "checks/look/rules/detectors.h"

#include <string.h>

#define MAX_NAMED_CLASSES 6
#define MIN_SWOLLEN_PX 120

/* What a stylesheet gives an element that the browser does not. */
enum {
    HAS_BACKGROUND = 1 << 0,
    HAS_BORDER = 1 << 1,
    HAS_PADDING = 1 << 2,
    HAS_SHADOW = 1 << 3,
    HAS_LAYOUT = 1 << 4,
    HAS_GLYPH = 1 << 5,
};

static unsigned traits_of(const ScDrawn *element)
{
    g_autofree char *border = sc_css_border(element);
    const char *display = sc_css(element, SC_CSS_DISPLAY);
    return (sc_css_has_background(element) ? HAS_BACKGROUND : 0U) |
           (g_str_equal(border, "none") ? 0U : HAS_BORDER) |
           (sc_css_has_length(element, SC_CSS_PADDING) ? HAS_PADDING : 0U) |
           (sc_css_is_set(element, SC_CSS_BOX_SHADOW) ? HAS_SHADOW : 0U) |
           (strstr(display, "flex") != NULL || strstr(display, "grid") != NULL ||
                    sc_css_is_set(element, SC_CSS_FLOAT)
                ? HAS_LAYOUT
                : 0U) |
           (element->flags & SC_DRAWN_GLYPH ? HAS_GLYPH : 0U);
}

/* Whether a button or a field looks as Chromium draws it unasked. */
static bool is_default_control(const ScDrawn *element)
{
    if (!sc_words_have("button input select textarea", element->tag) ||
        sc_words_have("checkbox radio range color file image", element->type))
        return false;
    return sc_words_have("outset inset", sc_css(element, SC_CSS_BORDER_STYLE))
               ? sc_css_is(element, SC_CSS_BORDER_WIDTH, "2px") &&
                     !sc_css_has_length(element, SC_CSS_BORDER_RADIUS)
               : sc_css_is(element, SC_CSS_BORDER_COLOR, "rgb(118, 118, 118)") &&
                     sc_css_number(element, SC_CSS_FONT_SIZE) < 13.4;
}

/* Its classes that no rule is known to style now. The `sure` ones are those that it had on the reference,
 * which had a rule for them. The others are new, or may be in a stylesheet that cannot be read. */
static GPtrArray *classes_without_rules(const ScReview *review, int index, int peer, bool sure)
{
    const ScLook *now = review->now->look;
    const ScLook *before = review->before->look;
    GPtrArray *unstyled = g_ptr_array_new_with_free_func(g_free);
    g_auto(GStrv) classes = g_strsplit(review->now->elements[index].classes, " ", -1);
    for (char **name = classes; *name != NULL; name++) {
        bool is_kept = sc_words_have(review->before->elements[peer].classes, *name);
        bool is_sure = is_kept && g_hash_table_contains(before->styled_classes, *name) &&
                       now->unread_sheets <= before->unread_sheets;
        bool is_possible = !is_kept || now->unread_sheets + before->unread_sheets > 0;
        if (!g_hash_table_contains(now->styled_classes, *name) && (sure ? is_sure : is_possible && !is_sure))
            g_ptr_array_add(unstyled, g_strdup(*name));
    }
    return unstyled;
}

/* Whether its children stood side by side, and are now one below the other. */
static bool has_collapsed(const ScReview *review, int index)
{
    int previous = SC_NO_ELEMENT;
    SC_EACH_CHILD (review->now, index, child) {
        if (!review->now->visuals[child].shows || review->peers->to_before[child] == SC_NO_ELEMENT)
            continue;
        if (previous != SC_NO_ELEMENT) {
            ScRect first = review->before->elements[review->peers->to_before[previous]].box;
            ScRect second = review->before->elements[review->peers->to_before[child]].box;
            bool was_beside = second.top < first.bottom - 2 && first.top < second.bottom - 2;
            if (was_beside &&
                review->now->elements[child].box.top >= review->now->elements[previous].box.bottom - 2)
                return true;
        }
        previous = child;
    }
    return false;
}

/* An icon that lost its size fills whatever holds it. */
static bool has_swollen(const ScReview *review, int index, int peer)
{
    double width = sc_rect_width(review->now->elements[index].box);
    return review->now->visuals[index].content == SC_CONTENT_IMAGE && !review->peers->is_renamed[index] &&
           width > MIN_SWOLLEN_PX && width > 3 * sc_rect_width(review->before->elements[peer].box);
}

static bool has_lost_style(const ScReview *review, int index, int peer)
{
    const ScDrawn *now = &review->now->elements[index];
    const ScDrawn *before = &review->before->elements[peer];
    if (is_default_control(now))
        return !is_default_control(before) && (*now->classes != '\0' || *before->classes == '\0');
    if (sc_css_are_same(now, before) && (now->flags & SC_DRAWN_GLYPH) == (before->flags & SC_DRAWN_GLYPH))
        return false;
    g_autoptr(GPtrArray) kept = classes_without_rules(review, index, peer, true);
    g_autoptr(GPtrArray) unsure = classes_without_rules(review, index, peer, false);
    if (kept->len + unsure->len == 0)
        return false;
    unsigned has = traits_of(now);
    unsigned lost = traits_of(before) & ~has;
    bool is_control = review->now->visuals[index].content == SC_CONTENT_CONTROL;
    bool is_stripped = (__builtin_popcount(lost) >= 2 && (has & ~traits_of(before)) == 0) ||
                       ((lost & HAS_BACKGROUND) && is_control) ||
                       ((lost & HAS_GLYPH) && !review->now->visuals[index].has_content) ||
                       ((traits_of(before) & HAS_LAYOUT) && has_collapsed(review, index)) ||
                       has_swollen(review, index, peer);
    /* Without the stylesheets to say that a rule is gone, only an element that is left bare tells. */
    if (kept->len == 0)
        return is_stripped && has == 0 && lost != 0;
    bool was_column =
        sc_css_is_set(before, SC_CSS_WIDTH) && !sc_css_is(now, SC_CSS_WIDTH, sc_css(before, SC_CSS_WIDTH));
    return is_stripped || (was_column && has_collapsed(review, MAX(now->parent, 0)));
}

/* A menu or a dialog that a class kept closed now stands open. */
static bool has_lost_its_hiding(const ScReview *review, int index, int peer)
{
    if (review->before->visuals[peer].hider != peer || !sc_review_css_shows_anew(review, index))
        return false;
    g_autoptr(GPtrArray) kept = classes_without_rules(review, index, peer, true);
    return kept->len > 0;
}

/* What goes wrong inside an element that lost its style, or to one whose class did, follows from that. */
static bool follows_from(const ScReview *review, const ScFault *lost, const ScFault *other)
{
    SC_EACH (const int, member, other->members) {
        int peer = review->peers->to_before[*member];
        g_autoptr(GPtrArray) unstyled =
            peer != SC_NO_ELEMENT ? classes_without_rules(review, *member, peer, true) : g_ptr_array_new();
        SC_EACH (const int, root, lost->members) {
            if (unstyled->len > 0 || sc_scene_holds(review->now, *root, *member) ||
                sc_scene_holds(review->now, *root, other->culprit))
                return true;
        }
    }
    return other->kind == SC_LOOK_SIDEWAYS || other->kind == SC_LOOK_LAYOUT;
}

/* The classes that lost their rules, or where that is not known, all that the elements have. */
static GPtrArray *list_classes(const ScReview *review, const ScFault *fault)
{
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    SC_EACH (const int, member, fault->members) {
        int peer = review->peers->to_before[*member];
        g_autoptr(GPtrArray) own = classes_without_rules(review, *member, peer, true);
        for (guint i = 0; i < MAX(own->len, 1); i++) {
            g_autofree char *name = own->len > 0 ? g_strconcat(".", own->pdata[i], NULL)
                                                 : sc_drawn_tag_and_classes(&review->now->elements[*member]);
            if (!g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL))
                g_ptr_array_add(names, g_steal_pointer(&name));
        }
    }
    return names;
}

static void put_in_words(const ScReview *review, ScFault *fault)
{
    g_autofree char *members = sc_scene_phrase(review->now, fault->members);
    g_autoptr(GPtrArray) names = list_classes(review, fault);
    guint count = names->len;
    g_ptr_array_set_size(names, (gint)MIN(count, MAX_NAMED_CLASSES));
    g_ptr_array_add(names, NULL);
    fault->subject = g_strjoinv(", ", (char **)names->pdata);
    g_autofree char *more =
        count > MAX_NAMED_CLASSES ? g_strdup_printf(" and %u more", count - MAX_NAMED_CLASSES) : g_strdup("");
    fault->message = g_strdup_printf("%s lost the styles of %s%s", members, fault->subject, more);
}

void sc_detect_style_lost(ScReview *review)
{
    ScFault *fault = NULL;
    for (int i = review->now->body + 1; i < review->now->count; i++) {
        int peer = sc_review_peer(review, i);
        const ScDrawn *element = &review->now->elements[i];
        if (peer == SC_NO_ELEMENT || element->style == NULL || !sc_review_is_unreported(review, i) ||
            (*element->classes == '\0' && review->now->visuals[i].content != SC_CONTENT_CONTROL) ||
            !sc_drawn_is(element, review->before->elements[peer].tag))
            continue;
        bool did_show =
            review->before->visuals[peer].shows || review->before->visuals[peer].unseen == SC_SEEN;
        if (did_show ? has_lost_style(review, i, peer) : has_lost_its_hiding(review, i, peer))
            fault = sc_review_add(review, SC_LOOK_STYLE, "", i);
    }
    if (fault == NULL)
        return;
    put_in_words(review, fault);
    SC_EACH_POINTER (ScFault, other, review->faults) {
        if (other != fault && sc_fault_is_new(other) && !sc_fault_is_of_reference(other) &&
            follows_from(review, fault, other))
            other->is_dropped = true;
    }
}
