/* Rules on how the whole site differs from the reference: robots.txt, the sitemap and headers. */
#include "checks/check.h"
#include "checks/site/survey.h"
#include "model/known.h"
#include "model/text.h"

#include <string.h>

#define HEADERS "security_headers"
#define MAX_NAMED_PATHS 3

/* The start page, or the first of a list without it. NULL if there is no reference, or another shard may have
 * that page. */
static const char *page_for_site(const ScRun *run)
{
    if (run->reference == NULL || run->pages->len == 0)
        return NULL;
    g_autoptr(GHashTable) pages = sc_pages_by_path(run);
    const ScPage *start = run->start_url != NULL ? sc_page_at(pages, run->start_url) : NULL;
    if (start == NULL && run->shard.count == 0)
        start = run->pages->pdata[0];
    return start != NULL ? start->url : NULL;
}

static const char *recall_any(const ScRun *run, const char *name)
{
    const char *text = NULL;
    for (guint i = 0; i < run->pages->len && text == NULL; i++)
        text = sc_page_recall_one(run->pages->pdata[i], name);
    return text;
}

/* Each line of robots.txt that shuts pages out, to their paths (const char *). */
static GHashTable *shut_out_paths(const ScRun *run)
{
    GHashTable *lines = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    SC_EACH_POINTER (const ScPage, page, run->pages) {
        const GPtrArray *texts = sc_page_recall(page, SC_SURVEY_SHUT_OUT);
        for (guint n = 0; texts != NULL && n + 1 < texts->len; n += 2) {
            if (!g_hash_table_add(seen, texts->pdata[n + 1]))
                continue;
            if (!g_hash_table_contains(lines, texts->pdata[n]))
                g_hash_table_insert(lines, texts->pdata[n], g_ptr_array_new());
            g_ptr_array_add(g_hash_table_lookup(lines, texts->pdata[n]), texts->pdata[n + 1]);
        }
    }
    return lines;
}

/* Without a count, since the survey keeps only the first paths. */
static char *name_paths(GPtrArray *paths)
{
    GString *text = g_string_new(NULL);
    g_ptr_array_sort(paths, sc_text_order);
    for (guint i = 0; i < MIN(paths->len, MAX_NAMED_PATHS); i++)
        g_string_append_printf(text, "%s%s", i > 0 ? ", " : "", (const char *)paths->pdata[i]);
    if (paths->len > MAX_NAMED_PATHS)
        g_string_append(text, " and more");
    return g_string_free(text, FALSE);
}

static void check_robots(const ScCheck *check)
{
    const char *page = page_for_site(check->run);
    const char *closed = recall_any(check->run, SC_SURVEY_CLOSED);
    g_autoptr(GHashTable) lines = shut_out_paths(check->run);
    if (page == NULL || g_hash_table_size(lines) == 0)
        return;
    if (closed != NULL) {
        sc_rule_emit(check->run, check->rule->id,
                     (ScFinding){.page = page, .subject = "every page", .for_review = true},
                     "%s. Make sure that production will not get this one", closed);
        return;
    }
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, lines);
    for (gpointer line, paths; g_hash_table_iter_next(&iterator, &line, &paths);) {
        g_autofree char *names = name_paths(paths);
        sc_rule_emit(check->run, check->rule->id, (ScFinding){.page = page, .subject = line},
                     "robots.txt now keeps search engines from %s, by \"%s\"", names, (const char *)line);
    }
}

