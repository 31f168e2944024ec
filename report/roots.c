#include "report/roots.h"

#include "model/counts.h"
#include "model/each.h"
#include "model/text.h"

/* The rules by what a visitor loses, the worst first. All others come after these. */
static const char *const harms[] = {
    /* A page that is gone or blank. */
    "compare/page-missing compare/page-left compare/redirect-lost status/http-error status/load-failed "
    "status/soft-404 "
    "status/blank-page status/stuck-loading status/error-view status/error-overlay",
    /* What can no longer be done. */
    "journey/step-failed press/failed compare/control-dead compare/result-lost compare/keyboard-lost "
    "netlify/form "
    "compare/control-missing compare/landmark-missing compare/request-changed compare/result-changed "
    "look/control-covered link/broken resource/broken",
    /* What cannot be seen or read, */
    "compare/hidden compare/section-missing compare/content-shorter compare/data-lost compare/text-missing "
    "compare/text-broken compare/unstyled compare/style-lost compare/layout-broken compare/structure "
    "look/text-invisible content/raw-template content/garbled",
    /* down to a single picture. */
    "image/broken media/broken compare/image-count",
};

/* A root, with what it is ranked by. */
typedef struct {
    ScRoot root;
    int harm;
    int turn; /* Among those of its rule, from 1. */
} Ranked;

static int harm_of(const ScCause *cause)
{
    int harm = 0;
    while (harm < (int)G_N_ELEMENTS(harms) && !sc_words_have(harms[harm], cause->first->rule))
        harm++;
    return harm;
}

static void cause_free(ScCause *cause)
{
    g_ptr_array_unref(cause->findings);
    g_ptr_array_unref(cause->pages);
    g_free(cause);
}

static void root_free(ScRoot *root)
{
    g_ptr_array_unref(root->causes);
    g_ptr_array_unref(root->pages);
    g_free(root);
}

static ScSection section_of(const ScRun *run, ScState state, ScSeverity severity)
{
    static const ScSection by_state[] = {[SC_STATE_EXISTING] = SC_SECTION_EXISTING,
                                         [SC_STATE_FIXED] = SC_SECTION_FIXED,
                                         [SC_STATE_IGNORED] = SC_SECTION_IGNORED};
    if (state != SC_STATE_NEW)
        return by_state[state];
    if (severity >= run->fail_on)
        return SC_SECTION_BLOCKS;
    return severity == SC_SEVERITY_INFO ? SC_SECTION_NOTES : SC_SECTION_REVIEW;
}

typedef struct {
    GPtrArray *roots;
    GHashTable *known;      /* Roots and causes, by their keys. */
    GHashTable *rule_sizes; /* Counts the causes of each rule and state. */
} Gatherer;

static char *rule_key(const ScFinding *finding)
{
    return g_strdup_printf("%d %s", finding->state, finding->rule);
}

static ScRoot *root_for(const Gatherer *gatherer, const char *key)
{
    ScRoot *root = g_hash_table_lookup(gatherer->known, key);
    if (root == NULL) {
        root = g_malloc0(sizeof(Ranked));
        root->causes = g_ptr_array_new_with_free_func((GDestroyNotify)cause_free);
        root->pages = g_ptr_array_new();
        g_hash_table_insert(gatherer->known, g_strdup(key), root);
        g_ptr_array_add(gatherer->roots, root);
    }
    return root;
}

static ScCause *cause_for(const Gatherer *gatherer, const ScFinding *finding, const ScRule *rule)
{
    const char *subject = sc_rule_cause(sc_rule_or_default(rule), finding);
    g_autofree char *name = g_strjoin("\n", finding->rule, finding->id != NULL ? finding->id : subject, NULL);
    g_autofree char *root_key =
        g_strdup_printf("%d %d %s", finding->state, finding->severity == SC_SEVERITY_INFO,
                        finding->id != NULL ? sc_finding_root(finding) : name);
    g_autofree char *key = g_strjoin("\n", root_key, name, NULL);
    ScCause *cause = g_hash_table_lookup(gatherer->known, key);
    if (cause != NULL)
        return cause;
    ScRoot *root = root_for(gatherer, root_key);
    cause = g_new(ScCause, 1);
    *cause = (ScCause){.root = root,
                       .info = sc_rule_or_default(rule),
                       .title = rule != NULL ? rule->title : finding->rule,
                       .subject = *subject != '\0' ? subject : NULL,
                       .message = finding->message,
                       .first = finding,
                       .findings = g_ptr_array_new(),
                       .pages = g_ptr_array_new()};
    g_hash_table_insert(gatherer->known, g_steal_pointer(&key), cause);
    g_ptr_array_add(root->causes, cause);
    g_autofree char *of_rule = rule_key(finding);
    sc_counts_add(gatherer->rule_sizes, of_rule, 1);
    return cause;
}

