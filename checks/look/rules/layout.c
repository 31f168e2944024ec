/* compare/layout-broken: text that could be read now overlaps other text, or is cut off. */
#include "checks/look/rules/detectors.h"

/* Of a line's box, which has room for accents and leading, letters fill about this much. */
#define INK_SHARE 0.5
#define MAX_NEIGHBOURS 200
#define MAX_SLIDES 50
#define MIN_LINE_PX 7
#define SQUEEZED_EMS 7
#define SQUEEZED_LINES 5

typedef struct {
    ScRect ink;
    int element;
} Line;

static ScRect ink_of(const ScScene *scene, int index, guint line)
{
    ScRect rect = sc_scene_line(scene, index, line);
    double margin =
        (sc_rect_height(rect) -
         MIN(sc_rect_height(rect), 1.2 * sc_css_number(&scene->elements[index], SC_CSS_FONT_SIZE)) *
             INK_SHARE) /
        2;
    return (ScRect){rect.left, rect.top + margin, rect.right, rect.bottom - margin};
}

static bool is_readable_text(const ScScene *scene, int index)
{
    const ScVisual *visual = &scene->visuals[index];
    return scene->elements[index].line_count > 0 && visual->unseen == SC_SEEN && visual->opacity > 0.3 &&
           !visual->is_left_out && !visual->is_decorative &&
           g_utf8_strlen(scene->elements[index].text, -1) > 1 &&
           sc_colour_parse(sc_css(&scene->elements[index], SC_CSS_COLOR)).alpha > 0.3;
}

static int by_top(gconstpointer a, gconstpointer b)
{
    double order = ((const Line *)a)->ink.top - ((const Line *)b)->ink.top;
    return (order > 0) - (order < 0);
}

static GArray *list_lines(const ScScene *scene)
{
    GArray *lines = g_array_new(FALSE, FALSE, sizeof(Line));
    for (int i = 0; i < scene->count; i++) {
        for (guint n = 0; n < scene->elements[i].line_count && (n > 0 || is_readable_text(scene, i)); n++) {
            Line line = {sc_rect_shared(ink_of(scene, i, n), scene->visuals[i].inner.rect), i};
            if (sc_rect_area(line.ink) > 0)
                g_array_append_val(lines, line);
        }
    }
    g_array_sort(lines, by_top);
    return lines;
}

static bool collide(const ScScene *scene, const Line *one, const Line *other)
{
    const ScVisual *first = &scene->visuals[one->element];
    const ScVisual *second = &scene->visuals[other->element];
    ScRect shared = sc_rect_shared(one->ink, other->ink);
    double letter = MIN(sc_rect_height(one->ink), sc_rect_height(other->ink));
    /* A range has a second box for a line that ends in an ellipsis. */
    bool is_same_line = one->element == other->element && one->ink.top == other->ink.top;
    return sc_rect_height(shared) >= MAX(1, letter / 8) && sc_rect_width(shared) >= 1.5 * letter &&
           !is_same_line && first->layer == second->layer && first->dialog == second->dialog;
}

/* For each element, one whose text runs into its own, or SC_NO_ELEMENT. */
static int *find_collisions(const ScScene *scene)
{
    int *others = g_new(int, (gsize)scene->count);
    for (int i = 0; i < scene->count; i++)
        others[i] = SC_NO_ELEMENT;
    g_autoptr(GArray) lines = list_lines(scene);
    SC_EACH (const Line, line, lines) {
        for (const Line *next = line + 1;
             next < line_end && next->ink.top < line->ink.bottom && next - line < MAX_NEIGHBOURS; next++) {
            if (collide(scene, line, next)) {
                others[line->element] = next->element;
                others[next->element] = line->element;
            }
        }
    }
    return others;
}

static bool was_readable(const ScReview *review, int index)
{
    int peer = sc_review_peer(review, index);
    return peer != SC_NO_ELEMENT && !review->now->visuals[index].was_shown &&
           is_readable_text(review->before, peer);
}

