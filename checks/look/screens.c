#include "checks/look/screens.h"

#include "checks/compare/failed_files.h"
#include "checks/look/rules/detectors.h"

const ScLook *sc_drawing_on(const ScFacts *facts, ScScreen screen)
{
    if (facts == NULL)
        return NULL;
    ScScreenSection section = sc_screen_section(screen);
    const ScLook *look = sc_facts_get(facts, section.name);
    for (guint i = 0; look == NULL && i < facts->screen_loads->len; i++)
        look = sc_facts_get(facts->screen_loads->pdata[i], section.name);
    return look != NULL && look->is_whole ? look : NULL;
}

/* The drawing of its `n`-th load on that screen, from 0, or NULL. */
static const ScLook *later_drawing(const ScFacts *facts, ScScreen screen, int n)
{
    ScScreenSection section = sc_screen_section(screen);
    SC_EACH_POINTER (const ScFacts, load, facts->screen_loads) {
        const ScLook *look = sc_facts_get(load, section.name);
        if (look != NULL && look->is_whole && n-- == 0)
            return look;
    }
    return NULL;
}

static bool was_ordered(const ScFacts *facts, ScScreen screen)
{
    for (guint i = 0; facts != NULL && i < facts->screens->len; i++) {
        if (sc_screen_equal(g_array_index(facts->screens, ScScreen, i), screen))
            return true;
    }
    return false;
}

