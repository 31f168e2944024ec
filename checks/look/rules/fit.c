/* Whether the page and its images fit: look/sideways-scroll, look/viewport-missing and look/image-distorted.
 */
#include "checks/look/rules/detectors.h"

#include <math.h>
#include <string.h>

/* Less than this is a rounding or a stray margin, which no visitor notices. */
#define MIN_SCROLL_PX 8
#define WORSE_SCROLL_PX 60
#define MAX_STRETCH 1.25
#define MIN_IMAGE_SIDE_PX 12

/* How far its box or its text reaches past the side to which the page scrolls. */
static double overhang(const ScScene *scene, int index)
{
    const ScDrawn *element = &scene->elements[index];
    const ScVisual *visual = &scene->visuals[index];
    const ScLook *look = scene->look;
    double farthest = -INFINITY;
    for (guint i = 0; i <= element->line_count && element->style != NULL; i++) {
        bool is_box = i == element->line_count;
        const ScRegion *region = is_box ? &visual->outer : &visual->inner;
        ScRect rect = is_box ? element->box : sc_scene_line(scene, index, i);
        bool is_held = (look->is_right_to_left ? region->left_by : region->right_by) != SC_NO_ELEMENT;
        if (!is_held && sc_rect_width(rect) > 0)
            farthest =
                MAX(farthest, look->is_right_to_left ? -rect.left : rect.right - sc_rect_width(look->window));
    }
    return farthest;
}

static bool is_in_page_flow(const ScScene *scene, int index)
{
    int layer = scene->visuals[index].layer;
    while (layer != SC_NO_ELEMENT && sc_css_is(&scene->elements[layer], SC_CSS_POSITION, "sticky") &&
           scene->elements[layer].scroll_x == 0)
        layer = layer > 0 ? scene->visuals[scene->elements[layer].parent].layer : SC_NO_ELEMENT;
    return layer == SC_NO_ELEMENT ||
           (layer == index && !sc_css_is(&scene->elements[index], SC_CSS_POSITION, "fixed"));
}

/* The outermost of the elements that reach farthest. One that is left out takes the blame with it. */
static int find_widest(const ScScene *scene)
{
    int widest = scene->body;
    bool is_left_out = false;
    double farthest = 0;
    for (int i = scene->body; i < scene->count; i++) {
        double own = is_in_page_flow(scene, i) ? overhang(scene, i) : 0;
        is_left_out |= own > 0 && scene->visuals[i].is_left_out;
        if (own > farthest && !scene->visuals[i].is_left_out) {
            widest = i;
            farthest = own;
        }
    }
    if (farthest < MIN_SCROLL_PX)
        return is_left_out ? SC_NO_ELEMENT : scene->body;
    while (widest > scene->body && overhang(scene, scene->elements[widest].parent) >= MIN_SCROLL_PX)
        widest = scene->elements[widest].parent;
    return widest;
}

static bool has_own_width(const ScDrawn *element)
{
    return sc_words_have("table pre img video iframe canvas svg", element->tag) ||
           g_str_has_suffix(sc_css(element, SC_CSS_WIDTH), "px");
}

/* A box such as a grid's cell grows with what it holds, so the fault is that of the widest thing in it. */
static int find_stretcher(const ScScene *scene, int box)
{
    int widest = box;
    double width = 0;
    for (int i = box; i < scene->elements[box].end; i++) {
        const ScDrawn *element = &scene->elements[i];
        if (overhang(scene, i) >= MIN_SCROLL_PX && has_own_width(element) &&
            sc_rect_width(element->box) > width) {
            widest = i;
            width = sc_rect_width(element->box);
        }
    }
    return widest;
}

