/* compare/hidden: what the reference shows is still in the preview's document, but cannot be seen. */
#include "checks/look/rules/detectors.h"

#define MAX_ICON_PX 32
#define MIN_ICON_BUTTON_PX 14
#define HOW_COVERED (SC_UNSEEN_OFF_PAGE + 1)
#define HOW_BELOW (SC_UNSEEN_OFF_PAGE + 2)

/* A wordless thing to press that is no control by its markup, as a menu's three bars often are. */
static bool is_icon_button(const ScScene *scene, int index)
{
    const ScDrawn *element = &scene->elements[index];
    if (!sc_css_is(element, SC_CSS_CURSOR, "pointer") || scene->visuals[index].control != SC_NO_ELEMENT ||
        sc_css_is(&scene->elements[element->parent], SC_CSS_CURSOR, "pointer") ||
        scene->visuals[index].unseen != SC_SEEN ||
        MIN(sc_rect_width(element->box), sc_rect_height(element->box)) < MIN_ICON_BUTTON_PX)
        return false;
    for (int i = index; i < element->end; i++) {
        if (scene->visuals[i].content == SC_CONTENT_CONTROL || g_utf8_strlen(scene->elements[i].text, -1) > 1)
            return false;
    }
    return sc_rect_area(element->box) <= 4 * MAX_ICON_PX * MAX_ICON_PX;
}

/* Why a visitor would not miss this element of the reference, or NULL. */
static const char *excuse_as_unimportant(const ScScene *scene, int index)
{
    const ScDrawn *element = &scene->elements[index];
    const ScVisual *visual = &scene->visuals[index];
    bool is_icon = visual->content == SC_CONTENT_IMAGE &&
                   MAX(sc_rect_width(element->box), sc_rect_height(element->box)) <= MAX_ICON_PX;
    bool is_sign = visual->content == SC_CONTENT_TEXT && g_utf8_strlen(element->text, -1) == 1 &&
                   !g_unichar_isalnum(g_utf8_get_char(element->text));
    if ((visual->is_decorative || is_icon || is_sign) && !is_icon_button(scene, index))
        return "an icon or a decoration";
    if (visual->dialog != SC_NO_ELEMENT && !scene->look->is_state)
        return "in a dialog that is now closed";
    return visual->is_message ? "a passing message" : NULL;
}

/* Whether the control that it is in goes on showing, with an icon or a shorter word. */
static bool control_still_shows(const ScScene *scene, int index)
{
    int control = scene->visuals[index].control;
    for (int i = control; control != SC_NO_ELEMENT && i < scene->elements[control].end; i++) {
        const ScDrawn *part = &scene->elements[i];
        bool has_icon = (part->flags & SC_DRAWN_GLYPH) || sc_css_is_set(part, SC_CSS_BACKGROUND_IMAGE);
        bool is_drawn = scene->visuals[i].unseen == SC_SEEN ||
                        (scene->visuals[i].hider == i && scene->visuals[i].unseen >= SC_UNSEEN_NO_SIZE &&
                         sc_scene_is_whole(scene, i) && sc_rect_area(part->box) > 4);
        bool is_other_content = i != control && scene->visuals[i].content != SC_CONTENT_NONE &&
                                scene->visuals[index].content != SC_CONTENT_IMAGE;
        if (is_drawn && (has_icon || is_other_content))
            return true;
    }
    return false;
}

static bool is_field_with_stand_in(const ScReview *review, int index)
{
    const ScScene *scene = review->now;
    const ScDrawn *element = &scene->elements[index];
    if (!sc_drawn_is_field(element) ||
        (sc_drawn_is(element, "input") && !sc_words_have("checkbox radio file", element->type)))
        return false;
    SC_EACH_CHILD (scene, element->parent, sibling) {
        bool is_new = review->peers->to_before[sibling] == SC_NO_ELEMENT;
        if (scene->visuals[sibling].unseen == SC_SEEN &&
            (is_new || (sc_drawn_is(element, "input") && sc_drawn_is(&scene->elements[sibling], "label"))))
            return true;
    }
    return sc_drawn_is(&scene->elements[element->parent], "label") && scene->visuals[element->parent].shows;
}

