/* What the preview's document no longer has: compare/landmark-missing and compare/control-missing. */
#include "checks/look/review.h"
#include "checks/look/rules/detectors.h"
#include "model/counts.h"
#include "model/words.h"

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
static bool has_lost_its_content(const ScReview *review, int landmark)
{
    int balance = 0;
    for (int i = landmark; i < review->before->elements[landmark].end; i++) {
        if (sc_scene_shows_content(review->before, i) && !review->before->visuals[i].is_left_out)
            balance += review->peers->to_now[i] == SC_NO_ELEMENT ? 1 : -3;
    }
    return balance > 0;
}

/* What a form has in common with the others of a list. */
static char *form_key(const ScScene *scene, int index)
{
    return g_strdup_printf("%u %s", scene->visuals[index].kind, scene->elements[index].source);
}

/* The sorts of the preview's new landmarks, and the keys of its forms, each to how many hold a control. */
static GHashTable *list_successors(const ScReview *review)
{
    const ScScene *now = review->now;
    GHashTable *successors = sc_counts_new();
    for (int i = 1; i < now->count; i++) {
        const char *sort = now->visuals[i].has_content ? landmark_of(now, i) : NULL;
        int peer = review->peers->to_before[i];
        if (sort != NULL && (peer == SC_NO_ELEMENT || landmark_of(review->before, peer) == NULL))
            sc_counts_add(successors, sort, now->visuals[i].has_control);
        g_autofree char *key = sc_text_equal(sort, "form") ? form_key(now, i) : NULL;
        if (key != NULL)
            sc_counts_add(successors, key, now->visuals[i].has_control);
    }
    return successors;
}

static bool offers(GHashTable *successors, const char *key, bool needs_control)
{
    return needs_control ? sc_counts_get(successors, key) > 0 : g_hash_table_contains(successors, key);
}

static bool is_pager(const ScScene *scene, int landmark)
{
    int balance = 0;
    for (int i = landmark; i < scene->elements[landmark].end; i++) {
        const ScDrawn *element = &scene->elements[i];
        if (sc_text_matches(element->label, "pagin") || sc_text_matches(element->classes, "pagin|pager"))
            return true;
        if (*element->text != '\0')
            balance += sc_words_match(element->text, "^[\\d\\W]+$|<next>") ? 1 : -1;
    }
    return balance > 0;
}

/* Judged by the reference's most repeated kind of content. A list that scrolls on, or is shorter, has not. */
static bool shows_as_many_records(const ScReview *review, int pager)
{
    g_autoptr(GHashTable) counts = g_hash_table_new(NULL, NULL);
    guint most = 0;
    guint commonest = 0;
    for (int i = 0; i < review->before->count; i++) {
        gpointer kind = GUINT_TO_POINTER(review->before->visuals[i].kind);
        if (!sc_scene_shows_content(review->before, i) || sc_scene_holds(review->before, pager, i))
            continue;
        guint count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, kind)) + 1;
        g_hash_table_insert(counts, kind, GUINT_TO_POINTER(count));
        commonest = count > most ? GPOINTER_TO_UINT(kind) : commonest;
        most = MAX(most, count);
    }
    for (int i = 0; i < review->now->count; i++)
        most -= review->now->visuals[i].kind == commonest && sc_scene_shows_content(review->now, i);
    return most == 0;
}

static const char *excuse_for_landmark(const ScReview *review, GHashTable *successors, int landmark,
                                       const char *sort)
{
    const ScScene *now = review->now;
    bool needs_control = review->before->visuals[landmark].has_control && !g_str_equal(sort, "footer");
    int peer = review->peers->to_now[landmark];
    bool has_its_place = peer > 0 && now->visuals[peer].has_content &&
                         g_strcmp0(landmark_of(now, peer), sort) == 0 &&
                         (!needs_control || now->visuals[peer].has_control);
    g_autofree char *key = form_key(review->before, landmark);
    if (has_its_place || offers(successors, sort, needs_control))
        return "replaced by another of its sort";
    if (g_str_equal(sort, "form") && offers(successors, key, needs_control))
        return "one of a list of forms";
    if (g_str_equal(sort, "navigation") && is_pager(review->before, landmark) &&
        (sc_review_has_new_opener(review, "<more>|<next>") || !shows_as_many_records(review, landmark)))
        return "the list needs no pager now";
    const char *word = g_str_equal(sort, SEARCH)         ? "<*search>"
                       : g_str_equal(sort, "navigation") ? "<*menu>"
                                                         : NULL;
    return word != NULL && sc_review_has_new_opener(review, word) ? "a new button stands for it" : NULL;
}

