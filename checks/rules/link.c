/* Rules on links. */
#include "checks/pending.h"

#include "model/text.h"

#include <string.h>

static void check_placeholders(const ScCheck *check)
{
    SC_EACH (const ScElement, link, sc_facts_elements(check->facts, "placeholders")) {
        g_autofree char *subject = g_strdup_printf("href=\"%s\"", link->text);
        sc_check_emit(check, (ScFinding){.subject = subject, .selector = link->selector},
                      "Link leads nowhere: %s", subject);
    }
}

static void check_links_beyond_the_crawl(const ScCheck *check)
{
    SC_EACH (const ScSeenLink, link, check->facts->links) {
        if (link->beyond && check->settings->probe_links)
            sc_check_await_link(check, link);
    }
}

static void note_handled_fragments(const ScCheck *check)
{
    SC_EACH (const ScElement, link, sc_facts_elements(check->facts, "handled"))
        sc_check_emit(
            check, (ScFinding){.rule = "link/unverified", .subject = link->text, .selector = link->selector},
            "Link names no anchor of its page, but a script handles it: %s", link->text);
}

static void remember_anchors(const ScCheck *check)
{
    if (check->facts->anchors != NULL)
        sc_run_intern_all(check->run, check->facts->anchors,
                          sc_run_remember(check->run, check->page, "anchors"));
}

/* `sets` holds the set of anchors of each page that was asked about. */
static bool has_anchor(GHashTable *sets, const ScPage *page, const char *anchor)
{
    GHashTable *anchors = g_hash_table_lookup(sets, page);
    if (anchors == NULL) {
        anchors = g_hash_table_new(g_str_hash, g_str_equal);
        const GPtrArray *names = sc_page_recall(page, "anchors");
        for (guint i = 0; i < names->len; i++)
            g_hash_table_add(anchors, names->pdata[i]);
        g_hash_table_insert(sets, (gpointer)page, anchors);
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

static void check_anchor(const ScCheck *check, GHashTable *sets, const ScPage *page, const ScLink *link)
{
    /* Under a <base>, a bare fragment leads to that address. */
    size_t length = strcspn(page->final_url, "#");
    bool stays_on_page = link->written != NULL && *link->written == '#' && strlen(link->url) == length &&
                         strncmp(link->url, page->final_url, length) == 0;
    const ScPage *target = stays_on_page ? page : sc_page_index_find(check->index, link->url);
    if (target == NULL || !target->audited || sc_page_recall(target, "anchors") == NULL)
        return;
    /* With another query, the target may draw other anchors than those we saw. */
    const char *query = strchr(link->url, '?');
    bool was_seen = stays_on_page || sc_text_equal(query, strchr(target->url, '?')) ||
                    sc_text_equal(query, strchr(target->final_url, '?'));
    if (!was_seen || has_anchor(sets, target, link->anchor))
        return;
    g_autofree char *subject = g_strconcat(link->url, "#", link->anchor, NULL);
    g_autofree char *selector = sc_link_selector(link->written);
    sc_rule_emit(check->run, check->rule->id,
                 (ScFinding){.page = page->url, .subject = subject, .selector = selector},
                 "Link's target has no such anchor");
}

static void check_anchors(const ScCheck *check)
{
    g_autoptr(GHashTable) sets = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_hash_table_unref);
    SC_EACH_POINTER (const ScPage, page, check->run->pages) {
        for (guint n = 0; n < page->links->len && page->audited; n++) {
            if (((const ScLink *)page->links->pdata[n])->anchor != NULL)
                check_anchor(check, sets, page, page->links->pdata[n]);
        }
    }
}

const ScRule sc_link_rules[] = {
    SC_RULE("link/placeholder", WARNING, "Placeholder link",
            "The href is empty or javascript:, and the link has neither the role of a control nor a click "
            "handler of its own.",
            "Give it an address, or make it a <button>.", .reads = {"placeholders"},
            .page = check_placeholders),
    SC_RULE("link/broken", ERROR, "Broken link",
            "A link to a page that was not rendered answers 4xx or 5xx, other than 401, 403 and 429, or "
            "redirects in a loop.",
            "Correct the link, or restore or redirect its target.", .fixed = SC_FIXED_IF_LINKS_PROBED,
            .page = check_links_beyond_the_crawl),
    SC_RULE("link/anchor-missing", WARNING, "Link to a missing anchor",
            "The target page was rendered, and has no element with that id or name.",
            "Correct the fragment, or give the target that id.", .gate = SC_GATE_ERROR, .reads = {"handled"},
            .page = note_handled_fragments, .remember = remember_anchors, .site = check_anchors),
    /* It has no function: other rules, and the answers to their probes, fire it. */
    SC_RULE("link/unverified", INFO, "Address could not be checked",
            "The request for a link's status was refused or got no answer, or the link's fragment names no "
            "anchor but a script handles it.",
            "Open it by hand, or pass credentials if it needs them.", .fixed = SC_FIXED_NEVER),
    {0},
};
