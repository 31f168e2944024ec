#include "crawler/frontier/frontier.h"

#include "browser/traffic/acting.h"
#include "model/identity.h"
#include "model/record/record.h"

ScFrontier *sc_frontier_new(const ScFrontierSettings *settings, ScRun *run)
{
    ScFrontier frontier = {
        .settings = *settings,
        .run = run,
        .spread = sc_spread_new(settings->scope.prefix, settings->keep_query),
        .known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
        .listed = {g_ptr_array_new_with_free_func(g_free), g_ptr_array_new_with_free_func(g_free)}};
    return g_memdup2(&frontier, sizeof frontier);
}

void sc_frontier_free(ScFrontier *frontier)
{
    if (frontier == NULL)
        return;
    g_queue_clear_full(&frontier->started, (GDestroyNotify)sc_crawl_page_free);
    g_queue_clear_full(&frontier->waiting, (GDestroyNotify)sc_crawl_page_free);
    g_queue_clear_full(&frontier->unranked, (GDestroyNotify)sc_candidate_page_free);
    for (int side = 0; side < SC_SIDE_COUNT; side++)
        g_ptr_array_unref(frontier->listed[side]);
    sc_spread_free(frontier->spread);
    g_hash_table_unref(frontier->known);
    g_free(frontier);
}

static void note_overflow(const ScFrontier *frontier)
{
    frontier->run->truncated = true;
    sc_run_add_gap(frontier->run,
                   "The site has more than %d URLs; the rest were not looked at. Narrow the run with --path "
                   "or --exclude.",
                   SC_MAX_KNOWN_URLS);
}

/* NULL once the table is full. */
static ScKnown *find_or_add(ScFrontier *frontier, const ScUrl *url)
{
    ScKnown *known = sc_frontier_find(frontier, url);
    if (known != NULL)
        return known;
    if (g_hash_table_size(frontier->known) >= SC_MAX_KNOWN_URLS) {
        note_overflow(frontier);
        return NULL;
    }
    known = g_new0(ScKnown, 1);
    g_hash_table_insert(frontier->known, sc_url_key(url, frontier->settings.keep_query), known);
    return known;
}

static unsigned flags_of(const ScFrontier *frontier, const ScUrl *url)
{
    return sc_policy_address_flags(&frontier->settings.scope.traffic->policy, url);
}

/* Tells the traffic policy of an address that the crawl has come upon, with further ScAddressFlag bits. */
static void note_address(ScFrontier *frontier, const ScUrl *url, unsigned flags)
{
    frontier->met += !(flags_of(frontier, url) & SC_ADDRESS_MET);
    sc_traffic_note_address(frontier->settings.scope.traffic, url, SC_ADDRESS_MET | flags);
    if (flags & SC_ADDRESS_ACTS)
        sc_frontier_skip(frontier, url, SC_SKIP_ACTS);
}

static const char *ban_of(const ScFrontier *frontier, const ScUrl *url)
{
    return sc_scope_ban(&frontier->settings.scope, url, false);
}

ScCrawlPage *sc_frontier_add(ScFrontier *frontier, const ScUrl *url)
{
    ScKnown *known = find_or_add(frontier, url);
    if (known == NULL || flags_of(frontier, url) & SC_ADDRESS_MET)
        return NULL;
    note_address(frontier, url, SC_ADDRESS_NAMED);
    const char *ban = frontier->settings.exact ? ban_of(frontier, url) : NULL;
    if (ban != NULL) {
        known->fate = SC_FATE_BANNED;
        sc_frontier_skip(frontier, url, ban);
        return NULL;
    }
    known->listed[SC_SIDE_CHECKED] = known->listed[SC_SIDE_REFERENCE] = true;
    return sc_frontier_admit(frontier, url, known, 0, 0);
}

