#include "engine/retakes.h"

#include "browser/steps/steps.h"
#include "checks/registry.h"
#include "engine/pictures.h"
#include "engine/retrace.h"
#include "model/counts.h"

/* For the rules that only the whole run can judge, however many pictures the crawl took. */
#define MIN_RETAKES 20

/* A finding that is to have pictures. */
typedef struct {
    const ScFinding *finding;
    ScPage *page;
    unsigned rank;
} Subject;

/* The site that has the element goes first, and the other then shows the same place. */
typedef enum {
    REFERENCE_LEADS,
    CHECKED_SITE,
    REFERENCE_FOLLOWS,
} Batch;

struct ScRetakes {
    ScEngine *engine;
    void (*on_done)(ScEngine *engine);
    GArray *subjects;
    Batch next_batch;
    GPtrArray *retakes; /* Of the current batch. */
    unsigned awaited;
};

/* Loads a page of one site again for its findings' pictures, and repeats the presses that showed them. Where
 * the other site has a picture, it shows the same place. */
typedef struct {
    ScRetakes *all;
    ScPage *page;
    int side;
    ScScreen screen; /* That it is loaded on, since a script may choose a theme or a layout only once. */
    ScStepOrder steps[6];
    GPtrArray *findings; /* const ScFinding * */
    GPtrArray *repeats;  /* The first reads the page. Each of the others then makes one finding's steps. */
    unsigned awaited;
} Retake;

static void free_retake(gpointer data)
{
    Retake *retake = data;
    g_ptr_array_unref(retake->repeats);
    g_ptr_array_unref(retake->findings);
    g_free(retake);
}

static const ScPicture *find_picture(const ScPage *page, const ScFinding *finding, bool of_reference)
{
    g_autofree char *key = sc_picture_key(sc_rule_of(finding), finding);
    return sc_pictures_find(page->pictures, key, of_reference);
}

/* A finding with steps is also pictured as the page loaded, in case that they lead away from it. */
static GPtrArray *plan(const ScFacts *facts, void *data)
{
    const Retake *retake = data;
    const ScTrail *steps = facts->variant.steps;
    bool of_reference = retake->side == SC_SIDE_REFERENCE;
    GPtrArray *wanted = sc_pictures_new();
    for (guint i = 0; i < retake->findings->len && !(of_reference && facts->status >= 400); i++) {
        const ScFinding *finding = retake->findings->pdata[i];
        if (steps != NULL && (!sc_trail_equal(steps, finding->variant.steps) ||
                              (facts->variant.viewport != NULL && finding->variant.viewport == NULL)))
            continue;
        const ScPicture *other = find_picture(retake->page, finding, !of_reference);
        ScPicture *picture = sc_picture_aim(retake->all->engine->run, finding, of_reference);
        if (other != NULL)
            cJSON_AddItemToObject(picture->aim, "frame", cJSON_Duplicate(other->frame, true));
        picture->after_steps = steps != NULL;
        if (picture->after_steps)
            cJSON_ReplaceItemInObject(picture->aim, "orTop", cJSON_CreateTrue());
        g_ptr_array_add(wanted, picture);
    }
    return wanted;
}

static bool start_next_batch(ScRetakes *all);

static void on_repeated(ScRepeat *repeat)
{
    Retake *retake = repeat->data;
    if (--retake->awaited > 0)
        return;
    sc_pictures_move(&repeat->page->pictures, &retake->page->pictures);
    ScRetakes *all = retake->all;
    if (--all->awaited == 0 && !start_next_batch(all))
        all->on_done(all->engine);
}

static void start_repeat(Retake *retake, ScRepeat order)
{
    order.settings = sc_engine_explore_settings(retake->all->engine);
    order.side = retake->side;
    order.plan_picture = plan;
    order.data = retake;
    retake->awaited++;
    g_ptr_array_add(retake->repeats, sc_repeat_start(&order));
}

static void on_read(ScRepeat *reading)
{
    Retake *retake = reading->data;
    g_autoptr(GHashTable) taken = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < retake->findings->len && reading->page->drawn && reading->page->status < 400; i++) {
        const ScFinding *finding = retake->findings->pdata[i];
        const ScTrail *steps = finding->variant.steps;
        if (steps == NULL || !g_hash_table_add(taken, (gpointer)steps))
            continue;
        ScRepeat order = {.page = reading->page, .must_audit = true, .on_done = on_repeated};
        sc_retrace(&order, retake->page, finding);
        start_repeat(retake, order);
    }
    on_repeated(reading);
}

static bool is_due(const Subject *subject, Batch batch)
{
    if (find_picture(subject->page, subject->finding, batch != CHECKED_SITE) != NULL)
        return false;
    if (batch == REFERENCE_LEADS)
        return sc_picture_starts_on_reference(subject->finding);
    return batch == CHECKED_SITE || find_picture(subject->page, subject->finding, false) != NULL;
}

