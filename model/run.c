#include "model/run.h"

#include "model/each.h"
#include "model/secrets/redact.h"

#include <string.h>

#define STRING_BLOCK_BYTES 65536

static guint hash_link(gconstpointer key)
{
    const ScLink *link = key;
    return (g_direct_hash(link->url) * 31 + g_direct_hash(link->anchor)) * 31 + g_direct_hash(link->written);
}

static gboolean links_equal(gconstpointer a, gconstpointer b)
{
    return memcmp(a, b, sizeof(ScLink)) == 0;
}

ScRun *sc_run_new(void)
{
    ScRun *run = g_new0(ScRun, 1);
    run->fail_on = SC_SEVERITY_ERROR;
    run->pages = g_ptr_array_new_with_free_func((GDestroyNotify)sc_page_free);
    run->findings = g_array_new(FALSE, FALSE, sizeof(ScFinding));
    run->changes = g_ptr_array_new_with_free_func((GDestroyNotify)sc_change_free);
    run->changes_by_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    run->journeys = g_array_new(FALSE, FALSE, sizeof(ScJourney));
    run->skipped = g_array_new(FALSE, FALSE, sizeof(ScSkipped));
    run->sent = g_array_new(FALSE, FALSE, sizeof(ScSent));
    run->gaps = g_ptr_array_new();
    run->rules = g_ptr_array_new();
    run->blocked_hosts = g_ptr_array_new();
    run->ignores = g_ptr_array_new();
    run->severities = g_ptr_array_new();
    run->strings = g_string_chunk_new(STRING_BLOCK_BYTES);
    run->interned = g_hash_table_new(g_str_hash, g_str_equal);
    run->links = g_hash_table_new_full(hash_link, links_equal, g_free, NULL);
    run->trails = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)sc_trail_free);
    return run;
}

void sc_run_free(ScRun *run)
{
    if (run == NULL)
        return;
    sc_run_free(run->reference);
    g_ptr_array_unref(run->pages);
    g_array_unref(run->findings);
    g_ptr_array_unref(run->changes);
    g_hash_table_unref(run->changes_by_key);
    g_array_unref(run->journeys);
    g_array_unref(run->skipped);
    g_array_unref(run->sent);
    g_ptr_array_unref(run->gaps);
    g_ptr_array_unref(run->rules);
    g_ptr_array_unref(run->blocked_hosts);
    g_ptr_array_unref(run->ignores);
    g_ptr_array_unref(run->severities);
    g_clear_pointer(&run->secrets, g_ptr_array_unref);
    g_hash_table_unref(run->links);
    g_hash_table_unref(run->trails);
    g_hash_table_unref(run->interned);
    g_string_chunk_free(run->strings);
    g_free(run);
}

const char *sc_run_intern_verbatim(ScRun *run, const char *text)
{
    char *known = text != NULL ? g_hash_table_lookup(run->interned, text) : NULL;
    if (text != NULL && known == NULL) {
        known = g_string_chunk_insert(run->strings, text);
        g_hash_table_add(run->interned, known);
    }
    return known;
}

const char *sc_run_intern(ScRun *run, const char *text)
{
    if (text == NULL || run->secrets == NULL || run->secrets->len == 0)
        return sc_run_intern_verbatim(run, text);
    g_autofree char *clean = g_strdup(text);
    sc_secrets_hide(run->secrets, clean);
    return sc_run_intern_verbatim(run, clean);
}

/* The strings of `wanted` are the run's. */
static const ScLink *keep_link(ScRun *run, ScLink wanted)
{
    ScLink *known = g_hash_table_lookup(run->links, &wanted);
    if (known == NULL) {
        known = g_memdup2(&wanted, sizeof wanted);
        g_hash_table_add(run->links, known);
    }
    return known;
}

const ScLink *sc_run_intern_link(ScRun *run, const ScLink *link)
{
    return keep_link(run, (ScLink){sc_run_intern(run, link->url), sc_run_intern(run, link->anchor),
                                   sc_run_intern(run, link->written)});
}

ScVariant sc_run_intern_variant(ScRun *run, ScVariant variant)
{
    return (ScVariant){sc_run_intern_verbatim(run, variant.viewport),
                       sc_run_intern_trail(run, variant.steps)};
}