/* The address as the crawl knows it. */
static ScUrl *address_of(const ScFrontier *frontier, const ScUrl *url)
{
    return frontier->settings.ignores_tracking ? sc_url_without_tracking(url) : sc_url_copy(url);
}

static ScUrl *address_of_reference_link(const ScFrontier *frontier, const ScUrl *url)
{
    g_autoptr(ScUrl) moved = sc_url_on_origin(url, frontier->settings.scope.site->start->origin);
    return address_of(frontier, moved);
}

void sc_frontier_add_listed(ScFrontier *frontier, int side, const ScUrl *listed)
{
    g_autoptr(ScUrl) url = address_of(frontier, listed);
    ScKnown *known =
        sc_path_is_within(url->path, frontier->settings.scope.prefix) ? find_or_add(frontier, url) : NULL;
    if (known == NULL || (known->listed[side] && flags_of(frontier, url) & SC_ADDRESS_NAMED))
        return;
    sc_traffic_note_address(frontier->settings.scope.traffic, url, SC_ADDRESS_NAMED);
    known->listed[side] = true;
    g_ptr_array_add(frontier->listed[side], g_strdup(url->href));
}

static const char *reason_to_skip(const ScFrontier *frontier, const ScUrl *url, unsigned depth)
{
    const ScFrontierSettings *settings = &frontier->settings;
    if (settings->exact || !sc_path_is_within(url->path, settings->scope.prefix))
        return SC_SKIP_SCOPE;
    return depth > settings->max_depth ? SC_SKIP_DEPTH : NULL;
}

void sc_frontier_ban_acting_links(ScFrontier *frontier, const ScFacts *facts)
{
    const ScScope *scope = &frontier->settings.scope;
    SC_EACH (const ScSeenLink, link, facts->links) {
        bool is_own = sc_url_same_origin(link->url, facts->final_url);
        /* With credentials, its verb counts either way. */
        bool is_title = link->is_headline && !link->is_barred && !scope->traffic->policy.has_credentials &&
                        sc_url_may_be_title(link->url);
        if ((!link->is_barred && link->names == NULL && !is_title) ||
            !(is_own || sc_scope_is_internal(scope, link->url)))
            continue;
        g_autoptr(ScUrl) url = is_own && !sc_scope_is_internal(scope, link->url)
                                   ? address_of_reference_link(frontier, link->url)
                                   : address_of(frontier, link->url);
        if (frontier->met >= SC_MAX_KNOWN_URLS || flags_of(frontier, url) != 0)
            continue;
        if (is_title)
            sc_traffic_note_address(scope->traffic, url, SC_ADDRESS_NAMED);
        if (!sc_link_acts(link))
            continue;
        /* An address that is excluded anyway is reported as that. */
        const char *ban = ban_of(frontier, url);
        if (ban == NULL || g_str_equal(ban, SC_SKIP_ACTS))
            note_address(frontier, url, SC_ADDRESS_ACTS | (link->is_barred ? SC_ADDRESS_BARRED : 0));
    }
}

