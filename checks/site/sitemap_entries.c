/* Rules on whether the sitemap lists the pages that search engines should have. */
#include "checks/check.h"
#include "checks/site/survey.h"
#include "model/identity.h"
#include "model/text.h"

/* The origin is not compared: a preview's canonicals name production. */
static bool has_other_canonical(const ScPage *page)
{
    g_autoptr(ScUrl) canonical = sc_url_parse(page->seo.canonical);
    g_autoptr(ScUrl) url = sc_url_parse(page->final_url);
    return canonical != NULL && url != NULL && !sc_url_similar_paths(canonical, url);
}

/* Adding a slash is our own server's habit when it serves a folder. */
static bool redirects(const ScRun *run, const ScPage *page)
{
    g_autoptr(ScUrl) from = sc_url_parse(page->url);
    g_autoptr(ScUrl) to = page->redirects->len > 0 ? sc_url_parse(page->final_url) : NULL;
    if (from == NULL || to == NULL)
        return false;
    if (run->folder != NULL && sc_url_same_origin(from, to))
        return !sc_url_similar_paths(from, to);
    /* A router may add its first route to the address. */
    return !g_str_equal(from->path, to->path) || !sc_url_similar_origins(from, to);
}

/* As on many previews, which is then one matter and not the sitemap's. */
static bool is_all_noindex(const ScRun *run)
{
    SC_EACH_POINTER (const ScPage, page, run->pages) {
        if (page->audited && !page->noindex)
            return false;
    }
    return true;
}

static bool has_entry(const ScPage *page, const char *kind)
{
    return sc_text_equal(sc_page_recall_one(page, SC_SURVEY_ENTRY), kind);
}

static void check_entries(const ScCheck *check)
{
    ScRun *run = check->run;
    bool noindex_counts = !is_all_noindex(run);
    SC_EACH_POINTER (const ScPage, page, run->pages) {
        ScFinding finding = {.page = page->url, .subject = page->url};
        if (!has_entry(page, SC_ENTRY_EXACT) || page->status == 0 || page->status >= 400)
            continue;
        if (redirects(run, page))
            finding.cause = "redirects";
        else if (page->audited && page->noindex && noindex_counts)
            finding.cause = "is noindex";
        else if (page->audited && has_other_canonical(page))
            finding.cause = "has another page as its canonical";
        if (finding.cause != NULL)
            sc_rule_emit(run, check->rule->id, finding, "The sitemap lists a page that %s", finding.cause);
    }
}

static void check_unlisted(const ScCheck *check)
{
    for (guint i = 0; i < check->run->pages->len && !check->run->signed_in; i++) {
        const ScPage *page = check->run->pages->pdata[i];
        if (has_entry(page, SC_ENTRY_NONE) && page->audited && !page->noindex && !has_other_canonical(page))
            sc_rule_emit(check->run, check->rule->id, (ScFinding){.page = page->url, .subject = page->url},
                         "The sitemap does not list this page");
    }
}

const ScRule sc_sitemap_entry_rules[] = {
    SC_RULE(
        "site/sitemap-entry", WARNING, "Sitemap lists a page that is not to be indexed",
        "The sitemap lists a checked page that redirects, is noindex (unless all are), or has another page "
        "as its canonical.",
        "List the address that search engines should show, or leave the page out.", .pass = SC_PASS_SITE,
        .needs = SC_NEEDS_LOAD, .site = check_entries),
    SC_RULE("site/not-in-sitemap", INFO, "Page is not in the sitemap",
            "The site has a sitemap, and an indexable checked page is not in it. Not with --login.",
            "Add the page to the sitemap, or mark it noindex.", .pass = SC_PASS_SITE, .site = check_unlisted),
    {0},
};