void sc_run_intern_all(ScRun *run, const GPtrArray *texts, GPtrArray *kept)
{
    SC_EACH_POINTER (const char, text, texts)
        g_ptr_array_add(kept, (gpointer)sc_run_intern(run, text));
}

void sc_run_keep_once(ScRun *run, const char *text, GPtrArray *kept)
{
    text = sc_run_intern(run, text);
    if (!g_ptr_array_find(kept, text, NULL))
        g_ptr_array_add(kept, (gpointer)text);
}

GPtrArray *sc_run_remember(ScRun *run, ScPage *page, const char *name)
{
    if (sc_page_recall(page, name) == NULL)
        g_array_append_val(page->remembered,
                           ((ScRemembered){sc_run_intern_verbatim(run, name), g_ptr_array_new()}));
    return (GPtrArray *)sc_page_recall(page, name);
}

GPtrArray *sc_run_recall(const ScRun *run, const char *name)
{
    GPtrArray *all = g_ptr_array_new();
    g_autoptr(GHashTable) known = g_hash_table_new(NULL, NULL);
    SC_EACH_POINTER (const ScPage, page, run->pages) {
        const GPtrArray *texts = sc_page_recall(page, name);
        for (guint i = 0; texts != NULL && i < texts->len; i++) {
            if (g_hash_table_add(known, texts->pdata[i]))
                g_ptr_array_add(all, texts->pdata[i]);
        }
    }
    return all;
}

typedef struct {
    ScRun *run;
    ScRewriteFunc func;
    void *data;
} Rewriter;

/* `texts` ends with NULL. */
static void rewrite_each(const Rewriter *rewriter, const char **texts[])
{
    for (size_t i = 0; texts[i] != NULL; i++)
        *texts[i] = rewriter->func(rewriter->run, *texts[i], rewriter->data);
}
#define REWRITE(rewriter, ...) rewrite_each(rewriter, (const char **[]){__VA_ARGS__, NULL})

static void rewrite_list(const Rewriter *rewriter, GPtrArray *texts)
{
    for (guint i = 0; i < texts->len; i++)
        REWRITE(rewriter, (const char **)&texts->pdata[i]);
}

static void rewrite_trail(const Rewriter *rewriter, const ScTrail **trail)
{
    if (*trail == NULL)
        return;
    g_autoptr(ScTrail) copy = NULL;
    SC_EACH (const ScTrailStep, each, *trail) {
        ScTrailStep step = *each;
        REWRITE(rewriter, &step.target, &step.value);
        copy = sc_trail_append(copy, step);
    }
    g_autofree char *text = sc_trail_text(copy, "\n");
    if (!g_hash_table_contains(rewriter->run->trails, text))
        g_hash_table_insert(rewriter->run->trails, g_strdup(text), g_steal_pointer(&copy));
    *trail = g_hash_table_lookup(rewriter->run->trails, text);
}

/* Afterwards all its strings are the rewriter's run's, also if they were another's. */
static void rewrite_page(const Rewriter *rewriter, ScPage *page)
{
    ScRun *run = rewriter->run;
    REWRITE(rewriter, &page->url, &page->final_url, &page->title, &page->seo.description,
            &page->seo.canonical, &page->seo.robots, &page->seo.twitter_card);
    rewrite_list(rewriter, page->seo.h1);
    rewrite_list(rewriter, page->linked_from);
    SC_EACH (ScTag, tag, page->seo.og)
        REWRITE(rewriter, &tag->name, &tag->value);
    SC_EACH (ScPressed, each, page->pressed) {
        REWRITE(rewriter, &each->name, &each->selector);
        rewrite_trail(rewriter, &each->variant.steps);
        each->outcome = sc_run_intern_verbatim(run, each->outcome);
        each->variant.viewport = sc_run_intern_verbatim(run, each->variant.viewport);
    }
    SC_EACH (ScHop, hop, page->redirects)
        REWRITE(rewriter, &hop->url);
    for (guint i = 0; i < page->links->len; i++) {
        ScLink link = *(const ScLink *)page->links->pdata[i];
        REWRITE(rewriter, &link.url, &link.anchor, &link.written);
        page->links->pdata[i] = (gpointer)keep_link(run, link);
    }
    SC_EACH (ScRemembered, each, page->remembered) {
        each->name = sc_run_intern_verbatim(run, each->name);
        rewrite_list(rewriter, each->texts);
    }
}

