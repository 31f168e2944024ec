#include "sitemap/crawled.h"

#include "model/each.h"
#include "model/http/response.h"
#include "model/identity.h"

#include <string.h>

typedef struct {
    ScListing *listing;
    GHashTable *faults; /* A page's URL -> the ScOmission (const ScOmission *) that its findings call for. */
    GHashTable *keys;   /* Of the pages, and of the redirect targets that were offered. */
    GHashTable *linked; /* The URLs that pages link to, as they are spelled. */
    GHashTable *preferred; /* See spelling_key: to the page that stands for all those spellings. */
} CrawlIndex;

static const struct {
    const char *rule;
    ScOmission omission;
} faults[] = {
    {"status/http-error", SC_OMIT_ERROR},      {"status/load-failed", SC_OMIT_ERROR},
    {"status/error-overlay", SC_OMIT_ERROR},   {"status/soft-404", SC_OMIT_SOFT_404},
    {"status/unverified", SC_OMIT_UNVERIFIED},
};

static void index_run(const CrawlIndex *crawl, const ScRun *run)
{
    SC_EACH (const ScFinding, finding, run->findings) {
        for (size_t j = 0; j < G_N_ELEMENTS(faults); j++) {
            if (g_str_equal(finding->rule, faults[j].rule))
                g_hash_table_insert(crawl->faults, (void *)finding->page, (void *)&faults[j].omission);
        }
    }
    SC_EACH_POINTER (const ScPage, page, run->pages) {
        g_hash_table_add(crawl->keys, sc_url_text_key(page->url, true));
        SC_EACH_POINTER (const ScLink, link, page->links)
            g_hash_table_add(crawl->linked, (void *)link->url);
    }
}

/* The origin is not compared: the pages of a dev server name production. */
static bool has_other_canonical(const CrawlIndex *crawl, const ScPage *page, const ScUrl *url)
{
    g_autoptr(ScUrl) named = sc_url_parse(page->seo.canonical);
    if (named == NULL)
        return false;
    g_autoptr(ScUrl) canonical = sc_url_on_origin(named, url->origin);
    g_autofree char *key = sc_url_key(canonical, false);
    g_autofree char *own_key = sc_url_key(url, false);
    if (g_str_equal(key, own_key))
        return false;
    /* /a may name /a/ as its canonical. That is another page only if the crawl has that one too. */
    return !sc_url_similar_paths(canonical, url) || g_hash_table_contains(crawl->keys, key);
}

/* Judges the document that `page` ended on, as if it had been asked for by `url`. */
static ScOmission judge_document(const CrawlIndex *crawl, const ScPage *page, const ScUrl *url)
{
    const ScOmission *fault = g_hash_table_lookup(crawl->faults, page->url);
    if (fault != NULL)
        return *fault;
    if (!sc_status_is_success(page->status))
        return SC_OMIT_ERROR;
    if (page->noindex)
        return SC_OMIT_NOINDEX;
    return has_other_canonical(crawl, page, url) ? SC_OMIT_CANONICAL : SC_OMIT_NONE;
}

/* Equal for /a/, /a/index.html and /a.html when they show one page. NULL if `page` is not to be listed. */
static char *spelling_key(const CrawlIndex *crawl, const ScPage *page)
{
    g_autoptr(ScUrl) url = sc_url_parse(page->url);
    if (url == NULL || page->is_file || page->redirects->len > 0 ||
        judge_document(crawl, page, url) != SC_OMIT_NONE)
        return NULL;
    g_autofree char *path = sc_url_plain_path(url);
    /* The run has one copy of each string. */
    return g_strdup_printf("%s%s?%s %p %p %p", url->origin, path, url->query != NULL ? url->query : "",
                           (const void *)page->title, (const void *)page->seo.description,
                           page->seo.h1->len > 0 ? page->seo.h1->pdata[0] : NULL);
}

static void choose_spellings(const CrawlIndex *crawl, const ScRun *run)
{
    SC_EACH_POINTER (ScPage, page, run->pages) {
        g_autofree char *key = spelling_key(crawl, page);
        const ScPage *first = key != NULL ? g_hash_table_lookup(crawl->preferred, key) : NULL;
        if (key != NULL && (first == NULL || strlen(page->url) < strlen(first->url)))
            g_hash_table_insert(crawl->preferred, g_steal_pointer(&key), page);
    }
}

static bool is_second_spelling(const CrawlIndex *crawl, const ScPage *page)
{
    g_autofree char *key = spelling_key(crawl, page);
    const ScPage *first = key != NULL ? g_hash_table_lookup(crawl->preferred, key) : NULL;
    return first != NULL && first != page;
}

static void offer(const CrawlIndex *crawl, const ScPage *page, const ScUrl *url, ScOmission omission)
{
    ScCandidate candidate = {.url = url,
                             .entry = {.final_url = page->final_url,
                                       .title = page->title,
                                       .status = page->status,
                                       .depth = page->depth},
                             .omission = omission,
                             .is_page = !page->is_file};
    sc_listing_offer(crawl->listing, &candidate);
}

/* /pricing?ref=nav took the place of /pricing, if it was seen first. */
static void offer_without_query(const CrawlIndex *crawl, const ScPage *page, const ScUrl *url)
{
    g_autofree char *href = g_strconcat(url->origin, url->path, NULL);
    g_autoptr(ScUrl) bare = sc_url_parse(href);
    if (g_hash_table_contains(crawl->linked, href) && g_hash_table_add(crawl->keys, sc_url_key(bare, true)))
        offer(crawl, page, bare, judge_document(crawl, page, bare));
}

static void offer_to_search_engines(const CrawlIndex *crawl, const ScPage *page, const ScUrl *url)
{
    g_autoptr(ScUrl) end = sc_url_parse(page->final_url);
    g_autofree char *key = sc_url_key(url, false);
    g_autofree char *end_key = end != NULL ? sc_url_key(end, false) : g_strdup(key);
    if (g_str_equal(key, end_key)) {
        offer(crawl, page, url,
              is_second_spelling(crawl, page) ? SC_OMIT_CANONICAL : judge_document(crawl, page, url));
        if (url->query != NULL && sc_url_route(url) == NULL)
            offer_without_query(crawl, page, url);
        return;
    }
    offer(crawl, page, url, SC_OMIT_REDIRECT);
    if (end != NULL && sc_url_similar_origins(url, end) &&
        g_hash_table_add(crawl->keys, sc_url_key(end, true)))
        offer(crawl, page, end, judge_document(crawl, page, end));
}

void sc_crawled_offer(const ScRun *run, ScListing *listing, bool for_search_engines)
{
    g_autoptr(GHashTable) page_faults = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) keys = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) linked = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) preferred = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    CrawlIndex crawl = {listing, page_faults, keys, linked, preferred};
    index_run(&crawl, run);
    choose_spellings(&crawl, run);
    SC_EACH_POINTER (const ScPage, page, run->pages) {
        g_autoptr(ScUrl) url = sc_url_parse(page->url);
        if (url != NULL && for_search_engines)
            offer_to_search_engines(&crawl, page, url);
        else if (url != NULL)
            offer(&crawl, page, url, SC_OMIT_NONE);
    }
}

bool sc_crawled_has_page(const ScRun *run)
{
    SC_EACH_POINTER (const ScPage, page, run->pages) {
        if (sc_status_is_success(page->status))
            return true;
    }
    return false;
}