void sc_detect_sideways(ScReview *review)
{
    const ScScene *scene = review->now;
    if (scene->look->scroll_x < MIN_SCROLL_PX || !sc_window_scrolls(scene, SC_CSS_OVERFLOW_X))
        return;
    int widest = find_widest(scene);
    if (widest == SC_NO_ELEMENT || !sc_review_is_unreported(review, widest))
        return;
    ScFault *fault = sc_review_add(review, SC_LOOK_SIDEWAYS, "", widest);
    /* It is the old fault while the page scrolls about as far as it did, whichever element is the widest. */
    const GPtrArray *old = review->earlier != NULL ? review->earlier->faults_of[SC_LOOK_SIDEWAYS] : NULL;
    if (old != NULL && old->len > 0 &&
        scene->look->scroll_x <= review->before->look->scroll_x * 1.5 + WORSE_SCROLL_PX)
        fault->old = old->pdata[0];
    g_autoptr(GArray) culprits = g_array_new(FALSE, FALSE, sizeof(int));
    fault->culprit = find_stretcher(scene, widest);
    g_autofree char *members = sc_scene_phrase(scene, g_array_append_val(culprits, fault->culprit));
    fault->cause = sc_scene_short_selector(scene, widest);
    fault->message =
        g_strdup_printf("The page scrolls sideways by %.0f px in a window of %.0f px: %s sticks out",
                        scene->look->scroll_x, sc_rect_width(scene->look->window), members);
}

void sc_detect_viewport(ScReview *review)
{
    const ScLook *look = review->now->look;
    if (!look->is_phone || sc_look_fits_device(look))
        return;
    ScFault *fault = sc_review_add(review, SC_LOOK_VIEWPORT, "", 0);
    fault->subject = g_strdup("viewport");
    fault->culprit = SC_NO_ELEMENT;
    fault->message =
        g_strdup_printf("%s, so a phone shows the desktop page shrunk",
                        *look->viewport_tag == '\0' ? "The page has no viewport tag"
                                                    : "The viewport tag does not ask for the device's width");
}

/* Above 1 if it is drawn too wide. */
static double stretch_of(const ScDrawn *image)
{
    return image->drawn_width / image->drawn_height / (image->natural_width / image->natural_height);
}

static const char *excuse_for(const ScDrawn *image)
{
    if (MIN(MIN(image->natural_width, image->natural_height), MIN(image->drawn_width, image->drawn_height)) <
        MIN_IMAGE_SIDE_PX)
        return "a spacer or a rule";
    if (strstr(sc_css(image, SC_CSS_FILTER), "blur") != NULL)
        return "a blurred placeholder";
    return sc_text_matches(image->source, "\\.svgz?\\b|^data:image/svg") ? "an SVG keeps its shape" : NULL;
}

void sc_detect_distorted(ScReview *review)
{
    const ScScene *scene = review->now;
    for (int i = 0; i < scene->count; i++) {
        const ScDrawn *image = &scene->elements[i];
        if (image->natural_width * image->natural_height * image->drawn_width * image->drawn_height <= 0 ||
            !sc_css_is(image, SC_CSS_OBJECT_FIT, "fill") || scene->visuals[i].unseen != SC_SEEN ||
            MAX(stretch_of(image), 1 / stretch_of(image)) <= MAX_STRETCH ||
            !sc_review_is_unreported(review, i) || sc_review_excuse(review, scene, i, excuse_for(image)))
            continue;
        g_autofree char *key = g_strdup_printf("%u", scene->visuals[i].kind);
        sc_review_add(review, SC_LOOK_DISTORTED, key, i);
    }
    SC_EACH_POINTER (ScFault, fault, review->faults_of[SC_LOOK_DISTORTED]) {
        const ScDrawn *image = &scene->elements[fault->culprit];
        fault->cause = sc_scene_template_name(scene, fault->culprit);
        fault->reason = g_strdup_printf("%s stretched: %.0f×%.0f is drawn as %.0f×%.0f",
                                        fault->members->len == 1 ? "is" : "are", image->natural_width,
                                        image->natural_height, image->drawn_width, image->drawn_height);
    }
}
