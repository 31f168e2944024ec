/* What ties a fault of a page's look to other findings. */
#include "checks/roots/clues.h"
#include "checks/compare/wording.h"
#include "checks/look/review.h"

/* From 1, or 0 for an element that is no heading. */
static int level_of(const ScDrawn *element)
{
    const char *tag = element->tag;
    return tag[0] == 'h' && g_ascii_isdigit(tag[1]) && tag[2] == '\0' ? tag[1] - '0' : 0;
}

static void follow_section(GString *clues, const ScScene *scene, int heading)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (int i = heading; i < scene->elements[heading].end; i++)
        g_string_append(text, scene->elements[i].text);
    g_autofree char *key = sc_section_key(text->str);
    g_string_append_printf(clues, SC_CLUE_FOLLOWS(SC_SECTION_GONE), key);
}

/* It went with the headings in the same box, and with those that it stood below in a run of siblings. */
static void follow_sections(GString *clues, const ScReview *review, int gone)
{
    const ScScene *scene = review->before;
    int box = sc_review_gone_root(review, gone);
    for (int i = box; i < scene->elements[box].end; i++) {
        if (level_of(&scene->elements[i]) > 0)
            follow_section(clues, scene, i);
    }
    int above = G_MAXINT;
    for (int i = box - 1; i > 0 && above > 1; i--) {
        int level = level_of(&scene->elements[i]);
        if (level == 0 || level >= above)
            continue;
        above = level;
        if (sc_scene_holds(scene, scene->elements[i].parent, box))
            follow_section(clues, scene, i);
    }
}

/* A grid and its cells are laid out by one set of rules. */
static void join_layout(GString *clues, const ScScene *scene, int index, const char *url)
{
    int parent = scene->elements[index].parent;
    g_string_append_printf(clues, SC_CLUE_SAME("layout %s %d"), url, scene->elements[index].uid);
    if (parent > scene->body &&
        sc_text_matches(sc_css(&scene->elements[parent], SC_CSS_DISPLAY), "flex|grid"))
        g_string_append_printf(clues, SC_CLUE_SAME("layout %s %d"), url, scene->elements[parent].uid);
}

/* Scripts style elements through their style attribute. */
static bool lost_inline_style(const ScReview *review, int index)
{
    int peer = review->peers->to_before[index];
    return peer != SC_NO_ELEMENT && (review->before->elements[peer].flags & SC_DRAWN_INLINE_STYLE) &&
           !(review->now->elements[index].flags & SC_DRAWN_INLINE_STYLE);
}

char *sc_fault_clues(const ScReview *review, const ScFault *fault, const char *url)
{
    if (review->before == NULL)
        return NULL;
    GString *clues = g_string_new(NULL);
    int first = sc_fault_first(fault);
    if (sc_fault_is_of_reference(fault))
        follow_sections(clues, review, first);
    else if (lost_inline_style(review, first))
        g_string_append(clues, SC_CLUE_FOLLOWS(SC_SCRIPT_STOPPED));
    if (fault->kind == SC_LOOK_LANDMARK && g_str_equal(fault->key, "form"))
        g_string_append(clues, SC_CLUE_FOLLOWS(SC_FORM_GONE));
    if (fault->aspect != NULL && fault->aspect->is_layout && !review->now->look->is_state)
        join_layout(clues, review->now, first, url);
    return g_string_free(clues, clues->len == 0);
}
