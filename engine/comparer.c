#include "engine/comparer.h"

#include "checks/compare/compare.h"

struct ScComparer {
    ScEngine *engine;
    GHashTable *rechecks; /* The set of Recheck, which it owns. */
    void (*on_settled)(void *data);
    void *data;
};

/* A page that seems to differ, while one side or both are loaded a second time. */
typedef struct {
    ScComparer *comparer;
    ScCrawlPage *page;
    ScFacts *again[SC_SIDE_COUNT];
    int awaited;
} Recheck;

static void free_recheck(gpointer data)
{
    Recheck *recheck = data;
    sc_crawl_page_free(recheck->page);
    for (int side = 0; side < SC_SIDE_COUNT; side++)
        sc_facts_free(recheck->again[side]);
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

static void take_reload(Recheck *recheck, int side, ScFacts *facts)
{
    ScComparer *comparer = recheck->comparer;
    recheck->again[side] = facts;
    if (--recheck->awaited > 0)
        return;
    ScPairing pairing = pairing_of(comparer->engine, recheck->page);
    pairing.reference_again = recheck->again[SC_SIDE_REFERENCE];
    pairing.preview_again = recheck->again[SC_SIDE_CHECKED];
    sc_compare_page(&pairing, comparer->engine->run);
    g_hash_table_remove(comparer->rechecks, recheck);
    comparer->on_settled(comparer->data);
}

static void on_reference_reloaded(ScFacts *facts, void *data)
{
    take_reload(data, SC_SIDE_REFERENCE, facts);
}

static void on_preview_reloaded(ScFacts *facts, void *data)
{
    take_reload(data, SC_SIDE_CHECKED, facts);
}

static void reload(Recheck *recheck, int side, void (*on_done)(ScFacts *facts, void *data))
{
    ScEngine *engine = recheck->comparer->engine;
    recheck->awaited++;
    sc_loader_add(engine->loader,
                  &(ScLoad){.site = &engine->sides[side].site,
                            .url = recheck->page->facts[side]->url,
                            .on_done = on_done,
                            .data = recheck},
                  true);
}

void sc_comparer_take(ScComparer *comparer, ScCrawlPage *page)
{
    ScPairing pairing = pairing_of(comparer->engine, page);
    ScDoubt doubt = sc_compare_unless_lost(&pairing, comparer->engine->run);
    if (doubt == SC_DOUBT_NONE) {
        sc_crawl_page_free(page);
        return;
    }
    Recheck *recheck = g_new(Recheck, 1);
    *recheck = (Recheck){.comparer = comparer, .page = page};
    g_hash_table_add(comparer->rechecks, recheck);
    reload(recheck, SC_SIDE_REFERENCE, on_reference_reloaded);
    if (doubt == SC_DOUBT_BOTH)
        reload(recheck, SC_SIDE_CHECKED, on_preview_reloaded);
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
