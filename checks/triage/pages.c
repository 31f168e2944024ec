/* What only all of a run's pages together tell about each. */
#include "checks/triage/steps.h"

#include "checks/check.h"
#include "checks/registry.h"
#include "checks/triage/findings.h"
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

static const char *login_form_of(const ScCheck *check G_GNUC_UNUSED, const ScPage *page)
{
    return sc_page_recall_one(page, SC_LOGIN_FORM);
}

static void note_login_walls(ScRun *run)
{
    g_autoptr(GPtrArray) pages = sc_check_pages_sharing(&(ScCheck){.run = run}, login_form_of);
    g_autoptr(GHashTable) urls = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < pages->len; i++)
        g_hash_table_add(urls, (gpointer)((ScPage *)pages->pdata[i])->url);
    sc_findings_drop(run, urls, NULL);
    SC_EACH_POINTER (ScPage, page, pages) {
        page->audited = false;
        sc_rule_emit(run, SC_RULE_UNVERIFIED, (ScFinding){.page = page->url, .subject = page->url},
                     "A sign-in form is shown in place of the page");
    }
}

void sc_pages_settle(ScRun *run)
{
    g_autoptr(ScPageIndex) index = sc_page_index_new(run);
    for (guint i = 0; i < run->pages->len; i++)
        g_ptr_array_set_size(((ScPage *)run->pages->pdata[i])->linked_from, 0);
    for (guint i = 0; i < run->pages->len; i++)
        note_links_of(index, run->pages->pdata[i]);
    note_login_walls(run);
}

static bool is_of_document_alone(const ScFinding *finding)
{
    return sc_finding_is_of_document(finding) && sc_rule_of(finding)->pair == NULL;
}

static bool end_alike(const ScPage *a, const ScPage *b)
{
    g_autoptr(ScUrl) first = sc_url_parse(a->final_url);
    g_autoptr(ScUrl) second = sc_url_parse(b->final_url);
    return first != NULL && second != NULL && sc_url_similar_paths(first, second);
}

void sc_pages_drop_repeats(ScRun *run)
{
    g_autoptr(ScPageIndex) index = sc_page_index_new(run);
    g_autoptr(GHashTable) pages = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) on_both_sites = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) peers = sc_pages_by_path(run->reference);
    SC_EACH_POINTER (const ScPage, page, run->pages) {
        if (!sc_page_index_is_repeat(index, page))
            continue;
        g_hash_table_add(pages, (gpointer)page->url);
        const ScPage *peer = sc_page_at(peers, page->url);
        if (peer != NULL && end_alike(page, peer))
            g_hash_table_add(on_both_sites, (gpointer)page->url);
    }
    sc_findings_drop(run, pages, is_of_document_alone);
    /* A page that only now redirects to another has lost what the reference shows at its own address. */
    sc_findings_drop(run, on_both_sites, sc_finding_is_of_document);
}
