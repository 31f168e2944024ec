#include "crawler/presser.h"

#include "explorer/press/round.h"
#include "model/identity.h"

/* After so many pages whose links all load a new document, the site is taken to have no router. */
#define MAX_PLAIN_PAGES 2

struct ScPresser {
    ScPressSettings settings;
    ScRoundSettings round_settings;
    ScFrontier *frontier;
    ScChooser *chooser;
    GQueue pages, rounds;
    GHashTable *followed; /* The keys of the pages to which a link has been chosen. */
    unsigned plain_pages;
    bool has_router;
};

ScPresser *sc_presser_new(const ScPressSettings *settings, ScFrontier *frontier,
                          void (*on_progress)(void *data), void *data)
{
    ScPresser *presser = g_new(ScPresser, 1);
    *presser =
        (ScPresser){.settings = *settings,
                    .frontier = frontier,
                    .chooser = sc_chooser_new(settings->max_presses,
                                              sc_traffic_policy(settings->scope->traffic)->has_credentials),
                    .followed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    presser->round_settings = (ScRoundSettings){&presser->settings, presser->chooser, on_progress, data};
    return presser;
}

void sc_presser_free(ScPresser *presser)
{
    if (presser == NULL)
        return;
    g_hash_table_unref(presser->followed);
    sc_chooser_free(presser->chooser);
    g_free(presser);
}

static bool may_route(const ScPresser *presser, const ScCrawlPage *page)
{
    const ScFacts *facts = page->facts[SC_SIDE_CHECKED];
    if (presser->has_router || page->position == 0 || sc_url_route(facts->final_url) != NULL)
        return true;
    return facts->view.routing != SC_ROUTING_NONE &&
           (sc_pressing_of(facts)->has_history_state || presser->plain_pages < MAX_PLAIN_PAGES);
}

static void choose_links(ScPresser *presser, const ScFacts *facts, GPtrArray *chosen)
{
    const GPtrArray *controls = sc_pressing_of(facts)->controls;
    g_autofree char *own = sc_url_key(facts->final_url, false);
    for (guint i = 0; i < controls->len; i++) {
        ScControl *control = controls->pdata[i];
        g_autoptr(ScUrl) url = sc_url_parse(control->link);
        g_autofree char *key = url != NULL ? sc_url_key(url, false) : NULL;
        if (key == NULL || g_str_equal(key, own) || g_hash_table_contains(presser->followed, key) ||
            !sc_frontier_has_page(presser->frontier, url) || !sc_control_is_pressable(control) ||
            sc_chooser_risk(presser->chooser, control) != SC_RISK_NONE)
            continue;
        g_hash_table_add(presser->followed, g_steal_pointer(&key));
        g_ptr_array_add(chosen, control);
    }
}

void sc_presser_add(ScPresser *presser, ScCrawlPage *page)
{
    const ScFacts *facts = page->facts[SC_SIDE_CHECKED];
    ScPressing *pressing = facts->like_not_found ? NULL : sc_pressing_of(facts);
    g_autoptr(GPtrArray) chosen =
        pressing != NULL
            ? sc_chooser_choose(presser->chooser, pressing, sc_pressing_of(page->facts[SC_SIDE_REFERENCE]))
            : g_ptr_array_new();
    if (pressing != NULL && may_route(presser, page))
        choose_links(presser, facts, chosen);
    g_queue_push_tail(&presser->pages, page);
    g_queue_push_tail(&presser->rounds, sc_round_start(&presser->round_settings, page->facts, chosen));
}

unsigned sc_presser_count(const ScPresser *presser)
{
    return presser != NULL ? presser->rounds.length : 0;
}

static void note_routing(ScPresser *presser, const GPtrArray *presses)
{
    bool has_links = false;
    for (guint i = 0; i < presses->len; i++) {
        const ScPress *press = presses->pdata[i];
        has_links |= press->control->link != NULL;
        presser->has_router |= press->control->link != NULL && press->is_routed;
    }
    presser->plain_pages += has_links;
}

static void ban_acting_links(const ScPresser *presser, const ScFacts *facts)
{
    for (guint i = 0; facts != NULL && i < facts->states->len; i++)
        sc_frontier_ban_acting_links(presser->frontier, facts->states->pdata[i]);
}

static void admit_leads(const ScPresser *presser, const ScCrawlPage *page, const GPtrArray *presses)
{
    const GPtrArray *states = page->facts[SC_SIDE_CHECKED]->states;
    for (guint i = 0; i < presses->len; i++) {
        const ScPress *press = presses->pdata[i];
        g_autoptr(ScUrl) url = press->mistake == NULL ? sc_url_parse(press->lead) : NULL;
        /* Where a risky control leads may be where it acts. */
        if (url != NULL &&
            (sc_chooser_risk(presser->chooser, press->control) == SC_RISK_NONE || sc_url_is_form(url)))
            sc_frontier_add_lead(presser->frontier, page, url);
    }
    for (guint i = 0; i < states->len; i++) {
        SC_EACH (const ScSeenLink, link, ((const ScFacts *)states->pdata[i])->links) {
            if (sc_frontier_add_lead(presser->frontier, page, link->url))
                sc_record_set_link(states->pdata[i], link, "beyond", cJSON_CreateTrue());
        }
    }
}

/* They are probed like the checked site's, so that an old broken one is not taken for new. */
static void mark_reference_links(const ScPresser *presser, const ScFacts *facts)
{
    for (guint i = 0; facts != NULL && i < facts->states->len; i++)
        sc_frontier_mark_reference_links(presser->frontier, facts->states->pdata[i]);
}

ScCrawlPage *sc_presser_take(ScPresser *presser, bool is_cut_short)
{
    if (sc_presser_count(presser) == 0 || !(is_cut_short || sc_round_is_done(presser->rounds.head->data)))
        return NULL;
    sc_round_finish(g_queue_pop_head(&presser->rounds));
    ScCrawlPage *page = g_queue_pop_head(&presser->pages);
    const ScPressing *pressing = sc_pressing_of(page->facts[SC_SIDE_CHECKED]);
    if (pressing != NULL) {
        note_routing(presser, pressing->presses);
        for (int side = 0; side < SC_SIDE_COUNT; side++)
            ban_acting_links(presser, page->facts[side]);
        admit_leads(presser, page, pressing->presses);
        mark_reference_links(presser, page->facts[SC_SIDE_REFERENCE]);
    }
    return page;
}
