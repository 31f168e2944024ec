/* Weighs a run's findings against those of the reference site. */
#include "checks/triage/steps.h"

#define MAX_NAMED_PAGES 10

/* Where the reference's page could not be checked, nothing on the preview's can be called new, lost or fine.
 */
static void carry_over_unverified(ScRun *run, GHashTable *unverified)
{
    g_autoptr(GHashTable) known = sc_findings_paths(run, SC_RULE_UNVERIFIED);
    SC_EACH_POINTER (const ScPage, page, run->pages) {
        const char *path = sc_url_text_local(page->url);
        if (g_hash_table_contains(unverified, path) && !g_hash_table_contains(known, path))
            sc_rule_emit(run, SC_RULE_UNVERIFIED, (ScFinding){.page = page->url, .subject = page->url},
                         "Production kept us out of this page, so it was not compared");
    }
}

static bool is_fixed(const ScFinding *finding)
{
    return finding->state == SC_STATE_FIXED;
}

/* Names the pages in `failed`, and those on which the reference is blank or shows only an error. */
static void name_uncompared(ScRun *run, GHashTable *failed)
{
    static const char *const empty[] = {"status/blank-page", "status/stuck-loading", "status/error-view",
                                        "status/error-overlay", NULL};
    SC_EACH (const ScFinding, finding, run->reference->findings) {
        if (g_strv_contains(empty, finding->rule))
            g_hash_table_add(failed, (gpointer)sc_url_text_local(finding->page));
    }
    unsigned named = 0;
    SC_EACH_POINTER (const ScPage, page, run->pages) {
        const char *path = sc_url_text_local(page->url);
        if (!page->audited || !g_hash_table_contains(failed, path))
            continue;
        if (named++ < MAX_NAMED_PAGES)
            sc_run_add_gap(run, "%s failed on production, so it was not compared.", path);
        else
            sc_run_add_gap(run, "More pages failed on production, and were not compared.");
    }
}

/* A server error or a refusal on the reference may be an outage or a firewall, so the release has not fixed
 * it. */
static void note_failures(ScRun *run)
{
    g_autoptr(GHashTable) failed = sc_findings_paths(run->reference, "status/load-failed");
    g_autoptr(GHashTable) peers = sc_pages_by_path(run);
    unsigned count = 0;
    SC_EACH_POINTER (const ScPage, page, run->reference->pages) {
        count += page->status != 404 && page->status != 410;
        const ScPage *peer = sc_page_at(peers, page->url);
        bool refuses_us = (page->status == 401 || page->status == 403) && peer != NULL && peer->audited;
        if (page->status >= 500 || refuses_us)
            g_hash_table_add(failed, (gpointer)sc_url_text_local(page->url));
    }
    sc_findings_drop(run, failed, is_fixed);
    run->reference_failed = g_hash_table_size(failed) * 2 > count;
    /* A merge counts again over all pages, and would keep what a shard says here. */
    if (run->reference_failed && run->shard.count == 0) {
        run->incomplete = true;
        sc_run_add_gap(run, "Over half of production's pages failed, so nothing can be called new or "
                            "fixed. Run again once it is back.");
    }
    name_uncompared(run, failed);
}

/* What a snapshot lacks may be why its page had a fault. */
static void doubt_fixes_of_unrecorded(ScRun *run)
{
    g_autoptr(GHashTable) paths = g_hash_table_new(g_str_hash, g_str_equal);
    SC_EACH_POINTER (const ScPage, page, run->reference->pages) {
        if (sc_page_recall(page, SC_REMEMBERED_LACK) != NULL)
            g_hash_table_add(paths, (gpointer)sc_url_text_local(page->url));
    }
    sc_findings_drop(run, paths, is_fixed);
}

static bool is_not_found(const ScFinding *finding)
{
    return g_str_equal(finding->rule, "status/http-error") || g_str_equal(finding->rule, "status/soft-404");
}

/* The reference's 404 at an address that it never mentions is no fault of it. So when the preview starts to
 * link there, that is new. */
static void drop_unlinked_errors(const ScRun *run)
{
    g_autoptr(GHashTable) paths = sc_findings_paths(run, "compare/page-new");
    g_autoptr(ScPageIndex) index = sc_page_index_new(run->reference);
    g_autoptr(GPtrArray) leads = sc_run_recall(run->reference, SC_PRESS_LEADS);
    g_autoptr(GHashTable) reached = g_hash_table_new(NULL, NULL);
    SC_EACH_POINTER (const char, lead, leads)
        g_hash_table_add(reached, sc_page_index_find(index, lead));
    SC_EACH_POINTER (const ScPage, page, run->reference->pages) {
        if (!page->listed && page->linked_from->len == 0 && !g_hash_table_contains(reached, page))
            g_hash_table_add(paths, (gpointer)sc_url_text_local(page->url));
    }
    sc_findings_drop(run->reference, paths, is_not_found);
}

void sc_reference_apply(ScRun *run)
{
    sc_other_data_excuse(run);
    drop_unlinked_errors(run);
    g_autoptr(GHashTable) unverified = sc_findings_paths(run->reference, SC_RULE_UNVERIFIED);
    sc_findings_drop(run, unverified, sc_finding_is_of_document);
    sc_baseline_apply(run, run->reference);
    sc_new_pages_excuse(run);
    note_failures(run);
    doubt_fixes_of_unrecorded(run);
    carry_over_unverified(run, unverified);
}
