/* Following a link inside an app that routes on the client, where a page that loads well by itself may still
 * crash when it is reached from another. Links to a few checked pages of each kind are followed. */
#include "explorer/action_kind.h"
#include "model/counts.h"
#include "model/identity.h"

#include <string.h>

/* After so many links in a row that load a new document, the page is taken to have no router; and after so
 * many such pages, the site. */
#define MAX_PLAIN_LINKS 3
#define MAX_PLAIN_PAGES 2
#define PAGES_OF_A_KIND 4

/* The other names in the memory are the keys of the pages to which a link has been chosen, and their kinds.
 */
#define ROUTED_LINKS "routed links"
#define PAGES_WITH_LINKS "pages with links"

extern const ScActionKind sc_kind_follow;

static bool may_route(const ScChoice *choice)
{
    const ScFacts *page = choice->page;
    if (sc_counts_get(choice->memory, ROUTED_LINKS) > 0 || choice->is_start_page ||
        sc_url_route(page->final_url) != NULL)
        return true;
    return page->view.routing != SC_ROUTING_NONE &&
           (page->exploration.has_history_state ||
            sc_counts_get(choice->memory, PAGES_WITH_LINKS) < MAX_PLAIN_PAGES);
}

/* A list's records are seldom among the checked pages, but Back matters most there. Gives the name under
 * which one link of the route is followed, or NULL. */
static char *record_route(const ScChoice *choice, const ScUrl *url)
{
    g_autofree char *route = sc_url_pattern(url, false);
    bool is_wanted = choice->reference != NULL && strstr(route, SC_ID_SEGMENT) != NULL &&
                     sc_scope_ban(choice->settings->scope, url, true) == NULL;
    return is_wanted ? g_strconcat(route, " from ", choice->page->final_url->href, NULL) : NULL;
}

static bool is_in_sample(const ScChoice *choice, const ScUrl *url)
{
    const ScExploreSettings *settings = choice->settings;
    if (settings->kind_of_page == NULL || !settings->is_page(url, settings->crawl))
        return true;
    g_autofree char *kind = settings->kind_of_page(url, settings->crawl);
    return sc_counts_add(choice->memory, kind, 1) <= PAGES_OF_A_KIND;
}

static void choose(const ScActionKind *kind, const ScChoice *choice, GArray *planned)
{
    const ScExploreSettings *settings = choice->settings;
    const GPtrArray *controls = choice->page->exploration.controls;
    if (choice->memory == NULL || !may_route(choice))
        return;
    g_autofree char *own = sc_url_key(choice->page->final_url, false);
    bool has_record = false;
    SC_EACH_POINTER (const ScControl, control, controls) {
        if (control->shared && settings->is_narrow)
            continue;
        g_autoptr(ScUrl) url = sc_url_parse(control->link);
        g_autofree char *key = url != NULL ? sc_url_key(url, false) : NULL;
        if (key != NULL && !settings->is_page(url, settings->crawl)) {
            g_free(key);
            key = has_record ? NULL : record_route(choice, url);
            has_record |= key != NULL;
        }
        if (key == NULL || g_str_equal(key, own) || sc_counts_get(choice->memory, key) > 0 ||
            !sc_control_is_usable(control) ||
            sc_traffic_risk(settings->scope->traffic, control) != SC_RISK_NONE)
            continue;
        sc_counts_add(choice->memory, key, 1);
        if (is_in_sample(choice, url))
            g_array_append_val(planned, ((ScPlanned){.kind = kind, .control = control}));
    }
}

static bool goes_on(const GPtrArray *results)
{
    unsigned plain_links = 0;
    SC_EACH_POINTER (const ScAttempt, attempt, results) {
        const ScOutcome *outcome = &attempt->outcome;
        if (attempt->verb == SC_VERB_FOLLOW)
            plain_links = outcome->is_interrupted && outcome->address != NULL && !outcome->is_routed
                              ? plain_links + 1
                              : 0;
    }
    return plain_links < MAX_PLAIN_LINKS;
}

static void learn(const GPtrArray *results, GHashTable *memory)
{
    bool has_links = false;
    SC_EACH_POINTER (const ScAttempt, attempt, results) {
        has_links |= attempt->verb == SC_VERB_FOLLOW;
        sc_counts_add(memory, ROUTED_LINKS, attempt->verb == SC_VERB_FOLLOW && attempt->outcome.is_routed);
    }
    sc_counts_add(memory, PAGES_WITH_LINKS, has_links);
}

const ScActionKind sc_kind_follow = {SC_VERB_FOLLOW, .choose = choose, .goes_on = goes_on, .learn = learn};
