#include "checks/triage/finish.h"

#include "checks/rule.h"
#include "checks/site_wide.h"
#include "checks/triage/baseline.h"
#include "checks/triage/policy.h"

#include <string.h>

static bool is_not_found(const ScFinding *finding)
{
    return g_str_equal(finding->rule, "status/http-error") || g_str_equal(finding->rule, "status/soft-404");
}

static bool is_not_found_on(const ScFinding *finding, void *paths)
{
    return is_not_found(finding) && g_hash_table_contains(paths, sc_url_text_local(finding->page));
}

/* The set of the paths of pages that have a finding of `rule`. */
static GHashTable *paths_with(const ScRun *run, const char *rule)
{
    GHashTable *paths = g_hash_table_new(g_str_hash, g_str_equal);
    SC_EACH (const ScFinding, finding, run->findings) {
        if (g_str_equal(finding->rule, rule))
            g_hash_table_add(paths, (gpointer)sc_url_text_local(finding->page));
    }
    return paths;
}

/* The reference's 404 at an address that it never mentions is no fault of it. So when the preview starts to
 * link there, that is new. */
static void drop_unreached_errors(ScRun *run)
{
    g_autoptr(GHashTable) paths = paths_with(run, "compare/page-new");
    for (guint i = 0; i < run->reference->pages->len; i++) {
        const ScPage *page = run->reference->pages->pdata[i];
        if (!page->listed && page->linked_from->len == 0)
            g_hash_table_add(paths, (gpointer)sc_url_text_local(page->url));
    }
    sc_findings_drop(run->reference, is_not_found_on, paths);
}

/* Without its side of a page, nothing there can be called new, lost or fine. */
static void carry_over_unverified(ScRun *run)
{
    g_autoptr(GHashTable) locked = paths_with(run->reference, "status/unverified");
    g_autoptr(GHashTable) known = paths_with(run, "status/unverified");
    for (guint i = 0; i < run->pages->len; i++) {
        const char *url = ((const ScPage *)run->pages->pdata[i])->url;
        if (g_hash_table_contains(locked, sc_url_text_local(url)) &&
            !g_hash_table_contains(known, sc_url_text_local(url)))
            sc_rule_emit(run, "status/unverified", (ScFinding){.page = url, .subject = url},
                         "The reference kept us out of this page, so it was not compared");
    }
}

static bool is_audit_of(const ScFinding *finding, void *paths)
{
    return !sc_rule_in_category(finding->rule, "status") &&
           g_hash_table_contains(paths, sc_url_text_local(finding->page));
}

/* Previews often put a noindex on every page. */
static void grade_noindex(ScRun *run)
{
    bool is_everywhere = true;
    for (guint i = 0; i < run->pages->len && is_everywhere; i++) {
        const ScPage *page = run->pages->pdata[i];
        is_everywhere = !page->audited || sc_robots_say_noindex(page->seo.robots);
    }
    SC_EACH (ScFinding, finding, run->findings) {
        if (g_str_equal(finding->rule, "compare/seo-changed") && g_str_equal(finding->subject, "noindex"))
            finding->severity = is_everywhere ? SC_SEVERITY_INFO : SC_SEVERITY_WARNING;
    }
}

static void apply_reference(ScRun *run)
{
    g_autoptr(GHashTable) missing = paths_with(run, "compare/page-missing");
    sc_findings_drop(run, is_not_found_on, missing);
    sc_site_wide_apply(run->reference);
    drop_unreached_errors(run);
    g_autoptr(GHashTable) locked = paths_with(run->reference, "status/unverified");
    sc_findings_drop(run, is_audit_of, locked);
    sc_baseline_apply(run, run->reference);
    carry_over_unverified(run);
    grade_noindex(run);
}

static int by_page_and_rule(gconstpointer first, gconstpointer second, gpointer pages)
{
    const ScFinding *a = first;
    const ScFinding *b = second;
    if (a->page != b->page) {
        unsigned position = ((const ScPage *)g_hash_table_lookup(pages, a->page))->position;
        return position < ((const ScPage *)g_hash_table_lookup(pages, b->page))->position ? -1 : 1;
    }
    if (a->severity != b->severity)
        return (int)b->severity - (int)a->severity;
    int order = a->rule != b->rule ? strcmp(a->rule, b->rule) : strcmp(a->subject, b->subject);
    return order != 0 ? order : (int)a->state - (int)b->state;
}

static bool repeats_previous(const ScFinding *finding, void *data)
{
    ScFinding *previous = data;
    bool repeats = finding->page == previous->page && finding->rule == previous->rule &&
                   finding->subject == previous->subject;
    *previous = *finding;
    return repeats;
}

static int by_url(gconstpointer a, gconstpointer b)
{
    return strcmp(((const ScSkipped *)a)->url, ((const ScSkipped *)b)->url);
}

static void put_in_order(ScRun *run)
{
    g_autoptr(GHashTable) pages = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < run->pages->len; i++)
        g_hash_table_insert(pages, (gpointer)((ScPage *)run->pages->pdata[i])->url, run->pages->pdata[i]);
    g_array_sort_with_data(run->findings, by_page_and_rule, pages);
    ScFinding previous = {0};
    sc_findings_drop(run, repeats_previous, &previous);
    g_array_sort(run->skipped, by_url);
}

void sc_checks_finish(ScRun *run, const ScRun *const *baselines)
{
    sc_site_wide_apply(run);
    if (run->reference != NULL)
        apply_reference(run);
    for (const ScRun *const *baseline = baselines; *baseline != NULL; baseline++)
        sc_baseline_apply(run, *baseline);
    sc_site_wide_drop_repeats(run);
    sc_policy_apply(run);
    put_in_order(run);
    SC_EACH (const ScFinding, finding, run->findings)
        run->incomplete |=
            g_str_equal(finding->rule, "status/unverified") && finding->state != SC_STATE_IGNORED;
}
