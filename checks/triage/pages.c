/* The steps that look at all pages together: links between them, login walls, repeats and unfinished passes.
 */
#include "checks/triage/steps.h"

#include "model/identity.h"

#define MAX_LINKED_FROM 100

static void note_links_of(ScPageIndex *index, const ScPage *page)
{
    SC_EACH_POINTER (const ScLink, link, page->links) {
        ScPage *target = sc_page_index_find(index, link->url);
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
    SC_EACH_POINTER (const ScPage, page, pages)
        g_hash_table_add(urls, (gpointer)page->url);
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
    SC_EACH_POINTER (const ScPage, page, run->pages)
        g_ptr_array_set_size(page->linked_from, 0);
    SC_EACH_POINTER (const ScPage, page, run->pages)
        note_links_of(index, page);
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

/* A page that does not work is reported for that, so its unfinished passes do not count. */
static unsigned unfinished_on(const ScPage *page)
{
    return page != NULL && (page->audited || page->by_journey) ? page->unfinished_passes : 0;
}

static void name_passes(ScRun *run, unsigned passes, const char *whose, const ScPage *page)
{
    for (unsigned i = 0; sc_pass_names[i] != NULL; i++) {
        if (passes & 1U << i)
            sc_run_add_gap(
                run, "The %s pass did not finish on %s%s. Run again, with more --timeout if it is slow.",
                sc_pass_names[i], whose, sc_url_text_local(page->url));
    }
    run->incomplete |= passes != 0;
}

void sc_unfinished_apply(ScRun *run)
{
    g_autoptr(GHashTable) peers = sc_pages_by_path(run->reference);
    SC_EACH_POINTER (const ScPage, page, run->pages) {
        const ScPage *peer = sc_page_at(peers, page->url);
        name_passes(run, unfinished_on(page), "", page);
        if (page->audited)
            name_passes(run, unfinished_on(peer) & ~page->unfinished_passes, "production's ", page);
    }
    /* The reference may well have the same fault, so the release is neither excused nor blocked for it. */
    SC_EACH (ScFinding, finding, run->findings) {
        unsigned passes = unfinished_on(sc_page_at(peers, finding->page));
        if (passes != 0 && (passes & sc_finding_passes(finding)) != 0 && finding->state == SC_STATE_NEW &&
            sc_rule_of(finding)->pair == NULL)
            finding->severity = MIN(finding->severity, SC_SEVERITY_WARNING);
    }
}
