#include "checks/triage/baseline.h"

#include "checks/registry.h"
#include "checks/stable_names.h"
#include "model/each.h"
#include "model/identity.h"

typedef enum {
    EXACTLY,
    ACROSS_BUILDS,
    BY_FINAL_ADDRESS,
    ROUND_COUNT
} Round;

/* One of the two runs. */
typedef struct {
    const ScRun *run;
    GHashTable *pages;   /* URL to page. */
    GHashTable *spelled; /* One of the run's strings, to its spelling in the current round. */
    bool *matched;       /* For each finding. */
} Side;

typedef struct {
    ScStableNames *stable;
    bool keep_query;
    Round round;
} Matcher;

static char *path_of(const char *url, bool keep_query)
{
    g_autofree char *key = sc_url_text_key(url, keep_query);
    return g_strdup(sc_url_text_local(key));
}

static Side side_new(const ScRun *run)
{
    Side side = {run, g_hash_table_new(NULL, NULL), g_hash_table_new_full(NULL, NULL, NULL, g_free),
                 g_new0(bool, run->findings->len + 1)};
    for (guint i = 0; i < run->pages->len; i++)
        g_hash_table_insert(side.pages, (gpointer)((ScPage *)run->pages->pdata[i])->url,
                            run->pages->pdata[i]);
    return side;
}

static void side_clear(Side *side)
{
    g_hash_table_unref(side->pages);
    g_hash_table_unref(side->spelled);
    g_free(side->matched);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Side, side_clear)

static const char *spell_subject(const Matcher *matcher, Side *side, const char *subject)
{
    char *spelled = g_hash_table_lookup(side->spelled, subject);
    if (spelled == NULL) {
        spelled =
            (matcher->round == EXACTLY ? sc_without_origins : sc_stable_subject)(matcher->stable, subject);
        g_hash_table_insert(side->spelled, (gpointer)subject, spelled);
    }
    return spelled;
}

static char *key_of(const Matcher *matcher, Side *side, const ScFinding *finding)
{
    const ScPage *page = g_hash_table_lookup(side->pages, finding->page);
    bool by_final =
        matcher->round == BY_FINAL_ADDRESS && page != NULL && !sc_rule_judges_address(sc_rule_of(finding));
    g_autofree char *path = path_of(by_final ? page->final_url : finding->page, matcher->keep_query);
    const char *subject =
        finding->subject == finding->page ? "" : spell_subject(matcher, side, finding->subject);
    return g_strconcat(finding->rule, "\n", path, "\n", subject, NULL);
}

/* Each known finding vouches for one finding, so a second image with a similar name is still new. */
static void match(const Matcher *matcher, Side *current, Side *known)
{
    g_autoptr(GHashTable) waiting =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_queue_free);
    g_hash_table_remove_all(current->spelled);
    g_hash_table_remove_all(known->spelled);
    for (guint i = 0; i < known->run->findings->len; i++) {
        const ScFinding *finding = &g_array_index(known->run->findings, ScFinding, i);
        if (known->matched[i] || finding->state == SC_STATE_FIXED)
            continue;
        g_autofree char *key = key_of(matcher, known, finding);
        if (!g_hash_table_contains(waiting, key))
            g_hash_table_insert(waiting, g_strdup(key), g_queue_new());
        g_queue_push_tail(g_hash_table_lookup(waiting, key), &known->matched[i]);
    }
    for (guint i = 0; i < current->run->findings->len && g_hash_table_size(waiting) > 0; i++) {
        const ScFinding *finding = &g_array_index(current->run->findings, ScFinding, i);
        g_autofree char *key = current->matched[i] ? NULL : key_of(matcher, current, finding);
        GQueue *queue = key != NULL ? g_hash_table_lookup(waiting, key) : NULL;
        if (queue == NULL || g_queue_is_empty(queue))
            continue;
        *(bool *)g_queue_pop_head(queue) = current->matched[i] = true;
    }
}

/* With the pass in place of the rule and no cause, for all that this pass could have found on the page. */
static char *cause_key(const ScPage *page, bool keep_query, const char *rule, const char *cause)
{
    g_autofree char *path = path_of(page->final_url, keep_query);
    return g_strjoin("\n", path, rule, cause, NULL);
}

