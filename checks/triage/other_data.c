/* Tells an app's other records from lost pages: a staging site has other orders than production has. */
#include "checks/triage/match.h"

#include "model/identity.h"

#include <string.h>

static char *route_of(const ScRun *run, const char *href)
{
    g_autoptr(ScUrl) url = sc_url_parse(href);
    char *route = url != NULL ? sc_url_pattern(url, run->keep_query) : g_strdup("");
    if (g_str_has_suffix(route, "/"))
        route[strlen(route) - 1] = '\0';
    return route;
}

/* An app answers an unknown id with a 404, an error view or a redirect to its list. */
static bool shows_record(const ScRun *run, const ScPage *page, const char *route)
{
    g_autofree char *end = route_of(run, page->final_url);
    return sc_page_works(page) && g_str_equal(end, route);
}

/* Not after a server error, which may hide the record, nor if the site links to it, which makes it a broken
 * link. */
static bool never_had_record(const ScRun *run, const ScPage *page, const char *route)
{
    return !page->listed && page->linked_from->len == 0 && page->status > 0 && page->status < 500 &&
           !shows_record(run, page, route);
}

/* The paths of the records that only `owner` has, to their routes. The preview's routes are added to the set
 * `routes`, and the reference's records count only on those. */
static GHashTable *own_records(const ScRun *owner, const ScRun *other, GHashTable *routes)
{
    GHashTable *records = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    g_autoptr(GHashTable) peers = sc_pages_by_path(other);
    SC_EACH_POINTER (const ScPage, page, owner->pages) {
        const ScPage *peer = g_hash_table_lookup(peers, sc_url_text_local(page->url));
        g_autofree char *route = route_of(owner, page->url);
        if (peer == NULL || strstr(route, SC_ID_SEGMENT) == NULL || !shows_record(owner, page, route) ||
            !never_had_record(other, peer, route))
            continue;
        if (owner->reference == other)
            g_hash_table_add(routes, g_strdup(route));
        if (g_hash_table_contains(routes, route))
            g_hash_table_insert(records, (gpointer)sc_url_text_local(page->url), g_steal_pointer(&route));
    }
    return records;
}

static char *record_of(const ScRun *run, const char *href)
{
    g_autoptr(ScUrl) url = sc_url_parse(href);
    return url != NULL ? sc_url_record(url, run->keep_query) : NULL;
}

static bool is_about(GHashTable *records, const ScRun *run, const char *href)
{
    g_autofree char *record = record_of(run, href);
    return record != NULL && g_hash_table_contains(records, record);
}

static GHashTable *linked_routes(const ScRun *run)
{
    GHashTable *routes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    SC_EACH_POINTER (const ScPage, page, run->pages) {
        SC_EACH_POINTER (const ScLink, link, page->links) {
            if (g_hash_table_add(seen, (gpointer)link->url))
                g_hash_table_add(routes, route_of(run, link->url));
        }
    }
    return routes;
}

/* Adds to `paths` the other pages about the same records, such as a commit's patch, however the other site
 * answers them, if that site offers the same for its own. Returns the set of those records. */
static GHashTable *add_pages_about(GHashTable *paths, const ScRun *owner, const ScRun *other)
{
    GHashTable *records = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    SC_EACH_POINTER (const ScPage, page, owner->pages) {
        if (g_hash_table_contains(paths, sc_url_text_local(page->url)))
            g_hash_table_add(records, record_of(owner, page->url));
    }
    g_autoptr(GHashTable) offered = g_hash_table_size(records) > 0 ? linked_routes(other) : NULL;
    for (guint i = 0; offered != NULL && i < other->pages->len; i++) {
        const ScPage *peer = other->pages->pdata[i];
        g_autofree char *route = route_of(other, peer->url);
        if (!peer->listed && peer->linked_from->len == 0 && peer->status < 500 &&
            g_hash_table_contains(offered, route) && is_about(records, other, peer->url))
            g_hash_table_insert(paths, (gpointer)sc_url_text_local(peer->url), g_steal_pointer(&route));
    }
    return records;
}

/* The sets of those that only one site has. */
typedef struct {
    GHashTable *own, *theirs;
} Records;

/* A link that is dead for every record is one fault, whether its page was rendered or only probed. */
static void by_fault_of_route(const ScKeyed *keyed)
{
    const ScFinding *finding = keyed->finding;
    const Records *records = keyed->data;
    if (!is_about(keyed->is_old ? records->theirs : records->own, keyed->run, finding->subject))
        return;
    g_autofree char *route = route_of(keyed->run, finding->subject);
    bool is_dead =
        g_str_equal(finding->rule, "link/broken") || g_str_equal(finding->rule, "status/http-error");
    SC_ADD_KEY(keyed, is_dead && g_str_has_suffix(finding->message, " 404") ? "404" : finding->rule, route);
}

/* The reference showed another page there, so a difference from it means nothing. */
static bool is_difference(const ScFinding *finding)
{
    return sc_rule_in_category(finding->rule, "compare");
}

void sc_other_data_excuse(ScRun *run)
{
    g_autoptr(GHashTable) routes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) here = own_records(run, run->reference, routes);
    g_autoptr(GHashTable) there = own_records(run->reference, run, routes);
    g_autoptr(GHashTable) own = add_pages_about(here, run, run->reference);
    g_autoptr(GHashTable) theirs = add_pages_about(there, run->reference, run);
    ScMatchWay way = {by_fault_of_route, SC_MATCH_NONE, .data = &(Records){own, theirs}};
    sc_match(run, run->reference, &way, 1, NULL);

    sc_findings_drop(run->reference, here, NULL);
    SC_EACH_POINTER (ScPage, peer, run->reference->pages)
        peer->audited &= !g_hash_table_contains(here, sc_url_text_local(peer->url));
    /* A new page was judged by itself. */
    SC_EACH (const ScFinding, finding, run->findings) {
        if (g_str_equal(finding->rule, "compare/page-new"))
            g_hash_table_remove(here, sc_url_text_local(finding->page));
    }
    sc_findings_drop(run, here, is_difference);
    sc_findings_drop(run, there, NULL);
    SC_EACH_POINTER (ScPage, page, run->pages) {
        const char *route = g_hash_table_lookup(there, sc_url_text_local(page->url));
        if (route == NULL)
            continue;
        page->audited = false;
        sc_rule_emit(run, "compare/page-missing",
                     (ScFinding){.page = page->url, .subject = page->url, .cause = route, .is_note = true},
                     "Only production has this record; the preview has others on %s", route);
    }
}