static void rewrite_finding(const Rewriter *rewriter, ScFinding *finding)
{
    REWRITE(rewriter, &finding->page, &finding->subject, &finding->cause, &finding->message,
            &finding->selector, &finding->reference_selector, &finding->source, &finding->detail,
            &finding->location.file, &finding->clues);
    rewrite_trail(rewriter, &finding->variant.steps);
}

void sc_run_rewrite(ScRun *run, ScRewriteFunc rewrite, void *data)
{
    const Rewriter rewriter = {run, rewrite, data};
    REWRITE(&rewriter, &run->start_url, &run->compare_url);
    rewrite_list(&rewriter, run->gaps);
    SC_EACH_POINTER (ScPage, page, run->pages)
        rewrite_page(&rewriter, page);
    SC_EACH (ScFinding, finding, run->findings)
        rewrite_finding(&rewriter, finding);
    SC_EACH_POINTER (ScChange, change, run->changes) {
        REWRITE(&rewriter, &change->before, &change->after, &change->heading);
        rewrite_list(&rewriter, change->pages);
    }
    SC_EACH (ScJourney, journey, run->journeys) {
        REWRITE(&rewriter, &journey->failure, &journey->page);
        rewrite_trail(&rewriter, &journey->trail);
    }
    SC_EACH (ScSkipped, skipped, run->skipped)
        REWRITE(&rewriter, &skipped->url);
    SC_EACH (ScSent, sent, run->sent)
        REWRITE(&rewriter, &sent->route);
}

static const char *adopt_text(ScRun *run, const char *text, G_GNUC_UNUSED void *data)
{
    return sc_run_intern(run, text);
}

const ScTrail *sc_run_intern_trail(ScRun *run, const ScTrail *trail)
{
    rewrite_trail(&(Rewriter){run, adopt_text, NULL}, &trail);
    return trail;
}

bool sc_run_is_of_dev_server(const ScRun *run)
{
    SC_EACH_POINTER (const ScPage, page, run->pages) {
        if (sc_page_recall(page, SC_DEV_SERVER) != NULL)
            return true;
    }
    return false;
}

void sc_run_take_pages(ScRun *run, ScRun *other)
{
    SC_EACH_POINTER (ScPage, page, other->pages)
        rewrite_page(&(Rewriter){run, adopt_text, NULL}, page);
    g_ptr_array_extend_and_steal(run->pages, g_ptr_array_ref(other->pages));
}

ScPage *sc_run_add_page(ScRun *run, const char *url)
{
    ScPage *page = sc_page_new();
    page->url = page->final_url = sc_run_intern(run, url);
    page->position = run->pages->len;
    page->first_finding = run->findings->len;
    g_ptr_array_add(run->pages, page);
    return page;
}

void sc_run_add_finding(ScRun *run, const ScFinding *finding)
{
    const Rewriter adopter = {run, adopt_text, NULL};
    ScFinding copy = *finding;
    copy.subject = finding->subject != NULL ? finding->subject : "";
    rewrite_finding(&adopter, &copy);
    REWRITE(&adopter, &copy.elements, &copy.parts, &copy.reason, &copy.stack, &copy.complaint);
    copy.id = sc_run_intern_verbatim(run, finding->id);
    copy.root = sc_run_intern_verbatim(run, finding->root);
    copy.rule = sc_run_intern_verbatim(run, finding->rule);
    copy.seen = sc_run_intern_verbatim(run, finding->seen);
    copy.variant.viewport = sc_run_intern_verbatim(run, finding->variant.viewport);
    g_array_append_val(run->findings, copy);
}

void sc_run_add_change(ScRun *run, const ScChange *change, const char *page)
{
    ScChange copy = *change;
    REWRITE((&(Rewriter){run, adopt_text, NULL}), &copy.before, &copy.after, &copy.heading, &page);
    g_autofree char *key = sc_change_key(&copy);
    ScChange *known = g_hash_table_lookup(run->changes_by_key, key);
    if (known == NULL && run->changes->len >= SC_MAX_CHANGES) {
        sc_run_add_gap(run, "The release has more changes than the %d that are listed.", SC_MAX_CHANGES);
        return;
    }
    if (known == NULL) {
        copy.kind = sc_run_intern_verbatim(run, change->kind);
        copy.pages = g_ptr_array_new();
        known = g_memdup2(&copy, sizeof copy);
        g_ptr_array_add(run->changes, known);
        g_hash_table_insert(run->changes_by_key, g_steal_pointer(&key), known);
    }
    if (!g_ptr_array_find(known->pages, page, NULL))
        g_ptr_array_add(known->pages, (gpointer)page);
}