/* The outermost element around it in which nothing shows. */
static int hidden_root(const ScScene *scene, int index)
{
    while (index > scene->body && !scene->visuals[scene->elements[index].parent].shows)
        index = scene->elements[index].parent;
    return index;
}

/* A label or a heading that is now for screen readers only, in the way that frameworks have a class for. */
static bool is_for_readers(const ScScene *scene, int index)
{
    const ScDrawn *hider = &scene->elements[scene->visuals[index].hider];
    return hider->style != NULL && sc_drawn_is_out_of_flow(hider) && sc_rect_area(hider->box) <= 1 &&
           (sc_words_have("label legend caption h1 h2 h3 h4 h5 h6", hider->tag) || *hider->source == '#');
}

static const char *excuse_as_intended(ScReview *review, GHashTable *shown_anew, int index, int root)
{
    const ScScene *scene = review->now;
    const ScVisual *visual = &scene->visuals[index];
    if (g_hash_table_contains(shown_anew, GSIZE_TO_POINTER(sc_content_key(scene->elements, index))))
        return "shown elsewhere";
    if (control_still_shows(scene, index))
        return "its control still shows";
    if (is_field_with_stand_in(review, index))
        return "a styled field stands in for it";
    if (is_for_readers(scene, index))
        return "a label for screen readers";
    if (visual->unseen == SC_UNSEEN_CLIPPED && sc_scene_trails_off(scene, index, visual->hider))
        return "ends in an ellipsis or a fade";
    if (sc_review_press_showed(review, index))
        return "a press showed it";
    if (sc_review_is_in_later_step(review, scene, index))
        return "in a form's later step";
    const char *excuse = sc_review_guess_way_to(review, root, visual->hider, visual->unseen);
    if (excuse == NULL && visual->unseen == SC_UNSEEN_CLIPPED && visual->hider > scene->body)
        return sc_review_guess_way_to(review, visual->hider, visual->hider, visual->unseen);
    return excuse;
}

/* One rule of CSS hides the elements that have a class in common, or that one template made. */
static char *key_of(const ScReview *review, int how, int culprit)
{
    const ScScene *scene = review->now;
    g_autofree char *prefix = g_strdup_printf("%d ", how);
    SC_EACH_POINTER (const ScFault, fault, review->faults_of[SC_LOOK_HIDDEN]) {
        if (g_str_has_prefix(fault->key, prefix) &&
            sc_drawn_alike(&scene->elements[fault->culprit], &scene->elements[culprit]))
            return g_strdup(fault->key);
    }
    return g_strdup_printf("%s%u", prefix, scene->visuals[culprit].kind);
}

static void report(ScReview *review, int index, int how, int culprit)
{
    static const char *const causes[] = {
        [SC_UNSEEN_DISPLAY] = "has display: none",
        [SC_UNSEEN_VISIBILITY] = "has visibility: hidden",
        [SC_UNSEEN_OPACITY] = "is transparent",
        [SC_UNSEEN_NO_SIZE] = "has no size",
        [SC_UNSEEN_CLIPPED] = "clips what is in it",
        [SC_UNSEEN_OFF_PAGE] = "is outside the page",
        [HOW_COVERED] = "is in front",
        [HOW_BELOW] = "lies behind the background",
    };
    g_autofree char *key = key_of(review, how, culprit);
    ScFault *fault = sc_review_add(review, SC_LOOK_HIDDEN, key, index);
    if (fault->reason != NULL)
        return;
    g_autofree char *name = sc_scene_short_selector(review->now, culprit);
    bool is_locked = how == SC_UNSEEN_CLIPPED && culprit <= review->now->body;
    fault->culprit = culprit;
    fault->cause =
        is_locked ? g_strdup("the page does not scroll") : g_strconcat(name, " ", causes[how], NULL);
    fault->reason = g_strconcat("can no longer be seen: ", fault->cause, NULL);
}

static bool is_reported_cover(const ScReview *review, int cover)
{
    SC_EACH_POINTER (const ScFault, fault, review->faults_of[SC_LOOK_COVERED]) {
        if (fault->culprit == cover)
            return true;
    }
    return false;
}