static Retake *retake_for(ScRetakes *all, const Subject *subject, int side)
{
    ScScreen screen =
        sc_finding_is_on_sampled_screen(subject->finding) ? subject->finding->screen : (ScScreen){0};
    SC_EACH_POINTER (Retake, retake, all->retakes) {
        if (retake->page == subject->page && sc_screen_equal(retake->screen, screen))
            return retake;
    }
    Retake *retake = g_new(Retake, 1);
    *retake = (Retake){all,
                       subject->page,
                       side,
                       screen,
                       .steps = {{&sc_step_set_screen, &retake->screen},
                                 {&sc_step_load, NULL},
                                 {&sc_step_settle, NULL},
                                 {&sc_step_gather, NULL},
                                 {&sc_step_picture, NULL}},
                       .findings = g_ptr_array_new(),
                       .repeats = g_ptr_array_new_with_free_func((GDestroyNotify)sc_repeat_free)};
    g_ptr_array_add(all->retakes, retake);
    return retake;
}

/* One for each page and screen that has a subject which is due. */
static void plan_retakes(ScRetakes *all, Batch batch)
{
    int side = batch == CHECKED_SITE ? SC_SIDE_CHECKED : SC_SIDE_REFERENCE;
    SC_EACH (const Subject, subject, all->subjects) {
        if (is_due(subject, batch) && side < all->engine->side_count)
            g_ptr_array_add(retake_for(all, subject, side)->findings, (gpointer)subject->finding);
    }
}

/* Returns false if none is left. */
static bool start_next_batch(ScRetakes *all)
{
    g_ptr_array_set_size(all->retakes, 0);
    while (all->retakes->len == 0 && all->next_batch <= REFERENCE_FOLLOWS)
        plan_retakes(all, all->next_batch++);
    all->awaited = all->retakes->len;
    SC_EACH_POINTER (Retake, retake, all->retakes) {
        g_autoptr(ScUrl) url = sc_url_parse(retake->page->url);
        start_repeat(retake, (ScRepeat){.url = url, .steps = retake->steps, .on_done = on_read});
    }
    return all->awaited > 0;
}

/* Each rule has its first picture before any has its second, and errors come before warnings. */
static int by_rank(gconstpointer first, gconstpointer second)
{
    const Subject *a = first;
    const Subject *b = second;
    return a->rank != b->rank ? (int)a->rank - (int)b->rank
                              : (int)b->finding->severity - (int)a->finding->severity;
}

/* Also true if no picture came of it, since loading the page again would give none either. */
static bool was_aimed_at(const ScPage *page, const ScFinding *finding)
{
    g_autofree char *key = page->pictures != NULL ? sc_picture_key(sc_rule_of(finding), finding) : NULL;
    for (guint i = 0; key != NULL && i < page->pictures->len; i++) {
        if (g_str_equal(((const ScPicture *)page->pictures->pdata[i])->key, key))
            return true;
    }
    return false;
}

static GArray *choose_subjects(const ScRun *run)
{
    GArray *subjects = g_array_new(FALSE, FALSE, sizeof(Subject));
    g_autoptr(GHashTable) tally = sc_counts_new();
    g_autoptr(GHashTable) pages = g_hash_table_new(NULL, NULL);
    SC_EACH_POINTER (ScPage, page, run->pages)
        g_hash_table_insert(pages, (gpointer)page->url, page);
    /* First the findings that were pictured during the crawl, so that no page is loaded for their causes. */
    for (int is_pictured = 1; is_pictured >= 0; is_pictured--) {
        SC_EACH (const ScFinding, finding, run->findings) {
            Subject subject = {finding, g_hash_table_lookup(pages, finding->page), 0};
            const ScPage *page = subject.page;
            if (was_aimed_at(page, finding) != is_pictured ||
                (!is_pictured && !sc_can_retrace(page, finding)))
                continue;
            subject.rank = sc_picture_tally_admit(tally, finding);
            if (subject.rank > 0 && !is_pictured)
                g_array_append_val(subjects, subject);
        }
    }
    unsigned room = SC_MAX_PICTURED -
                    MIN((unsigned)sc_counts_get(tally, SC_ALL_PICTURED) - subjects->len, SC_MAX_PICTURED);
    g_array_sort(subjects, by_rank);
    return g_array_set_size(subjects, MIN(subjects->len, MAX(room, MIN_RETAKES)));
}

ScRetakes *sc_retakes_start(ScEngine *engine, void (*on_done)(ScEngine *engine))
{
    ScRetakes *all = g_new(ScRetakes, 1);
    *all = (ScRetakes){engine, on_done, choose_subjects(engine->run),
                       .retakes = g_ptr_array_new_with_free_func(free_retake)};
    if (!start_next_batch(all))
        g_clear_pointer(&all, sc_retakes_free);
    return all;
}

void sc_retakes_free(ScRetakes *retakes)
{
    if (retakes == NULL)
        return;
    g_ptr_array_unref(retakes->retakes);
    g_array_unref(retakes->subjects);
    g_free(retakes);
}