void sc_run_add_changes(ScRun *run, const ScRun *other)
{
    SC_EACH_POINTER (const ScChange, change, other->changes) {
        SC_EACH_POINTER (const char, page, change->pages)
            sc_run_add_change(run, change, page);
    }
}

void sc_run_add_journey(ScRun *run, const ScJourney *journey)
{
    const Rewriter adopter = {run, adopt_text, NULL};
    ScJourney copy = *journey;
    REWRITE(&adopter, &copy.title, &copy.file, &copy.failure, &copy.page);
    copy.trail = sc_run_intern_trail(run, journey->trail);
    g_array_append_val(run->journeys, copy);
}

void sc_run_add_skipped(ScRun *run, const char *url, const char *reason)
{
    ScSkipped skipped = {sc_run_intern(run, url), sc_run_intern_verbatim(run, reason)};
    g_array_append_val(run->skipped, skipped);
}

static int compare_sent(const ScSent *a, const ScSent *b)
{
    int order = (int)a->by_reference - (int)b->by_reference;
    order = order != 0 ? order : g_strcmp0(a->route, b->route);
    order = order != 0 ? order : g_strcmp0(a->method, b->method);
    return order != 0 ? order : (int)a->is_read - (int)b->is_read;
}

void sc_run_add_sent(ScRun *run, const ScSent *sent)
{
    ScSent copy = *sent;
    copy.method = sc_run_intern(run, sent->method);
    copy.route = sc_run_intern(run, sent->route);
    guint place = 0;
    SC_EACH (ScSent, known, run->sent) {
        int order = compare_sent(known, &copy);
        if (order == 0) {
            known->count += sent->count;
            return;
        }
        place += order < 0;
    }
    g_array_insert_val(run->sent, place, copy);
}

void sc_run_add_gap(ScRun *run, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    sc_run_keep_once(run, text, run->gaps);
}

bool sc_run_has_working_page(const ScRun *run)
{
    for (guint i = 0; run != NULL && i < run->pages->len; i++) {
        if (sc_page_works(run->pages->pdata[i]))
            return true;
    }
    return false;
}

bool sc_run_fails_on(const ScRun *run, const ScFinding *finding)
{
    return finding->state == SC_STATE_NEW && finding->severity >= run->fail_on;
}

ScVerdict sc_run_verdict(const ScRun *run)
{
    if (run->interrupted || run->reference_failed)
        return SC_VERDICT_INCOMPLETE;
    SC_EACH (const ScFinding, finding, run->findings) {
        if (sc_run_fails_on(run, finding))
            return SC_VERDICT_FAIL;
    }
    return run->incomplete ? SC_VERDICT_INCOMPLETE : SC_VERDICT_PASS;
}

const char *sc_verdict_name(ScVerdict verdict)
{
    static const char *const names[] = {"pass", "fail", "incomplete"};
    return names[verdict];
}

ScSummary sc_run_summary(const ScRun *run)
{
    ScSummary summary = {0};
    g_autoptr(GHashTable) worst = g_hash_table_new(NULL, NULL);
    SC_EACH (const ScFinding, finding, run->findings) {
        summary.by_state[finding->state]++;
        const ScFinding *known = g_hash_table_lookup(worst, finding->page);
        if (finding->state == SC_STATE_NEW && (known == NULL || finding->severity > known->severity))
            g_hash_table_insert(worst, (gpointer)finding->page, (gpointer)finding);
    }
    SC_EACH_POINTER (const ScPage, page, run->pages) {
        const ScFinding *finding = g_hash_table_lookup(worst, page->url);
        ScSeverity severity = finding != NULL ? finding->severity : SC_SEVERITY_INFO;
        summary.ok += severity == SC_SEVERITY_INFO;
        summary.warnings += severity == SC_SEVERITY_WARNING;
        summary.errors += severity == SC_SEVERITY_ERROR;
    }
    return summary;
}
