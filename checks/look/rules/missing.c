/* What the preview's document no longer has: compare/landmark-missing and compare/control-missing. */
#include "checks/look/rules/detectors.h"

#include <string.h>

#define SEARCH "search box"

static bool is_search(const ScScene *scene, int index)
{
    const ScDrawn *element = &scene->elements[index];
    if (sc_drawn_is(element, "search") || g_str_equal(element->role, "search"))
        return true;
    int last = sc_drawn_is(element, "form") ? element->end : index + 1;
    for (int i = index; i < last; i++) {
        if (g_str_equal(scene->elements[i].type, "search") ||
            g_str_equal(scene->elements[i].role, "searchbox"))
            return true;
    }
    return false;
}

static bool is_of_the_page(const ScScene *scene, int index)
{
    int at = scene->elements[index].parent;
    while (at > 0 && !sc_words_have("article aside main nav section blockquote li", scene->elements[at].tag))
        at = scene->elements[at].parent;
    return at <= 0;
}

static bool is_called(const ScDrawn *element, const char *tag, const char *role)
{
    g_autofree char *site_wide = g_strconcat("site-", tag, NULL);
    return sc_drawn_is(element, tag) || g_str_equal(element->role, role) || g_str_equal(element->id, tag) ||
           sc_words_have(element->classes, site_wide) || g_str_equal(element->classes, tag);
}

/* Or NULL. */
static const char *landmark_of(const ScScene *scene, int index)
{
    const ScDrawn *element = &scene->elements[index];
    if (is_called(element, "header", "banner") && is_of_the_page(scene, index))
        return "header";
    if (is_called(element, "footer", "contentinfo") && is_of_the_page(scene, index))
        return "footer";
    if (sc_drawn_is(element, "nav") || g_str_equal(element->role, "navigation"))
        return "navigation";
    if (is_search(scene, index))
        return SEARCH;
    return sc_drawn_is(element, "form") || g_str_equal(element->role, "form") ? "form" : NULL;
}

static bool is_missed(const ScReview *review, int index)
{
    const ScVisual *visual = &review->before->visuals[index];
    return visual->shows && !visual->is_left_out && visual->dialog == SC_NO_ELEMENT &&
           !review->is_accounted_for[index];
}

/* Whether most of what it showed is nowhere in the preview. */
static bool has_lost_its_pieces(const ScReview *review, int landmark)
{
    int balance = 0;
    for (int i = landmark; i < review->before->elements[landmark].end; i++) {
        if (sc_scene_shows_content(review->before, i) && !review->before->visuals[i].is_left_out)
            balance += review->peers->to_now[i] == SC_NO_ELEMENT ? 1 : -3;
    }
    return balance > 0;
}

static bool holds_a_control(const ScScene *scene, int index)
{
    for (int i = index; i < scene->elements[index].end; i++) {
        if (scene->visuals[i].content == SC_CONTENT_CONTROL)
            return true;
    }
    return false;
}

/* What a form has in common with the others of a list. */
static char *form_key(const ScScene *scene, int index)
{
    return g_strdup_printf("%u %s", scene->visuals[index].kind, scene->elements[index].source);
}

/* The sorts of the preview's new landmarks, and the keys of its forms, each to whether one holds a control.
 */
static GHashTable *list_successors(const ScReview *review)
{
    const ScScene *now = review->now;
    GHashTable *successors = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (int i = 1; i < now->count; i++) {
        const char *sort = now->visuals[i].has_content ? landmark_of(now, i) : NULL;
        int peer = review->peers->to_before[i];
        bool is_new = sort != NULL && (peer == SC_NO_ELEMENT || landmark_of(review->before, peer) == NULL);
        char *keys[] = {is_new ? g_strdup(sort) : NULL,
                        g_strcmp0(sort, "form") == 0 ? form_key(now, i) : NULL};
        for (size_t n = 0; n < G_N_ELEMENTS(keys); n++) {
            if (keys[n] == NULL)
                continue;
            bool has_control = g_hash_table_lookup(successors, keys[n]) != NULL || holds_a_control(now, i);
            g_hash_table_insert(successors, keys[n], GINT_TO_POINTER(has_control));
        }
    }
    return successors;
}

static bool offers(GHashTable *successors, const char *key, bool needs_control)
{
    return needs_control ? g_hash_table_lookup(successors, key) != NULL
                         : g_hash_table_contains(successors, key);
}

/* Whether a landmark of its sort is new, has its place, or is one more of a kind, as the forms of a list are.
 */