/* `from` is the page that leads there, or NULL. */
static ScFate offer(ScFrontier *frontier, const ScUrl *given, const ScCrawlPage *from, unsigned reserved,
                    ScWay way)
{
    ScTraffic *traffic = frontier->settings.scope.traffic;
    g_autoptr(ScUrl) tidied = given->query != NULL ? address_of(frontier, given) : NULL;
    const ScUrl *url = tidied != NULL ? tidied : given;
    unsigned depth = from != NULL ? from->depth + 1 : 1;
    unsigned flags = flags_of(frontier, url);
    /* Past the limit, it could not be remembered that an address acts. */
    if (frontier->met >= SC_MAX_KNOWN_URLS) {
        note_overflow(frontier);
        if (!(flags & SC_ADDRESS_NAMED))
            return SC_FATE_BANNED;
    }
    bool is_new = !(flags & SC_ADDRESS_MET);
    if (is_new) {
        const char *ban = sc_scope_ban(&frontier->settings.scope, url, way == SC_WAY_PRESS);
        flags |= g_strcmp0(ban, SC_SKIP_ACTS) == 0 ? SC_ADDRESS_ACTS : 0;
        note_address(frontier, url, flags);
    }
    if (flags & SC_ADDRESS_ACTS)
        return SC_FATE_BANNED;
    if (is_new && traffic->scouting != NULL && from != NULL)
        sc_scouting_note_link(traffic->scouting, url, from->url);

    ScKnown *known = find_or_add(frontier, url);
    if (known == NULL)
        return SC_FATE_BANNED;
    known->ways |= way;
    if (is_new && known->fate != SC_FATE_UNDECIDED && known->fate != SC_FATE_BANNED)
        sc_frontier_skip(frontier, url, SC_SKIP_QUERY);
    if (known->fate != SC_FATE_UNDECIDED)
        return known->fate;
    const char *ban = ban_of(frontier, url);
    bool is_listed = known->listed[SC_SIDE_CHECKED] || known->listed[SC_SIDE_REFERENCE];
    const char *reason = ban != NULL || is_listed ? ban : reason_to_skip(frontier, url, depth);
    const ScHistory *history = reason == NULL ? frontier->settings.history : NULL;
    const ScWatchedPage *settled = history != NULL ? sc_history_settled(history, url) : NULL;
    if (settled != NULL) {
        /* A new link to a page that was broken before is a new fault. */
        known->fate = settled->works ? SC_FATE_PAGE : SC_FATE_BEYOND;
        sc_frontier_skip(frontier, url, SC_SKIP_UNCHANGED);
    } else if (reason == NULL && frontier->settings.spread &&
               frontier->admitted < frontier->settings.max_pages) {
        known->fate = SC_FATE_CANDIDATE;
        sc_frontier_add_candidate(frontier, url, depth, way == SC_WAY_REFERENCE_LINK);
    } else if (reason == NULL) {
        sc_frontier_admit(frontier, url, known, depth, reserved);
    } else {
        known->fate = ban != NULL ? SC_FATE_BANNED : SC_FATE_BEYOND;
        sc_frontier_skip(frontier, url, reason);
    }
    return known->fate;
}

static bool leads_on(const ScFacts *facts)
{
    return facts != NULL && facts->status < 400 && !facts->like_not_found;
}

/* The pages that the reference's side of `page` leads to, on the checked origin. */
static GPtrArray *reference_leads(const ScFrontier *frontier, const ScCrawlPage *page)
{
    GPtrArray *urls = g_ptr_array_new_with_free_func((GDestroyNotify)sc_url_free);
    const ScFacts *facts = page->facts[SC_SIDE_REFERENCE];
    const GPtrArray *listed = frontier->listed[SC_SIDE_REFERENCE];
    if (leads_on(facts)) {
        SC_EACH (const ScSeenLink, link, facts->links) {
            if (sc_url_same_origin(link->url, facts->final_url) &&
                reason_to_skip(frontier, link->url, page->depth + 1) == NULL)
                g_ptr_array_add(urls, address_of_reference_link(frontier, link->url));
        }
    }
    for (guint i = 0; i < listed->len; i++)
        g_ptr_array_add(urls, sc_url_parse(listed->pdata[i]));
    return urls;
}

/* Pages that only the reference leads to may be the ones that the release dropped. They come last, so up to
 * half of what is left of the page limit is kept for them. */
