#include "checks/triage/old_throws.h"

#include "checks/page_index.h"
#include "model/each.h"
#include "model/gathered/throws.h"
#include "model/pairing/generated.h"
#include "model/url.h"

struct ScOldThrows {
    GHashTable *pages; /* The preview's, by path. */
    GHashTable *known; /* The set of key_of. */
};

/* The code (const char *) that threw the finding's exception. A page remembers messages and code in turns. */
static GPtrArray *throwers_of(GHashTable *pages, const ScFinding *finding)
{
    const ScPage *page = g_str_equal(finding->rule, "console/exception")
                             ? g_hash_table_lookup(pages, sc_url_text_local(finding->page))
                             : NULL;
    const GPtrArray *throws = page != NULL ? sc_page_recall(page, SC_THROWS) : NULL;
    GPtrArray *codes = g_ptr_array_new();
    for (guint i = 0; throws != NULL && i + 1 < throws->len; i += 2) {
        if (g_str_equal(throws->pdata[i], finding->subject))
            g_ptr_array_add(codes, throws->pdata[i + 1]);
    }
    return codes;
}

static char *key_of(const ScFinding *finding, const char *code)
{
    g_autofree char *message = sc_stable_subject(finding->subject);
    g_autofree char *place = sc_without_origins(code);
    return g_strconcat(message, "\n", place, NULL);
}

static void learn(ScOldThrows *old, GHashTable *pages, const ScFinding *finding)
{
    g_autoptr(GPtrArray) codes = throwers_of(pages, finding);
    for (guint i = 0; i < codes->len; i++)
        g_hash_table_add(old->known, key_of(finding, codes->pdata[i]));
}

/* A layout's inline script may hold data of each page. It shows as a message that most pages throw, from
 * scripts that differ; then any inline script that throws it is that one. */
static void learn_layouts(ScOldThrows *old, const ScRun *reference, GHashTable *pages)
{
    unsigned working = 0;
    for (guint i = 0; i < reference->pages->len; i++)
        working += ((const ScPage *)reference->pages->pdata[i])->audited;
    g_autoptr(GHashTable) scripts =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    SC_EACH (const ScFinding, finding, reference->findings) {
        g_autoptr(GPtrArray) codes = throwers_of(pages, finding);
        if (codes->len == 0 || !g_str_has_prefix(codes->pdata[0], SC_INLINE_CODE))
            continue;
        g_autofree char *key = key_of(finding, SC_INLINE_CODE);
        if (!g_hash_table_contains(scripts, key))
            g_hash_table_insert(scripts, g_strdup(key), g_ptr_array_new());
        GPtrArray *seen = g_hash_table_lookup(scripts, key);
        g_ptr_array_add(seen, codes->pdata[0]);
        if (seen->len * 2 > working && !g_str_equal(seen->pdata[0], codes->pdata[0]))
            g_hash_table_add(old->known, g_steal_pointer(&key));
    }
}

ScOldThrows *sc_old_throws_new(const ScRun *run)
{
    ScOldThrows *old = g_new(ScOldThrows, 1);
    *old = (ScOldThrows){sc_pages_by_path(run), g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    g_autoptr(GHashTable) twins = sc_pages_by_path(run->reference);
    SC_EACH (const ScFinding, finding, run->reference->findings)
        learn(old, twins, finding);
    /* These tell where this build has put the reference's code. */
    SC_EACH (const ScFinding, finding, run->findings) {
        if (finding->state == SC_STATE_EXISTING)
            learn(old, old->pages, finding);
    }
    learn_layouts(old, run->reference, twins);
    return old;
}

void sc_old_throws_free(ScOldThrows *old)
{
    g_hash_table_unref(old->pages);
    g_hash_table_unref(old->known);
    g_free(old);
}

bool sc_old_throws_lack(const ScOldThrows *old, const ScFinding *finding)
{
    g_autoptr(GPtrArray) codes = throwers_of(old->pages, finding);
    for (guint i = 0; i < codes->len; i++) {
        const char *code = codes->pdata[i];
        g_autofree char *key = key_of(finding, code);
        g_autofree char *of_layout =
            key_of(finding, g_str_has_prefix(code, SC_INLINE_CODE) ? SC_INLINE_CODE : code);
        if (!g_hash_table_contains(old->known, key) && !g_hash_table_contains(old->known, of_layout))
            return true;
    }
    return false;
}
