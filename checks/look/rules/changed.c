/* compare/look-changed: the same elements, styled otherwise. One fault is one old value and its new one. */
#include "checks/look/rules/detectors.h"
#include "model/pairing/generated.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define MAX_CHANGES 12
#define MOVED_PX 1.5
/* Of 255, for a cell of a fingerprint. Encoding a picture again changes each by a few. */
#define SAME_PICTURE_MEAN 8
#define SAME_PICTURE_WORST 48

typedef struct {
    ScReview *review;
    /* Sets of a kind, an aspect and a value: of all elements on each side, and of those without a peer. */
    GHashTable *now, *before, *added, *removed;
    bool is_broken;
} Search;

static gpointer usage(const ScScene *scene, int index, const ScAspect *aspect)
{
    const char *value = sc_css(&scene->elements[index], aspect->property);
    return GUINT_TO_POINTER((scene->visuals[index].kind * 31 + aspect->property) * 31 + g_str_hash(value));
}

static void list_usages(const ScScene *scene, const int *peers, GHashTable *all, GHashTable *unpaired)
{
    for (int i = 0; i < scene->count; i++) {
        for (const ScAspect *aspect = sc_aspects; aspect->name != NULL && scene->elements[i].style != NULL;
             aspect++) {
            gpointer key = usage(scene, i, aspect);
            g_hash_table_add(all, key);
            if (peers[i] == SC_NO_ELEMENT)
                g_hash_table_add(unpaired, key);
        }
    }
}

/* Stripes, first and last children and the current tab pass from one element to another as the content
 * changes. */
static bool has_only_passed_on(Search *search, int index, int peer, const ScAspect *aspect)
{
    const ScReview *review = search->review;
    if (g_hash_table_size(search->now) == 0) {
        list_usages(review->now, review->peers->to_before, search->now, search->added);
        list_usages(review->before, review->peers->to_now, search->before, search->removed);
    }
    gpointer fresh = usage(review->now, index, aspect);
    gpointer stale = usage(review->before, peer, aspect);
    return (g_hash_table_contains(search->before, fresh) && g_hash_table_contains(search->now, stale)) ||
           g_hash_table_contains(search->added, stale) || g_hash_table_contains(search->removed, fresh);
}

static bool has_moved(const ScReview *review, int index)
{
    int peer = index > 0 && index < review->now->count ? review->peers->to_before[index] : SC_NO_ELEMENT;
    if (peer <= 0)
        return false;
    ScRect now = review->now->elements[index].box;
    ScRect before = review->before->elements[peer].box;
    ScRect now_parent = review->now->elements[review->now->elements[index].parent].box;
    ScRect before_parent = review->before->elements[review->before->elements[peer].parent].box;
    return fabs(sc_rect_width(now) - sc_rect_width(before)) > MOVED_PX ||
           fabs(sc_rect_height(now) - sc_rect_height(before)) > MOVED_PX ||
           fabs(now.left - now_parent.left - before.left + before_parent.left) > MOVED_PX ||
           fabs(now.top - now_parent.top - before.top + before_parent.top) > MOVED_PX;
}

/* Other rules may lay a page out just as it was. */
static bool has_any_effect(const ScReview *review, int index)
{
    const ScDrawn *element = &review->now->elements[index];
    bool moved =
        has_moved(review, index) || has_moved(review, element->parent) || has_moved(review, element->end);
    SC_EACH_CHILD (review->now, index, child)
        moved = moved || has_moved(review, child);
    int peer = review->peers->to_before[index];
    if (!moved && element->line_count > 0 && review->before->elements[peer].line_count > 0)
        moved = fabs(sc_scene_line(review->now, index, 0).left - element->box.left -
                     sc_scene_line(review->before, peer, 0).left + review->before->elements[peer].box.left) >
                MOVED_PX;
    return moved;
}

static double font_ratio(const ScReview *review, int index)
{
    int peer = review->peers->to_before[index];
    double before =
        peer != SC_NO_ELEMENT ? sc_css_number(&review->before->elements[peer], SC_CSS_FONT_SIZE) : 0;
    return before > 0 ? sc_css_number(&review->now->elements[index], SC_CSS_FONT_SIZE) / before : 1;
}