static bool has_successor(const ScReview *review, GHashTable *successors, int landmark, const char *sort)
{
    const ScScene *now = review->now;
    bool needs_control = holds_a_control(review->before, landmark) && !g_str_equal(sort, "footer");
    int peer = review->peers->to_now[landmark];
    bool has_its_place = peer > 0 && now->visuals[peer].has_content &&
                         g_strcmp0(landmark_of(now, peer), sort) == 0 &&
                         (!needs_control || holds_a_control(now, peer));
    g_autofree char *key = form_key(review->before, landmark);
    return has_its_place || offers(successors, sort, needs_control) ||
           (g_str_equal(sort, "form") && offers(successors, key, needs_control)) ||
           (g_str_equal(sort, SEARCH) && sc_review_has_new_opener(review, "<*search>")) ||
           (g_str_equal(sort, "navigation") && sc_review_has_new_opener(review, "<*menu>"));
}

static void find_landmarks(ScReview *review)
{
    g_autoptr(GHashTable) successors = NULL;
    for (int i = review->before->body + 1; i < review->before->count; i++) {
        const char *sort = is_missed(review, i) ? landmark_of(review->before, i) : NULL;
        if (sort == NULL || !has_lost_its_pieces(review, i))
            continue;
        successors = successors != NULL ? successors : list_successors(review);
        if (!has_successor(review, successors, i, sort))
            sc_review_add(review, SC_LOOK_LANDMARK, sort, i);
    }
}

static void word_landmark(const ScReview *review, ScFault *fault, const char *members)
{
    const ScDrawn *element = &review->before->elements[sc_fault_first(fault)];
    fault->subject = *element->label != '\0' ? g_strdup_printf("%s: %s", fault->key, element->label)
                                             : g_strdup(fault->key);
    fault->message = g_strdup_printf("The %s is gone (%s)", fault->key,
                                     *element->label != '\0' ? element->label : members);
}

const ScDetector sc_detect_landmarks = {find_landmarks, word_landmark};

/* The addresses and words of the controls that only the preview has. */
static GHashTable *list_newcomers(const ScReview *review)
{
    GHashTable *newcomers = g_hash_table_new(g_str_hash, g_str_equal);
    for (int i = 0; i < review->now->count; i++) {
        if (review->now->visuals[i].content == SC_CONTENT_CONTROL &&
            review->peers->to_before[i] == SC_NO_ELEMENT)
            g_hash_table_add(newcomers, (gpointer)review->now->elements[i].source);
    }
    g_hash_table_remove(newcomers, "");
    return newcomers;
}

/* The outermost element around it that is gone too. */
static int gone_root(const ScReview *review, int index)
{
    while (review->peers->to_now[review->before->elements[index].parent] == SC_NO_ELEMENT)
        index = review->before->elements[index].parent;
    return index;
}

/* For each element of the preview, whether one of its children is new and is or holds a control. */
static bool *find_restocked(const ScReview *review)
{
    bool *is_restocked = g_new0(bool, (gsize)review->now->count);
    for (int i = 1; i < review->now->count; i++) {
        int parent = review->now->elements[i].parent;
        is_restocked[parent] |= parent > review->now->body && review->peers->to_before[i] == SC_NO_ELEMENT &&
                                review->peers->to_before[parent] != SC_NO_ELEMENT &&
                                holds_a_control(review->now, i);
    }
    return is_restocked;
}

static void find_controls(ScReview *review)
{
    const ScScene *before = review->before;
    g_autoptr(GHashTable) newcomers = list_newcomers(review);
    g_autofree bool *is_restocked = find_restocked(review);
    for (int i = 1; i < before->count; i++) {
        const ScDrawn *control = &before->elements[i];
        if (before->visuals[i].content != SC_CONTENT_CONTROL || review->peers->to_now[i] != SC_NO_ELEMENT ||
            !is_missed(review, i) || g_hash_table_contains(newcomers, control->source))
            continue;
        int root = gone_root(review, i);
        /* A link in running text, or to a heading, goes with that text, of which other rules speak. */
        bool is_in_text =
            sc_drawn_is_link(control) && (*before->elements[control->parent].text != '\0' ||
                                          (*control->source == '#' && control->opens != SC_NO_ELEMENT &&
                                           review->peers->to_now[control->opens] == SC_NO_ELEMENT));
        if ((is_in_text && (root != i || review->peers->is_renamed[review->peers->to_now[control->parent]] ||
                            *control->source == '#')) ||
            is_restocked[review->peers->to_now[before->elements[root].parent]])
            continue;
        g_autofree char *key = g_strdup_printf("%u", before->visuals[root].kind);
        sc_review_add(review, SC_LOOK_CONTROL, key, i);
    }
}

static void word_control(G_GNUC_UNUSED const ScReview *review, ScFault *fault, const char *members)
{
    fault->message = g_strdup_printf("%s %s gone", members, sc_fault_verb(fault, "is", "are"));
}

const ScDetector sc_detect_controls = {find_controls, word_control};
