#include "crawler/exploring.h"

#include "explorer/page.h"
#include "model/counts.h"
#include "model/record/record.h"

/* How many pages are explored at a time. It is fixed, since it decides when the addresses that actions lead
 * to join the frontier. */
#define MAX_PAGES 20
/* One that is unchanged has not been measured, and takes a fraction of the memory. */
#define UNCHANGED_FOR_ONE 5

static bool is_page(const ScUrl *url, void *frontier)
{
    return sc_frontier_has_page(frontier, url);
}

static char *kind_of_page(const ScUrl *url, void *data)
{
    const ScFrontier *frontier = data;
    g_autofree char *kind = sc_spread_kind_of(frontier->spread, url);
    const ScKnown *known = sc_frontier_find(frontier, url);
    /* A page that the release has changed is not stood for by one that it has not. */
    return g_strconcat(kind, known != NULL && known->is_alike ? " alike" : "", NULL);
}

void sc_exploring_init(ScExploring *exploring, const ScExploreSettings *settings, ScFrontier *frontier,
                       void (*on_progress)(void *data), void *data)
{
    *exploring =
        (ScExploring){*settings, frontier, on_progress, data,
                      .memories = g_ptr_array_new_with_free_func((GDestroyNotify)g_hash_table_unref)};
    exploring->settings.is_page = is_page;
    exploring->settings.kind_of_page = frontier->settings.takes_shortcuts ? kind_of_page : NULL;
    exploring->settings.crawl = frontier;
    for (size_t i = 0; sc_action_kinds[i] != NULL; i++)
        g_ptr_array_add(exploring->memories, sc_counts_new());
}

bool sc_exploring_is_full(const ScExploring *exploring)
{
    unsigned weight = 0;
    for (const GList *link = exploring->pages.head; link != NULL; link = link->next)
        weight += ((const ScCrawlPage *)link->data)->is_unchanged ? 1 : UNCHANGED_FOR_ONE;
    return weight >= MAX_PAGES * UNCHANGED_FOR_ONE;
}

void sc_exploring_add(ScExploring *exploring, ScCrawlPage *page)
{
    ScChoice choice = {.settings = &exploring->settings,
                       .page = page->facts[SC_SIDE_CHECKED],
                       .reference = sc_exploration_of(page->facts[SC_SIDE_REFERENCE]),
                       .is_start_page = page->position == 0};
    g_autoptr(GArray) planned = g_array_new(FALSE, FALSE, sizeof(ScPlanned));
    /* The results of a search have the controls of the page that it was typed on. */
    bool repeats_a_page =
        exploring->settings.is_narrow && page->url->query != NULL && choice.reference == NULL;
    if (sc_explorable(choice.page) != NULL && !page->is_untouched && !repeats_a_page)
        sc_choose_actions(choice, exploring->memories, planned);
    g_queue_push_tail(&exploring->pages, page);
    g_queue_push_tail(&exploring->explored,
                      sc_explore_page(&exploring->settings, page->facts, planned, page->is_unchanged,
                                      exploring->on_progress, exploring->data));
}

static void admit_leads(const ScExploring *exploring, const ScCrawlPage *page, const GPtrArray *results)
{
    SC_EACH_POINTER (const ScAttempt, attempt, results) {
        const ScOutcome *outcome = &attempt->outcome;
        g_autoptr(ScUrl) url =
            sc_outcome_broken_address(outcome) == NULL ? sc_url_parse(outcome->address) : NULL;
        /* Where a risky control leads may be where it acts, and so may where a form is sent. */
        if (url != NULL && attempt->control->use == SC_USE_PRESS &&
            (outcome->form.fields->len == 0 || url->query == NULL) &&
            (sc_traffic_risk(exploring->settings.scope->traffic, attempt->control) == SC_RISK_NONE ||
             sc_url_is_form(url)))
            sc_frontier_add_lead(exploring->frontier, page, url);
    }
    SC_EACH_POINTER (ScFacts, state, page->facts[SC_SIDE_CHECKED]->states) {
        SC_EACH (const ScSeenLink, link, state->links) {
            if (sc_frontier_add_lead(exploring->frontier, page, link->url))
                sc_record_set_link(state, link, "beyond", cJSON_CreateTrue());
        }
    }
}

static bool has_attempts(const ScCrawlPage *page)
{
    return page->facts[SC_SIDE_CHECKED]->exploration.attempts->len > 0;
}

/* The actions on an unchanged page are only done on the reference too if it would answer one differently. */
static bool is_explored(const ScExploring *exploring, ScCrawlPage *page, ScExploredPage *explored)
{
    if (!sc_explored_page_is_done(explored) || !page->is_unchanged || !has_attempts(page))
        return sc_explored_page_is_done(explored);
    ScLikeness likeness = sc_explored_page_needs_reference(explored) ? SC_LIKENESS_UNKNOWN : SC_LIKENESS_SAME;
    SC_EACH_POINTER (const ScAttempt, attempt, page->facts[SC_SIDE_CHECKED]->exploration.attempts) {
        if (likeness >= SC_LIKENESS_RENAMED) {
            ScLikeness own = sc_inputs_of_load(exploring->frontier->settings.inputs, attempt->outcome.after);
            likeness = MIN(likeness, own);
        }
    }
    if (likeness == SC_LIKENESS_PENDING || likeness >= SC_LIKENESS_RENAMED)
        return likeness != SC_LIKENESS_PENDING;
    page->is_unchanged = false;
    sc_explored_page_add_reference(explored);
    return sc_explored_page_is_done(explored);
}

ScCrawlPage *sc_exploring_take(ScExploring *exploring, bool is_cut_short)
{
    if (exploring->pages.length == 0)
        return NULL;
    ScCrawlPage *page = g_queue_peek_head(&exploring->pages);
    if (!is_cut_short && !is_explored(exploring, page, g_queue_peek_head(&exploring->explored)))
        return NULL;
    sc_explored_page_finish(g_queue_pop_head(&exploring->explored));
    g_queue_pop_head(&exploring->pages);
    if (page->is_unchanged && has_attempts(page)) {
        if (is_cut_short)
            sc_record_set_unfinished(page->facts[SC_SIDE_CHECKED], SC_PASS_PRESS, true);
        sc_facts_free(page->facts[SC_SIDE_REFERENCE]);
        page->facts[SC_SIDE_REFERENCE] =
            sc_inputs_stand_in(exploring->frontier->settings.inputs, page->facts[SC_SIDE_CHECKED]);
    }
    const ScExploration *exploration = sc_exploration_of(page->facts[SC_SIDE_CHECKED]);
    if (exploration == NULL)
        return page;
    g_autoptr(GPtrArray) results = sc_exploration_results(exploration);
    for (size_t i = 0; sc_action_kinds[i] != NULL; i++) {
        if (sc_action_kinds[i]->learn != NULL)
            sc_action_kinds[i]->learn(results, exploring->memories->pdata[i]);
    }
    const ScFacts *reference = page->facts[SC_SIDE_REFERENCE];
    for (int side = 0; side < (reference != NULL ? SC_SIDE_COUNT : 1); side++) {
        SC_EACH_POINTER (const ScFacts, state, page->facts[side]->states)
            sc_frontier_ban_acting_links(exploring->frontier, state);
    }
    admit_leads(exploring, page, results);
    /* The reference's links are probed too, so that an old broken one is not taken for new. */
    for (guint i = 0; reference != NULL && i < reference->states->len; i++)
        sc_frontier_mark_reference_links(exploring->frontier, reference->states->pdata[i]);
    return page;
}