/* The outermost element whose text grew as this one's did, which is where em and rem got it from. */
static int font_origin(const ScReview *review, int index)
{
    int origin = index;
    for (int at = index; at != SC_NO_ELEMENT; at = review->now->elements[at].parent) {
        if (review->peers->to_before[at] != SC_NO_ELEMENT &&
            fabs(font_ratio(review, at) - font_ratio(review, index)) < 0.002)
            origin = at;
    }
    return origin;
}

static bool is_hex(const char *value)
{
    return *value == '#' && strchr(value, ' ') == NULL;
}

static void compare_aspect(Search *search, int index, int peer, const ScAspect *aspect)
{
    ScReview *review = search->review;
    if ((aspect->is_layout && search->is_broken) || !sc_aspect_applies(aspect, review->now, index) ||
        !sc_aspect_applies(aspect, review->before, peer))
        return;
    int source = aspect->property == SC_CSS_FONT_SIZE ? font_origin(review, index) : index;
    g_autofree char *before = NULL;
    g_autofree char *now = NULL;
    if (!sc_aspect_differs(aspect, &review->before->elements[review->peers->to_before[source]],
                           &review->now->elements[source], &before, &now))
        return;
    const char *excuse = NULL;
    if (aspect->property != SC_CSS_FONT_SIZE && (sc_values_scale_by(before, now, font_ratio(review, index)) ||
                                                 sc_values_scale_by(before, now, font_ratio(review, 0))))
        excuse = "follows the font size";
    else if (aspect->is_layout && !has_any_effect(review, index))
        excuse = "moves nothing";
    else if (has_only_passed_on(search, index, peer, aspect))
        excuse = "the style passed to a neighbour";
    if (sc_review_excuse(review, review->now, index, excuse))
        return;
    g_autofree char *key = g_strdup_printf("%s %s → %s", aspect->name, before, now);
    ScFault *fault = sc_review_add(review, SC_LOOK_CHANGED, key, index);
    fault->aspect = aspect;
    bool is_fill = aspect->property == SC_CSS_BACKGROUND_COLOR || aspect->property == SC_CSS_DECORATION;
    /* A brand's colour is one change, be it of text or of backgrounds. */
    if (fault->cause == NULL && is_fill && is_hex(before) && is_hex(now))
        fault->cause = g_strdup_printf("colour %s → %s", before, now);
}

static bool pixels_differ(const char *one, const char *other)
{
    size_t length = strlen(one);
    int sum = 0;
    int worst = 0;
    for (size_t i = 0; i + 1 < length && length == strlen(other); i += 2) {
        int difference = abs((g_ascii_xdigit_value(one[i]) - g_ascii_xdigit_value(other[i])) * 16 +
                             g_ascii_xdigit_value(one[i + 1]) - g_ascii_xdigit_value(other[i + 1]));
        sum += difference;
        worst = MAX(worst, difference);
    }
    return worst > SAME_PICTURE_WORST || (size_t)sum > SAME_PICTURE_MEAN * length / 2;
}

static void compare_pixels(ScReview *review, int index, int peer)
{
    const char *pixels = review->now->elements[index].pixels;
    if (!pixels_differ(pixels, review->before->elements[peer].pixels))
        return;
    g_autofree char *name = sc_bare_name(review->now->elements[index].source);
    /* The leading digit of each byte, so that the next picture at this address is another change. */
    guint digest = 0;
    for (size_t i = 0; pixels[i] != '\0' && pixels[i + 1] != '\0'; i += 2)
        digest = digest * 33 + (guint)pixels[i];
    g_autofree char *key = g_strdup_printf("picture %s → another (%04x)", name, digest % 0xfff1);
    sc_review_add(review, SC_LOOK_CHANGED, key, index);
}

static bool is_drawn(const ScScene *scene, int index)
{
    return scene->visuals[index].unseen == SC_SEEN || sc_scene_is_decoration(scene, index);
}