static void judge_covered(ScReview *review, int index, int peer)
{
    int cover = sc_scene_floating_cover(review->now, index);
    if (review->before->elements[peer].hit != peer ||
        (review->now->look->is_state && !review->now->visuals[cover].was_shown) ||
        is_reported_cover(review, cover) || !sc_scene_is_whole(review->now, index) ||
        (sc_scene_is_stacked(review->now, index, sc_scene_cover(review->now, index)) &&
         sc_review_excuse(review, review->now, index, "under a slide like it")))
        return;
    int below = SC_NO_ELEMENT;
    for (int at = index; at != cover && sc_scene_holds(review->now, cover, at);
         at = review->now->elements[at].parent)
        below = sc_css_is(&review->now->elements[at], SC_CSS_POSITION, "static") ? below : at;
    report(review, index, below != SC_NO_ELEMENT ? HOW_BELOW : HOW_COVERED,
           below != SC_NO_ELEMENT ? below : cover);
}

static void judge(ScReview *review, GHashTable *shown_anew, int index, int peer)
{
    const ScScene *scene = review->now;
    /* A control without text of its own is hidden as the text inside it is. */
    int part = index;
    while (scene->visuals[part].unseen == SC_SEEN && part + 1 < scene->elements[index].end)
        part++;
    const ScVisual *visual = &scene->visuals[part];
    int root = hidden_root(scene, index);
    int parent = scene->elements[root].parent;
    /* The end of a paragraph that is cut off is for compare/layout-broken. */
    bool is_cut_text = visual->unseen == SC_UNSEEN_CLIPPED && visual->hider != root &&
                       *scene->elements[MAX(parent, 0)].text != '\0' &&
                       scene->visuals[MAX(parent, 0)].unseen == SC_SEEN;
    review->is_accounted_for[peer] = true;
    if (review->peers->to_before[root] != SC_NO_ELEMENT && !scene->visuals[root].shows)
        review->is_accounted_for[review->peers->to_before[root]] = true;
    /* Only in what this press opened: the presses before it may have gone otherwise on the reference. */
    if (scene->look->is_state && !review->now->visuals[root].is_revealed &&
        !review->now->visuals[MAX(parent, 0)].is_revealed)
        return;
    if (visual->unseen == SC_SEEN || is_cut_text ||
        sc_review_excuse(review, scene, index, excuse_as_intended(review, shown_anew, part, root)))
        return;
    int control = scene->visuals[scene->elements[index].parent].control;
    if (control != SC_NO_ELEMENT && review->explained[control] != NULL)
        review->explained[index] = review->explained[control];
    else
        report(review, index, (int)visual->unseen,
               visual->unseen == SC_UNSEEN_OFF_PAGE || visual->unseen == SC_UNSEEN_NO_SIZE ? root
                                                                                           : visual->hider);
}

void sc_detect_hidden(ScReview *review)
{
    const ScScene *scene = review->now;
    /* The keys of the texts, images and controls that show, and did not. */
    g_autoptr(GHashTable) shown_anew = g_hash_table_new(NULL, NULL);
    for (int i = 0; i < scene->count; i++) {
        int peer = review->peers->to_before[i];
        if (sc_scene_shows_content(scene, i) &&
            (peer == SC_NO_ELEMENT || !sc_scene_shows_content(review->before, peer)) &&
            sc_content_key(scene->elements, i) != 0)
            g_hash_table_add(shown_anew, GSIZE_TO_POINTER(sc_content_key(scene->elements, i)));
    }
    for (int i = 1; i < scene->count; i++) {
        int peer = sc_review_peer(review, i);
        bool shows = scene->visuals[i].content != SC_CONTENT_NONE
                         ? sc_scene_shows_content(scene, i)
                         : scene->visuals[i].unseen == SC_SEEN || scene->visuals[i].shows;
        if (peer == SC_NO_ELEMENT || (shows && !sc_scene_is_behind(scene, i)) ||
            !sc_review_is_unreported(review, i) ||
            !(sc_scene_shows_content(review->before, peer) || is_icon_button(review->before, peer)) ||
            sc_scene_is_behind(review->before, peer) ||
            (review->peers->is_renamed[i] && scene->visuals[i].kind != review->before->visuals[peer].kind) ||
            sc_review_excuse(review, scene, i, excuse_as_unimportant(review->before, peer)))
            continue;
        if (shows)
            judge_covered(review, i, peer);
        else
            judge(review, shown_anew, i, peer);
    }
}
