#include "crawler/crawl.h"

#include "crawler/made_up.h"
#include "net/timer.h"

struct ScCrawl {
    ScCrawlSettings settings;
    ScMadeUp *made_up[SC_SIDE_COUNT];
    GHashTable *errands; /* The set of open Errand. */
    ScTimer *timer;
    int sides;
};

typedef struct {
    ScCrawl *crawl;
    ScStop *stop;
    int side;
} Errand;

static void advance_soon(void *data)
{
    sc_timer_start(((ScCrawl *)data)->timer, 0);
}

static void on_loaded(ScFacts *facts, void *data)
{
    Errand *errand = data;
    ScCrawl *crawl = errand->crawl;
    errand->stop->facts[errand->side] = facts;
    g_hash_table_remove(crawl->errands, errand);
    advance_soon(crawl);
}

static GPtrArray *plan_picture(const ScFacts *facts, void *data)
{
    const Errand *errand = data;
    const ScCrawlSettings *settings = &errand->crawl->settings;
    return errand->side == SC_SIDE_CHECKED && settings->plan_picture != NULL
               ? settings->plan_picture(facts, settings->data)
               : NULL;
}

static void start(ScCrawl *crawl, ScStop *stop, int side)
{
    const ScSite *site = crawl->settings.sites[side];
    g_autoptr(ScUrl) url =
        side == SC_SIDE_CHECKED ? sc_url_copy(stop->url) : sc_url_on_origin(stop->url, site->start->origin);
    if (stop->facts[side] != NULL)
        return;
    sc_made_up_prepare(crawl->made_up[side], url);
    Errand *errand = g_new(Errand, 1);
    *errand = (Errand){crawl, stop, side};
    g_hash_table_add(crawl->errands, errand);
    sc_loader_add(crawl->settings.loader,
                  &(ScLoad){site, url, SC_PURPOSE_PAGE, plan_picture, on_loaded, errand}, false);
}

/* Judges the facts against the made-up views, if all of both are there. */
static bool complete(ScCrawl *crawl, const ScStop *stop)
{
    for (int side = 0; side < crawl->sides; side++) {
        if (stop->facts[side] == NULL || !sc_made_up_prepare(crawl->made_up[side], stop->facts[side]->url))
            return false;
    }
    for (int side = 0; side < crawl->sides; side++)
        stop->facts[side]->like_made_up = sc_made_up_matches(crawl->made_up[side], stop->facts[side]);
    return true;
}

static void advance(void *data)
{
    ScCrawl *crawl = data;
    const ScCrawlSettings *settings = &crawl->settings;
    for (;;) {
        for (ScStop *next; (next = sc_frontier_next(settings->frontier)) != NULL;) {
            for (int side = 0; side < crawl->sides; side++)
                start(crawl, next, side);
        }
        const ScStop *first = sc_frontier_first(settings->frontier);
        if (first == NULL)
            settings->on_done(settings->data);
        if (first == NULL || !complete(crawl, first))
            return;
        settings->on_page(sc_frontier_take(settings->frontier), settings->data);
    }
}

ScCrawl *sc_crawl_start(uv_loop_t *loop, const ScCrawlSettings *settings)
{
    ScCrawl *crawl = g_new(ScCrawl, 1);
    *crawl = (ScCrawl){.settings = *settings,
                       .errands = g_hash_table_new_full(NULL, NULL, g_free, NULL),
                       .timer = sc_timer_new(loop, advance, crawl),
                       .sides = settings->sites[SC_SIDE_REFERENCE] != NULL ? SC_SIDE_COUNT : 1};
    for (int side = 0; side < crawl->sides; side++)
        crawl->made_up[side] =
            sc_made_up_new(&(ScMadeUpSettings){settings->loader, settings->fetcher, settings->sites[side],
                                               settings->prefix, advance_soon, crawl});
    advance_soon(crawl);
    return crawl;
}

void sc_crawl_cut_short(ScCrawl *crawl, ScRun *run)
{
    const ScCrawlSettings *settings = &crawl->settings;
    sc_loader_halt(settings->loader);
    for (;;) {
        const ScStop *first = sc_frontier_first(settings->frontier);
        bool is_loaded =
            first != NULL && first->facts[SC_SIDE_CHECKED] != NULL && first->facts[crawl->sides - 1] != NULL;
        if (is_loaded)
            complete(crawl, first);
        g_autoptr(ScStop) stop = sc_frontier_take(settings->frontier);
        if (stop == NULL)
            return;
        if (is_loaded)
            settings->on_page(g_steal_pointer(&stop), settings->data);
        else
            sc_run_add_skipped(run, stop->url->href, SC_SKIP_UNFINISHED);
    }
}

void sc_crawl_free(ScCrawl *crawl)
{
    for (int side = 0; side < crawl->sides; side++)
        sc_made_up_free(crawl->made_up[side]);
    g_hash_table_unref(crawl->errands);
    sc_timer_free(crawl->timer);
    g_free(crawl);
}
