#include "checks/site_wide.h"

#include "checks/rule.h"
#include "model/identity.h"
#include "model/text.h"

#include <string.h>

/* Finds the pages that links lead to. */
typedef struct {
    ScRun *run;
    GHashTable *by_key;
    GHashTable *by_link;     /* The run's string for a link's URL, to its page or NULL. */
    GHashTable *anchor_sets; /* Page to the set of its anchors. */
} Index;

void sc_findings_drop(ScRun *run, bool (*is_unwanted)(const ScFinding *finding, void *data), void *data)
{
    guint kept = 0;
    SC_EACH (const ScFinding, finding, run->findings) {
        if (!is_unwanted(finding, data))
            g_array_index(run->findings, ScFinding, kept++) = *finding;
    }
    g_array_set_size(run->findings, kept);
}

static void index_page(GHashTable *by_key, const char *url, bool keep_query, ScPage *page)
{
    g_autofree char *key = sc_url_text_key(url, keep_query);
    if (!g_hash_table_contains(by_key, key))
        g_hash_table_insert(by_key, g_steal_pointer(&key), page);
}

/* A page's own URL goes before the address at which another one ended. */
static GHashTable *index_pages(const ScRun *run)
{
    GHashTable *by_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < run->pages->len; i++)
        index_page(by_key, ((ScPage *)run->pages->pdata[i])->url, run->keep_query, run->pages->pdata[i]);
    for (guint i = 0; i < run->pages->len; i++)
        index_page(by_key, ((ScPage *)run->pages->pdata[i])->final_url, run->keep_query,
                   run->pages->pdata[i]);
    return by_key;
}

/* The set of the URLs of pages that only led to another page's document. */
static GHashTable *find_repeats(const ScRun *run)
{
    g_autoptr(GHashTable) by_key = index_pages(run);
    GHashTable *repeats = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < run->pages->len; i++) {
        const ScPage *page = run->pages->pdata[i];
        g_autofree char *key =
            page->redirects->len > 0 ? sc_url_text_key(page->final_url, run->keep_query) : NULL;
        const ScPage *owner = key != NULL ? g_hash_table_lookup(by_key, key) : page;
        if (owner != page && page->audited && owner->audited)
            g_hash_table_add(repeats, (gpointer)page->url);
    }
    return repeats;
}

typedef struct {
    GHashTable *pages;
    GHashTable *on_both_sites;
} Repeats;

/* A page that only now redirects to another has lost what the reference shows at its own address. */
static bool is_repeated(const ScFinding *finding, void *data)
{
    const Repeats *repeats = data;
    if (!g_hash_table_contains(repeats->pages, finding->page) || sc_rule_in_category(finding->rule, "status"))
        return false;
    return !sc_rule_in_category(finding->rule, "compare") ||
           g_hash_table_contains(repeats->on_both_sites, finding->page);
}

static bool end_alike(const ScPage *a, const ScPage *b)
{
    g_autoptr(ScUrl) first = sc_url_parse(a->final_url);
    g_autoptr(ScUrl) second = sc_url_parse(b->final_url);
    return first != NULL && second != NULL && sc_url_similar_paths(first, second);
}

void sc_site_wide_drop_repeats(ScRun *run)
{
    g_autoptr(GHashTable) pages = find_repeats(run);
    g_autoptr(GHashTable) on_both_sites = g_hash_table_new(NULL, NULL);
    for (guint i = 0; run->reference != NULL && i < MIN(run->pages->len, run->reference->pages->len); i++) {
        const ScPage *page = run->pages->pdata[i];
        if (g_hash_table_contains(pages, page->url) && end_alike(page, run->reference->pages->pdata[i]))
            g_hash_table_add(on_both_sites, (gpointer)page->url);
    }
    sc_findings_drop(run, is_repeated, &(Repeats){pages, on_both_sites});
}

static ScPage *target_of(Index *index, const ScLink *link)
{
    gpointer page = NULL;
    if (!g_hash_table_lookup_extended(index->by_link, link->url, NULL, &page)) {
        g_autofree char *key = sc_url_text_key(link->url, index->run->keep_query);
        page = g_hash_table_lookup(index->by_key, key);
        g_hash_table_insert(index->by_link, (gpointer)link->url, page);
    }
    return page;
}

static bool has_anchor(Index *index, const ScPage *page, const char *anchor)
{
    GHashTable *anchors = g_hash_table_lookup(index->anchor_sets, page);
    if (anchors == NULL) {
        anchors = g_hash_table_new(g_str_hash, g_str_equal);
        for (guint i = 0; i < page->anchors->len; i++)
            g_hash_table_add(anchors, page->anchors->pdata[i]);
        g_hash_table_insert(index->anchor_sets, (gpointer)page, anchors);
    }
    g_autofree char *written = g_strdup(anchor);
    char *directive = strstr(written, ":~:");
    if (directive != NULL)
        *directive = '\0';
    if (*written == '\0' || g_hash_table_contains(anchors, written))
        return true;
    g_autofree char *decoded = sc_url_decode(written);
    g_autofree char *prefixed = g_strconcat("user-content-", decoded, NULL);
    /* With an equals sign, a fragment is state for a script, such as #tab=2. */
    return g_hash_table_contains(anchors, decoded) || g_hash_table_contains(anchors, prefixed) ||
           g_ascii_strcasecmp(decoded, "top") == 0 || strchr(decoded, '=') != NULL;
}

