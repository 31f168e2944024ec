#include "engine/comparer.h"

#include "browser/steps/steps.h"
#include "checks/compare/compare.h"
#include "engine/saved_records.h"
#include "explorer/repeat/repeat.h"

struct ScComparer {
    ScEngine *engine;
    GHashTable *rechecks; /* The set of Recheck, which it owns. */
    void (*on_settled)(void *data);
    void *data;
};

/* A page that seems to differ, while one side or both are loaded again. */
typedef struct {
    ScComparer *comparer;
    ScCrawlPage *page;
    ScRepeat *again[SC_SIDE_COUNT]; /* NULL for a load that was not asked for. */
    ScRepeat *on_phone[SC_SIDE_COUNT];
    int awaited;
} Recheck;

static void free_recheck(gpointer data)
{
    Recheck *recheck = data;
    sc_crawl_page_free(recheck->page);
    for (int side = 0; side < SC_SIDE_COUNT; side++) {
        sc_repeat_free(recheck->again[side]);
        sc_repeat_free(recheck->on_phone[side]);
    }
    g_free(recheck);
}

ScComparer *sc_comparer_new(ScEngine *engine, void (*on_settled)(void *data), void *data)
{
    ScComparer comparer = {engine, g_hash_table_new_full(NULL, NULL, free_recheck, NULL), on_settled, data};
    return g_memdup2(&comparer, sizeof comparer);
}

void sc_comparer_free(ScComparer *comparer)
{
    g_hash_table_unref(comparer->rechecks);
    g_free(comparer);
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

static void on_reloaded(ScRepeat *repeat)
{
    Recheck *recheck = repeat->data;
    ScComparer *comparer = recheck->comparer;

    if (--recheck->awaited > 0)
        return;
    ScPairing pairing = pairing_of(comparer->engine, recheck->page);
    pairing.reference_again = page_of(recheck->again[SC_SIDE_REFERENCE]);
    pairing.preview_again = page_of(recheck->again[SC_SIDE_CHECKED]);
    pairing.reference_on_phone = page_of(recheck->on_phone[SC_SIDE_REFERENCE]);
    pairing.preview_on_phone = page_of(recheck->on_phone[SC_SIDE_CHECKED]);
    sc_compare_page(&pairing, comparer->engine->run);
    sc_engine_save_records(comparer->engine, &pairing);
    g_hash_table_remove(comparer->rechecks, recheck);
    comparer->on_settled(comparer->data);
}

static void reload(Recheck *recheck, int side, bool on_phone)
{
    recheck->awaited++;
    (on_phone ? recheck->on_phone : recheck->again)[side] =
        sc_repeat_start(&(ScRepeat){.settings = sc_engine_explore_settings(recheck->comparer->engine),
                                    .side = side,
                                    .url = recheck->page->facts[side]->url,
                                    .steps = on_phone ? sc_steps_on_phone : NULL,
                                    .on_done = on_reloaded,
                                    .data = recheck});
}

void sc_comparer_take(ScComparer *comparer, ScCrawlPage *page)
{
    ScPairing pairing = pairing_of(comparer->engine, page);
    ScDoubt doubt = sc_compare_unless_lost(&pairing, comparer->engine->run);
    if (doubt == SC_DOUBT_NONE) {
        sc_engine_save_records(comparer->engine, &pairing);
        sc_crawl_page_free(page);
        return;
    }
    Recheck *recheck = g_new(Recheck, 1);
    *recheck = (Recheck){.comparer = comparer, .page = page};
    g_hash_table_add(comparer->rechecks, recheck);
    if (pairing.reference != NULL)
        reload(recheck, SC_SIDE_REFERENCE, false);
    if (pairing.reference != NULL && doubt >= SC_DOUBT_BOTH)
        reload(recheck, SC_SIDE_CHECKED, false);
    for (int side = 0; side < comparer->engine->side_count && doubt == SC_DOUBT_PHONE; side++)
        reload(recheck, side, true);
}

bool sc_comparer_is_idle(const ScComparer *comparer)
{
    return g_hash_table_size(comparer->rechecks) == 0;
}

static void note_unfinished(gpointer recheck, G_GNUC_UNUSED gpointer same, gpointer run)
{
    sc_compare_give_up(((const Recheck *)recheck)->page->facts[SC_SIDE_CHECKED], run);
}

void sc_comparer_give_up(const ScComparer *comparer)
{
    g_hash_table_foreach(comparer->rechecks, note_unfinished, comparer->engine->run);
}
