/* Compares each page with the reference's, if there is one. It loads the page again before it blames a
 * difference, or a fault that only another screen showed. */
#include "checks/compare/compare.h"
#include "engine/stages/confirmation.h"
#include "engine/stages/stages.h"
#include "explorer/repeat/repeat.h"

/* The pages that follow mostly have the same causes, which need no loads once these have confirmed them. */
#define MAX_RECHECKS 2
/* They wait in memory. */
#define MAX_WAITING 12

/* A page that seems to differ, while one side or both are loaded again. */
typedef struct {
    ScComparer *comparer;
    ScCrawlPage *page;
    ScRepeat *again[SC_SIDE_COUNT]; /* NULL for a load that was not asked for. */
    ScRepeat *afresh[SC_SIDE_COUNT];
    ScScreens screens; /* For `afresh`. */
    int awaited;
    ScConfirmation *confirmation; /* Once those loads are in. */
} Recheck;

static void free_recheck(Recheck *recheck)
{
    sc_confirmation_free(recheck->confirmation);
    sc_crawl_page_free(recheck->page);
    for (int side = 0; side < SC_SIDE_COUNT; side++) {
        sc_repeat_free(recheck->again[side]);
        sc_repeat_free(recheck->afresh[side]);
    }
    g_free(recheck);
}

static void add_record(cJSON *line, const char *name, const ScFacts *facts)
{
    if (facts != NULL)
        cJSON_AddItemReferenceToObject(line, name, facts->record);
}

/* For developers: appends what the rules were given to the job's `records_file`, as a line of JSON, so that
 * they can be tested without a browser. */
static void save_records(ScEngine *engine, const ScPairing *pairing)
{
    const char *path = engine->job->records_file;
    if (path == NULL)
        return;
    /* A record has all that a page said, with no secret taken out. */
    if (engine->run->secrets->len > 0) {
        sc_engine_stop(engine, "a run with credentials saves no records; unset SITECHECK_RECORDS");
        return;
    }
    g_autoptr(cJSON) line = cJSON_CreateObject();
    add_record(line, "preview", pairing->preview);
    add_record(line, "reference", pairing->reference);
    add_record(line, "previewAgain", pairing->preview_again);
    add_record(line, "referenceAgain", pairing->reference_again);
    add_record(line, "previewAfresh", pairing->preview_afresh);
    add_record(line, "referenceAfresh", pairing->reference_afresh);
    g_autofree char *text = cJSON_PrintUnformatted(line);
    FILE *file = fopen(path, "ae");
    bool is_written = file != NULL && fprintf(file, "%s\n", text) > 0;
    if (file == NULL || fclose(file) != 0 || !is_written)
        sc_engine_stop(engine, "could not write to %s, which SITECHECK_RECORDS names", path);
}

static ScPairing pairing_of(const ScEngine *engine, const ScCrawlPage *page)
{
    return (ScPairing){.settings = &engine->sides[SC_SIDE_CHECKED].audit,
                       .reference_settings = &engine->sides[SC_SIDE_REFERENCE].audit,
                       .preview = page->facts[SC_SIDE_CHECKED],
                       .reference = page->facts[SC_SIDE_REFERENCE]};
}

static const ScFacts *page_of(const ScRepeat *repeat)
{
    return repeat != NULL ? repeat->page : NULL;
}

static void compare_waiting(ScComparer *comparer);

/* One page's verdict on a cause may be what others wait for. */
static void conclude_rechecks(void *data)
{
    ScComparer *comparer = data;
    g_autoptr(GPtrArray) open = g_ptr_array_new();
    for (GList *link = comparer->rechecks.head, *next; link != NULL; link = next) {
        Recheck *recheck = link->data;
        next = link->next;
        if (recheck->confirmation == NULL)
            continue;
        if (sc_confirmation_conclude(recheck->confirmation)) {
            g_queue_delete_link(&comparer->rechecks, link);
            free_recheck(recheck);
        } else {
            g_ptr_array_add(open, recheck->confirmation);
        }
    }
    SC_EACH_POINTER (ScConfirmation, confirmation, open)
        sc_confirmation_start(confirmation, open, conclude_rechecks, comparer);
    compare_waiting(comparer);
    comparer->on_settled(comparer->data);
}

