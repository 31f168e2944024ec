#include "crawler/crawl.h"

#include "crawler/download_probe.h"
#include "crawler/not_found_probe.h"
#include "crawler/press/presser.h"
#include "net/timer.h"

struct ScCrawl {
    ScCrawlSettings settings;
    ScNotFoundProbe *not_found[SC_SIDE_COUNT];
    ScDownloadProbe *downloads;
    ScPresser *presser; /* Or NULL. */
    GHashTable *loads;  /* The set of open PageLoad. */
    ScTimer *timer;
    int sides;
};

typedef struct {
    ScCrawl *crawl;
    ScCrawlPage *page;
    int side;
} PageLoad;

static void advance_soon(void *data)
{
    sc_timer_start(((ScCrawl *)data)->timer, 0);
}

static void on_loaded(ScFacts *facts, void *data)
{
    PageLoad *load = data;
    ScCrawl *crawl = load->crawl;
    load->page->facts[load->side] = facts;
    g_hash_table_remove(crawl->loads, load);
    advance_soon(crawl);
}

static GPtrArray *plan_picture(const ScFacts *facts, void *data)
{
    const PageLoad *load = data;
    const ScCrawlSettings *settings = &load->crawl->settings;
    return load->side == SC_SIDE_CHECKED && settings->plan_picture != NULL
               ? settings->plan_picture(facts, settings->data)
               : NULL;
}

static void start(ScCrawl *crawl, ScCrawlPage *page, int side)
{
    const ScSite *site = crawl->settings.sites[side];
    g_autoptr(ScUrl) url =
        side == SC_SIDE_CHECKED ? sc_url_copy(page->url) : sc_url_on_origin(page->url, site->start->origin);
    if (page->facts[side] != NULL)
        return;
    sc_not_found_probe_prepare(crawl->not_found[side], url);
    PageLoad *load = g_new(PageLoad, 1);
    *load = (PageLoad){crawl, page, side};
    g_hash_table_add(crawl->loads, load);
    sc_loader_add(
        crawl->settings.loader,
        &(ScLoad){.site = site, .url = url, .plan_picture = plan_picture, .on_done = on_loaded, .data = load},
        false);
}

/* Judges the facts against the made-up views, if all of both are there. */
static bool complete(ScCrawl *crawl, const ScCrawlPage *page)
{
    for (int side = 0; side < crawl->sides; side++) {
        ScFacts *facts = page->facts[side];
        if (facts == NULL || !sc_not_found_probe_judge(crawl->not_found[side], facts) ||
            !sc_download_probe_judge(crawl->downloads, crawl->settings.sites[side], facts))
            return false;
    }
    return true;
}

static void advance(void *data)
{
    ScCrawl *crawl = data;
    const ScCrawlSettings *settings = &crawl->settings;
    for (;;) {
        for (ScCrawlPage *next; (next = sc_frontier_next(settings->frontier)) != NULL;) {
            for (int side = 0; side < crawl->sides; side++)
                start(crawl, next, side);
        }
        const ScCrawlPage *first = sc_frontier_first(settings->frontier);
        if (sc_presser_count(crawl->presser) >= (first != NULL ? SC_PAGES_BEING_PRESSED : 1)) {
            ScCrawlPage *pressed = sc_presser_take(crawl->presser, false);
            if (pressed == NULL)
                return;
            settings->on_page(pressed, settings->data);
            continue;
        }
        if (first == NULL)
            settings->on_done(settings->data);
        if (first == NULL || !complete(crawl, first))
            return;
        if (crawl->presser != NULL)
            sc_presser_add(crawl->presser, sc_frontier_take(settings->frontier));
        else
            settings->on_page(sc_frontier_take(settings->frontier), settings->data);
    }
}

ScCrawl *sc_crawl_start(uv_loop_t *loop, const ScCrawlSettings *settings)
{
    ScCrawl *crawl = g_new(ScCrawl, 1);
    *crawl = (ScCrawl){.settings = *settings,
                       .loads = g_hash_table_new_full(NULL, NULL, g_free, NULL),
                       .downloads = sc_download_probe_new(settings->fetcher, advance_soon, crawl),
                       .timer = sc_timer_new(loop, advance, crawl),
                       .sides = settings->sites[SC_SIDE_REFERENCE] != NULL ? SC_SIDE_COUNT : 1};
    for (int side = 0; side < crawl->sides; side++)
        crawl->not_found[side] = sc_not_found_probe_new(
            &(ScNotFoundProbeSettings){settings->loader, settings->fetcher, settings->sites[side],
                                       settings->prefix, advance_soon, crawl});
    if (settings->press != NULL)
        crawl->presser = sc_presser_new(settings->press, settings->frontier, advance_soon, crawl);
    advance_soon(crawl);
    return crawl;
}

void sc_crawl_cut_short(ScCrawl *crawl, ScRun *run)
{
    const ScCrawlSettings *settings = &crawl->settings;
    sc_loader_halt(settings->loader);
    for (ScCrawlPage *page; (page = sc_presser_take(crawl->presser, true)) != NULL;)
        settings->on_page(page, settings->data);
    g_clear_pointer(&crawl->downloads, sc_download_probe_free);
    for (;;) {
        const ScCrawlPage *first = sc_frontier_first(settings->frontier);
        bool is_loaded =
            first != NULL && first->facts[SC_SIDE_CHECKED] != NULL && first->facts[crawl->sides - 1] != NULL;
        for (int side = 0; side < crawl->sides && is_loaded; side++)
            sc_not_found_probe_judge(crawl->not_found[side], first->facts[side]);
        g_autoptr(ScCrawlPage) page = sc_frontier_take(settings->frontier);
        if (page == NULL)
            return;
        if (is_loaded && crawl->presser != NULL)
            page->facts[SC_SIDE_CHECKED]->unfinished_passes |= SC_PASS_PRESS;
        if (is_loaded)
            settings->on_page(g_steal_pointer(&page), settings->data);
        else
            sc_run_add_skipped(run, page->url->href, SC_SKIP_UNFINISHED);
    }
}

void sc_crawl_free(ScCrawl *crawl)
{
    for (int side = 0; side < crawl->sides; side++)
        sc_not_found_probe_free(crawl->not_found[side]);
    g_clear_pointer(&crawl->downloads, sc_download_probe_free);
    sc_presser_free(crawl->presser);
    g_hash_table_unref(crawl->loads);
    sc_timer_free(crawl->timer);
    g_free(crawl);
}
