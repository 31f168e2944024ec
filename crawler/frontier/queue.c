#include "crawler/frontier/queue.h"

#include "model/identity.h"

/* How many pages a spread crawl chooses ahead. It is fixed, or --tabs would change the choice. */
#define CHOSEN_AHEAD 20
#define MAX_EARLY_OF_KIND 10

void sc_crawl_page_free(ScCrawlPage *page)
{
    for (int side = 0; side < SC_SIDE_COUNT; side++)
        sc_facts_free(page->facts[side]);
    sc_url_free(page->url);
    g_free(page);
}

ScKnown *sc_frontier_find(const ScFrontier *frontier, const ScUrl *url)
{
    g_autofree char *key = sc_url_key(url, frontier->settings.keep_query);
    return g_hash_table_lookup(frontier->known, key);
}

void sc_frontier_skip(ScFrontier *frontier, const ScUrl *url, const char *reason)
{
    g_autofree char *href = sc_url_page_href(url);
    sc_run_add_skipped(frontier->run, href, reason);
}

ScCrawlPage *sc_frontier_admit(ScFrontier *frontier, const ScUrl *url, ScKnown *known, unsigned depth,
                               unsigned reserved)
{
    const ScShard *shard = &frontier->settings.shard;
    bool is_ours = shard->count == 0 || frontier->offered % shard->count == shard->index - 1;
    frontier->offered++;
    frontier->run->pages_found += is_ours;
    if (frontier->admitted >= frontier->settings.max_pages - reserved) {
        known->fate = known->fate == SC_FATE_PAGE ? SC_FATE_PAGE : SC_FATE_BEYOND;
        frontier->run->truncated = true;
        sc_frontier_skip(frontier, url, SC_SKIP_LIMIT);
        return NULL;
    }
    known->fate = SC_FATE_PAGE;
    unsigned position = frontier->admitted++;
    if (!is_ours)
        return NULL;
    g_autofree char *href = sc_url_page_href(url);
    ScCrawlPage *page = g_new(ScCrawlPage, 1);
    *page = (ScCrawlPage){.url = sc_url_parse(href), .depth = depth, .position = position};
    g_queue_push_tail(&frontier->waiting, page);
    frontier->size++;
    return page;
}

static int by_order(gconstpointer first, gconstpointer second)
{
    unsigned a = (*(ScCandidatePage *const *)first)->order;
    unsigned b = (*(ScCandidatePage *const *)second)->order;
    return (a > b) - (a < b);
}

static void admit_candidates_take(ScFrontier *frontier, GPtrArray *candidates)
{
    g_ptr_array_sort(candidates, by_order);
    SC_EACH_POINTER (const ScCandidatePage, candidate, candidates) {
        ScCrawlPage *page = sc_frontier_admit(
            frontier, candidate->url, sc_frontier_find(frontier, candidate->url), candidate->depth, 0);
        if (page != NULL)
            page->is_first_of_kind = candidate->is_first;
    }
    g_ptr_array_unref(candidates);
}

void sc_frontier_add_candidate(ScFrontier *frontier, const ScUrl *url, unsigned depth, bool only_on_reference)
{
    ScCandidatePage candidate = {sc_url_copy(url), depth, .order = frontier->candidates++,
                                 .only_on_reference = only_on_reference};
    g_queue_push_tail(&frontier->unranked, g_memdup2(&candidate, sizeof candidate));
    if (frontier->settings.ranks_by_inputs)
        sc_inputs_of_page(frontier->settings.inputs, url);
}

/* Returns false while it cannot be told. */
static bool rank_first(ScFrontier *frontier)
{
    ScFrontierSettings *settings = &frontier->settings;
    ScCandidatePage *first = g_queue_peek_head(&frontier->unranked);
    ScLikeness likeness =
        settings->ranks_by_inputs ? sc_inputs_of_page(settings->inputs, first->url) : SC_LIKENESS_UNKNOWN;
    if (likeness == SC_LIKENESS_PENDING)
        return false;
    g_queue_pop_head(&frontier->unranked);
    ScKnown *known = sc_frontier_find(frontier, first->url);
    known->is_alike = likeness >= SC_LIKENESS_RENAMED;
    /* A page that fails on both sites, or could not be asked for, is no likelier to have changed. */
    first->rank = likeness == SC_LIKENESS_DIFFERENT ? 0 : likeness == SC_LIKENESS_SAME ? 2 : 1;
    if (!known->is_alike || !sc_inputs_spare_rendering(settings->inputs, first->url)) {
        sc_spread_add(frontier->spread, first);
        return true;
    }
    /* The limit is on the pages that are rendered. */
    settings->max_pages += settings->max_pages < G_MAXUINT;
    sc_frontier_admit(frontier, first->url, known, first->depth, 0);
    sc_candidate_page_free(first);
    return true;
}

bool sc_frontier_awaits_inputs(ScFrontier *frontier)
{
    if (frontier->unranked.length > 0)
        sc_frontier_choose_candidates(frontier);
    return frontier->unranked.length > 0;
}

/* The first page of a kind may link to new kinds. While one is still loading, most of the limit is kept for
 * those. */
void sc_frontier_choose_candidates(ScFrontier *frontier)
{
    while (frontier->unranked.length > 0) {
        if (!rank_first(frontier))
            return;
    }
    unsigned limit = frontier->settings.max_pages;
    GPtrArray *chosen = g_ptr_array_new_with_free_func((GDestroyNotify)sc_candidate_page_free);
    while (frontier->admitted + chosen->len < limit &&
           frontier->started.length + frontier->waiting.length + chosen->len < CHOSEN_AHEAD) {
        unsigned early = frontier->admitted + chosen->len < limit / 4 ? MAX_EARLY_OF_KIND : 1;
        ScCandidatePage *next =
            sc_spread_take(frontier->spread, frontier->open_firsts > 0 ? early : G_MAXUINT);
        if (next == NULL)
            break;
        frontier->open_firsts += next->is_first;
        g_ptr_array_add(chosen, next);
    }
    admit_candidates_take(frontier, chosen);
    if (frontier->admitted == limit)
        admit_candidates_take(frontier, sc_spread_take_all(frontier->spread));
}

ScCrawlPage *sc_frontier_next(ScFrontier *frontier)
{
    ScCrawlPage *page =
        frontier->started.length < SC_MAX_PAGES_AHEAD ? g_queue_pop_head(&frontier->waiting) : NULL;
    if (page != NULL)
        g_queue_push_tail(&frontier->started, page);
    return page;
}

ScCrawlPage *sc_frontier_first(const ScFrontier *frontier)
{
    return frontier->started.head != NULL ? frontier->started.head->data : NULL;
}
