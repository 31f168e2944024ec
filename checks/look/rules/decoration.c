/* Part of compare/look-changed: decoration that is clipped, and empty boxes that are gone. What either paints
 * is compared as any element's style is. */
#include "checks/look/rules/detectors.h"

/* Of its area. Between the two, a little more text may make the difference. */
#define WHOLE_SHARE 0.9
#define CLIPPED_SHARE 0.7

static double border_px(const ScDrawn *element, int side)
{
    g_auto(GStrv) widths = sc_css_sides(sc_css(element, SC_CSS_BORDER_WIDTH));
    return g_ascii_strtod(widths[side], NULL);
}

/* A box clips inside its border, which matters for a stripe of a few pixels. The page's edge is no change of
 * style, so it clips nothing here. */
static double seen_share(const ScScene *scene, const ScRegion *region, ScRect rect)
{
    const ScDrawn *elements = scene->elements;
    ScRect room = rect;
    if (region->top_by > scene->body)
        room.top = region->rect.top + border_px(&elements[region->top_by], 0);
    if (region->right_by > scene->body)
        room.right = region->rect.right - border_px(&elements[region->right_by], 1);
    if (region->bottom_by > scene->body)
        room.bottom = region->rect.bottom - border_px(&elements[region->bottom_by], 2);
    if (region->left_by > scene->body)
        room.left = region->rect.left + border_px(&elements[region->left_by], 3);
    return sc_rect_area(rect) > 0 ? sc_rect_area(sc_rect_shared(rect, room)) / sc_rect_area(rect) : 1;
}

static double layer_share(const ScScene *scene, int index, guint layer)
{
    ScRect rect = g_array_index(scene->look->layers, ScRect, scene->elements[index].first_layer + layer);
    while (index > 0 && sc_css_is(&scene->elements[index], SC_CSS_POSITION, "static") &&
           !sc_css_is_set(&scene->elements[index], SC_CSS_TRANSFORM))
        index = scene->elements[index].parent;
    const ScDrawn *holder = &scene->elements[index];
    double x = holder->box.left + border_px(holder, 3);
    double y = holder->box.top + border_px(holder, 0);
    return seen_share(scene, &scene->visuals[index].inner,
                      (ScRect){rect.left + x, rect.top + y, rect.right + x, rect.bottom + y});
}

static double box_share(const ScScene *scene, int index)
{
    return seen_share(scene, &scene->visuals[index].outer, scene->elements[index].box);
}

bool sc_scene_is_decoration(const ScScene *scene, int index)
{
    const ScDrawn *element = &scene->elements[index];
    const ScVisual *visual = &scene->visuals[index];
    if (visual->has_content || element->style == NULL || visual->is_left_out ||
        visual->dialog != SC_NO_ELEMENT || (element->flags & SC_DRAWN_INLINE_SIZE) ||
        sc_css_is(element, SC_CSS_POSITION, "fixed"))
        return false;
    /* Text needs more room than that to be seen, but a rule is one pixel high. */
    bool is_seen = (visual->unseen == SC_SEEN || visual->unseen == SC_UNSEEN_NO_SIZE) &&
                   sc_rect_area(sc_rect_shared(element->box, visual->outer.rect)) > 1;
    g_autofree char *border = is_seen ? sc_css_border(element) : NULL;
    return is_seen && (sc_css_has_background(element) || sc_css_is_set(element, SC_CSS_DECORATION) ||
                       !g_str_equal(border, "none"));
}

static void report(ScReview *review, const ScScene *scene, int index, const char *how, int member)
{
    g_autofree char *name = sc_scene_template_name(scene, index);
    g_autofree char *key = g_strdup_printf("decoration of %s shown → %s", name, how);
    sc_review_add(review, SC_LOOK_CHANGED, key, member);
}

