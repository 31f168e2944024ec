#include "checks/triage/reference.h"

#include "checks/check.h"
#include "checks/registry.h"
#include "checks/triage/baseline.h"
#include "checks/triage/old_throws.h"
#include "model/pairing/generated.h"

#include <string.h>

#define MAX_NAMED_PAGES 10

/* Without its side of a page, nothing there can be called new, lost or fine. */
static void carry_over_unverified(ScRun *run, GHashTable *locked)
{
    g_autoptr(GHashTable) known = sc_findings_paths(run, SC_RULE_UNVERIFIED);
    for (guint i = 0; i < run->pages->len; i++) {
        const char *url = ((const ScPage *)run->pages->pdata[i])->url;
        if (g_hash_table_contains(locked, sc_url_text_local(url)) &&
            !g_hash_table_contains(known, sc_url_text_local(url)))
            sc_rule_emit(run, SC_RULE_UNVERIFIED, (ScFinding){.page = url, .subject = url},
                         "The reference kept us out of this page, so it was not compared");
    }
}

static bool is_audit_of(const ScFinding *finding, void *paths)
{
    return !sc_rule_judges_address(sc_rule_of(finding)) &&
           g_hash_table_contains(paths, sc_url_text_local(finding->page));
}

static bool is_fixed_on(const ScFinding *finding, void *paths)
{
    return finding->state == SC_STATE_FIXED && g_hash_table_contains(paths, sc_url_text_local(finding->page));
}

static bool is_fixed_message_on(const ScFinding *finding, void *paths)
{
    return is_fixed_on(finding, paths) && sc_rule_in_category(finding->rule, "console");
}

/* A script that now dies early, or does not load, never gets to its old fault. */
static void doubt_fixed_messages(ScRun *run)
{
    g_autoptr(GHashTable) stopped = g_hash_table_new(g_str_hash, g_str_equal);
    SC_EACH (const ScFinding, finding, run->findings) {
        if (finding->state == SC_STATE_NEW && (g_str_equal(finding->rule, "console/exception") ||
                                               g_str_equal(finding->rule, "resource/broken")))
            g_hash_table_add(stopped, (gpointer)sc_url_text_local(finding->page));
    }
    sc_findings_drop(run, is_fixed_message_on, stopped);
}

/* An app that draws nothing, or only an error, leaves as little to compare with as a server error does. */
static void name_uncompared(ScRun *run, GHashTable *failed)
{
    static const char *const empty[] = {"status/blank-page", "status/stuck-loading", "status/error-view",
                                        "status/error-overlay", NULL};
    SC_EACH (const ScFinding, finding, run->reference->findings) {
        if (g_strv_contains(empty, finding->rule))
            g_hash_table_add(failed, (gpointer)sc_url_text_local(finding->page));
    }
    unsigned named = 0;
    for (guint i = 0; i < run->pages->len; i++) {
        const ScPage *page = run->pages->pdata[i];
        const char *path = sc_url_text_local(page->url);
        if (!page->audited || !g_hash_table_contains(failed, path))
            continue;
        if (named++ < MAX_NAMED_PAGES)
            sc_run_add_gap(run, "%s failed on the reference, so it was not compared.", path);
        else
            sc_run_add_gap(run, "More pages failed on the reference, and were not compared.");
    }
}

/* A server error or a refusal there is an outage or a firewall as often as a fault that the release mends. */
static void note_failures(ScRun *run)
{
    g_autoptr(GHashTable) failed = sc_findings_paths(run->reference, "status/load-failed");
    g_autoptr(GHashTable) twins = sc_pages_by_path(run);
    unsigned count = 0;
    for (guint i = 0; i < run->reference->pages->len; i++) {
        const ScPage *page = run->reference->pages->pdata[i];
        count += page->status != 404 && page->status != 410;
        const ScPage *twin = g_hash_table_lookup(twins, sc_url_text_local(page->url));
        bool refuses_us = (page->status == 401 || page->status == 403) && twin != NULL && twin->audited;
        if (page->status >= 500 || refuses_us)
            g_hash_table_add(failed, (gpointer)sc_url_text_local(page->url));
    }
    sc_findings_drop(run, is_fixed_on, failed);
    run->reference_failed = g_hash_table_size(failed) * 2 > count;
    /* A merge counts again over all pages, and would keep what a shard says here. */
    if (run->reference_failed && run->shard.count == 0) {
        run->incomplete = true;
        sc_run_add_gap(run, "Over half of the reference's pages failed, so nothing can be called new or "
                            "fixed. Run again once it is back.");
    }
    name_uncompared(run, failed);
}

static char *key_across_pages(const ScFinding *finding)
{
    if (sc_rule_of(finding)->subject_is_excerpt)
        return g_strdup(finding->rule);
    const char *subject = finding->cause != NULL ? finding->cause : finding->subject;
    /* A shared template's link to an anchor names whichever page it is on. */
    if (g_str_has_prefix(subject, finding->page) && subject[strlen(finding->page)] == '#')
        subject += strlen(finding->page);
    g_autofree char *spelled =
        (sc_rule_of(finding)->subject_is_message ? sc_stable_subject : sc_without_origins)(subject);
    return g_strconcat(finding->rule, "\n", spelled, NULL);
}

static bool is_unpaired(const ScFinding *finding, GHashTable *twins)
{
    const ScPage *twin = g_hash_table_lookup(twins, sc_url_text_local(finding->page));
    return finding->state == SC_STATE_NEW && twin != NULL && !twin->audited &&
           sc_rule_of(finding)->needs != SC_NEEDS_LOAD;
}

/* A new post is not blamed for the old footer. */
static void excuse_new_pages(ScRun *run)
{
    g_autoptr(GHashTable) twins = sc_pages_by_path(run->reference);
    g_autoptr(GHashTable) known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    SC_EACH (const ScFinding, finding, run->reference->findings)
        g_hash_table_add(known, key_across_pages(finding));
    /* These have the names that this build gave to the reference's files. */
    SC_EACH (const ScFinding, finding, run->findings) {
        if (finding->state == SC_STATE_EXISTING)
            g_hash_table_add(known, key_across_pages(finding));
    }
    g_autoptr(ScOldThrows) old_throws = sc_old_throws_new(run);
    SC_EACH (ScFinding, finding, run->findings) {
        g_autofree char *key = is_unpaired(finding, twins) ? key_across_pages(finding) : NULL;
        if (key != NULL && g_hash_table_contains(known, key) && !sc_old_throws_lack(old_throws, finding))
            finding->state = SC_STATE_EXISTING;
    }
}

void sc_reference_apply(ScRun *run)
{
    g_autoptr(GHashTable) locked = sc_findings_paths(run->reference, SC_RULE_UNVERIFIED);
    sc_findings_drop(run, is_audit_of, locked);
    sc_baseline_apply(run, run->reference);
    excuse_new_pages(run);
    doubt_fixed_messages(run);
    note_failures(run);
    carry_over_unverified(run, locked);
}
