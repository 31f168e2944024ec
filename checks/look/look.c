/* The rules of the passes look and phone. One review of a page finds the faults of them all. */
#include "checks/look/look.h"

#include "checks/look/complaint.h"
#include "checks/look/screens.h"

#include <string.h>

#define MAX_FINDINGS_OF_A_RULE 24
/* A shorter text may be in a lost paragraph by chance. */
#define MIN_TELLING_BYTES 12

extern const ScRule sc_look_rules[];

/* Findings are matched with the reference's by subject and cause, so a new fault must not share either. */
static bool has_namesake(const ScReview *review, const ScFault *fault)
{
    const ScReview *earlier = fault->old == NULL ? review->earlier : NULL;
    for (guint i = 0; earlier != NULL && i < earlier->faults_of[fault->kind]->len; i++) {
        const ScFault *other = earlier->faults_of[fault->kind]->pdata[i];
        if (g_str_equal(other->subject, fault->subject) ||
            (fault->cause != NULL && sc_text_equal(other->cause, fault->cause)))
            return true;
    }
    return false;
}

static const char *suffix_for(const ScReviews *reviews, const ScFault *fault)
{
    for (int i = 0; i < reviews->count; i++) {
        if (has_namesake(reviews->at[i].review, fault))
            return " (worse)";
    }
    return "";
}

/* A fault is listed once, with what the other widths show of it. Only some pages are drawn on tablets, so a
 * fault of the run's own screen goes without those. */
static void list_parts(const ScReviews *reviews, int index, const ScFault *fault, GString *parts,
                       GString *controls)
{
    sc_fault_list_parts(reviews->at[index].review, fault, parts, controls);
    for (const ScScreenReview *later = &reviews->at[index + 1]; later < reviews->at + reviews->count;
         later++) {
        if (later->screen.is_dark || (index == 0 && later->screen.widest_px != 0))
            continue;
        SC_EACH_POINTER (const ScFault, other, later->review->faults_of[fault->kind]) {
            if (other->is_dropped && (other->old == NULL) == (fault->old == NULL) &&
                g_str_equal(other->key, fault->key))
                sc_fault_list_parts(later->review, other, parts,
                                    later->screen.widest_px == 0 ? controls : NULL);
        }
    }
}

static void emit(const ScCheck *check, const ScReviews *reviews, int index, const ScFault *fault)
{
    const ScReview *review = reviews->at[index].review;
    ScScreen screen = reviews->at[index].screen;
    int now = fault->culprit;
    int before = SC_NO_ELEMENT;
    if (sc_fault_is_of_reference(fault)) {
        /* In the preview, what held it. */
        before = fault->culprit;
        int holder = before;
        while (review->peers->to_now[holder] == SC_NO_ELEMENT)
            holder = review->before->elements[holder].parent;
        now = review->peers->to_now[holder];
    } else if (now != SC_NO_ELEMENT && review->peers != NULL) {
        before = review->peers->to_before[now];
    }
    g_autofree char *selector = now != SC_NO_ELEMENT ? sc_scene_selector(review->now, now) : NULL;
    g_autofree char *theirs = before != SC_NO_ELEMENT ? sc_scene_selector(review->before, before) : NULL;
    const char *suffix = suffix_for(reviews, fault);
    g_autofree char *subject = g_strconcat(fault->subject, suffix, NULL);
    g_autofree char *cause = fault->cause != NULL ? g_strconcat(fault->cause, suffix, NULL) : NULL;
    g_autoptr(GString) parts = g_string_new(NULL);
    g_autoptr(GString) controls = g_string_new(NULL);
    list_parts(reviews, index, fault, parts, controls);
    /* Nothing is pressed on the screens that have loads of their own. */
    bool may_explain_a_press = check->run->passes & SC_PASS_PRESS && review->before != NULL &&
                               fault->old == NULL && fault->kind != SC_LOOK_CHANGED &&
                               screen.widest_px == 0 && !screen.is_dark;
    screen.is_dark = sc_look_is_dark(review->now->look);
    g_autofree char *clues = sc_fault_clues(review, fault, check->page->url);
    g_autofree char *complaint = sc_fault_complaint(review, fault);
    ScFinding evidence = {.rule = sc_look_rules[fault->kind].id,
                          .is_on_reference = fault->old != NULL,
                          .subject = subject,
                          .cause = cause,
                          .clues = clues,
                          .selector = selector,
                          .reference_selector = theirs,
                          .complaint = complaint,
                          .parts = parts->len > 0 ? parts->str : NULL,
                          .elements = may_explain_a_press && controls->len > 0 ? controls->str : NULL,
                          .variant = {review->now->look->is_resized ? sc_screen_viewport(screen)
                                                                    : check->facts->variant.viewport,
                                      check->facts->variant.steps},
                          .screen = screen};
    g_autofree char *where = sc_reviews_say_where(reviews, index, fault);
    sc_check_emit(check, evidence, "%s%s", where, fault->message);
}