static void check_sitemap(const ScCheck *check)
{
    const ScRun *run = check->run;
    const char *page = page_for_site(run);
    const char *now = recall_any(run, SC_SURVEY_SITEMAP);
    if (page == NULL || now == NULL || g_str_equal(now, SC_SITEMAP_WHOLE))
        return;
    bool was_whole = sc_text_equal(recall_any(run->reference, SC_SURVEY_SITEMAP), SC_SITEMAP_WHOLE);
    bool lost_all =
        recall_any(run->reference, SC_SURVEY_ENTRY) != NULL && recall_any(run, SC_SURVEY_ENTRY) == NULL;
    if (!was_whole && !lost_all)
        return;
    /* Most generators write it only when they build. */
    ScFinding finding = {.page = page, .subject = "sitemap", .for_review = sc_run_is_of_dev_server(run)};
    if (g_str_equal(now, SC_SITEMAP_NONE))
        sc_rule_emit(check->run, check->rule->id, finding,
                     "Production has a sitemap, and this site has none");
    else
        sc_rule_emit(check->run, check->rule->id, finding, "%.*s",
                     (int)strlen(now) - g_str_has_suffix(now, "."), now);
}

static void remember_headers(const ScCheck *check)
{
    ScRun *run = check->run;
    for (unsigned i = 0; sc_security_headers[i] != NULL; i++) {
        if (check->facts->security_headers & 1U << i)
            g_ptr_array_add(sc_run_remember(run, check->page, HEADERS),
                            (gpointer)sc_run_intern_verbatim(run, sc_security_headers[i]));
    }
}

static void check_headers(const ScCheck *check)
{
    const ScRun *run = check->run;
    const char *site_page = page_for_site(run);
    /* A folder has only those of its own rules, and a host may add others. */
    if (site_page == NULL || (run->folder != NULL && run->compare_folder == NULL) ||
        sc_run_is_of_dev_server(run) || sc_run_is_of_dev_server(run->reference))
        return;
    g_autoptr(GHashTable) peers = sc_pages_by_path(run->reference);
    for (const char *const *header = sc_security_headers; *header != NULL; header++) {
        g_autoptr(GPtrArray) paths = g_ptr_array_new();
        SC_EACH_POINTER (const ScPage, page, run->pages) {
            const ScPage *peer = sc_page_at(peers, page->url);
            if (page->audited && peer != NULL && peer->audited && sc_page_recalls(peer, HEADERS, *header) &&
                !sc_page_recalls(page, HEADERS, *header))
                g_ptr_array_add(paths, (gpointer)sc_url_text_local(page->url));
        }
        g_autofree char *names = name_paths(paths);
        g_ptr_array_add(paths, NULL);
        g_autofree char *parts = g_strjoinv("\n", (char **)paths->pdata);
        if (*parts != '\0')
            sc_rule_emit(check->run, check->rule->id,
                         (ScFinding){.page = site_page, .subject = *header, .parts = parts},
                         "%s is no longer sent with %s", *header, names);
    }
}

#define OF_THE_SITE .pass = SC_PASS_SITE, .needs = SC_NEEDS_LOAD, .is_difference = true

const ScRule sc_site_difference_rules[] = {
    SC_RULE("compare/robots-changed", WARNING, "robots.txt shuts pages out",
            "robots.txt now disallows pages that production has and allows, for all agents or for "
            "Googlebot. When it disallows everything, as previews do, it never blocks.",
            "Remove or narrow the line that it names." SC_IF_INTENDED, OF_THE_SITE, .gate = SC_GATE_ERROR,
            .site = check_robots),
    SC_RULE("compare/sitemap-lost", WARNING, "Sitemap is gone",
            "Production has a sitemap, and the preview has none, or one that cannot be read whole.",
            "Check that the build still writes it." SC_IF_INTENDED, OF_THE_SITE, .gate = SC_GATE_ERROR,
            .site = check_sitemap),
    SC_RULE("compare/header-lost", WARNING, "Security header is gone",
            "Production's pages send Content-Security-Policy, X-Frame-Options, X-Content-Type-Options or "
            "Referrer-Policy, and the preview's do not. Not for a dev server, nor for a folder against a "
            "live site.",
            "Restore the header in the server's or the host's configuration." SC_IF_INTENDED, OF_THE_SITE,
            .remember = remember_headers, .site = check_headers),
    {0},
};
