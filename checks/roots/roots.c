/* First each finding follows the one that explains it on its page. Then the causes that nothing explains are
 * joined where they have a key in common, and the worst of them stands for the others. */
#include "checks/roots/roots.h"

#include "checks/roots/clues.h"
#include "checks/triage/match.h"
#include "model/identity.h"
#include "model/text.h"

#include <string.h>

#define MIN_ALIKE_CAUSES 3
/* The rules' clues make no circle, but those of a stored report may. */
#define MAX_CHAIN 8

/* The findings of one id and state that are their own root. */
typedef struct Head {
    const ScFinding *first;
    struct Head *joined; /* The one that stands for it, or NULL. */
} Head;

typedef struct {
    ScRun *run;
    GHashTable *heads; /* By head_key. */
    bool serves_one_page;
    GHashTable *redirect_clues; /* The set of those that lost redirects have. */
} Search;

static bool is_own_root(const ScFinding *finding)
{
    return finding->root == NULL || finding->root == finding->id;
}

/* A note is no fault, so it neither has a root nor is one. */
static bool is_open_to_clues(const ScFinding *finding)
{
    return finding->severity > SC_SEVERITY_INFO && is_own_root(finding);
}

static void add_if_of_a_redirect(const Search *search, char *clue, GString *clues)
{
    if (g_hash_table_contains(search->redirect_clues, g_strchomp(clue)))
        g_string_append_printf(clues, "%s\n", clue);
    g_free(clue);
}

/* Only a clue that a lost redirect has, since two missing pages in one folder need not be one fault. */
static void add_redirect_clues(const Search *search, const ScUrl *url, GString *clues)
{
    g_autofree char *path = sc_url_plain_path(url);
    add_if_of_a_redirect(search, g_strdup_printf(SC_CLUE_SAME(SC_NOT_FOUND_AT), path), clues);
    for (const char *slash = url->path; (slash = strchr(slash + 1, '/')) != NULL;) {
        g_autofree char *folder = g_strndup(url->path, (size_t)(slash - url->path + 1));
        add_if_of_a_redirect(search, g_strdup_printf(SC_CLUE_SAME(SC_NOT_FOUND_BELOW), folder), clues);
    }
}

static GHashTable *clues_of_lost_redirects(const ScRun *run)
{
    GHashTable *all = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    SC_EACH (const ScFinding, finding, run->findings) {
        bool has_clues = finding->clues != NULL && g_str_equal(finding->rule, "compare/redirect-lost");
        g_auto(GStrv) clues = g_strsplit(has_clues ? finding->clues : "", "\n", -1);
        for (char **clue = clues; *clue != NULL; clue++)
            g_hash_table_add(all, g_strdup(*clue));
    }
    return all;
}

/* Addresses that are not found: of one route, or all but one, as when a host loses an app's rewrite. */
static void add_address_clues(const Search *search, const ScFinding *finding, GString *clues)
{
    if (!sc_text_matches(finding->rule, "^(link/broken|status/http-error|compare/page-missing)$") ||
        strstr(finding->message, " 404") == NULL)
        return;
    if (search->serves_one_page)
        g_string_append(clues, SC_CLUE_ALIKE("no other page is served"));
    g_autoptr(ScUrl) url = sc_url_parse(finding->subject);
    if (url != NULL)
        add_redirect_clues(search, url, clues);
    g_autofree char *route = url != NULL ? sc_url_pattern(url, false) : NULL;
    if (route != NULL && strstr(route, SC_ID_SEGMENT) != NULL)
        g_string_append_printf(clues, SC_CLUE_ALIKE("route %s"), route);
}

static char **clues_of(const Search *search, const ScFinding *finding)
{
    g_autoptr(GString) clues = g_string_new(sc_rule_of(finding)->clues);
    g_string_append(clues, finding->clues != NULL ? finding->clues : "");
    const ScLocation *place = &finding->location;
    /* An app may log or throw all its errors from one line. */
    if (place->file != NULL && !sc_rule_in_category(finding->rule, "console"))
        g_string_append_printf(clues, SC_CLUE_SAME("place %d %s:%u:%u"), place->is_on_reference, place->file,
                               place->line, place->column);
    add_address_clues(search, finding, clues);
    return g_strsplit(clues->str, "\n", -1);
}

/* The key of `clue`, if it is of the same sort as the empty clue `sort`. Or NULL. */
static const char *key_of(const char *clue, const char *sort)
{
    size_t length = strcspn(sort, "\n");
    return strncmp(clue, sort, length) == 0 ? clue + length : NULL;
}

static char *key_on_page(const ScFinding *finding, const char *key)
{
    return g_strdup_printf("%d %s %s", finding->state, finding->page, key);
}

/* What an action brought about explains nothing of the page as it loaded. */
static const ScFinding *find_explainer(const Search *search, GHashTable *explainers, const ScFinding *finding)
{
    g_auto(GStrv) clues = clues_of(search, finding);
    for (char **clue = clues; *clue != NULL; clue++) {
        const char *key = key_of(*clue, SC_CLUE_FOLLOWS(""));
        g_autofree char *wanted = key != NULL ? key_on_page(finding, key) : NULL;
        for (const GList *each = key != NULL ? sc_index_find(explainers, wanted) : NULL; each != NULL;
             each = each->next) {
            const ScFinding *other = each->data;
            if (other->id != finding->id && (other->variant.steps == NULL ||
                                             sc_trail_equal(other->variant.steps, finding->variant.steps)))
                return other;
        }
    }
    return NULL;
}

