/* Tells what was put away on purpose from what is lost. The run's presses say so where they can: what one
 * showed is not lost, and a new button that did nothing opens nothing. But only a sample of the controls is
 * pressed, so for the others this guesses from the markup. */
#include "checks/look/rules/detectors.h"

#include "model/gathered/exploration.h"
#include "model/words.h"

/* A control opens what lies so many levels of the tree from it. */
#define MAX_OPENER_DISTANCE 3
#define MAX_TOOLBAR_ELEMENTS 20
/* A guess reads the whole page. After so many for one kind of element, the rest share the last. */
#define MAX_GUESSES_OF_A_KIND 100

typedef struct {
    int count;
    int root;
    const char *excuse;
} Guess;

static void mark_what_it_shows(ScReview *review, const ScLook *state)
{
    g_autoptr(ScScene) scene = sc_scene_new(state);
    g_autoptr(ScScene) arrival = sc_scene_new(state->arrival);
    const ScPeers *peers = sc_look_peers(state, review->now->look);
    const int *at_first = sc_look_peers(state, state->arrival)->to_before;
    for (int i = 0; i < scene->count; i++) {
        if (peers->to_before[i] != SC_NO_ELEMENT && !peers->is_renamed[i] &&
            sc_scene_shows_content(scene, i) &&
            (at_first[i] == SC_NO_ELEMENT || !sc_scene_shows_content(arrival, at_first[i])))
            review->now->visuals[peers->to_before[i]].is_shown_by_press = true;
    }
}

/* Actions were tried on the page's first load, on the run's own screen or the phone's. Gives the uid that the
 * element has there, or 0. */
static int uid_when_pressed(const ScReview *review, int index, bool on_phone)
{
    const ScLook *look = sc_facts_get(review->pressed, on_phone ? SC_FACT_PHONE_LOOK : SC_FACT_LOOK);
    if (look == NULL || !look->is_whole)
        return 0;
    int same = look == review->now->look ? index : sc_look_peers(review->now->look, look)->to_before[index];
    return same != SC_NO_ELEMENT ? g_array_index(look->elements, ScDrawn, same).uid : 0;
}

static bool shows_control(const ScReview *review, const ScControl *control)
{
    for (int i = 0; i < review->now->count; i++) {
        if (sc_visual_is_on_show(&review->now->visuals[i]) &&
            uid_when_pressed(review, i, control->on_phone) == control->uid)
            return true;
    }
    return false;
}

/* What an action showed on one screen, it shows on any other that has its control. */
static bool can_be_reached(const ScReview *review, const ScFacts *state)
{
    const ScExploration *exploration = sc_exploration_of(review->pressed);
    for (guint i = 0; exploration != NULL && i < exploration->attempts->len; i++) {
        const ScAttempt *attempt = exploration->attempts->pdata[i];
        const ScControl *first = attempt->control;
        if (first == NULL || !sc_trail_equal(attempt->variant.steps, state->variant.steps))
            continue;
        while (first->opener != NULL)
            first = first->opener;
        if (shows_control(review, first))
            return true;
    }
    return false;
}

bool sc_review_press_showed(ScReview *review, int index)
{
    if (!review->has_read_presses && review->pressed != NULL) {
        review->has_read_presses = true;
        SC_EACH_POINTER (const ScFacts, state, review->pressed->states) {
            const ScLook *look = sc_facts_get(state, SC_FACT_LOOK);
            if (look != NULL && look->is_whole && look->arrival != NULL &&
                (look->arrival == review->now->look || can_be_reached(review, state)))
                mark_what_it_shows(review, look);
        }
    }
    return review->now->visuals[index].is_shown_by_press;
}

static bool did_nothing_when_pressed(const ScReview *review, int index)
{
    const ScExploration *exploration = sc_exploration_of(review->pressed);
    for (guint i = exploration != NULL ? exploration->attempts->len : 0; i-- > 0;) {
        const ScAttempt *attempt = exploration->attempts->pdata[i];
        const ScControl *control = attempt->control;
        if (control != NULL && !sc_attempt_is_judged_by_aim(attempt) && control->opener == NULL &&
            control->on_phone == review->now->look->is_resized &&
            control->uid == uid_when_pressed(review, index, control->on_phone))
            return sc_outcome_effects(&attempt->outcome) == 0 && !control->current;
    }
    return false;
}

static bool is_pressable(const ScScene *scene, int index)
{
    const ScDrawn *element = &scene->elements[index];
    const ScVisual *visual = &scene->visuals[index];
    if (!sc_visual_is_on_show(visual))
        return false;
    if (visual->content == SC_CONTENT_CONTROL)
        return !sc_drawn_is_link(element) || *element->source == '#' || *element->source == '\0' ||
               g_str_has_prefix(element->source, "javascript:") || (element->flags & SC_DRAWN_TOGGLE);
    return index > 0 && visual->control == SC_NO_ELEMENT &&
           (sc_drawn_is(element, "label") ||
            (sc_css_is(element, SC_CSS_CURSOR, "pointer") &&
             !sc_css_is(&scene->elements[element->parent], SC_CSS_CURSOR, "pointer")));
}