static bool is_clipped(const ScReview *review, int index, int peer)
{
    const ScScene *now = review->now;
    const ScScene *before = review->before;
    if (sc_scene_is_decoration(before, peer) && sc_scene_is_decoration(now, index) &&
        box_share(before, peer) >= WHOLE_SHARE && box_share(now, index) < CLIPPED_SHARE)
        return box_share(now, now->elements[index].parent) >= WHOLE_SHARE;
    guint count = now->elements[index].layer_count;
    if (count == 0 || count != before->elements[peer].layer_count || now->visuals[index].unseen != SC_SEEN ||
        box_share(now, index) < WHOLE_SHARE)
        return false;
    for (guint layer = 0; layer < count; layer++) {
        if (layer_share(before, peer, layer) >= WHOLE_SHARE && layer_share(now, index, layer) < CLIPPED_SHARE)
            return true;
    }
    return false;
}

/* Otherwise a decoration may have come or gone with the content beside it, or have made way for another. */
static bool has_same_content(const ScReview *review, int index, int peer)
{
    SC_EACH_CHILD (review->now, index, child) {
        int theirs = review->peers->to_before[child];
        if (theirs == SC_NO_ELEMENT ||
            review->now->visuals[child].shows != review->before->visuals[theirs].shows ||
            (sc_scene_is_decoration(review->now, child) && !sc_scene_is_decoration(review->before, theirs)))
            return false;
    }
    SC_EACH_CHILD (review->before, peer, child) {
        if (review->before->visuals[child].has_content && review->peers->to_now[child] == SC_NO_ELEMENT)
            return false;
    }
    return true;
}

/* The set of the kinds of those that show. */
static GHashTable *list_decorations(const ScScene *scene)
{
    GHashTable *kinds = g_hash_table_new(NULL, NULL);
    for (int i = scene->body + 1; i < scene->count; i++) {
        if (sc_scene_is_decoration(scene, i))
            g_hash_table_add(kinds, GUINT_TO_POINTER(scene->visuals[i].kind));
    }
    return kinds;
}

static bool is_gone(const ScReview *review, int theirs)
{
    int ours = review->peers->to_now[theirs];
    if (!sc_scene_is_decoration(review->before, theirs) || review->is_accounted_for[theirs])
        return false;
    if (ours == SC_NO_ELEMENT)
        return true;
    const ScVisual *visual = &review->now->visuals[ours];
    return !visual->has_content && !visual->is_left_out && visual->unseen != SC_SEEN &&
           !sc_scene_is_decoration(review->now, ours) &&
           !(review->now->elements[ours].flags & SC_DRAWN_INLINE_SIZE);
}

static void find_gone(ScReview *review, GHashTable *remaining, int index, int peer)
{
    bool is_checked = false;
    SC_EACH_CHILD (review->before, peer, child) {
        if (!is_gone(review, child))
            continue;
        /* Fewer of a kind are as likely to be data, as the stars of a rating are. */
        if (review->peers->to_now[child] == SC_NO_ELEMENT &&
            g_hash_table_contains(remaining, GUINT_TO_POINTER(review->before->visuals[child].kind)) &&
            sc_review_excuse(review, review->before, child, "like decorations remain"))
            continue;
        if (!is_checked && !has_same_content(review, index, peer) &&
            sc_review_excuse(review, review->before, child, "went with the content beside it"))
            return;
        is_checked = true;
        report(review, review->before, child, "gone", index);
    }
}

/* Whether it is laid out where it can be seen, although it may have no size of its own. */
static bool is_on_show(const ScScene *scene, int index)
{
    const ScVisual *visual = &scene->visuals[index];
    return visual->has_content ? visual->shows
                               : visual->unseen == SC_SEEN || visual->unseen == SC_UNSEEN_NO_SIZE;
}

void sc_review_find_lost_decoration(ScReview *review)
{
    g_autoptr(GHashTable) remaining = list_decorations(review->now);
    for (int i = review->now->body; i < review->now->count; i++) {
        int peer = sc_review_peer(review, i);
        if (peer == SC_NO_ELEMENT || !is_on_show(review->now, i))
            continue;
        if (i > 0 && is_clipped(review, i, peer))
            report(review, review->now, i, "clipped", i);
        else if (!sc_scene_is_decoration(review->before, peer) || sc_scene_is_decoration(review->now, i))
            find_gone(review, remaining, i, peer);
    }
}