static void emit_kind(const ScCheck *check, ScFaultKind kind, bool on_all_screens)
{
    const ScReviews *reviews = sc_reviews_of(check);
    int screens = on_all_screens ? reviews->count : MIN(reviews->count, 1);
    int count = 0;
    /* The new ones first, since of two with one subject only the first is kept. */
    for (int turn = 0; turn < 2 * screens; turn++) {
        SC_EACH_POINTER (const ScFault, fault, reviews->at[turn % screens].review->faults_of[kind]) {
            if (fault->is_dropped || (fault->old != NULL) != (turn >= screens))
                continue;
            if (++count <= MAX_FINDINGS_OF_A_RULE)
                emit(check, reviews, turn % screens, fault);
            else
                sc_run_add_gap(check->run, "On some pages %s has more faults than the %d that are listed.",
                               sc_look_rules[kind].id, MAX_FINDINGS_OF_A_RULE);
        }
    }
}

/* Both lists are in the page's order, so the search starts at `*next`, where the last one ended. */
static bool mentions_any(const GPtrArray *starts, const char *block, guint *next)
{
    for (guint i = 0; i < starts->len; i++) {
        guint at = (*next + i) % starts->len;
        const char *start = starts->pdata[at];
        if (strlen(start) >= MIN_TELLING_BYTES ? strstr(block, start) != NULL
                                               : g_str_has_prefix(block, start)) {
            *next = at;
            return true;
        }
    }
    return false;
}

void sc_look_excuse(ScContentDiff *diff, const ScCheck *check)
{
    static const char *const tags[SC_BLOCK_KIND_COUNT] = {[SC_BLOCK_IMAGE] = "img",
                                                          [SC_BLOCK_TABLE] = "table",
                                                          [SC_BLOCK_LIST] = "ul ol dl",
                                                          [SC_BLOCK_CODE] = "pre",
                                                          [SC_BLOCK_FORM] = "form",
                                                          [SC_BLOCK_VIDEO] = "video",
                                                          [SC_BLOCK_FRAME] = "iframe embed object"};
    const ScReview *review = check->run->passes & SC_PASS_LOOK ? sc_reviews_of(check)->at[0].review : NULL;
    if (review == NULL || review->before == NULL)
        return;
    g_autoptr(GPtrArray) starts = g_ptr_array_new_with_free_func(g_free);
    int structures[SC_BLOCK_KIND_COUNT] = {0};
    for (int i = 0; i < review->before->count; i++) {
        const ScDrawn *element = &review->before->elements[i];
        int peer = review->peers->to_now[i];
        bool is_undrawn = peer == SC_NO_ELEMENT || review->now->visuals[peer].unseen == SC_UNSEEN_DISPLAY ||
                          review->now->visuals[peer].unseen == SC_UNSEEN_VISIBILITY;
        if (!review->is_accounted_for[i] || !is_undrawn || element->style == NULL)
            continue;
        if (*element->text != '\0')
            g_ptr_array_add(starts,
                            g_utf8_substring(element->text, 0,
                                             MIN(g_utf8_strlen(element->text, -1), MIN_TELLING_BYTES * 2)));
        for (int kind = 0; kind < SC_BLOCK_KIND_COUNT; kind++)
            structures[kind] += tags[kind] != NULL && sc_words_have(tags[kind], element->tag);
    }
    for (int kind = 0; kind < SC_BLOCK_KIND_COUNT; kind++)
        diff->lost[kind] -= structures[kind];
    guint next = 0;
    SC_EACH (ScDiffItem, item, diff->items) {
        if (item->rarer && mentions_any(starts, item->block->text, &next))
            *item = (ScDiffItem){.block = item->block, .explained = true};
    }
}

/* With a reference, these wait for the comparison, which tells old faults from new and causes from effects.
 * What only another screen shows always waits, to be confirmed. */
static void check_alone(const ScCheck *check)
{
    if (check->run->reference == NULL || !sc_variant_is_loaded(check->facts->variant))
        emit_kind(check, (ScFaultKind)(check->rule - sc_look_rules), false);
}

static void check_pair(const ScCheck *check)
{
    emit_kind(check, (ScFaultKind)(check->rule - sc_look_rules), true);
}

/* What the run's own screen shows has been added by now, and is not added twice. */
void sc_look_check_screens(const ScCheck *check)
{
    bool has_other_screens =
        sc_drawing_on(check->facts, sc_screen_phone) != NULL || check->facts->screens->len > 0;
    for (ScFaultKind kind = 0; kind < SC_LOOK_HIDDEN && has_other_screens; kind++)
        emit_kind(check, kind, true);
}

static const ScFacts *same_state(const ScFacts *facts, ScVariant variant)
{
    SC_EACH_POINTER (const ScFacts, state, facts->states) {
        if (sc_trail_equal(state->variant.steps, variant.steps) &&
            g_strcmp0(state->variant.viewport, variant.viewport) == 0)
            return state;
    }
    return NULL;
}