static void follow_explainers(const Search *search)
{
    g_autoptr(GHashTable) explainers = sc_index_new();
    SC_EACH (const ScFinding, finding, search->run->findings) {
        g_auto(GStrv) clues = finding->severity > SC_SEVERITY_INFO ? clues_of(search, finding) : NULL;
        for (char **clue = clues; clue != NULL && *clue != NULL; clue++) {
            const char *key = key_of(*clue, SC_CLUE_EXPLAINS(""));
            g_autofree char *offered = key != NULL ? key_on_page(finding, key) : NULL;
            if (offered != NULL)
                sc_index_add(explainers, offered, finding);
        }
    }
    SC_EACH (ScFinding, finding, search->run->findings) {
        const ScFinding *top = finding;
        for (int step = 0; step < MAX_CHAIN && is_open_to_clues(top); step++) {
            const ScFinding *explainer = find_explainer(search, explainers, top);
            if (explainer == NULL)
                break;
            top = explainer;
        }
        finding->root = is_own_root(top) ? top->id : top->root;
    }
}

static char *head_key(ScState state, const char *id)
{
    return g_strdup_printf("%d %s", state, id);
}

static void list_heads(const Search *search)
{
    g_hash_table_remove_all(search->heads);
    SC_EACH (const ScFinding, finding, search->run->findings) {
        g_autofree char *key = is_open_to_clues(finding) ? head_key(finding->state, finding->id) : NULL;
        if (key != NULL && !g_hash_table_contains(search->heads, key))
            g_hash_table_insert(search->heads, g_steal_pointer(&key),
                                g_memdup2(&(Head){finding, NULL}, sizeof(Head)));
    }
}

static Head *head_of(const Search *search, const ScFinding *finding)
{
    g_autofree char *key = head_key(finding->state, finding->root != NULL ? finding->root : finding->id);
    return finding->severity > SC_SEVERITY_INFO ? g_hash_table_lookup(search->heads, key) : NULL;
}

static Head *top_of(Head *head)
{
    for (; head->joined != NULL; head = head->joined)
        head->joined = head->joined->joined != NULL ? head->joined->joined : head->joined;
    return head;
}

/* The more severe, then a page before the links to it, then the earlier. */
static bool stands_for(const ScFinding *one, const ScFinding *other)
{
    if (one->severity != other->severity)
        return one->severity > other->severity;
    if (sc_rule_of(one)->blames_page != sc_rule_of(other)->blames_page)
        return sc_rule_of(one)->blames_page;
    return one < other;
}

static void join(const GList *heads, guint min_causes)
{
    g_autoptr(GHashTable) causes = g_hash_table_new(NULL, NULL);
    for (const GList *each = heads; each != NULL; each = each->next)
        g_hash_table_add(causes, each->data);
    for (const GList *each = heads; each != NULL && g_hash_table_size(causes) >= min_causes;
         each = each->next) {
        Head *one = top_of(heads->data);
        Head *other = top_of(each->data);
        if (one != other && stands_for(one->first, other->first))
            other->joined = one;
        else if (one != other)
            one->joined = other;
    }
}

static void join_heads(const Search *search, const char *sort, guint min_causes)
{
    g_autoptr(GHashTable) holders = sc_index_new();
    SC_EACH (const ScFinding, finding, search->run->findings) {
        /* Faults that a site has gathered over the years are alike by chance. */
        bool came_at_once = search->run->compare_url != NULL && finding->state != SC_STATE_EXISTING;
        if (!is_open_to_clues(finding) || (min_causes > 1 && !came_at_once))
            continue;
        g_auto(GStrv) clues = clues_of(search, finding);
        for (char **clue = clues; *clue != NULL; clue++) {
            g_autofree char *key = key_of(*clue, sort) != NULL ? head_key(finding->state, *clue) : NULL;
            if (key != NULL)
                sc_index_add(holders, key, head_of(search, finding));
        }
    }
    g_autoptr(GList) keys = g_hash_table_get_keys(holders);
    for (const GList *key = keys; key != NULL; key = key->next)
        join(sc_index_find(holders, key->data), min_causes);
}

/* One whose root is gone, or has been accepted or ignored without it, is on its own again. */
static void take_roots_from_heads(const Search *search)
{
    SC_EACH (ScFinding, finding, search->run->findings) {
        Head *head = head_of(search, finding);
        finding->root = head != NULL ? top_of(head)->first->id : finding->id;
    }
}

void sc_roots_find(ScRun *run)
{
    g_autoptr(GHashTable) heads = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    unsigned working = 0;
    SC_EACH_POINTER (const ScPage, page, run->pages)
        working += sc_page_works(page);
    g_autoptr(GHashTable) redirect_clues = clues_of_lost_redirects(run);
    const Search search = {run, heads, working <= 1 && run->pages->len > 1, redirect_clues};
    list_heads(&search);
    take_roots_from_heads(&search);
    follow_explainers(&search);
    list_heads(&search);
    join_heads(&search, SC_CLUE_SAME(""), 1);
    join_heads(&search, SC_CLUE_ALIKE(""), MIN_ALIKE_CAUSES);
    take_roots_from_heads(&search);
}