static void on_reloaded(ScRepeat *repeat)
{
    Recheck *recheck = repeat->data;
    ScComparer *comparer = recheck->comparer;

    if (--recheck->awaited > 0)
        return;
    ScPairing pairing = pairing_of(comparer->engine, recheck->page);
    pairing.reference_again = page_of(recheck->again[SC_SIDE_REFERENCE]);
    pairing.preview_again = page_of(recheck->again[SC_SIDE_CHECKED]);
    pairing.reference_afresh = page_of(recheck->afresh[SC_SIDE_REFERENCE]);
    pairing.preview_afresh = page_of(recheck->afresh[SC_SIDE_CHECKED]);
    if (comparer->agreement == NULL)
        comparer->agreement = sc_agreement_new(comparer->engine->run);
    recheck->confirmation = sc_confirmation_new(comparer->engine, comparer->agreement, &pairing);
    comparer->has_wavered = comparer->has_wavered || sc_confirmation_has_wavered(recheck->confirmation);
    save_records(comparer->engine, &pairing);
    conclude_rechecks(comparer);
}

static void reload(Recheck *recheck, int side, bool is_afresh)
{
    recheck->awaited++;
    (is_afresh ? recheck->afresh : recheck->again)[side] =
        sc_repeat_start(&(ScRepeat){.settings = sc_engine_explore_settings(recheck->comparer->engine),
                                    .side = side,
                                    .confirms = true,
                                    .url = recheck->page->facts[side]->url,
                                    .screens = is_afresh ? recheck->screens : (ScScreens){0},
                                    .on_done = on_reloaded,
                                    .data = recheck});
}

static void compare(ScComparer *comparer, ScCrawlPage *page)
{
    ScPairing pairing = pairing_of(comparer->engine, page);
    pairing.is_steady = !comparer->has_wavered && !comparer->engine->job->load.no_shortcuts;
    ScScreens screens = {0};
    ScDoubt doubt = sc_compare_unless_lost(&pairing, comparer->engine->run, &screens);
    if (doubt == SC_DOUBT_NONE) {
        save_records(comparer->engine, &pairing);
        sc_crawl_page_free(page);
        return;
    }
    Recheck *recheck = g_new(Recheck, 1);
    *recheck = (Recheck){.comparer = comparer, .page = page, .screens = screens};
    g_queue_push_tail(&comparer->rechecks, recheck);
    if (pairing.reference != NULL)
        reload(recheck, SC_SIDE_REFERENCE, false);
    if (pairing.reference != NULL && doubt >= SC_DOUBT_BOTH)
        reload(recheck, SC_SIDE_CHECKED, false);
    for (int side = 0; side < comparer->engine->side_count && doubt == SC_DOUBT_SCREENS; side++)
        reload(recheck, side, true);
}

static void compare_waiting(ScComparer *comparer)
{
    while (comparer->waiting.length > 0 && comparer->rechecks.length < MAX_RECHECKS)
        compare(comparer, g_queue_pop_head(&comparer->waiting));
}

void sc_comparer_take(ScComparer *comparer, ScCrawlPage *page)
{
    g_queue_push_tail(&comparer->waiting, page);
    compare_waiting(comparer);
    if (comparer->waiting.length > MAX_WAITING)
        compare(comparer, g_queue_pop_head(&comparer->waiting));
}

void sc_comparer_give_up(ScComparer *comparer)
{
    while (comparer->waiting.length > 0)
        compare(comparer, g_queue_pop_head(&comparer->waiting));
    for (Recheck *recheck; (recheck = g_queue_pop_head(&comparer->rechecks)) != NULL; free_recheck(recheck))
        sc_compare_give_up(recheck->page->facts[SC_SIDE_CHECKED], comparer->engine->run);
    g_clear_pointer(&comparer->agreement, sc_agreement_free);
}