static void check_anchor(Index *index, const ScPage *page, const ScLink *link)
{
    bool stays_on_page = link->written != NULL && *link->written == '#';
    const ScPage *target = stays_on_page ? page : target_of(index, link);
    if (target == NULL || !target->audited || target->anchors == NULL)
        return;
    /* With another query, the target may draw other anchors than those we saw. */
    const char *query = strchr(link->url, '?');
    bool was_seen = stays_on_page || sc_text_equal(query, strchr(target->url, '?')) ||
                    sc_text_equal(query, strchr(target->final_url, '?'));
    if (!was_seen || has_anchor(index, target, link->anchor))
        return;
    g_autofree char *subject = g_strconcat(link->url, "#", link->anchor, NULL);
    g_autofree char *selector = sc_link_selector(link);
    sc_rule_emit(index->run, "link/anchor-missing",
                 (ScFinding){.page = page->url, .subject = subject, .selector = selector},
                 "Link's target has no such anchor");
}

static void follow_links(Index *index, const ScPage *page)
{
    for (guint i = 0; i < page->links->len; i++) {
        const ScLink *link = page->links->pdata[i];
        ScPage *target = target_of(index, link);
        GPtrArray *sources = target != NULL && target != page ? target->linked_from : NULL;
        if (sources != NULL && sources->len < SC_MAX_LINKED_FROM &&
            (sources->len == 0 || sources->pdata[sources->len - 1] != page->url))
            g_ptr_array_add(sources, (gpointer)page->url);
        if (link->anchor != NULL && page->audited)
            check_anchor(index, page, link);
    }
}

static void check_links(ScRun *run)
{
    g_autoptr(GHashTable) by_key = index_pages(run);
    g_autoptr(GHashTable) by_link = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) anchor_sets =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_hash_table_unref);
    Index index = {run, by_key, by_link, anchor_sets};
    for (guint i = 0; i < run->pages->len; i++)
        g_ptr_array_set_size(((ScPage *)run->pages->pdata[i])->linked_from, 0);
    for (guint i = 0; i < run->pages->len; i++)
        follow_links(&index, run->pages->pdata[i]);
}

typedef const char *(*TraitFunc)(const ScPage *page);

/* The pages (ScPage *) that have a trait in common with another one, leaving out the set `skipped`. */
static GPtrArray *pages_sharing(const ScRun *run, TraitFunc trait_of, GHashTable *skipped)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) shared = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) candidates = g_ptr_array_new();
    for (guint i = 0; i < run->pages->len; i++) {
        const ScPage *page = run->pages->pdata[i];
        if (trait_of(page) == NULL || (skipped != NULL && g_hash_table_contains(skipped, page->url)))
            continue;
        g_ptr_array_add(candidates, (gpointer)page);
        if (!g_hash_table_add(seen, (gpointer)trait_of(page)))
            g_hash_table_add(shared, (gpointer)trait_of(page));
    }
    GPtrArray *pages = g_ptr_array_new();
    for (guint i = 0; i < candidates->len; i++) {
        if (g_hash_table_contains(shared, trait_of(candidates->pdata[i])))
            g_ptr_array_add(pages, candidates->pdata[i]);
    }
    return pages;
}

static const char *login_form_of(const ScPage *page)
{
    return page->login_form;
}

static bool is_on_one_of(const ScFinding *finding, void *pages)
{
    return g_hash_table_contains(pages, finding->page);
}

static void check_login_walls(ScRun *run)
{
    g_autoptr(GPtrArray) pages = pages_sharing(run, login_form_of, NULL);
    g_autoptr(GHashTable) urls = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < pages->len; i++)
        g_hash_table_add(urls, (gpointer)((ScPage *)pages->pdata[i])->url);
    sc_findings_drop(run, is_on_one_of, urls);
    for (guint i = 0; i < pages->len; i++) {
        ScPage *page = pages->pdata[i];
        page->audited = false;
        sc_rule_emit(run, "status/unverified", (ScFinding){.page = page->url, .subject = page->url},
                     "A sign-in form is shown in place of the page");
    }
}

/* /index.html is known to repeat its folder. */
static bool counts_as_its_own(const ScPage *page)
{
    return page->audited && !g_str_has_suffix(page->url, "/index.html");
}

static const char *title_of(const ScPage *page)
{
    return counts_as_its_own(page) ? page->title : NULL;
}

static const char *description_of(const ScPage *page)
{
    return counts_as_its_own(page) ? page->seo.description : NULL;
}

static void check_duplicates(ScRun *run, const char *rule, const char *noun, TraitFunc trait_of,
                             GHashTable *repeats)
{
    g_autoptr(GPtrArray) pages = pages_sharing(run, trait_of, repeats);
    for (guint i = 0; i < pages->len; i++) {
        const ScPage *page = pages->pdata[i];
        sc_rule_emit(run, rule, (ScFinding){.page = page->url, .subject = trait_of(page)},
                     "Another page has the same %s: %s", noun, trait_of(page));
    }
}

void sc_site_wide_apply(ScRun *run)
{
    check_login_walls(run);
    check_links(run);
    g_autoptr(GHashTable) repeats = find_repeats(run);
    check_duplicates(run, "seo/title-duplicate", "title", title_of, repeats);
    check_duplicates(run, "seo/description-duplicate", "description", description_of, repeats);
}

bool sc_site_wide_owns(const ScFinding *finding)
{
    const char *const rules[] = {"link/anchor-missing", "seo/title-duplicate", "seo/description-duplicate",
                                 NULL};
    return g_strv_contains(rules, finding->rule);
}