/* Whether it is part of something that has been reported for lying over the page. */
static bool is_in_a_cover(const ScReview *review, int index)
{
    SC_EACH_POINTER (const ScFault, fault, review->faults) {
        if (sc_fault_is_new(fault) && !sc_fault_is_of_reference(fault) &&
            sc_scene_holds(review->now, fault->culprit, index) &&
            !sc_scene_holds(review->now, fault->culprit, sc_fault_first(fault)))
            return true;
    }
    return false;
}

/* Takes `reason`. Without `names_cause`, the cause is the key and the kind of element. */
static void report(ScReview *review, int index, const char *key, char *reason, bool names_cause)
{
    g_autofree char *taken = reason;
    ScFault *fault = sc_review_add(review, SC_LOOK_LAYOUT, key, index);
    if (fault->reason != NULL)
        return;
    g_autofree char *name = sc_scene_template_name(review->now, index);
    fault->cause = names_cause ? g_strdup(taken) : g_strconcat(key, " ", name, NULL);
    fault->reason = g_strconcat("can no longer be read: ", taken, NULL);
}

static void find_overlaps(ScReview *review)
{
    const ScScene *scene = review->now;
    g_autofree int *now = find_collisions(scene);
    g_autofree int *before = NULL;
    for (int i = 0; i < scene->count; i++) {
        if (now[i] == SC_NO_ELEMENT || !was_readable(review, i))
            continue;
        before = before != NULL ? before : find_collisions(review->before);
        int their_other = review->peers->to_before[now[i]];
        bool is_old = before[review->peers->to_before[i]] != SC_NO_ELEMENT ||
                      (their_other != SC_NO_ELEMENT && before[their_other] != SC_NO_ELEMENT);
        bool is_stacked = now[i] != i && sc_scene_is_stacked(scene, i, sc_scene_branch(scene, now[i], i)) &&
                          (their_other == SC_NO_ELEMENT || !is_readable_text(review->before, their_other));
        const ScFault *other_fault = review->explained[now[i]];
        if (is_old || is_in_a_cover(review, i) || is_in_a_cover(review, now[i]) ||
            review->now->visuals[now[i]].was_shown || sc_review_is_within_fault(review, i) ||
            (sc_review_is_within_fault(review, now[i]) &&
             (other_fault == NULL || other_fault->kind != SC_LOOK_LAYOUT)) ||
            (is_stacked && sc_review_excuse(review, scene, i, "under a slide like it")))
            continue;
        g_autofree char *name = sc_scene_name(scene, now[i]);
        report(review, i, "overlap",
               now[i] == i ? g_strdup("its lines overlap") : g_strdup_printf("it overlaps \"%s\"", name),
               false);
    }
}

/* Whether part of its text is outside its region, and if so, what ends the region there. */
static bool is_cut(const ScScene *scene, int index, int *cutter)
{
    const ScRegion *region = &scene->visuals[index].inner;
    for (guint n = 0; n < scene->elements[index].line_count; n++) {
        ScRect ink = ink_of(scene, index, n);
        double letter = sc_rect_height(ink);
        ScRect core = {ink.left + letter, ink.top + letter / 3, ink.right - letter, ink.bottom - letter / 3};
        if (sc_rect_area(core) > 0 && sc_region_is_passed(region, core, cutter))
            return true;
    }
    return false;
}

/* A track of slides ends in the middle of one. */
static bool is_in_a_track(const ScReview *review, int index, int cutter)
{
    for (int at = index; at != cutter && sc_scene_holds(review->now, cutter, at);
         at = review->now->elements[at].parent) {
        int peer = review->peers->to_before[at];
        int theirs = peer > 0 ? review->before->elements[peer].parent : SC_NO_ELEMENT;
        if (theirs == SC_NO_ELEMENT)
            continue;
        int tries = 0;
        SC_EACH_CHILD (review->before, theirs, sibling) {
            if (++tries > MAX_SLIDES)
                break;
            if (sibling != peer &&
                sc_drawn_alike(&review->before->elements[sibling], &review->before->elements[peer]) &&
                review->before->elements[sibling].style != NULL &&
                !sc_scene_is_whole(review->before, sibling))
                return true;
        }
    }
    return false;
}