/* Compares what the same presses revealed. The rules that need no reference have had their say on it. */
static void compare_states(const ScCheck *check)
{
    ScCheck later = *check;
    SC_EACH_POINTER (const ScFacts, state, check->facts->states) {
        later.facts = state;
        const ScLook *now = sc_drawing_on(later.facts, (ScScreen){0});
        const ScLook *before =
            sc_drawing_on(same_state(check->reference, later.facts->variant), (ScScreen){0});
        if (now == NULL || before == NULL)
            continue;
        g_autoptr(ScReview) review = sc_review_new(now, before, NULL, NULL);
        ScReviews only = {{{.review = review}}, 1};
        sc_review_tell_excuses(review, check);
        for (guint n = 0; n < MIN(review->faults->len, MAX_FINDINGS_OF_A_RULE); n++) {
            const ScFault *fault = review->faults->pdata[n];
            if (fault->kind >= SC_LOOK_HIDDEN && !fault->is_dropped)
                emit(&later, &only, 0, fault);
        }
    }
}

/* It runs whatever became of the reference's page, and also speaks for the rules that waited. */
static void check_first_pair(const ScCheck *check)
{
    for (ScFaultKind kind = 0; kind <= SC_LOOK_HIDDEN; kind++) {
        if ((sc_look_rules[kind].pass & ~check->run->passes) == 0)
            emit_kind(check, kind, true);
    }
    const ScReviews *reviews = sc_reviews_of(check);
    bool is_broken = false;
    for (int i = 0; i < reviews->count; i++)
        is_broken |= sc_review_is_broken(reviews->at[i].review);
    /* A page whose load had the same inputs on both sites was not measured, but its actions may differ. */
    if (reviews->count == 0 || (reviews->at[0].review->before != NULL && !is_broken))
        compare_states(check);
}

#define BLOCKS .pass = SC_PASS_LOOK, .gate = SC_GATE_ERROR
#define ALONE .page = check_alone
#define PAIRED .pair = check_pair

/* In the order of ScFaultKind. */
const ScRule sc_look_rules[] = {
    SC_RULE("look/sideways-scroll", WARNING, "Page scrolls sideways",
            "The page itself scrolls sideways. A table or code block that scrolls in its own box is fine.",
            "Let the element shrink or wrap, or give it a box with overflow-x: auto.", BLOCKS, ALONE),
    SC_RULE("look/control-covered", WARNING, "Control is covered",
            "A visible link, button or field cannot be clicked wherever it is scrolled to, because another "
            "element takes the click. Not behind a dialog or a consent banner that can be closed.",
            "Move or remove the element in front, or give it pointer-events: none.", BLOCKS, ALONE),
    SC_RULE("look/text-invisible", WARNING, "Text cannot be seen",
            "Text has practically the colour of what is behind it: a contrast under 1.2.",
            "Correct the colour, or restore the background. Look for a variable that is no longer defined.",
            BLOCKS, ALONE),
    SC_RULE("look/image-distorted", WARNING, "Image is stretched", "An image is stretched by over a quarter.",
            "Set its height to auto, or use object-fit.", BLOCKS, ALONE),
    SC_RULE("look/viewport-missing", WARNING, "No viewport tag",
            "No viewport tag asks for the device's width, so a phone shows the desktop page shrunk.",
            "Add a viewport meta tag with width=device-width.", .pass = SC_PASS_PHONE, .gate = SC_GATE_ERROR,
            ALONE),
    SC_RULE(
        "compare/hidden", WARNING, "Content is hidden",
        "Text, an image or a control that production shows is still in the document, but can no longer be "
        "seen or reached. Not when a control now reveals it.",
        "Look for the rule of CSS that hides it." SC_IF_INTENDED, BLOCKS, .needs = SC_NEEDS_LOAD,
        .reads = {"outline"}, .quotes_preview_only = true, .pair = check_first_pair),
    SC_RULE("compare/landmark-missing", WARNING, "Part of the page is gone",
            "The header, a navigation, the footer, the search box or a form is gone.",
            "Look for a template that is no longer included." SC_IF_INTENDED, BLOCKS, PAIRED),
    SC_RULE("compare/control-missing", WARNING, "Control is gone",
            "A link, button or field is gone, and no renamed one has its place.",
            "Restore it." SC_IF_INTENDED, .pass = SC_PASS_LOOK, PAIRED,
            SC_EXPLAINED_BY({"compare/keyboard-lost", .relation = SC_SAME_SUBJECT})),
    SC_RULE("compare/layout-broken", WARNING, "Text overlaps or is cut off",
            "Text that could be read now overlaps other text, or is cut off without an ellipsis.",
            "Look for a fixed height, a negative margin or a new position." SC_IF_INTENDED, BLOCKS, PAIRED,
            .quotes_preview_only = true),
    SC_RULE("compare/style-lost", WARNING, "Styles are lost",
            "Controls or blocks that were styled fell back to the browser's defaults, although they have "
            "their classes.",
            "Check what the build purges, and that no class was renamed on one side only." SC_IF_INTENDED,
            BLOCKS, PAIRED, .quotes_preview_only = true),
    SC_RULE(
        "compare/look-changed", WARNING, "Look changed",
        "The same elements look different: colour, font, size, spacing, arrangement, or an image's pixels.",
        "Restore the style." SC_IF_INTENDED, .pass = SC_PASS_LOOK, PAIRED),
    {0},
};