/* One more element with a fault that the page had, or a reworded one, is no new fault. Nor is what the
 * `other` run did not finish looking for. */
static void match_causes(Side *side, const Side *other, bool keep_query)
{
    g_autoptr(GHashTable) keys = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    SC_EACH (const ScFinding, finding, other->run->findings) {
        const ScPage *page = g_hash_table_lookup(other->pages, finding->page);
        if (finding->cause != NULL && page != NULL && finding->state != SC_STATE_FIXED)
            g_hash_table_add(keys, cause_key(page, keep_query, finding->rule, finding->cause));
    }
    for (guint i = 0; i < other->run->pages->len; i++) {
        const ScPage *page = other->run->pages->pdata[i];
        for (unsigned pass = 0; sc_pass_names[pass] != NULL; pass++) {
            if (page->unfinished_passes & 1U << pass)
                g_hash_table_add(keys, cause_key(page, keep_query, sc_pass_names[pass], NULL));
        }
    }
    for (guint i = 0; i < side->run->findings->len && g_hash_table_size(keys) > 0; i++) {
        const ScFinding *finding = &g_array_index(side->run->findings, ScFinding, i);
        const ScPage *page = g_hash_table_lookup(side->pages, finding->page);
        ScPass pass = sc_rule_of(finding)->pass;
        if (side->matched[i] || page == NULL)
            continue;
        g_autofree char *own = cause_key(page, keep_query, finding->rule, finding->cause);
        g_autofree char *whole =
            cause_key(page, keep_query, pass != 0 ? sc_pass_names[g_bit_nth_lsf(pass, -1)] : "", NULL);
        side->matched[i] = g_hash_table_contains(keys, own) || g_hash_table_contains(keys, whole);
    }
}

/* A finding is only fixed if this run could have made it. */
static bool was_looked_for(const ScRun *run, const ScPage *page, const ScRule *rule)
{
    if (page == NULL || (rule->pass & ~run->passes) != 0 || rule->fixed == SC_FIXED_NEVER ||
        (rule->fixed == SC_FIXED_IF_LINKS_PROBED && run->links_unprobed))
        return false;
    if (rule->pair != NULL)
        return run->compare_url != NULL && page->audited;
    if (sc_rule_judges_address(rule))
        return page->audited || (page->is_file && page->status < 400);
    return page->audited && !run->incomplete && !run->interrupted;
}

static void add_fixed(ScRun *run, const Side *known)
{
    g_autoptr(GHashTable) by_path = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = run->pages->len; i-- > 0;)
        g_hash_table_insert(by_path, path_of(((ScPage *)run->pages->pdata[i])->url, run->keep_query),
                            run->pages->pdata[i]);
    for (guint i = 0; i < known->run->findings->len; i++) {
        ScFinding finding = g_array_index(known->run->findings, ScFinding, i);
        if (known->matched[i] || finding.state == SC_STATE_FIXED)
            continue;
        g_autofree char *path = path_of(finding.page, run->keep_query);
        const ScPage *page = g_hash_table_lookup(by_path, path);
        if (!was_looked_for(run, page, sc_rule_of(&finding)))
            continue;
        finding.subject = finding.subject == finding.page ? page->url : finding.subject;
        finding.page = page->url;
        finding.state = SC_STATE_FIXED;
        sc_run_add_finding(run, &finding);
    }
}

void sc_baseline_apply(ScRun *run, const ScRun *known)
{
    g_autoptr(ScStableNames) stable = sc_stable_names_new();
    g_auto(Side) current_side = side_new(run);
    g_auto(Side) known_side = side_new(known);
    for (Round round = EXACTLY; round < ROUND_COUNT; round++)
        match(&(Matcher){stable, run->keep_query, round}, &current_side, &known_side);
    match_causes(&current_side, &known_side, run->keep_query);
    match_causes(&known_side, &current_side, run->keep_query);
    for (guint i = 0; i < run->findings->len; i++) {
        ScFinding *finding = &g_array_index(run->findings, ScFinding, i);
        if (current_side.matched[i] && finding->state != SC_STATE_FIXED)
            finding->state = SC_STATE_EXISTING;
    }
    add_fixed(run, &known_side);
}