static bool is_follower(const ScCause *cause)
{
    return !sc_text_equal(sc_finding_root(cause->first), cause->first->id) && cause->first->id != NULL;
}

static int compare_causes(gconstpointer left, gconstpointer right)
{
    const ScCause *a = *(ScCause *const *)left;
    const ScCause *b = *(ScCause *const *)right;
    if (is_follower(a) != is_follower(b))
        return is_follower(a) - is_follower(b);
    if (a->first->severity != b->first->severity)
        return (int)b->first->severity - (int)a->first->severity;
    return harm_of(a) - harm_of(b);
}

static void complete_cause(ScCause *cause, ScRoot *root, GHashTable *root_pages)
{
    g_autoptr(GHashTable) pages = g_hash_table_new(g_str_hash, g_str_equal);
    SC_EACH_POINTER (const ScFinding, finding, cause->findings) {
        if (g_hash_table_add(pages, (gpointer)finding->page))
            g_ptr_array_add(cause->pages, (gpointer)finding->page);
        if (g_hash_table_add(root_pages, (gpointer)finding->page))
            g_ptr_array_add(root->pages, (gpointer)finding->page);
        if (!sc_text_equal(cause->message, finding->message))
            cause->message = NULL;
        if (cause->located == NULL && finding->location.file != NULL)
            cause->located = finding;
        root->severity = MAX(root->severity, finding->severity);
    }
}

static void complete_root(const Gatherer *gatherer, const ScRun *run, Ranked *ranked)
{
    ScRoot *root = &ranked->root;
    g_autoptr(GHashTable) pages = g_hash_table_new(g_str_hash, g_str_equal);
    g_ptr_array_sort(root->causes, compare_causes);
    root->cause = root->causes->pdata[0];
    ranked->harm = G_MAXINT;
    SC_EACH_POINTER (ScCause, cause, root->causes) {
        g_autofree char *of_rule = rule_key(cause->first);
        cause->is_one_of_many = sc_counts_get(gatherer->rule_sizes, of_rule) > 1;
        complete_cause(cause, root, pages);
        ranked->harm = MIN(ranked->harm, harm_of(cause));
    }
    root->section = section_of(run, root->cause->first->state, root->severity);
}

static int compare_roots(gconstpointer left, gconstpointer right)
{
    const Ranked *a = *(Ranked *const *)left;
    const Ranked *b = *(Ranked *const *)right;
    const int orders[] = {(int)a->root.section - (int)b->root.section,
                          (int)b->root.severity - (int)a->root.severity, a->harm - b->harm, a->turn - b->turn,
                          (int)b->root.pages->len - (int)a->root.pages->len};
    for (size_t i = 0; i < G_N_ELEMENTS(orders); i++) {
        if (orders[i] != 0)
            return orders[i];
    }
    return g_strcmp0(a->root.cause->first->rule, b->root.cause->first->rule);
}

/* Where the harm is the same, rules take turns. However short the list is cut, a hundred broken links then
 * cannot hide one dead button. */
static void rank(GPtrArray *roots)
{
    g_autoptr(GHashTable) turns = sc_counts_new();
    g_ptr_array_sort(roots, compare_roots);
    SC_EACH_POINTER (Ranked, ranked, roots) {
        g_autofree char *key =
            g_strdup_printf("%d %d %s", ranked->root.section, ranked->harm, ranked->root.cause->first->rule);
        ranked->turn = sc_counts_add(turns, key, 1);
    }
    g_ptr_array_sort(roots, compare_roots);
    for (guint i = 0; i < roots->len; i++)
        ((ScRoot *)roots->pdata[i])->rank = i;
}

GPtrArray *sc_roots_arrange(const ScRun *run, ScRuleLookup find_rule)
{
    g_autoptr(GHashTable) known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) rule_sizes = sc_counts_new();
    const Gatherer gatherer = {g_ptr_array_new_with_free_func((GDestroyNotify)root_free), known, rule_sizes};
    SC_EACH (const ScFinding, finding, run->findings)
        g_ptr_array_add(cause_for(&gatherer, finding, find_rule(finding->rule))->findings, (gpointer)finding);
    SC_EACH_POINTER (Ranked, ranked, gatherer.roots)
        complete_root(&gatherer, run, ranked);
    rank(gatherer.roots);
    return gatherer.roots;
}