/* One that the reference does not show, nor any like it, as it would the buttons of a new card. */
static bool is_new_opener(const ScReview *review, int index)
{
    const ScScene *before = review->before;
    const ScDrawn *element = &review->now->elements[index];
    if (!is_pressable(review->now, index) || review->now->visuals[index].dialog != SC_NO_ELEMENT ||
        (sc_drawn_is_field(element) && !sc_words_have("checkbox radio select-one", element->type)))
        return false;
    int peer = review->peers->to_before[index];
    if (peer != SC_NO_ELEMENT && is_pressable(before, peer))
        return (element->flags & ~before->elements[peer].flags & SC_DRAWN_TOGGLE) != 0;
    for (int i = 0; i < before->count && *element->classes != '\0' && !(element->flags & SC_DRAWN_TOGGLE);
         i++) {
        if (before->visuals[i].kind == review->now->visuals[index].kind && is_pressable(before, i))
            return false;
    }
    return !did_nothing_when_pressed(review, index);
}

bool sc_review_has_new_opener(const ScReview *review, const char *pattern)
{
    for (int i = 0; i < review->now->count; i++) {
        const ScDrawn *element = &review->now->elements[i];
        if (!is_new_opener(review, i))
            continue;
        g_autofree char *name = sc_scene_name(review->now, i);
        g_autofree char *all = g_strjoin(" ", name, element->label, element->id, element->classes, NULL);
        if ((element->flags & SC_DRAWN_TOGGLE) || sc_content_key(review->now->elements, i) == 0 ||
            sc_words_match(all, pattern))
            return true;
    }
    return false;
}

/* A control names it, something in it that is hidden too, or the box that clips it. An old control does not
 * open what it had open already, and only a stylesheet has closed. */
static bool is_named_by_control(const ScReview *review, int root, ScUnseen how)
{
    const ScScene *scene = review->now;
    bool is_closed_by_it = !sc_review_has_same_markup(review, root) ||
                           !review->before->visuals[review->peers->to_before[root]].shows;
    for (int i = 0; i < scene->count; i++) {
        const ScDrawn *control = &scene->elements[i];
        bool is_tab =
            g_str_equal(control->role, "tab") && g_str_equal(scene->elements[root].role, "tabpanel");
        bool names_it = control->opens != SC_NO_ELEMENT &&
                        (sc_scene_holds(scene, root, control->opens) ||
                         (control->opens == scene->elements[root].parent && how == SC_UNSEEN_CLIPPED));
        bool is_jump =
            sc_drawn_is_link(control) && !(control->flags & SC_DRAWN_TOGGLE) && *control->role == '\0';
        if ((is_tab || names_it) && is_pressable(scene, i) &&
            ((is_closed_by_it && !is_jump) || is_new_opener(review, i)))
            return true;
    }
    return false;
}

static bool has_new_opener_nearby(const ScReview *review, int root)
{
    const ScScene *scene = review->now;
    int at = root;
    for (int level = 0; level < MAX_OPENER_DISTANCE && at > scene->body;
         level++, at = scene->elements[at].parent) {
        int parent = scene->elements[at].parent;
        /* It, its neighbours, and the siblings that are small enough to be a toolbar. */
        SC_EACH_CHILD (scene, parent, sibling) {
            bool is_near = scene->elements[sibling].end == at || sibling == scene->elements[at].end ||
                           sibling == root ||
                           (level < 2 && parent > scene->body &&
                            scene->elements[sibling].end - sibling < MAX_TOOLBAR_ELEMENTS);
            for (int i = sibling; is_near && i < scene->elements[sibling].end; i++) {
                if (is_new_opener(review, i))
                    return true;
            }
        }
    }
    return false;
}

static bool is_switched_by_css(const ScScene *scene, int root, int hider, ScUnseen how)
{
    unsigned wanted = how == SC_UNSEEN_DISPLAY                                  ? SC_DRAWN_SWITCHED_DISPLAY
                      : how == SC_UNSEEN_OPACITY || how == SC_UNSEEN_VISIBILITY ? SC_DRAWN_SWITCHED_OPACITY
                                                                                : SC_DRAWN_SWITCHED_PLACE;
    return (scene->elements[hider].flags & wanted) ||
           (wanted == SC_DRAWN_SWITCHED_PLACE && (scene->elements[root].flags & wanted));
}