/* Whether the two are one element beyond doubt, and both are on show. */
static bool is_comparable(const ScReview *review, int index, int peer)
{
    const ScVisual *now = &review->now->visuals[index];
    const ScVisual *before = &review->before->visuals[peer];
    int parent = review->now->elements[index].parent;
    bool is_in_place = index <= review->now->body || now->kind == before->kind ||
                       review->peers->to_before[parent] == review->before->elements[peer].parent;
    bool do_both_show = now->has_content ? now->shows && before->shows
                                         : is_drawn(review->now, index) && is_drawn(review->before, peer) &&
                                               now->kind == before->kind;
    return do_both_show && is_in_place &&
           (!review->peers->is_renamed[index] ||
            (now->kind == before->kind && now->content != SC_CONTENT_IMAGE)) &&
           !(review->peers->is_renamed[index] &&
             (review->now->elements[index].flags & SC_DRAWN_INLINE_STYLE));
}

/* What holds a fault changes with it. */
static bool *find_involved(const ScReview *review)
{
    bool *involved = g_new0(bool, (gsize)review->now->count);
    SC_EACH_POINTER (const ScFault, fault, review->faults) {
        if (!sc_fault_is_new(fault) || fault->kind == SC_LOOK_CONTROL || fault->kind == SC_LOOK_VIEWPORT)
            continue;
        for (guint n = 0; n <= fault->members->len && !sc_fault_is_of_reference(fault); n++) {
            int member = n < fault->members->len ? g_array_index(fault->members, int, n) : fault->culprit;
            for (int at = member; at > review->now->body; at = review->now->elements[at].parent)
                involved[at] = true;
        }
    }
    return involved;
}

/* A redesign has hundreds of changes. Those past the limit are one fault, whose key still depends on each. */
static void fold_surplus(const GPtrArray *changes)
{
    if (changes->len <= MAX_CHANGES)
        return;
    ScFault *rest = changes->pdata[MAX_CHANGES - 1];
    guint digest = 0;
    for (guint i = MAX_CHANGES - 1; i < changes->len; i++) {
        ScFault *fault = changes->pdata[i];
        digest += g_str_hash(fault->key);
        fault->is_dropped = fault != rest;
    }
    g_clear_pointer(&rest->cause, g_free);
    rest->reason = g_strdup_printf("%u more changes (%04x)", changes->len - MAX_CHANGES + 1, digest % 0xfff1);
}

void sc_detect_changes(ScReview *review)
{
    g_autoptr(GHashTable) now = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) before = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) added = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) removed = g_hash_table_new(NULL, NULL);
    Search search = {review, now, before, added, removed, sc_review_is_broken(review)};
    g_autofree bool *involved = find_involved(review);
    /* A purge takes more than what fell back to the defaults. */
    if (review->faults_of[SC_LOOK_STYLE]->len > 0)
        return;
    for (int i = 0; i < review->now->count; i++) {
        int peer = sc_review_peer(review, i);
        if (peer != SC_NO_ELEMENT && !search.is_broken && review->before->visuals[peer].hider == peer &&
            sc_review_css_shows_anew(review, i)) {
            g_autofree char *name = sc_scene_template_name(review->now, i);
            g_autofree char *key = g_strdup_printf("%s hidden → shown", name);
            sc_review_add(review, SC_LOOK_CHANGED, key, i);
        }
        if (peer == SC_NO_ELEMENT || involved[i] || !is_comparable(review, i, peer) ||
            sc_review_is_within_fault(review, i))
            continue;
        for (const ScAspect *aspect = sc_aspects; aspect->name != NULL; aspect++)
            compare_aspect(&search, i, peer, aspect);
        compare_pixels(review, i, peer);
    }
    if (!search.is_broken)
        sc_review_find_lost_decoration(review);
    fold_surplus(review->faults_of[SC_LOOK_CHANGED]);
    SC_EACH_POINTER (ScFault, fault, review->faults_of[SC_LOOK_CHANGED]) {
        g_autofree char *members = sc_scene_phrase(review->now, fault->members);
        fault->subject = g_strdup(fault->reason != NULL ? fault->reason : fault->key);
        fault->message = fault->reason != NULL
                             ? g_strdup_printf("%s, such as %s: %s", fault->reason, members, fault->key)
                             : g_strdup_printf("%s: %s", members, fault->key);
    }
}