static void note_unfinished(const ScCheck *check, ScScreen screen)
{
    check->page->unfinished_passes |= screen.is_dark ? SC_PASS_LOOK : SC_PASS_PHONE;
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

static void drop_new_faults(ScReview *review)
{
    SC_EACH_POINTER (ScFault, fault, review->faults)
        fault->is_dropped |= fault->old == NULL;
}

/* A page that was resized may keep what no visitor at that width gets, such as an open drawer. */
static void confirm_afresh(const ScCheck *check, ScReview *review, ScScreen screen)
{
    const ScLook *now = sc_drawing_on(check->facts_afresh, screen);
    const ScLook *before = review->before != NULL ? sc_drawing_on(check->reference_afresh, screen) : NULL;
    if (now != NULL && (before != NULL || review->before == NULL)) {
        for (int n = 1; now != NULL; now = later_drawing(check->facts_afresh, screen, n++)) {
            g_autoptr(ScReview) second = sc_review_new(now, before, NULL, check->facts);
            sc_review_drop_unconfirmed(review, second);
            const ScLook *next = before != NULL ? later_drawing(check->reference_afresh, screen, n) : NULL;
            before = next != NULL ? next : before;
        }
    } else if (was_ordered(check->facts_afresh, screen)) {
        note_unfinished(check, screen);
        drop_new_faults(review);
    } else if (was_ordered(check->facts, screen) &&
               (check->facts_afresh != NULL || check->reference_again != check->reference)) {
        /* They were not in doubt, since they repeated those of another screen, which now prove to be chance.
         */
        drop_new_faults(review);
    }
}

static void tell_excuse(gpointer excuse, gpointer element, gpointer check)
{
    sc_check_excuse(check, element, excuse);
}

void sc_review_tell_excuses(const ScReview *review, const ScCheck *check)
{
    g_hash_table_foreach(review->excused, tell_excuse, (gpointer)check);
}

static void add_review(ScReviews *reviews, const ScCheck *check, const ScFacts *reference, ScScreen screen)
{
    const ScLook *now = sc_drawing_on(check->facts, screen);
    const ScLook *before = sc_drawing_on(reference, screen);
    if ((now == NULL && was_ordered(check->facts, screen)) ||
        (before == NULL && was_ordered(reference, screen))) {
        note_unfinished(check, screen);
        return;
    }
    if (now == NULL)
        return;
    if (before != NULL && before->is_resized && !sc_look_fits_device(before) && sc_look_fits_device(now))
        before = NULL;
    const ScFacts *second_load =
        was_ordered(reference, screen) ? check->reference_afresh : check->reference_again;
    const ScLook *before_again = before != NULL ? sc_drawing_on(second_load, screen) : NULL;
    const ScLook *now_again = sc_drawing_on(check->facts_again, screen);
    ScReview *review = sc_review_new(now, before, before_again, check->facts);
    if (now_again != NULL) {
        g_autoptr(ScReview) second =
            sc_review_new(now_again, before_again != NULL ? before_again : before, NULL, check->facts);
        sc_review_drop_unconfirmed(review, second);
    }
    if (sc_screen_name(screen) != NULL)
        confirm_afresh(check, review, screen);
    reviews->at[reviews->count++] = (ScScreenReview){screen, review};
}

static void add_other_screens(ScReviews *reviews, const ScCheck *check, const ScFacts *reference)
{
    add_review(reviews, check, reference, sc_screen_phone);
    /* While the page is audited by itself, these may still be loading. */
    guint ordered = check->audit == NULL ? check->facts->screens->len : 0;
    for (guint i = 0; i < ordered && reviews->count <= SC_MAX_SCREENS; i++) {
        ScScreen screen = g_array_index(check->facts->screens, ScScreen, i);
        add_review(reviews, check, reference, screen);
        if (sc_screen_name(screen) != NULL)
            sc_run_keep_once(check->run, sc_screen_name(screen),
                             sc_run_remember(check->run, check->page, SC_REMEMBERED_SCREENS));
    }
    for (int i = 1; i < reviews->count; i++) {
        for (int other = 0; other < reviews->count; other++) {
            if (other != i && was_ordered(check->facts, reviews->at[i].screen) &&
                !reviews->at[other].screen.is_dark)
                sc_review_excuse_by_other_width(reviews->at[i].review, reviews->at[other].review);
        }
        for (int earlier = 0; earlier < i; earlier++)
            sc_review_drop_repeats(reviews->at[i].review, reviews->at[earlier].review);
    }
}

static void *reviews_new(const ScCheck *check)
{
    ScReviews *reviews = g_new0(ScReviews, 1);
    const ScFacts *reference = check->reference_condition == SC_CONDITION_WORKING ? check->reference : NULL;
    if (check->condition != SC_CONDITION_WORKING || check->settings->status_only ||
        sc_file_newly_fails(check, SC_RESOURCE_STYLESHEET) ||
        (sc_page_lost_styles(check) && !sc_file_newly_fails(check, SC_RESOURCE_SCRIPT)))
        return reviews;
    if (reference != NULL && sc_file_was_mended(check, SC_RESOURCE_STYLESHEET)) {
        sc_run_add_gap(check->run, "The look of %s was not compared: a stylesheet failed on production.",
                       sc_url_text_local(check->page->url));
        reference = NULL;
    }
    const ScLook *look = sc_facts_get(check->facts, SC_FACT_LOOK);
    if (look != NULL && look->is_too_large)
        sc_run_add_gap(check->run,
                       "The look pass leaves out pages of over %d elements, whatever --timeout is.",
                       SC_LOOK_MAX_ELEMENTS);
    add_review(reviews, check, reference, (ScScreen){0});
    if (reviews->count == 0)
        return reviews;
    const ScScene *own = reviews->at[0].review->now;
    if (!own->look->is_state && is_mostly_left_out(own))
        sc_run_add_gap(
            check->run,
            "Most of %s is masked, moves, or shows only when scrolled to, so its look was not judged.",
            sc_url_text_local(check->page->url));
    add_other_screens(reviews, check, reference);
    for (int i = 0; i < reviews->count; i++)
        sc_review_tell_excuses(reviews->at[i].review, check);
    return reviews;
}

static void reviews_free(void *data)
{
    ScReviews *reviews = data;
    for (int i = 0; i < reviews->count; i++)
        sc_review_free(reviews->at[i].review);
    g_free(reviews);
}

const ScReviews *sc_reviews_of(const ScCheck *check)
{
    return sc_check_analysis(check, "look", reviews_new, reviews_free);
}

static bool has_fault(const ScReview *review, const ScFault *fault)
{
    SC_EACH_POINTER (const ScFault, other, review->faults_of[fault->kind]) {
        if ((other->old == NULL) == (fault->old == NULL) && g_str_equal(other->key, fault->key))
            return true;
    }
    return false;
}

char *sc_reviews_say_where(const ScReviews *reviews, int index, const ScFault *fault)
{
    ScScreen screen = reviews->at[index].screen;
    if (screen.widest_px == 0)
        return g_strdup(sc_look_is_dark(reviews->at[index].review->now->look) ? "In dark mode: " : "");
    /* The ranges that follow may have the same fault. */
    int widest = screen.widest_px;
    for (const ScScreenReview *next = &reviews->at[index + 1];
         next < reviews->at + reviews->count && next->screen.width_px == widest + 1 &&
         has_fault(next->review, fault);
         next++)
        widest = next->screen.widest_px;
    return widest == screen.width_px ? g_strdup_printf("At %d px: ", widest)
                                     : g_strdup_printf("At %d to %d px: ", screen.width_px, widest);
}
