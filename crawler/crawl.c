#include "crawler/crawl.h"

#include "browser/traffic/trial.h"
#include "crawler/download_probe.h"
#include "crawler/exploring.h"
#include "crawler/not_found_probe.h"
#include "crawler/rendering.h"
#include "net/timer.h"

/* A page may wait for a probe of another link of its route. Probes do not call the crawl back, so it polls.
 */
#define SCOUT_POLL_MS 50

struct ScCrawl {
    ScCrawlSettings settings;
    ScNotFoundProbe not_found[SC_SIDE_COUNT];
    ScDownloadProbe downloads;
    ScExploring exploring;
    GQueue started; /* Started *, in the frontier's order. */
    ScTimer *timer;
    int sides;
};

typedef enum {
    NOT_REQUESTED,
    LOADING,
    UNCLASSIFIED, /* Loaded, but it is not yet known whether the link is an action. */
    LOADED,
} State;

/* One page on one site. */
typedef struct {
    ScCrawl *crawl;
    ScCrawlPage *page;
    int side;
    State state;
    bool is_scout;
    bool stands_for_both;
    unsigned needed; /* How many writes were known to be needed when this load was ordered. */
} PageLoad;

typedef struct {
    PageLoad sides[SC_SIDE_COUNT];
    ScRendering rendering;
    bool acts;
    bool has_had_trials;
} Started;

static void advance_soon(void *data)
{
    sc_timer_start(((ScCrawl *)data)->timer, 0);
}

static void on_loaded(ScFacts *facts, void *data)
{
    PageLoad *load = data;
    load->page->facts[load->side] = facts;
    load->state = load->is_scout ? UNCLASSIFIED : LOADED;
    advance_soon(load->crawl);
}

static GPtrArray *plan_picture(const ScFacts *facts, void *data)
{
    const PageLoad *load = data;
    const ScCrawlSettings *settings = &load->crawl->settings;
    return load->side == SC_SIDE_CHECKED ? settings->plan_picture(facts, settings->data) : NULL;
}

static ScUrl *url_of(const PageLoad *load)
{
    const ScUrl *url = load->page->url;
    return load->side == SC_SIDE_CHECKED
               ? sc_url_copy(url)
               : sc_url_on_origin(url, load->crawl->settings.explore.sites[load->side]->start->origin);
}

/* A second load of a page is urgent, since the pages after it wait for it. */
static void start_load(PageLoad *load, bool tries_writes, bool urgent)
{
    ScCrawl *crawl = load->crawl;
    const ScScouting *scouting = crawl->settings.traffic->scouting;
    g_autoptr(ScUrl) url = url_of(load);
    sc_not_found_probe_prepare(&crawl->not_found[load->side], url);
    g_clear_pointer(&load->page->facts[load->side], sc_facts_free);
    load->state = LOADING;
    load->needed = crawl->settings.traffic->needed;
    sc_loader_add(crawl->settings.explore.loader,
                  &(ScLoad){.site = crawl->settings.explore.sites[load->side],
                            .url = url,
                            .tries_writes = tries_writes,
                            .stands_for_both = load->stands_for_both,
                            .first_unproven = load->side == SC_SIDE_REFERENCE ? load->needed + 1 : 0,
                            .linked_from = scouting != NULL ? sc_scouting_linked_from(scouting, url) : NULL,
                            .plan_picture = plan_picture,
                            .on_done = on_loaded,
                            .data = load},
                  urgent);
}

/* NULL unless the link may do something, such as delete, instead of showing a page. */
static ScScouting *scouting_for(const ScCrawl *crawl, const ScCrawlPage *page)
{
    ScScouting *scouting = crawl->settings.traffic->scouting;
    return scouting != NULL && !(sc_frontier_ways_to(crawl->settings.frontier, page) & SC_WAY_LISTED)
               ? scouting
               : NULL;
}

/* The preview's page is broken, so it could not show that the link is safe to request on the reference. If
 * only the reference has the link, the page is dropped. If the preview has it, the page is reported without a
 * comparison. */
