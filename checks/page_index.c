#include "checks/page_index.h"

#include "model/each.h"
#include "model/identity.h"

struct ScPageIndex {
    bool keep_query;
    GHashTable *by_key;
    GHashTable *by_url; /* The run's string for a URL that was asked about, to its page or NULL. */
};

static void add(ScPageIndex *index, const char *url, ScPage *page)
{
    g_autofree char *key = sc_url_text_key(url, index->keep_query);
    if (!g_hash_table_contains(index->by_key, key))
        g_hash_table_insert(index->by_key, g_steal_pointer(&key), page);
}

ScPageIndex *sc_page_index_new(const ScRun *run)
{
    ScPageIndex index = {run->keep_query, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                         g_hash_table_new(NULL, NULL)};
    /* A page's own URL goes before the address at which another one ended. */
    SC_EACH_POINTER (ScPage, page, run->pages)
        add(&index, page->url, page);
    SC_EACH_POINTER (ScPage, page, run->pages)
        add(&index, page->final_url, page);
    return g_memdup2(&index, sizeof index);
}

void sc_page_index_free(ScPageIndex *index)
{
    g_hash_table_unref(index->by_key);
    g_hash_table_unref(index->by_url);
    g_free(index);
}

ScPage *sc_page_index_find(ScPageIndex *index, const char *url)
{
    gpointer page = NULL;
    if (!g_hash_table_lookup_extended(index->by_url, url, NULL, &page)) {
        g_autofree char *key = sc_url_text_key(url, index->keep_query);
        page = g_hash_table_lookup(index->by_key, key);
        g_hash_table_insert(index->by_url, (gpointer)url, page);
    }
    return page;
}

bool sc_page_index_is_repeat(ScPageIndex *index, const ScPage *page)
{
    const ScPage *owner = page->redirects->len > 0 ? sc_page_index_find(index, page->final_url) : page;
    return owner != page && page->audited && owner->audited;
}

GHashTable *sc_pages_by_path(const ScRun *run)
{
    GHashTable *pages = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; run != NULL && i < run->pages->len; i++) {
        ScPage *page = run->pages->pdata[i];
        g_hash_table_insert(pages, (gpointer)sc_url_text_local(page->url), page);
    }
    return pages;
}

ScPage *sc_page_at(GHashTable *pages_by_path, const char *url)
{
    return g_hash_table_lookup(pages_by_path, sc_url_text_local(url));
}

GHashTable *sc_pages_by_url(const ScRun *run)
{
    GHashTable *pages = g_hash_table_new(NULL, NULL);
    SC_EACH_POINTER (ScPage, page, run->pages)
        g_hash_table_insert(pages, (gpointer)page->url, page);
    return pages;
}