static unsigned room_to_reserve(const ScFrontier *frontier, const ScCrawlPage *page, const GPtrArray *leads)
{
    if (leads->len == 0 || frontier->settings.spread)
        return 0;
    g_autoptr(GHashTable) only_there = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < leads->len; i++) {
        const ScKnown *known = sc_frontier_find(frontier, leads->pdata[i]);
        if ((known == NULL || (known->fate == SC_FATE_UNDECIDED && !known->listed[SC_SIDE_CHECKED])) &&
            ban_of(frontier, leads->pdata[i]) == NULL)
            g_hash_table_add(only_there, sc_url_key(leads->pdata[i], frontier->settings.keep_query));
    }
    SC_EACH (const ScSeenLink, link, page->facts[SC_SIDE_CHECKED]->links) {
        g_autofree char *key = sc_url_key(link->url, frontier->settings.keep_query);
        g_hash_table_remove(only_there, key);
    }
    return MIN(g_hash_table_size(only_there), (frontier->settings.max_pages - frontier->admitted + 1) / 2);
}

void sc_frontier_mark_reference_links(const ScFrontier *frontier, ScFacts *facts)
{
    SC_EACH (const ScSeenLink, link, facts->links) {
        if (!sc_url_same_origin(link->url, facts->final_url))
            continue;
        g_autoptr(ScUrl) moved = address_of_reference_link(frontier, link->url);
        const ScKnown *known = sc_frontier_find(frontier, moved);
        if (known != NULL ? known->fate == SC_FATE_BEYOND : ban_of(frontier, moved) == NULL)
            sc_record_set_link(facts, link, "beyond", cJSON_CreateTrue());
    }
}

static void admit_links(ScFrontier *frontier, const ScCrawlPage *page)
{
    ScFacts *facts = page->facts[SC_SIDE_CHECKED];
    /* Which page of a list came earlier would depend on how the list is sharded. */
    ScKnown *end =
        facts->off_site || frontier->settings.exact ? NULL : find_or_add(frontier, facts->final_url);
    if (end != NULL && end->fate == SC_FATE_UNDECIDED) {
        end->fate = SC_FATE_PAGE;
        note_address(frontier, facts->final_url, 0);
    }
    for (int side = 0; side < SC_SIDE_COUNT && page->facts[side] != NULL; side++)
        sc_frontier_ban_acting_links(frontier, page->facts[side]);

    g_autoptr(GPtrArray) leads = reference_leads(frontier, page);
    unsigned reserved = room_to_reserve(frontier, page, leads);
    SC_EACH (const ScSeenLink, link, facts->links) {
        if (leads_on(facts) && sc_scope_is_internal(&frontier->settings.scope, link->url) &&
            offer(frontier, link->url, page, reserved, SC_WAY_LINK) == SC_FATE_BEYOND)
            sc_record_set_link(facts, link, "beyond", cJSON_CreateTrue());
    }
    for (guint i = 0; i < frontier->listed[SC_SIDE_CHECKED]->len; i++) {
        g_autoptr(ScUrl) url = sc_url_parse(frontier->listed[SC_SIDE_CHECKED]->pdata[i]);
        offer(frontier, url, NULL, reserved, SC_WAY_LINK);
    }
    for (guint i = 0; i < leads->len; i++)
        offer(frontier, leads->pdata[i], page, 0, SC_WAY_REFERENCE_LINK);
    for (int side = 0; side < SC_SIDE_COUNT; side++)
        g_ptr_array_set_size(frontier->listed[side], 0);
    if (page->facts[SC_SIDE_REFERENCE] != NULL)
        sc_frontier_mark_reference_links(frontier, page->facts[SC_SIDE_REFERENCE]);
}

bool sc_frontier_add_lead(ScFrontier *frontier, const ScCrawlPage *page, const ScUrl *url)
{
    if (!sc_scope_is_internal(&frontier->settings.scope, url))
        return false;
    if (offer(frontier, url, page, 0, SC_WAY_PRESS) == SC_FATE_BANNED)
        return false;
    sc_frontier_choose_candidates(frontier);
    const ScKnown *known = sc_frontier_find(frontier, url);
    return known != NULL && known->fate == SC_FATE_BEYOND;
}