static void leave_unrequested(Started *started)
{
    PageLoad *load = &started->sides[SC_SIDE_REFERENCE];
    g_autoptr(ScUrl) url = url_of(load);
    started->acts =
        !(sc_frontier_ways_to(load->crawl->settings.frontier, load->page) & (SC_WAY_LINK | SC_WAY_PRESS));
    load->page->facts[load->side] = sc_facts_new(url);
    sc_record_set_failure(load->page->facts[load->side], SC_FAILURE_BLOCKED, NULL);
    load->state = LOADED;
}

static void start_if_allowed(Started *started, PageLoad *load)
{
    ScCrawl *crawl = load->crawl;
    ScScouting *scouting = scouting_for(crawl, load->page);
    /* A request that may change something goes to the preview first, so that production is spared. */
    bool follows_preview =
        load->side == SC_SIDE_REFERENCE && (scouting != NULL || crawl->settings.traffic->needed > 0);
    if (follows_preview && started->sides[SC_SIDE_CHECKED].state != LOADED)
        return;
    ScGo go = scouting != NULL ? sc_scouting_ask(scouting, follows_preview, load->page->url) : SC_GO_NOW;
    load->is_scout = scouting != NULL;
    if (go == SC_GO_NOW)
        start_load(load, false, follows_preview);
    else if (go == SC_GO_LATER)
        sc_timer_start(crawl->timer, SCOUT_POLL_MS);
    else if (sc_scouting_found_action(scouting, load->page->url))
        started->acts = true;
    else
        leave_unrequested(started);
}

static void read_answer(Started *started, PageLoad *load)
{
    ScScouting *scouting = load->crawl->settings.traffic->scouting;
    ScFacts *facts = load->page->facts[load->side];
    if (!sc_not_found_probe_judge(&load->crawl->not_found[load->side], facts))
        return;
    ScAnswer answer = sc_scouting_read_page(scouting, facts);
    sc_scouting_tell(scouting, load->side == SC_SIDE_REFERENCE, load->page->url, answer);
    started->acts = answer == SC_ANSWER_ACTION;
    load->is_scout = false;
    load->state = LOADED;
}

static void set_rendering(Started *started, ScRendering rendering)
{
    started->rendering = rendering;
    if (rendering == SC_RENDERING_DONE)
        started->sides[SC_SIDE_CHECKED].state = started->sides[SC_SIDE_REFERENCE].state = LOADED;
    else
        started->sides[SC_SIDE_CHECKED].stands_for_both = rendering == SC_RENDERING_ON_PREVIEW;
}

static void confirm_rendering(Started *started, ScInputs *inputs)
{
    PageLoad *load = &started->sides[SC_SIDE_CHECKED];
    set_rendering(started, sc_rendering_confirm(inputs, load->page));
    if (started->rendering != SC_RENDERING_ON_PREVIEW)
        advance_soon(load->crawl);
    if (started->rendering == SC_RENDERING_ON_ALL)
        start_load(load, false, true);
}

/* Whether the load has to wait, or is not needed. */
static bool is_held_by_inputs(Started *started, const PageLoad *load)
{
    ScInputs *inputs = load->crawl->settings.frontier->settings.inputs;
    if (started->rendering == SC_RENDERING_UNDECIDED)
        set_rendering(started, sc_rendering_choose(inputs, load->page));
    if (started->rendering == SC_RENDERING_ON_PREVIEW && started->sides[SC_SIDE_CHECKED].state == LOADED)
        confirm_rendering(started, inputs);
    return started->rendering != SC_RENDERING_ON_ALL &&
           (started->rendering != SC_RENDERING_ON_PREVIEW || load->side == SC_SIDE_REFERENCE ||
            load->state != NOT_REQUESTED);
}

static void advance_load(Started *started, PageLoad *load)
{
    const ScTraffic *traffic = load->crawl->settings.traffic;
    if (is_held_by_inputs(started, load))
        return;
    if (load->state == UNCLASSIFIED)
        read_answer(started, load);
    if (started->acts)
        return;
    if (load->state == NOT_REQUESTED)
        start_if_allowed(started, load);
    else if (load->state == LOADED && started->sides[SC_SIDE_CHECKED].state == LOADED &&
             sc_traffic_lacks_needed(traffic, load->page->facts[load->side]) &&
             load->needed < traffic->needed)
        start_load(load, false, true);
}