void sc_detect_landmarks(ScReview *review)
{
    g_autoptr(GHashTable) successors = NULL;
    for (int i = review->before->body + 1; i < review->before->count; i++) {
        const char *sort = is_missed(review, i) ? landmark_of(review->before, i) : NULL;
        if (sort == NULL || !has_lost_its_content(review, i))
            continue;
        successors = successors != NULL ? successors : list_successors(review);
        if (!sc_review_excuse(review, review->before, i, excuse_for_landmark(review, successors, i, sort)))
            sc_review_add(review, SC_LOOK_LANDMARK, sort, i);
    }
    SC_EACH_POINTER (ScFault, fault, review->faults_of[SC_LOOK_LANDMARK]) {
        const char *label = review->before->elements[fault->culprit].label;
        g_autofree char *members = sc_scene_phrase(review->before, fault->members);
        fault->subject = *label != '\0' ? g_strdup_printf("%s: %s", fault->key, label) : g_strdup(fault->key);
        fault->message = g_strdup_printf("The %s is gone (%s)", fault->key, *label != '\0' ? label : members);
    }
}

/* The addresses of the controls that only the preview has. */
static GHashTable *list_new_addresses(const ScReview *review)
{
    GHashTable *new_addresses = g_hash_table_new(g_str_hash, g_str_equal);
    for (int i = 0; i < review->now->count; i++) {
        if (review->now->visuals[i].content == SC_CONTENT_CONTROL &&
            review->peers->to_before[i] == SC_NO_ELEMENT)
            g_hash_table_add(new_addresses, (gpointer)review->now->elements[i].source);
    }
    g_hash_table_remove(new_addresses, "");
    return new_addresses;
}

/* For each element of the preview, whether one of its children is new and is or holds a control. */
static bool *find_new_controls(const ScReview *review)
{
    bool *has_new_control = g_new0(bool, (gsize)review->now->count);
    for (int i = 1; i < review->now->count; i++) {
        int parent = review->now->elements[i].parent;
        has_new_control[parent] |=
            parent > review->now->body && review->peers->to_before[i] == SC_NO_ELEMENT &&
            review->peers->to_before[parent] != SC_NO_ELEMENT && review->now->visuals[i].has_control;
    }
    return has_new_control;
}

/* A link in running text, or to a heading, goes with that text, of which other rules speak. */
static bool went_with_its_text(const ScReview *review, int index, int root)
{
    const ScDrawn *link = &review->before->elements[index];
    const ScPeers *peers = review->peers;
    bool is_in_text = *review->before->elements[link->parent].text != '\0';
    if (*link->source == '#')
        return is_in_text || (link->opens != SC_NO_ELEMENT && peers->to_now[link->opens] == SC_NO_ELEMENT);
    return is_in_text && (root != index || peers->is_renamed[peers->to_now[link->parent]]);
}

void sc_detect_controls(ScReview *review)
{
    const ScScene *before = review->before;
    g_autoptr(GHashTable) new_addresses = list_new_addresses(review);
    g_autofree bool *has_new_control = find_new_controls(review);
    for (int i = 1; i < before->count; i++) {
        const ScDrawn *control = &before->elements[i];
        if (before->visuals[i].content != SC_CONTENT_CONTROL || review->peers->to_now[i] != SC_NO_ELEMENT ||
            !is_missed(review, i))
            continue;
        int root = sc_review_gone_root(review, i);
        const char *excuse = NULL;
        if (g_hash_table_contains(new_addresses, control->source))
            excuse = "a new control has its address";
        else if (sc_drawn_is_link(control) && went_with_its_text(review, i, root))
            excuse = "went with its text";
        else if (has_new_control[review->peers->to_now[before->elements[root].parent]])
            excuse = "a new control has its place";
        else if (sc_review_is_in_later_step(review, before, i))
            excuse = "in a form's later step";
        g_autofree char *key = g_strdup_printf("%u", before->visuals[root].kind);
        if (!sc_review_excuse(review, before, i, excuse))
            sc_review_add(review, SC_LOOK_CONTROL, key, i);
    }
    SC_EACH_POINTER (ScFault, fault, review->faults_of[SC_LOOK_CONTROL])
        fault->reason = g_strdup(fault->members->len == 1 ? "is gone" : "are gone");
}