bool sc_frontier_add_unseen(ScFrontier *frontier)
{
    if (!frontier->settings.ranks_by_inputs)
        return false;
    g_autoptr(GPtrArray) urls = sc_inputs_take_unseen(frontier->settings.inputs);
    SC_EACH_POINTER (const ScUrl, url, urls) {
        if (reason_to_skip(frontier, url, 1) == NULL)
            offer(frontier, url, NULL, 0, SC_WAY_LINK);
    }
    sc_frontier_choose_candidates(frontier);
    return urls->len > 0;
}

bool sc_frontier_compare_left_out(ScFrontier *frontier)
{
    ScRun *run = frontier->run;
    bool is_decided = true;
    /* The first time round all are asked for, and from then on only the next is looked at. */
    for (guint i = frontier->left_out; frontier->settings.ranks_by_inputs && i < run->skipped->len; i++) {
        ScSkipped *skipped = &g_array_index(run->skipped, ScSkipped, i);
        g_autoptr(ScUrl) url =
            g_str_equal(skipped->reason, SC_SKIP_LIMIT) ? sc_url_parse(skipped->url) : NULL;
        is_decided &= url == NULL || sc_inputs_of_page(frontier->settings.inputs, url) != SC_LIKENESS_PENDING;
        if (!is_decided && frontier->has_asked_for_left_out)
            return false;
        frontier->left_out += is_decided;
        if (is_decided && url != NULL && sc_inputs_vouch_for(frontier->settings.inputs, url))
            skipped->reason = SC_SKIP_UNCHANGED;
        else if (is_decided && url != NULL)
            frontier->has_uncovered = true;
    }
    frontier->has_asked_for_left_out = true;
    if (is_decided && frontier->settings.ranks_by_inputs &&
        g_hash_table_size(frontier->known) < SC_MAX_KNOWN_URLS && frontier->met < SC_MAX_KNOWN_URLS)
        run->truncated = frontier->has_uncovered;
    return is_decided;
}

bool sc_frontier_has_page(const ScFrontier *frontier, const ScUrl *url)
{
    g_autoptr(ScUrl) address = address_of(frontier, url);
    const ScKnown *known =
        flags_of(frontier, address) & SC_ADDRESS_ACTS ? NULL : sc_frontier_find(frontier, address);
    bool has_room_for_all = frontier->candidates < frontier->settings.max_pages;
    return known != NULL &&
           (known->fate == SC_FATE_PAGE || (known->fate == SC_FATE_CANDIDATE && has_room_for_all));
}

ScCrawlPage *sc_frontier_take(ScFrontier *frontier)
{
    ScCrawlPage *page =
        g_queue_pop_head(frontier->started.length > 0 ? &frontier->started : &frontier->waiting);
    if (page == NULL)
        return NULL;
    const ScKnown *known = sc_frontier_find(frontier, page->url);
    for (int side = 0; side < SC_SIDE_COUNT; side++)
        page->listed[side] = known->listed[side];
    if (page->facts[SC_SIDE_CHECKED] != NULL)
        admit_links(frontier, page);
    frontier->open_firsts -= page->is_first_of_kind;
    sc_frontier_choose_candidates(frontier);
    return page;
}

void sc_frontier_drop_first(ScFrontier *frontier)
{
    g_autoptr(ScCrawlPage) page = g_queue_pop_head(&frontier->started);
    /* With another query, it may be a page after all. */
    sc_frontier_find(frontier, page->url)->fate = SC_FATE_UNDECIDED;
    note_address(frontier, page->url, SC_ADDRESS_ACTS);
    frontier->run->pages_found--;
    frontier->admitted--;
    frontier->size--;
    frontier->open_firsts -= page->is_first_of_kind;
    sc_frontier_choose_candidates(frontier);
}

unsigned sc_frontier_ways_to(const ScFrontier *frontier, const ScCrawlPage *page)
{
    return sc_frontier_find(frontier, page->url)->ways |
           (flags_of(frontier, page->url) & SC_ADDRESS_NAMED ? SC_WAY_LISTED : 0);
}