static void start_pages(ScCrawl *crawl)
{
    /* All of the preview first, which may then try another link of a route before the reference does. */
    for (int side = 0; side < crawl->sides; side++) {
        for (const GList *link = crawl->started.head; link != NULL; link = link->next)
            advance_load(link->data, &((Started *)link->data)->sides[side]);
    }
    for (ScCrawlPage *page; (page = sc_frontier_next(crawl->settings.frontier)) != NULL;) {
        Started *started = g_new0(Started, 1);
        g_queue_push_tail(&crawl->started, started);
        started->rendering = sc_rendering_at_first(crawl->settings.frontier->settings.inputs, page);
        for (int side = 0; side < crawl->sides; side++)
            started->sides[side] =
                (PageLoad){crawl, page, side, page->facts[side] != NULL ? LOADED : NOT_REQUESTED,
                           .needed = crawl->settings.traffic->needed};
        for (int side = 0; side < crawl->sides; side++)
            advance_load(started, &started->sides[side]);
    }
}

/* Trials are made in the order of the pages, so that a run's choices are the same with any number of tabs. */
static bool start_trials(ScCrawl *crawl, Started *first)
{
    PageLoad *load = &first->sides[SC_SIDE_CHECKED];
    if (first->has_had_trials ||
        !sc_trial_is_due(crawl->settings.traffic, load->page->facts[SC_SIDE_CHECKED]) ||
        sc_frontier_ways_to(crawl->settings.frontier, load->page) == SC_WAY_PRESS)
        return false;
    first->has_had_trials = true;
    start_load(load, true, true);
    return true;
}

/* Whether both sites' loads are there, and it is known whether they show a not-found view or a download. */
static bool is_complete(ScCrawl *crawl, Started *first)
{
    for (int side = 0; side < crawl->sides; side++) {
        if (first->sides[side].state != LOADED || first->rendering == SC_RENDERING_UNDECIDED ||
            first->rendering == SC_RENDERING_ON_PREVIEW)
            return false;
    }
    if (start_trials(crawl, first))
        return false;
    for (int side = 0; side < crawl->sides; side++) {
        ScFacts *facts = first->sides[side].page->facts[side];
        if (!sc_not_found_probe_judge(&crawl->not_found[side], facts) ||
            !sc_download_probe_judge(&crawl->downloads, crawl->settings.explore.sites[side], facts))
            return false;
    }
    return true;
}

static bool is_loading(const Started *started)
{
    return started->sides[SC_SIDE_CHECKED].state == LOADING ||
           started->sides[SC_SIDE_REFERENCE].state == LOADING;
}

static void pass_on(ScCrawl *crawl, ScCrawlPage *page)
{
    const ScCrawlSettings *settings = &crawl->settings;
    settings->on_loaded(page, settings->data);
    if (settings->explores)
        sc_exploring_add(&crawl->exploring, page);
    else
        settings->on_page(page, settings->data);
}

/* Returns false while the first page still waits for something. */
static bool pass_on_first(ScCrawl *crawl)
{
    const ScCrawlSettings *settings = &crawl->settings;
    Started *first = g_queue_peek_head(&crawl->started);
    if (first->acts ? is_loading(first) : !is_complete(crawl, first))
        return false;
    if (first->acts)
        sc_frontier_drop_first(settings->frontier);
    else
        pass_on(crawl, sc_frontier_take(settings->frontier));
    g_free(g_queue_pop_head(&crawl->started));
    return true;
}

