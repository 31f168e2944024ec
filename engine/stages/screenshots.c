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
} Motif;

/* The site that has the element goes first, and the other then shows the same place. */
typedef enum {
    REFERENCE_LEADS,
    CHECKED_SITE,
    REFERENCE_FOLLOWS,
} Round;

static bool is_due(const Motif *motif, Round round)
{
    if (sc_retake_find(motif->page, motif->finding, round != CHECKED_SITE) != NULL)
        return false;
    if (round == REFERENCE_LEADS)
        return sc_picture_starts_on_reference(motif->finding);
    return round == CHECKED_SITE || sc_retake_find(motif->page, motif->finding, false) != NULL;
}

static void take_round(ScEngine *engine, const GArray *motifs, Round round)
{
    if (engine->stopped != NULL || (round != CHECKED_SITE && engine->side_count == 1))
        return;
    g_autoptr(GPtrArray) retakes = g_ptr_array_new_with_free_func((GDestroyNotify)sc_retake_free);
    g_autoptr(GHashTable) by_page = g_hash_table_new(NULL, NULL);
    SC_EACH (const Motif, motif, motifs) {
        if (!is_due(motif, round))
            continue;
        ScRetake *retake = g_hash_table_lookup(by_page, motif->page);
        if (retake == NULL) {
            retake = sc_retake_new(engine, motif->page, round != CHECKED_SITE);
            g_hash_table_insert(by_page, motif->page, retake);
            g_ptr_array_add(retakes, retake);
        }
        sc_retake_add(retake, motif->finding);
    }
    for (guint i = 0; i < retakes->len; i++)
        sc_retake_start(retakes->pdata[i]);
    for (guint i = 0; i < retakes->len; i++)
        sc_engine_wait(engine, sc_retake_done(retakes->pdata[i]));
}

/* Each rule has its first picture before any has its second, and errors come before warnings. */
static int by_rank(gconstpointer first, gconstpointer second)
{
    const Motif *a = first;
    const Motif *b = second;
    return a->rank != b->rank ? (int)a->rank - (int)b->rank
                              : (int)b->finding->severity - (int)a->finding->severity;
}

/* Also if there was nothing to see, which a second load would not change. */
static bool was_aimed_at(const ScPage *page, const ScFinding *finding)
{
    g_autofree char *key = page->pictures != NULL ? sc_picture_key(sc_rule_of(finding), finding) : NULL;
    for (guint i = 0; key != NULL && i < page->pictures->len; i++) {
        if (g_str_equal(((const ScPicture *)page->pictures->pdata[i])->key, key))
            return true;
    }
    return false;
}

static GArray *choose_motifs(const ScRun *run)
{
    GArray *motifs = g_array_new(FALSE, FALSE, sizeof(Motif));
    g_autoptr(ScPictureTally) tally = sc_picture_tally_new();
    g_autoptr(GHashTable) pages = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < run->pages->len; i++)
        g_hash_table_insert(pages, (gpointer)((ScPage *)run->pages->pdata[i])->url, run->pages->pdata[i]);
    /* First the findings that were pictured during the crawl, so that no page is loaded for their causes. */
    for (int is_pictured = 1; is_pictured >= 0; is_pictured--) {
        SC_EACH (const ScFinding, finding, run->findings) {
            Motif motif = {finding, g_hash_table_lookup(pages, finding->page), 0};
            const ScPage *page = motif.page;
            if (was_aimed_at(page, finding) != is_pictured ||
                (!is_pictured && !sc_retake_is_possible(page, finding)))
                continue;
            motif.rank = sc_picture_tally_admit(tally, finding);
            if (motif.rank > 0 && !is_pictured)
                g_array_append_val(motifs, motif);
        }
    }
    unsigned room = SC_MAX_PICTURED - MIN(sc_picture_tally_total(tally) - motifs->len, SC_MAX_PICTURED);
    g_array_sort(motifs, by_rank);
    return g_array_set_size(motifs, MIN(motifs->len, MAX(room, MIN_RETAKES)));
}

void sc_stage_screenshots(ScEngine *engine)
{
    g_autoptr(GArray) motifs = choose_motifs(engine->run);
    for (Round round = REFERENCE_LEADS; round <= REFERENCE_FOLLOWS; round++)
        take_round(engine, motifs, round);
}