static bool holds_navigation(const ScScene *scene, int root)
{
    int links = 0;
    int contents = 0;
    for (int i = root; i < scene->elements[root].end; i++) {
        if (sc_drawn_is(&scene->elements[i], "nav") || g_str_equal(scene->elements[i].role, "navigation"))
            return true;
        links += scene->visuals[i].control != SC_NO_ELEMENT && scene->visuals[i].content != SC_CONTENT_NONE;
        contents += scene->visuals[i].content != SC_CONTENT_NONE;
    }
    return links >= 3 && links * 4 >= contents * 3;
}

/* Whether a sibling that is like it shows, or (for `shows` false) is not seen whole. */
static bool has_like_sibling(const ScScene *scene, int index, bool shows)
{
    SC_EACH_CHILD (scene, scene->elements[index].parent, sibling) {
        const ScVisual *visual = &scene->visuals[sibling];
        if (sibling != index && visual->has_content && visual->shows == shows &&
            sc_drawn_alike(&scene->elements[index], &scene->elements[sibling]))
            return true;
    }
    return false;
}

static bool takes_turns(const ScReview *review, int root)
{
    int peer = review->peers->to_before[root];
    if (root <= review->now->body || peer <= review->before->body)
        return false;
    /* Both sides show some of the set and not others, or a like element has come up in its place. */
    SC_EACH_CHILD (review->now, review->now->elements[root].parent, sibling) {
        int theirs = review->peers->to_before[sibling];
        bool has_come_up = review->now->visuals[sibling].shows &&
                           (theirs == SC_NO_ELEMENT || !review->before->visuals[theirs].shows);
        if (has_come_up && sc_drawn_alike(&review->now->elements[sibling], &review->before->elements[peer]) &&
            (theirs != SC_NO_ELEMENT || has_like_sibling(review->before, peer, false) ||
             g_str_equal(review->now->elements[sibling].classes, review->before->elements[peer].classes)))
            return true;
    }
    return review->now->visuals[root].unseen == SC_UNSEEN_CLIPPED &&
           has_like_sibling(review->now, root, true) && has_like_sibling(review->before, peer, false);
}

static const char *excuse_for(const ScReview *review, int root, int hider, ScUnseen how)
{
    const ScScene *scene = review->now;
    if (!scene->visuals[root].shows && takes_turns(review, root))
        return "another slide has its turn";
    /* The press that led here has opened it already, although another may undo its clipping. */
    if (review->now->visuals[root].is_revealed && (how != SC_UNSEEN_CLIPPED || hider != root))
        return NULL;
    const ScDrawn *details =
        &scene->elements[how == SC_UNSEEN_DISPLAY ? MAX(scene->elements[root].parent, 0) : root];
    if (sc_drawn_is(details, "details") && (details->flags & SC_DRAWN_TOGGLE) &&
        (how == SC_UNSEEN_DISPLAY || how == SC_UNSEEN_NO_SIZE))
        return "in a closed <details>";
    if (is_switched_by_css(scene, root, hider, how))
        return "shown on hover or by a checkbox";
    if (is_named_by_control(review, root, how))
        return "a control says that it opens it";
    if (has_new_opener_nearby(review, root))
        return "a new button is next to it";
    if (holds_navigation(scene, root) &&
        sc_review_has_new_opener(review, "<*menu>|drawer|sidebar|toggle|filter"))
        return "links behind a new menu button";
    return NULL;
}

const char *sc_review_guess_way_to(ScReview *review, int root, int hider, ScUnseen how)
{
    gpointer kind = GUINT_TO_POINTER(review->now->visuals[root].kind);
    if (!g_hash_table_contains(review->guesses, kind))
        g_hash_table_insert(review->guesses, kind, g_new0(Guess, 1));
    Guess *last = g_hash_table_lookup(review->guesses, kind);
    if (last->count == 0 || (last->root != root && last->count < MAX_GUESSES_OF_A_KIND))
        *last = (Guess){last->count + 1, root, excuse_for(review, root, hider, how)};
    return last->excuse;
}

bool sc_scene_trails_off(const ScScene *scene, int index, int cutter)
{
    for (int at = index; at != SC_NO_ELEMENT && sc_scene_holds(scene, cutter, at);
         at = scene->elements[at].parent) {
        const ScDrawn *element = &scene->elements[at];
        bool is_one_line = sc_rect_height(element->box) < 3 * sc_css_number(element, SC_CSS_FONT_SIZE);
        if (sc_rect_area(element->box) > 0 &&
            (sc_css_is_set(element, SC_CSS_LINE_CLAMP) || sc_css_is_set(element, SC_CSS_MASK_IMAGE) ||
             (sc_css_is(element, SC_CSS_TEXT_OVERFLOW, "ellipsis") &&
              (is_one_line || scene->elements[index].box.bottom <= element->box.bottom))))
            return true;
    }
    return false;
}
