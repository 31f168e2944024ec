/* Pair rules on pages that only one of the sites has. */
#include "checks/compare/new_page.h"
#include "model/identity.h"

#include <string.h>

static bool works(ScCondition condition)
{
    return condition == SC_CONDITION_WORKING || condition == SC_CONDITION_FILE ||
           condition == SC_CONDITION_OFF_SITE;
}

static bool is_absent(ScCondition condition, const ScFacts *facts)
{
    return condition == SC_CONDITION_SOFT_404 ||
           (condition == SC_CONDITION_HTTP_ERROR && (facts->status == 404 || facts->status == 410));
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
        sc_check_emit(check, evidence, "Page works on the reference, but shows a not-found view here");
    else if (works(check->reference_condition) && check->condition == SC_CONDITION_HTTP_ERROR)
        sc_check_emit(check, evidence, "Page works on the reference, but returns %d here",
                      check->facts->status);
    else if (became_a_file(check))
        sc_check_emit(check, evidence, "Page works on the reference, but is not served as HTML here");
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
    bool is_reference = sc_url_twin_origins(end, reference) && !sc_url_twin_origins(end, check->facts->url);
    bool is_served = works(check->reference_condition) && !check->reference->off_site;
    if (!is_served || (is_reference ? has_moved_alike(check) : !check->facts->off_site))
        return;
    /* Without the query, which may hold a token. */
    sc_check_emit(check,
                  (ScFinding){.subject = check->page->url, .cause = is_reference ? "reference" : end->host},
                  "Page works on the reference, but here it redirects to %s, %.*s",
                  is_reference ? "the reference" : "another site", (int)strcspn(end->href, "?#"), end->href);
}

static void check_new(const ScCheck *check)
{
    if (check->reference_condition == SC_CONDITION_WORKING)
        sc_new_page_learn(check);
    if (!works(check->condition) || !is_absent(check->reference_condition, check->reference))
        return;
    sc_check_emit(check, (ScFinding){.subject = check->page->url}, "Page is new");
    if (check->condition == SC_CONDITION_WORKING)
        sc_new_page_judge(check);
}

const ScRule sc_presence_rules[] = {
    SC_RULE(
        "compare/page-missing", ERROR, "Page is gone",
        "The page works on the reference, and is an error, a soft 404 or no longer HTML on the preview. A "
        "note if the preview does not lead to it, and has other records on its route, such as /orders/:id.",
        "Restore the page, or redirect its address." SC_IF_INTENDED, .needs = SC_NEEDS_LOAD,
        .quotes_preview_only = true, .one_cause = true, .blames_page = true, .pair = check_missing),
    SC_RULE(
        "compare/page-left", WARNING, "Page leaves the site",
        "The reference serves the page, and the preview redirects it to another site or to the reference, "
        "by HTTP, a meta refresh or a script.",
        "Remove the redirect, or give it an address without a host." SC_IF_INTENDED, .gate = SC_GATE_ERROR,
        .needs = SC_NEEDS_LOAD, .blames_page = true, .quotes_preview_only = true, .pair = check_left),
    SC_RULE("compare/page-new", INFO, "New page", "Only the preview has the page.", "Nothing.",
            .needs = SC_NEEDS_LOAD, .one_cause = true, .pair = check_new, .site = sc_new_page_conclude),
    {0},
};
