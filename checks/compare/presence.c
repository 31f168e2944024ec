/* Pair rules on pages that only one of the sites has. */
#include "checks/compare/failed_files.h"
#include "checks/compare/wording.h"
#include "model/identity.h"
#include "model/text.h"

#include <string.h>

#define MAX_FINDINGS 10
#define MIN_STYLED_ASPECTS 2

/* What a page remembers. */
#define STYLING "styling"
#define STYLED_ON_REFERENCE "styled"
#define PLAIN_ON_REFERENCE "plain"
#define NEW_AND_PLAIN "new and plain"

static bool works(ScCondition condition)
{
    return condition == SC_CONDITION_WORKING || condition == SC_CONDITION_FILE ||
           condition == SC_CONDITION_OFF_SITE;
}

/* A page that redirects to a download has moved. */
static bool became_a_file(const ScCheck *check)
{
    return check->reference_condition == SC_CONDITION_WORKING && check->condition == SC_CONDITION_FILE &&
           check->facts->is_file && sc_url_similar_paths(check->facts->url, check->facts->final_url);
}

static void check_missing(const ScCheck *check)
{
    ScFinding evidence = {.subject = check->page->url};
    if (works(check->reference_condition) && check->condition == SC_CONDITION_SOFT_404)
        sc_check_emit(check, evidence, "Page works on production, but shows a not-found view here");
    else if (works(check->reference_condition) && check->condition == SC_CONDITION_HTTP_ERROR)
        sc_check_emit(check, evidence, "Page works on production, but returns %d here", check->facts->status);
    else if (became_a_file(check))
        sc_check_emit(check, evidence, "Page works on production, but is not served as HTML here");
}

/* A rule that names the reference's origin takes both sites to the same new address. */
static bool has_moved_alike(const ScCheck *check)
{
    const ScFacts *theirs = check->reference;
    return !sc_url_similar_paths(theirs->url, theirs->final_url) &&
           sc_url_similar_paths(check->facts->final_url, theirs->final_url);
}

static void check_left(const ScCheck *check)
{
    const ScUrl *end = check->facts->final_url;
    const ScUrl *reference = check->reference->final_url;
    /* With --include-subdomains, the reference may count as a part of the site. */
    bool is_reference =
        sc_url_similar_origins(end, reference) && !sc_url_similar_origins(end, check->facts->url);
    bool is_served = works(check->reference_condition) && !check->reference->off_site;
    if (!is_served || (is_reference ? has_moved_alike(check) : !check->facts->off_site))
        return;
    /* Without the query, which may hold a token. */
    sc_check_emit(check,
                  (ScFinding){.subject = check->page->url, .cause = is_reference ? "reference" : end->host},
                  "Page works on production, but here it redirects to %s, %.*s",
                  is_reference ? "production" : "another site", (int)strcspn(end->href, "?#"), end->href);
}

/* A font of its own makes it a plain design, but an inline margin does not. */
static bool has_no_styles(const ScFacts *facts)
{
    const GArray *aspects = sc_facts_get(facts, "styling");
    return aspects != NULL &&
           (aspects->len == 0 ||
            (aspects->len == 1 && !g_str_equal(g_array_index(aspects, ScElement, 0).text, "font")));
}

static bool lacks_blocked_styles(const ScFacts *facts)
{
    SC_EACH (const ScResource, resource, facts->resources) {
        bool may_style = resource->kind == SC_RESOURCE_STYLESHEET || resource->kind == SC_RESOURCE_SCRIPT;
        if (may_style && !resource->noise && resource->failure == SC_FAILURE_BLOCKED)
            return true;
    }
    return false;
}

/* Holds a page that the reference lacks to what nobody intends. */
static void judge_new_page(const ScCheck *check)
{
    g_autoptr(GArray) values = sc_stray_values_find(check->facts);
    for (guint i = 0; i < MIN(values->len, MAX_FINDINGS); i++) {
        const ScElement *value = &g_array_index(values, ScElement, i);
        sc_check_emit(
            check,
            (ScFinding){.rule = "compare/text-broken", .subject = value->text, .selector = value->selector},
            "The new page shows \"%s\"", value->text);
    }
    if (has_no_styles(check->facts) && !lacks_blocked_styles(check->facts) && !sc_code_newly_fails(check))
        sc_check_remember(check, STYLING, NEW_AND_PLAIN);
}

