/* Takes the pictures that the new causes still lack, by loading their pages again. */
#include "checks/registry.h"
#include "engine/pictures/retake.h"
#include "engine/stages/stages.h"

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

static bool is_due(const Subject *subject, Batch batch)
{
    if (sc_retake_find(subject->page, subject->finding, batch != CHECKED_SITE) != NULL)
        return false;
    if (batch == REFERENCE_LEADS)
        return sc_picture_starts_on_reference(subject->finding);
    return batch == CHECKED_SITE || sc_retake_find(subject->page, subject->finding, false) != NULL;
}

typedef struct {
    GArray *subjects;
    Batch next_batch;
    GPtrArray *retakes; /* Of the current batch. */
    unsigned awaited;
} Picturing;

/* One for each page that has a subject which is due. */
static void plan_retakes(ScEngine *engine, const Picturing *picturing, Batch batch)
{
    g_autoptr(GHashTable) by_page = g_hash_table_new(NULL, NULL);
    SC_EACH (const Subject, subject, picturing->subjects) {
        if (!is_due(subject, batch) || (batch != CHECKED_SITE && engine->side_count == 1))
            continue;
        ScRetake *retake = g_hash_table_lookup(by_page, subject->page);
        if (retake == NULL) {
            retake = sc_retake_new(engine, subject->page, batch != CHECKED_SITE);
            g_hash_table_insert(by_page, subject->page, retake);
            g_ptr_array_add(picturing->retakes, retake);
        }
        sc_retake_add(retake, subject->finding);
    }
}

static void start_next_batch(ScEngine *engine);

static void on_retaken(void *data)
{
    ScEngine *engine = data;
    if (--((Picturing *)engine->stage_state)->awaited == 0)
        start_next_batch(engine);
}

static void start_next_batch(ScEngine *engine)
{
    Picturing *picturing = engine->stage_state;
    g_ptr_array_set_size(picturing->retakes, 0);
    while (picturing->retakes->len == 0 && picturing->next_batch <= REFERENCE_FOLLOWS)
        plan_retakes(engine, picturing, picturing->next_batch++);
    picturing->awaited = picturing->retakes->len;
    for (guint i = 0; i < picturing->retakes->len; i++)
        sc_retake_start(picturing->retakes->pdata[i], on_retaken, engine);
    if (picturing->awaited == 0)
        sc_stage_done(engine);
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
    g_autoptr(ScPictureTally) tally = sc_picture_tally_new();
    g_autoptr(GHashTable) pages = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < run->pages->len; i++)
        g_hash_table_insert(pages, (gpointer)((ScPage *)run->pages->pdata[i])->url, run->pages->pdata[i]);
    /* First the findings that were pictured during the crawl, so that no page is loaded for their causes. */
    for (int is_pictured = 1; is_pictured >= 0; is_pictured--) {
        SC_EACH (const ScFinding, finding, run->findings) {
            Subject subject = {finding, g_hash_table_lookup(pages, finding->page), 0};
            const ScPage *page = subject.page;
            if (was_aimed_at(page, finding) != is_pictured ||
                (!is_pictured && !sc_retake_is_possible(page, finding)))
                continue;
            subject.rank = sc_picture_tally_admit(tally, finding);
            if (subject.rank > 0 && !is_pictured)
                g_array_append_val(subjects, subject);
        }
    }
    unsigned room = SC_MAX_PICTURED - MIN(sc_picture_tally_total(tally) - subjects->len, SC_MAX_PICTURED);
    g_array_sort(subjects, by_rank);
    return g_array_set_size(subjects, MIN(subjects->len, MAX(room, MIN_RETAKES)));
}

static void start(ScEngine *engine)
{
    *(Picturing *)engine->stage_state =
        (Picturing){.subjects = choose_subjects(engine->run),
                    .retakes = g_ptr_array_new_with_free_func((GDestroyNotify)sc_retake_free)};
    start_next_batch(engine);
}

static void finish(ScEngine *engine)
{
    const Picturing *picturing = engine->stage_state;
    g_ptr_array_unref(picturing->retakes);
    g_array_unref(picturing->subjects);
}

const ScStage sc_stage_screenshots = {.state_size = sizeof(Picturing), .start = start, .finish = finish};
