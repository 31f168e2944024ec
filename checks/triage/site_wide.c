#include "checks/triage/site_wide.h"

#include "checks/check.h"
#include "checks/registry.h"
#include "model/identity.h"

#define MAX_LINKED_FROM 100

static void note_links_of(ScPageIndex *index, const ScPage *page)
{
    for (guint i = 0; i < page->links->len; i++) {
        ScPage *target = sc_page_index_find(index, ((const ScLink *)page->links->pdata[i])->url);
        GPtrArray *sources = target != NULL && target != page ? target->linked_from : NULL;
        if (sources != NULL && sources->len < MAX_LINKED_FROM &&
            (sources->len == 0 || sources->pdata[sources->len - 1] != page->url))
            g_ptr_array_add(sources, (gpointer)page->url);
    }
}

void sc_site_wide_apply(ScRun *run)
{
    g_autoptr(ScPageIndex) index = sc_page_index_new(run);
    for (guint i = 0; i < run->pages->len; i++)
        g_ptr_array_set_size(((ScPage *)run->pages->pdata[i])->linked_from, 0);
    for (guint i = 0; i < run->pages->len; i++)
        note_links_of(index, run->pages->pdata[i]);
    g_autoptr(GPtrArray) rules = sc_rules_chosen(run->passes, run->reference != NULL);
    for (guint i = 0; i < rules->len; i++) {
        const ScRule *rule = rules->pdata[i];
        if (rule->site != NULL)
            rule->site(&(ScCheck){.rule = rule, .run = run, .index = index});
    }
    sc_findings_drop_repeats(run);
}

bool sc_site_wide_owns(const ScFinding *finding)
{
    const ScRule *rule = sc_rule_of(finding);
    return rule->site != NULL && rule->page == NULL && rule->pair == NULL;
}

typedef struct {
    GHashTable *pages;
    GHashTable *on_both_sites;
} Repeats;

/* A page that only now redirects to another has lost what the reference shows at its own address. */
static bool is_repeated(const ScFinding *finding, void *data)
{
    const Repeats *repeats = data;
    if (!g_hash_table_contains(repeats->pages, finding->page) || sc_rule_judges_address(sc_rule_of(finding)))
        return false;
    return sc_rule_of(finding)->pair == NULL || g_hash_table_contains(repeats->on_both_sites, finding->page);
}

static bool end_alike(const ScPage *a, const ScPage *b)
{
    g_autoptr(ScUrl) first = sc_url_parse(a->final_url);
    g_autoptr(ScUrl) second = sc_url_parse(b->final_url);
    return first != NULL && second != NULL && sc_url_similar_paths(first, second);
}

void sc_site_wide_drop_repeats(ScRun *run)
{
    g_autoptr(ScPageIndex) index = sc_page_index_new(run);
    g_autoptr(GHashTable) pages = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) on_both_sites = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) twins = sc_pages_by_path(run->reference);
    for (guint i = 0; i < run->pages->len; i++) {
        const ScPage *page = run->pages->pdata[i];
        if (!sc_page_index_is_repeat(index, page))
            continue;
        g_hash_table_add(pages, (gpointer)page->url);
        const ScPage *twin = g_hash_table_lookup(twins, sc_url_text_local(page->url));
        if (twin != NULL && end_alike(page, twin))
            g_hash_table_add(on_both_sites, (gpointer)page->url);
    }
    sc_findings_drop(run, is_repeated, &(Repeats){pages, on_both_sites});
}
