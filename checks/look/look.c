/* The rules of the passes look and phone. One review of a page finds the faults of them all. */
#include "checks/look/look.h"

#include "checks/compare/failed_files.h"
#include "checks/look/review.h"
#include "checks/look/rules/detectors.h"

#include <string.h>

#define MAX_FINDINGS_OF_A_RULE 24
/* A shorter text may be in a lost paragraph by chance. */
#define MIN_TELLING_BYTES 12

extern const ScRule sc_look_rules[];

typedef struct {
    ScReview *wide, *narrow; /* Either may be NULL. */
} Reviews;

static const ScLook *drawing(const ScFacts *facts, const char *name)
{
    const ScLook *look = facts != NULL ? sc_facts_get(facts, name) : NULL;
    return look != NULL && look->is_whole ? look : NULL;
}

static bool is_mostly_left_out(const ScScene *scene)
{
    int balance = 0;
    for (int i = 0; i < scene->count; i++) {
        if (sc_scene_shows_content(scene, i))
            balance += scene->visuals[i].is_left_out ? 1 : -1;
    }
    return balance > 0;
}

/* A desktop page that was narrowed may keep what no phone gets, such as an open drawer. */
static void confirm_on_phone(const ScCheck *check, ScReview *review)
{
    const ScLook *now = drawing(check->facts_on_phone, SC_FACT_PHONE_LOOK);
    const ScLook *before =
        review->before != NULL ? drawing(check->reference_on_phone, SC_FACT_PHONE_LOOK) : NULL;
    if (now != NULL && (before != NULL || review->before == NULL)) {
        g_autoptr(ScReview) second = sc_review_new(now, before, NULL, check->facts);
        sc_review_drop_unconfirmed(review, second);
        return;
    }
    check->page->unfinished_passes |= SC_PASS_PHONE;
    SC_EACH_POINTER (ScFault, fault, review->faults)
        fault->is_dropped = true;
}

static void tell_excuse(gpointer excuse, gpointer element, gpointer check)
{
    sc_check_excuse(check, element, excuse);
}

static ScReview *review_at(const ScCheck *check, const ScFacts *reference, const char *name)
{
    const ScLook *now = drawing(check->facts, name);
    const ScLook *before = drawing(reference, name);
    if (now == NULL)
        return NULL;
    if (before != NULL && before->is_resized && !sc_look_fits_device(before) && sc_look_fits_device(now))
        before = NULL;
    const ScLook *before_again = before != NULL ? drawing(check->reference_again, name) : NULL;
    ScReview *review = sc_review_new(now, before, before_again, check->facts);
    g_hash_table_foreach(review->excused, tell_excuse, (gpointer)check);
    if (drawing(check->facts_again, name) != NULL) {
        g_autoptr(ScReview) second =
            sc_review_new(drawing(check->facts_again, name), before_again != NULL ? before_again : before,
                          NULL, check->facts);
        sc_review_drop_unconfirmed(review, second);
    }
    if (now->is_resized && check->facts_on_phone != NULL)
        confirm_on_phone(check, review);
    return review;
}

static void *reviews_new(const ScCheck *check)
{
    Reviews *reviews = g_new0(Reviews, 1);
    const ScFacts *reference = check->reference_condition == SC_CONDITION_WORKING ? check->reference : NULL;
    if (check->condition != SC_CONDITION_WORKING || check->settings->status_only ||
        sc_file_newly_fails(check, SC_RESOURCE_STYLESHEET) ||
        (sc_page_lost_styles(check) && !sc_file_newly_fails(check, SC_RESOURCE_SCRIPT)))
        return reviews;
    if (reference != NULL && sc_file_was_mended(check, SC_RESOURCE_STYLESHEET)) {
        sc_run_add_gap(check->run, "The look of %s was not compared: a stylesheet failed on the reference.",
                       sc_url_text_local(check->page->url));
        reference = NULL;
    }
    const ScLook *look = sc_facts_get(check->facts, SC_FACT_LOOK);
    if (look != NULL && look->is_too_large)
        sc_run_add_gap(check->run,
                       "The look pass leaves out pages of over %d elements, whatever --timeout is.",
                       SC_LOOK_MAX_ELEMENTS);
    reviews->wide = review_at(check, reference, SC_FACT_LOOK);
    reviews->narrow = reviews->wide != NULL ? review_at(check, reference, SC_FACT_PHONE_LOOK) : NULL;
    if (reviews->wide != NULL && !reviews->wide->now->look->is_state &&
        is_mostly_left_out(reviews->wide->now))
        sc_run_add_gap(
            check->run,
            "Most of %s is masked, moves, or shows only when scrolled to, so its look was not judged.",
            sc_url_text_local(check->page->url));
    if (reviews->narrow != NULL)
        sc_review_drop_repeats(reviews->narrow, reviews->wide);
    return reviews;
}

static void reviews_free(void *data)
{
    Reviews *reviews = data;
    sc_review_free(reviews->wide);
    sc_review_free(reviews->narrow);
    g_free(reviews);
}

static const Reviews *reviews_of(const ScCheck *check)
{
    return sc_check_analysis(check, "look", reviews_new, reviews_free);
}

