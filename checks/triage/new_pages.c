/* A page that only the preview has is not blamed for what the reference's other pages have too, such as a
 * footer's fault. */
#include "checks/triage/match.h"

#include "model/facts.h"
#include "model/pairing/generated.h"
#include "model/text.h"

#include <string.h>

/* The code (const char *) that threw the finding's exception. A page remembers messages and code in turns. */
static GPtrArray *throwers_of(const ScPage *page, const ScFinding *finding)
{
    bool is_thrown = page != NULL && g_str_equal(finding->rule, "console/exception");
    const GPtrArray *throws = is_thrown ? sc_page_recall(page, SC_THROWS) : NULL;
    GPtrArray *codes = g_ptr_array_new();
    for (guint i = 0; throws != NULL && i + 1 < throws->len; i += 2) {
        if (g_str_equal(throws->pdata[i], finding->subject))
            g_ptr_array_add(codes, throws->pdata[i + 1]);
    }
    return codes;
}

/* A layout's inline script may hold data of each page. It shows as a message that most pages throw, from
 * scripts that differ; then any inline script that throws it is that one. Returns the set of such messages.
 */
static GHashTable *messages_of_layouts(const ScRun *reference)
{
    unsigned working = 0;
    SC_EACH_POINTER (const ScPage, page, reference->pages)
        working += page->audited;
    GHashTable *messages = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) pages = sc_pages_by_url(reference);
    g_autoptr(GHashTable) scripts = sc_index_new();
    SC_EACH (const ScFinding, finding, reference->findings) {
        g_autoptr(GPtrArray) codes = throwers_of(g_hash_table_lookup(pages, finding->page), finding);
        if (codes->len == 0 || !g_str_has_prefix(codes->pdata[0], SC_INLINE_CODE))
            continue;
        g_autofree char *message = sc_stable_subject(finding->subject);
        sc_index_add(scripts, message, codes->pdata[0]);
        const GQueue *seen = g_hash_table_lookup(scripts, message);
        if (seen->length * 2 > working && !g_str_equal(seen->head->data, codes->pdata[0]))
            g_hash_table_add(messages, g_steal_pointer(&message));
    }
    return messages;
}

/* Many faults have one message, so the code that throws it has to be old too. */
static void add_throwers(const ScKeyed *keyed)
{
    g_autoptr(GPtrArray) codes = throwers_of(keyed->page, keyed->finding);
    for (guint i = 0; i < codes->len; i++) {
        const char *message = sc_keyed_subject(keyed, true);
        bool is_layout = g_str_has_prefix(codes->pdata[i], SC_INLINE_CODE) &&
                         g_hash_table_contains((GHashTable *)keyed->data, message);
        g_autofree char *code = sc_without_origins(is_layout ? SC_INLINE_CODE : codes->pdata[i]);
        SC_ADD_KEY(keyed, "thrown", message, code);
    }
}

static char *fault_on_any_page(const ScFinding *finding, const ScRule *rule)
{
    if (rule->subject_is_excerpt)
        return g_strdup("");
    const char *subject = finding->cause != NULL ? finding->cause : finding->subject;
    /* A shared template's link to an anchor names whichever page it is on. */
    if (g_str_has_prefix(subject, finding->page) && subject[strlen(finding->page)] == '#')
        subject += strlen(finding->page);
    return rule->subject_is_message ? sc_stable_subject(subject) : sc_without_origins(subject);
}

static void by_fault_on_any_page(const ScKeyed *keyed)
{
    const ScFinding *finding = keyed->finding;
    bool is_unpaired =
        keyed->old_page != NULL && !keyed->old_page->audited && keyed->rule->needs != SC_NEEDS_LOAD;
    if (!keyed->is_old && finding->state == SC_STATE_NEW && !is_unpaired)
        return;
    /* A stray value such as "undefined" is no finding on the reference, so its pages remember theirs. */
    if (g_str_equal(finding->rule, "compare/text-broken")) {
        g_ptr_array_add(keyed->keys, sc_text_shape(finding->subject));
        return;
    }
    g_autofree char *fault = fault_on_any_page(finding, keyed->rule);
    SC_ADD_KEY(keyed, finding->rule, fault);
    add_throwers(keyed);
}

void sc_new_pages_excuse(ScRun *run)
{
    g_autoptr(GPtrArray) stray_values = sc_run_recall(run, SC_OLD_STRAY_VALUES);
    g_autoptr(GHashTable) layouts = messages_of_layouts(run->reference);
    ScMatchWay way = {by_fault_on_any_page, SC_MATCH_NONE, .learns_from_existing = true,
                      .old_keys = stray_values, .data = layouts};
    sc_match(run, run->reference, &way, 1, NULL);
}