static bool hides_more(const ScReview *review, int cutter)
{
    SC_EACH_POINTER (const ScFault, fault, review->faults_of[SC_LOOK_HIDDEN]) {
        if (cutter != SC_NO_ELEMENT &&
            sc_drawn_alike(&review->now->elements[fault->culprit], &review->now->elements[cutter]))
            return true;
    }
    return false;
}

static const char *excuse_for_cut(ScReview *review, int index, int cutter)
{
    if (sc_scene_trails_off(review->now, index, cutter))
        return "ends in an ellipsis or a fade";
    if (is_in_a_track(review, index, cutter))
        return "at the end of a row of slides";
    return sc_review_guess_way_to(review, cutter, cutter, SC_UNSEEN_CLIPPED);
}

static void find_cuts(ScReview *review)
{
    const ScScene *scene = review->now;
    for (int i = 0; i < scene->count; i++) {
        int cutter = SC_NO_ELEMENT;
        int old_cutter = SC_NO_ELEMENT;
        if (!is_readable_text(scene, i) || !is_cut(scene, i, &cutter) || !was_readable(review, i) ||
            is_cut(review->before, review->peers->to_before[i], &old_cutter) ||
            sc_review_is_within_fault(review, i) || hides_more(review, cutter))
            continue;
        if (cutter > scene->body && sc_review_excuse(review, scene, i, excuse_for_cut(review, i, cutter)))
            continue;
        g_autofree char *name =
            cutter > scene->body ? sc_scene_short_selector(scene, cutter) : g_strdup("the edge of the page");
        report(review, i, name, g_strdup_printf("it is cut off by %s", name), true);
    }
}

static ScRect widest_line(const ScScene *scene, int index)
{
    ScRect widest = {0};
    for (guint n = 0; n < scene->elements[index].line_count; n++) {
        if (sc_rect_width(sc_scene_line(scene, index, n)) > sc_rect_width(widest))
            widest = sc_scene_line(scene, index, n);
    }
    return widest;
}

/* Text that shrank to specks, or to a column of a word a line, is as good as cut off. */
static void find_crushed(ScReview *review)
{
    const ScScene *scene = review->now;
    for (int i = 0; i < scene->count; i++) {
        if (!is_readable_text(scene, i) || !was_readable(review, i) || review->peers->is_renamed[i] ||
            sc_review_is_within_fault(review, i))
            continue;
        const ScDrawn *element = &scene->elements[i];
        int peer = review->peers->to_before[i];
        ScRect now = widest_line(scene, i);
        ScRect before = widest_line(review->before, peer);
        bool is_tiny = sc_rect_height(now) < MIN_LINE_PX && sc_rect_height(before) > 1.5 * MIN_LINE_PX;
        bool is_squeezed =
            element->line_count >= MAX(SQUEEZED_LINES, 3 * review->before->elements[peer].line_count) &&
            sc_rect_width(now) < SQUEEZED_EMS * sc_css_number(element, SC_CSS_FONT_SIZE);
        if (is_tiny)
            report(review, i, "tiny", g_strdup_printf("its lines are %.0f px high", sc_rect_height(now)),
                   false);
        else if (is_squeezed)
            report(review, i, "squeezed", g_strdup_printf("it is squeezed into %.0f px", sc_rect_width(now)),
                   false);
    }
}

void sc_detect_layout(ScReview *review)
{
    find_overlaps(review);
    find_cuts(review);
    if (!sc_review_is_broken(review))
        find_crushed(review);
}