/* Findings are matched with the reference's by subject and cause, so a new fault must not share either. */
static bool has_namesake(const ScReview *review, const ScFault *fault)
{
    const ScReview *earlier = review != NULL && fault->old == NULL ? review->earlier : NULL;
    for (guint i = 0; earlier != NULL && i < earlier->faults_of[fault->kind]->len; i++) {
        const ScFault *other = earlier->faults_of[fault->kind]->pdata[i];
        if (g_str_equal(other->subject, fault->subject) ||
            (fault->cause != NULL && sc_text_equal(other->cause, fault->cause)))
            return true;
    }
    return false;
}

static void emit(const ScCheck *check, const ScReview *review, const ScFault *fault)
{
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
    const Reviews *reviews = reviews_of(check);
    const char *suffix =
        has_namesake(reviews->wide, fault) || has_namesake(reviews->narrow, fault) ? " (worse)" : "";
    g_autofree char *subject = g_strconcat(fault->subject, suffix, NULL);
    g_autofree char *cause = fault->cause != NULL ? g_strconcat(fault->cause, suffix, NULL) : NULL;
    const ScReview *narrow = review == reviews->wide ? reviews->narrow : NULL;
    g_autoptr(GString) parts = g_string_new(NULL);
    g_autoptr(GString) controls = g_string_new(NULL);
    sc_fault_list_parts(review, fault, narrow, parts, controls);
    bool may_explain_a_press = check->run->passes & SC_PASS_PRESS && review->before != NULL &&
                               fault->old == NULL && fault->kind != SC_LOOK_CHANGED;
    ScFinding evidence = {
        .rule = sc_look_rules[fault->kind].id,
        .is_on_reference = fault->old != NULL,
        .subject = subject,
        .cause = cause,
        .selector = selector,
        .reference_selector = theirs,
        .parts = parts->len > 0 ? parts->str : NULL,
        .elements = may_explain_a_press && controls->len > 0 ? controls->str : NULL,
        .variant = {review->now->look->is_resized ? "phone" : check->facts->variant.viewport,
                    check->facts->variant.steps}};
    sc_check_emit(check, evidence, "%s", fault->message);
}

static void emit_kind(const ScCheck *check, ScFaultKind kind, bool with_narrow)
{
    const Reviews *reviews = reviews_of(check);
    const ScReview *both[] = {reviews->wide, with_narrow ? reviews->narrow : NULL};
    int count = 0;
    /* The new ones first, since of two with one subject only the first is kept. */
    for (size_t turn = 0; turn < 4; turn++) {
        const ScReview *review = both[turn % 2];
        for (guint i = 0; review != NULL && i < review->faults->len; i++) {
            const ScFault *fault = review->faults->pdata[i];
            if (fault->kind != kind || fault->is_dropped || (fault->old != NULL) != (turn >= 2))
                continue;
            if (++count <= MAX_FINDINGS_OF_A_RULE)
                emit(check, review, fault);
            else
                sc_run_add_gap(check->run, "On some pages %s has more causes than the %d that are listed.",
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
    const ScReview *review = check->run->passes & SC_PASS_LOOK ? reviews_of(check)->wide : NULL;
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
 * What only the narrow window shows always waits, to be confirmed. */
static void check_alone(const ScCheck *check)
{
    if (check->run->reference == NULL || !sc_variant_is_loaded(check->facts->variant))
        emit_kind(check, (ScFaultKind)(check->rule - sc_look_rules), false);
}

static void check_pair(const ScCheck *check)
{
    emit_kind(check, (ScFaultKind)(check->rule - sc_look_rules), true);
}

/* What the wide window shows has been added by now, and is not added twice. */
void sc_look_check_phone(const ScCheck *check)
{
    for (ScFaultKind kind = 0; kind < SC_LOOK_HIDDEN && drawing(check->facts, SC_FACT_PHONE_LOOK) != NULL;
         kind++)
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
        const ScLook *now = drawing(later.facts, SC_FACT_LOOK);
        const ScLook *before = drawing(same_state(check->reference, later.facts->variant), SC_FACT_LOOK);
        if (now == NULL || before == NULL)
            continue;
        g_autoptr(ScReview) review = sc_review_new(now, before, NULL, NULL);
        g_hash_table_foreach(review->excused, tell_excuse, (gpointer)check);
        for (guint n = 0; n < MIN(review->faults->len, MAX_FINDINGS_OF_A_RULE); n++) {
            const ScFault *fault = review->faults->pdata[n];
            if (fault->kind >= SC_LOOK_HIDDEN && !fault->is_dropped)
                emit(&later, review, fault);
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
    const Reviews *reviews = reviews_of(check);
    if (reviews->wide != NULL && reviews->wide->before != NULL && !sc_review_is_broken(reviews->wide) &&
        (reviews->narrow == NULL || !sc_review_is_broken(reviews->narrow)))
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
        "Text, an image or a control that the reference shows is still in the document, but can no longer be "
        "seen or reached. Not when a control now reveals it.",
        "Look for the rule of CSS that hides it." SC_IF_INTENDED, BLOCKS, .needs = SC_NEEDS_LOAD,
        .reads = {"outline"}, .quotes_preview_only = true, .pair = check_first_pair),
    SC_RULE("compare/landmark-missing", WARNING, "Part of the page is gone",
            "The header, a navigation, the footer, the search box or a form is gone.",
            "Look for a template that is no longer included." SC_IF_INTENDED, BLOCKS, PAIRED,
            .follows_from = "compare/section-missing"),
    SC_RULE("compare/control-missing", WARNING, "Control is gone",
            "A link, button or field is gone, and no renamed one has its place.",
            "Restore it." SC_IF_INTENDED, .pass = SC_PASS_LOOK, PAIRED),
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