static void advance(void *data)
{
    ScCrawl *crawl = data;
    const ScCrawlSettings *settings = &crawl->settings;
    for (;;) {
        bool awaits_inputs = sc_frontier_awaits_inputs(settings->frontier);
        start_pages(crawl);
        if (awaits_inputs)
            return;
        const ScCrawlPage *first = sc_frontier_first(settings->frontier);
        if (first != NULL ? sc_exploring_is_full(&crawl->exploring) : crawl->exploring.pages.length > 0) {
            ScCrawlPage *explored = sc_exploring_take(&crawl->exploring, false);
            if (explored == NULL)
                return;
            settings->on_page(explored, settings->data);
            continue;
        }
        if (first == NULL && sc_frontier_add_unseen(settings->frontier))
            continue;
        if (first == NULL && sc_frontier_compare_left_out(settings->frontier))
            settings->on_done(settings->data);
        if (first == NULL || !pass_on_first(crawl))
            return;
    }
}

ScCrawl *sc_crawl_start(uv_loop_t *loop, const ScCrawlSettings *settings)
{
    ScCrawl *crawl = g_new(ScCrawl, 1);
    *crawl = (ScCrawl){.settings = *settings,
                       .downloads = {settings->fetcher, advance_soon, crawl, NULL, NULL},
                       .timer = sc_timer_new(loop, advance, crawl),
                       .sides = settings->explore.sites[SC_SIDE_REFERENCE] != NULL ? SC_SIDE_COUNT : 1};
    const ScExploreSettings *explore = &settings->explore;
    for (int side = 0; side < crawl->sides; side++)
        crawl->not_found[side] = (ScNotFoundProbe){explore->loader,
                                                   settings->fetcher,
                                                   explore->sites[side],
                                                   explore->scope->prefix,
                                                   advance_soon,
                                                   crawl,
                                                   .views = sc_not_found_views_new()};
    if (settings->frontier->settings.inputs != NULL)
        sc_inputs_begin(settings->frontier->settings.inputs, advance_soon, crawl);
    sc_exploring_init(&crawl->exploring, explore, settings->frontier, advance_soon, crawl);
    advance_soon(crawl);
    return crawl;
}

static void deliver_rest(ScCrawl *crawl, ScRun *run)
{
    const ScCrawlSettings *settings = &crawl->settings;
    /* No more answers will come. */
    settings->frontier->settings.ranks_by_inputs = false;
    sc_frontier_choose_candidates(settings->frontier);
    for (ScCrawlPage *page; (page = sc_exploring_take(&crawl->exploring, true)) != NULL;)
        settings->on_page(page, settings->data);
    for (;;) {
        const ScCrawlPage *first = sc_frontier_first(settings->frontier);
        bool is_loaded =
            first != NULL && first->facts[SC_SIDE_CHECKED] != NULL && first->facts[crawl->sides - 1] != NULL;
        for (int side = 0; side < crawl->sides && is_loaded; side++)
            sc_not_found_probe_judge(&crawl->not_found[side], first->facts[side]);
        g_autoptr(ScCrawlPage) page = sc_frontier_take(settings->frontier);
        if (page == NULL)
            return;
        if (is_loaded && settings->explores)
            sc_record_set_unfinished(page->facts[SC_SIDE_CHECKED], SC_PASS_PRESS, true);
        if (is_loaded)
            settings->on_page(g_steal_pointer(&page), settings->data);
        else
            sc_run_add_skipped(run, page->url->href, SC_SKIP_UNFINISHED);
    }
}

void sc_crawl_end(ScCrawl *crawl, ScRun *run)
{
    sc_fetch_cancel(crawl->downloads.fetch);
    deliver_rest(crawl, run);
    if (crawl->settings.frontier->settings.inputs != NULL)
        sc_inputs_end(crawl->settings.frontier->settings.inputs);
    for (int side = 0; side < crawl->sides; side++)
        g_hash_table_unref(crawl->not_found[side].views);
    g_ptr_array_unref(crawl->exploring.memories);
    for (Started *started; (started = g_queue_pop_head(&crawl->started)) != NULL; g_free(started)) {
        for (int side = 0; side < crawl->sides; side++)
            sc_loader_cancel(crawl->settings.explore.loader, &started->sides[side]);
    }
    sc_timer_free(crawl->timer);
    g_free(crawl);
}
