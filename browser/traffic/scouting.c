#include "browser/traffic/scouting.h"

#include "browser/traffic/acting.h"
#include "model/each.h"
#include "model/identity.h"
#include "model/known.h"
#include "model/text.h"

#include <string.h>

/* A word that is said of a record: /notes/:id/zap, or ?do=zap&id=:id. */
#define WORD_OF_RECORD "/" SC_ID_SEGMENT "/[^:/?]|\\?(?=.*=" SC_ID_SEGMENT ").*=[a-z]"

/* One or two may be a folder's own commands, beside its pages. */
#define ACTIONS_OF_A_FOLDER 3

/* The arrays are indexed by `of_reference`. */
typedef struct {
    bool is_asked[2]; /* Its first link is out. */
    bool is_page[2];
    bool is_tried; /* On the preview. */
    unsigned actions;
} Route;

struct ScScouting {
    GHashTable *routes;
    GHashTable *linked_from; /* An address to the plain path of a page. */
};

ScScouting *sc_scouting_new(void)
{
    ScScouting scouting = {g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                           g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
    return g_memdup2(&scouting, sizeof scouting);
}

void sc_scouting_free(ScScouting *scouting)
{
    g_hash_table_unref(scouting->routes);
    g_hash_table_unref(scouting->linked_from);
    g_free(scouting);
}

static char *address_of(const ScUrl *url)
{
    g_autofree char *key = sc_url_key(url, true);
    return g_strdup(sc_url_text_local(key));
}

void sc_scouting_note_link(ScScouting *scouting, const ScUrl *url, const ScUrl *page)
{
    if (sc_scouting_linked_from(scouting, url) == NULL)
        g_hash_table_insert(scouting->linked_from, address_of(url), sc_url_plain_path(page));
}

const char *sc_scouting_linked_from(const ScScouting *scouting, const ScUrl *url)
{
    g_autofree char *address = address_of(url);
    return g_hash_table_lookup(scouting->linked_from, address);
}

/* A record may have a name in place of an id, so /notes/tea/zap and /notes/7/zap are one route. */
static char *name_of_route(const ScUrl *url)
{
    g_autofree char *pattern = sc_url_pattern(url, true);
    const GRegex *record = sc_text_regex("^(/[^?]+/)[^/?]+(/[^:/?][^/?]*/?(\\?.*)?)$");
    return g_regex_replace(record, pattern, -1, 0, "\\1*\\2", 0, NULL);
}

static Route *route_called(const ScScouting *scouting, const char *name)
{
    if (!g_hash_table_contains(scouting->routes, name))
        g_hash_table_insert(scouting->routes, g_strdup(name), g_new0(Route, 1));
    return g_hash_table_lookup(scouting->routes, name);
}

static Route *route_of(const ScScouting *scouting, const ScUrl *url)
{
    g_autofree char *name = name_of_route(url);
    return route_called(scouting, name);
}

/* /zap/tea and /zap/coffee may be one route too, or two pages. So a folder's links go one by one until one of
 * them is a page. NULL if it is no such address. */
static Route *folder_of(const ScScouting *scouting, const ScUrl *url)
{
    g_autofree char *pattern = sc_url_pattern(url, true);
    if (!sc_text_matches(pattern, "^/[^/?]+/[^:/?][^/?]*/?$"))
        return NULL;
    g_autofree char *name = g_strndup(pattern + 1, strcspn(pattern + 1, "/"));
    return route_called(scouting, name);
}

static bool may_be_verb_of_record(const ScUrl *url)
{
    g_autofree char *pattern = sc_url_pattern(url, true);
    return sc_text_matches(pattern, WORD_OF_RECORD) && !sc_url_is_form(url);
}

ScGo sc_scouting_ask(ScScouting *scouting, bool of_reference, const ScUrl *url)
{
    Route *route = route_of(scouting, url);
    Route *folder = of_reference ? NULL : folder_of(scouting, url);
    if (sc_scouting_found_action(scouting, url))
        return SC_GO_NEVER;
    if (route->is_page[of_reference])
        return SC_GO_NOW;
    if (route->is_asked[false] || route->is_asked[of_reference] ||
        (folder != NULL && folder->is_asked[false] && !folder->is_page[false]))
        return SC_GO_LATER;
    /* The preview, which may only lack that record, has not shown what the word does. */
    if (of_reference && !route->is_page[false] && (!route->is_tried || may_be_verb_of_record(url)))
        return SC_GO_NEVER;
    route->is_asked[of_reference] = true;
    if (folder != NULL)
        folder->is_asked[false] = true;
    return SC_GO_NOW;
}

void sc_scouting_tell(ScScouting *scouting, bool of_reference, const ScUrl *url, ScAnswer answer)
{
    Route *const both[] = {route_of(scouting, url), folder_of(scouting, url)};
    for (size_t i = 0; i < G_N_ELEMENTS(both) && both[i] != NULL; i++) {
        both[i]->is_asked[of_reference] = false;
        both[i]->is_page[of_reference] |= answer == SC_ANSWER_PAGE;
        both[i]->is_tried |= !of_reference;
        both[i]->actions += answer == SC_ANSWER_ACTION;
    }
}

bool sc_scouting_found_action(const ScScouting *scouting, const ScUrl *url)
{
    const Route *folder = folder_of(scouting, url);
    return route_of(scouting, url)->actions > 0 ||
           (folder != NULL && folder->actions >= ACTIONS_OF_A_FOLDER && !folder->is_page[false]);
}

static bool is_within(const ScUrl *url, const ScUrl *folder)
{
    g_autofree char *path = sc_url_plain_path(url);
    g_autofree char *start = sc_url_plain_path(folder);
    return g_str_has_prefix(path, start) && strchr("/", path[strlen(start)]) != NULL;
}

/* To the page that links to it. Without a Referer, a server picks the record, its list or the home page. */
static bool leads_back(const ScScouting *scouting, const ScUrl *url, const ScUrl *end)
{
    g_autofree char *path = sc_url_plain_path(url);
    g_autofree char *end_path = sc_url_plain_path(end);
    bool has_lost_query = url->query != NULL && !sc_text_equal(url->query, end->query);
    if (!sc_url_similar_origins(url, end) || (g_str_equal(path, end_path) && !has_lost_query))
        return false;

    return sc_text_equal(sc_scouting_linked_from(scouting, url), end_path) ||
           (is_within(url, end) && may_be_verb_of_record(url));
}

ScAnswer sc_scouting_read(const ScScouting *scouting, const ScUrl *url, const ScUrl *end, int status)
{
    if (status == 204 || status == 205 || leads_back(scouting, url, end))
        return SC_ANSWER_ACTION;
    bool is_wall = sc_url_is_sign_in(end) && !sc_url_is_sign_in(url);
    return status >= 200 && status < 400 && !is_wall ? SC_ANSWER_PAGE : SC_ANSWER_ERROR;
}

static bool links_to(const ScFacts *facts, const ScUrl *url)
{
    g_autofree char *wanted = address_of(url);
    SC_EACH (const ScSeenLink, link, facts->links) {
        g_autofree char *address = address_of(link->url);
        if (g_str_equal(address, wanted))
            return true;
    }
    return false;
}

ScAnswer sc_scouting_read_page(const ScScouting *scouting, const ScFacts *facts)
{
    bool by_server = false;
    SC_EACH (const ScHop, hop, facts->redirects)
        by_server |= hop->status >= 300;
    /* A router sends what it does not know back home too. */
    if (facts->like_not_found && !by_server)
        return SC_ANSWER_ERROR;
    const ScUrl *end = facts->redirects->len > 0 ? facts->final_url : facts->url;
    /* It came back to a page that has the link, and not as a section redirects to its first page. */
    if (by_server && !is_within(end, facts->url) && !sc_url_is_sign_in(end) && links_to(facts, facts->url))
        return SC_ANSWER_ACTION;
    return sc_scouting_read(scouting, facts->url, end, facts->status);
}