/* Keeps what is usual on the reference, to hold the new pages against. */
static void learn_from_reference(const ScCheck *check)
{
    g_autoptr(GArray) values = sc_stray_values_find(check->reference);
    SC_EACH (const ScElement, value, values) {
        g_autofree char *digest = sc_text_shape(value->text);
        sc_check_remember(check, SC_OLD_STRAY_VALUES, digest);
    }
    if (has_no_styles(check->reference))
        sc_check_remember(check, STYLING, PLAIN_ON_REFERENCE);
    else if (sc_facts_elements(check->reference, "styling")->len >= MIN_STYLED_ASPECTS)
        sc_check_remember(check, STYLING, STYLED_ON_REFERENCE);
}

static char *folder_of(const ScPage *page)
{
    const char *local = sc_url_text_local(page->url);
    g_autofree char *path = g_strndup(local, strcspn(local, "?#"));
    if (g_str_has_suffix(path, "/"))
        path[strlen(path) - 1] = '\0';
    return g_path_get_dirname(path);
}

/* A styled site may have a folder of plain pages, such as a generated manual. */
static void report_plain_pages(const ScCheck *check)
{
    g_autoptr(GHashTable) plain_folders = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    int balance = 0;
    SC_EACH_POINTER (const ScPage, page, check->run->pages) {
        bool is_plain = sc_page_recalls(page, STYLING, PLAIN_ON_REFERENCE);
        balance += sc_page_recalls(page, STYLING, STYLED_ON_REFERENCE) - is_plain;
        if (is_plain)
            g_hash_table_add(plain_folders, folder_of(page));
    }
    g_hash_table_remove(plain_folders, "/");
    SC_EACH_POINTER (const ScPage, page, check->run->pages) {
        g_autofree char *folder = sc_page_recalls(page, STYLING, NEW_AND_PLAIN) ? folder_of(page) : NULL;
        if (balance > 0 && folder != NULL && page->audited && !g_hash_table_contains(plain_folders, folder))
            sc_rule_emit(check->run, "compare/unstyled", (ScFinding){.page = page->url, .subject = "styles"},
                         "The new page has the browser's default styles, on a site that has its own");
    }
}

static void check_new(const ScCheck *check)
{
    if (check->reference_condition == SC_CONDITION_WORKING)
        learn_from_reference(check);
    if (!works(check->condition) || !sc_condition_is_absent(check->reference_condition, check->reference))
        return;
    sc_check_emit(check, (ScFinding){.subject = check->page->url}, "Page is new");
    if (check->condition == SC_CONDITION_WORKING)
        judge_new_page(check);
}

const ScRule sc_presence_rules[] = {
    SC_RULE(
        "compare/page-missing", ERROR, "Page is gone",
        "The page works on production, and is an error, a soft 404 or no longer HTML on the preview. A "
        "note if the preview does not lead to it, and has other records on its route, such as /orders/:id.",
        "Restore the page, or redirect its address." SC_IF_INTENDED, .needs = SC_NEEDS_LOAD,
        .quotes_preview_only = true, .one_cause = true, .blames_page = true, .pair = check_missing),
    SC_RULE("compare/page-left", WARNING, "Page leaves the site",
            "Production serves the page, and the preview redirects it to another site or to production, "
            "by HTTP, a meta refresh or a script.",
            "Remove the redirect, or give it an address without a host." SC_IF_INTENDED,
            .gate = SC_GATE_ERROR, .needs = SC_NEEDS_LOAD, .blames_page = true, .quotes_preview_only = true,
            .pair = check_left),
    SC_RULE("compare/page-new", INFO, "New page", "Only the preview has the page.", "Nothing.",
            .needs = SC_NEEDS_LOAD, .one_cause = true, .pair = check_new, .site = report_plain_pages),
    {0},
};
