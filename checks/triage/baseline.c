#include "checks/triage/baseline.h"

#include "checks/check.h"
#include "checks/press/sampling.h"
#include "checks/registry.h"
#include "checks/triage/ids.h"
#include "checks/triage/run_rules.h"
#include "checks/triage/seen.h"
#include "model/each.h"
#include "model/identity.h"
#include "model/pairing/generated.h"
#include "model/secrets/mask.h"

typedef enum {
    EXACTLY,
    ACROSS_BUILDS,
    BY_FINAL_ADDRESS,
    BY_ID, /* For a stored finding whose subject is masked. Its id was made before that. */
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
        spelled = (matcher->round == EXACTLY ? sc_without_origins : sc_stable_subject)(subject);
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
    if (matcher->round == BY_ID)
        return g_strconcat(path, "\n", finding->id, NULL);
    bool is_left_out = finding->subject == finding->page ||
                       (matcher->round != EXACTLY && sc_rule_of(finding)->subject_is_excerpt);
    const char *subject = is_left_out ? "" : spell_subject(matcher, side, finding->subject);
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
        if (known->matched[i] || finding->state == SC_STATE_FIXED ||
            (matcher->round == BY_ID && (finding->id == NULL || !sc_text_is_masked(finding->subject))))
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

static char *cause_key(const ScPage *page, bool keep_query, const ScFinding *finding)
{
    g_autofree char *path = path_of(page->final_url, keep_query);
    g_autofree char *cause = sc_without_origins(finding->cause);
    return g_strjoin("\n", path, finding->rule, cause, NULL);
}

/* One more element with a fault that the page had, or a reworded one, is no new fault. */
static void match_causes(Side *side, const Side *other, bool keep_query)
{
    g_autoptr(GHashTable) keys = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    SC_EACH (const ScFinding, finding, other->run->findings) {
        const ScPage *page = g_hash_table_lookup(other->pages, finding->page);
        if (finding->cause != NULL && page != NULL && finding->state != SC_STATE_FIXED)
            g_hash_table_add(keys, cause_key(page, keep_query, finding));
    }
    for (guint i = 0; i < side->run->findings->len && g_hash_table_size(keys) > 0; i++) {
        const ScFinding *finding = &g_array_index(side->run->findings, ScFinding, i);
        const ScPage *page = g_hash_table_lookup(side->pages, finding->page);
        if (side->matched[i] || page == NULL || finding->cause == NULL)
            continue;
        g_autofree char *key = cause_key(page, keep_query, finding);
        side->matched[i] = g_hash_table_contains(keys, key);
    }
}

/* What the `other` run did not finish looking for on a page is not fixed. */
static void match_unfinished(Side *side, const Side *other, bool keep_query)
{
    g_autoptr(GHashTable) unfinished = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < other->run->pages->len; i++) {
        ScPage *page = other->run->pages->pdata[i];
        if (page->unfinished_passes != 0)
            g_hash_table_insert(unfinished, path_of(page->final_url, keep_query), page);
    }
    for (guint i = 0; i < side->run->findings->len && g_hash_table_size(unfinished) > 0; i++) {
        const ScFinding *finding = &g_array_index(side->run->findings, ScFinding, i);
        const ScPage *page = g_hash_table_lookup(side->pages, finding->page);
        g_autofree char *path = path_of(page != NULL ? page->final_url : finding->page, keep_query);
        const ScPage *twin = g_hash_table_lookup(unfinished, path);
        side->matched[i] |= twin != NULL && (twin->unfinished_passes & sc_run_rules_passes_of(finding)) != 0;
    }
}

static void match_sampled(Side *side, const Side *other)
{
    g_autoptr(GHashTable) twins = sc_pages_by_path(other->run);
    for (guint i = 0; i < side->run->findings->len; i++) {
        const ScFinding *finding = &g_array_index(side->run->findings, ScFinding, i);
        const ScPage *twin = g_hash_table_lookup(twins, sc_url_text_local(finding->page));
        side->matched[i] = side->matched[i] || sc_press_is_known_elsewhere(finding, other->run, twin);
    }
}

static char *seen_key(const ScFinding *finding, bool keep_query)
{
    g_autofree char *path = path_of(finding->page, keep_query);
    return g_strconcat(path, "\n", finding->id, NULL);
}

/* A cause on a page, to all that the baseline saw of it. */
static GHashTable *index_seen(const ScRun *baseline, bool keep_query)
{
    GHashTable *seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    SC_EACH (const ScFinding, finding, baseline->findings) {
        if (finding->seen == NULL || finding->state == SC_STATE_FIXED)
            continue;
        char *key = seen_key(finding, keep_query);
        const char *earlier = g_hash_table_lookup(seen, key);
        g_hash_table_insert(seen, key,
                            earlier != NULL ? sc_seen_join(earlier, finding->seen) : g_strdup(finding->seen));
    }
    return seen;
}

/* A listed finding does not excuse a worse one: another status, a larger size, or the loss of other elements.
 * A template's fault stays old on one more element, as it does against a reference. */
static void unmatch_worse(Side *current, const ScRun *baseline)
{
    g_autoptr(GHashTable) seen = index_seen(baseline, current->run->keep_query);
    for (guint i = 0; i < current->run->findings->len && g_hash_table_size(seen) > 0; i++) {
        const ScFinding *finding = &g_array_index(current->run->findings, ScFinding, i);
        if (!current->matched[i])
            continue;
        g_autofree char *key = seen_key(finding, current->run->keep_query);
        bool is_of_template = finding->cause != NULL && sc_rule_of(finding)->pair == NULL;
        current->matched[i] = (is_of_template ? sc_seen_covers_sizes : sc_seen_covers)(
            g_hash_table_lookup(seen, key), finding->seen);
    }
}

/* What this run did not ask about. */
typedef struct {
    const ScRun *run;
    GHashTable *twins;     /* The reference's pages, by path. */
    GHashTable *forbidden; /* The set of the paths that were never to be requested. */
} Coverage;

static bool was_kept_from(const Coverage *coverage, const char *subject)
{
    g_autoptr(ScUrl) url = sc_url_text_is_absolute(subject) ? sc_url_parse(subject) : NULL;
    return url != NULL &&
           (g_hash_table_contains(coverage->forbidden, sc_url_local(url)) ||
            g_ptr_array_find_with_equal_func(coverage->run->blocked_hosts, url->host, g_str_equal, NULL));
}

static bool was_compared(const Coverage *coverage, const ScPage *page, const ScFinding *finding)
{
    const ScRule *rule = sc_rule_of(finding);
    const ScPage *twin = g_hash_table_lookup(coverage->twins, sc_url_text_local(page->url));
    if (twin == NULL) /* Only a shard's report keeps the reference's pages. */
        return coverage->run->compare_url != NULL;
    if (twin->unfinished_passes & sc_run_rules_passes_of(finding))
        return false;
    return twin->audited || (rule->needs == SC_NEEDS_LOAD && twin->status > 0 && twin->status < 500);
}

/* A finding is only fixed if this run could have made it. */
static bool was_looked_for(const Coverage *coverage, const ScPage *page, const ScFinding *finding)
{
    const ScRun *run = coverage->run;
    const ScRule *rule = sc_rule_of(finding);
    if (page == NULL || rule->id == NULL || (sc_run_rules_passes_of(finding) & ~run->passes) != 0 ||
        rule->fixed == SC_FIXED_NEVER || (rule->fixed == SC_FIXED_IF_LINKS_PROBED && run->links_unprobed) ||
        was_kept_from(coverage, finding->subject) || sc_press_was_left(finding, page))
        return false;
    /* Which state a journey reaches depends on its recording. */
    if (finding->variant.steps != NULL && (sc_run_rules_passes_of(finding) & SC_PASS_PRESS) == 0)
        return false;
    if (rule->pair != NULL || sc_rule_in_category(rule->id, "compare"))
        return page->audited && was_compared(coverage, page, finding);
    if (sc_rule_judges_address(rule))
        return page->audited || (page->is_file && page->status < 400);
    return page->audited && !run->incomplete && !run->interrupted;
}

static GHashTable *forbidden_paths(const ScRun *run)
{
    static const char *const reasons[] = {SC_SKIP_EXCLUDED, SC_SKIP_ROBOTS, SC_SKIP_SIGN_OUT, NULL};
    GHashTable *paths = g_hash_table_new(g_str_hash, g_str_equal);
    SC_EACH (const ScSkipped, skipped, run->skipped) {
        if (g_strv_contains(reasons, skipped->reason))
            g_hash_table_add(paths, (gpointer)sc_url_text_local(skipped->url));
    }
    return paths;
}

static void add_fixed(ScRun *run, const Side *known)
{
    g_autoptr(GHashTable) by_path = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = run->pages->len; i-- > 0;)
        g_hash_table_insert(by_path, path_of(((ScPage *)run->pages->pdata[i])->url, run->keep_query),
                            run->pages->pdata[i]);
    g_autoptr(GHashTable) twins = sc_pages_by_path(run->reference);
    g_autoptr(GHashTable) forbidden = forbidden_paths(run);
    for (guint i = 0; i < known->run->findings->len; i++) {
        ScFinding finding = g_array_index(known->run->findings, ScFinding, i);
        if (known->matched[i] || finding.state == SC_STATE_FIXED)
            continue;
        g_autofree char *path = path_of(finding.page, run->keep_query);
        const ScPage *page = g_hash_table_lookup(by_path, path);
        if (!was_looked_for(&(Coverage){run, twins, forbidden}, page, &finding))
            continue;
        finding.subject = finding.subject == finding.page ? page->url : finding.subject;
        finding.page = page->url;
        finding.state = SC_STATE_FIXED;
        sc_run_add_finding(run, &finding);
        run->compare_signed_in |= known->run->compare_signed_in;
    }
}

void sc_baseline_apply(ScRun *run, const ScRun *known)
{
    bool is_stored = known != run->reference;
    if (is_stored)
        sc_findings_identify(run);
    g_auto(Side) current_side = side_new(run);
    g_auto(Side) known_side = side_new(known);
    for (Round round = EXACTLY; round < ROUND_COUNT; round++)
        match(&(Matcher){run->keep_query, round}, &current_side, &known_side);
    match_causes(&current_side, &known_side, run->keep_query);
    match_causes(&known_side, &current_side, run->keep_query);
    match_sampled(&current_side, &known_side);
    if (is_stored)
        unmatch_worse(&current_side, known);
    match_unfinished(&known_side, &current_side, run->keep_query);
    for (guint i = 0; i < run->findings->len; i++) {
        ScFinding *finding = &g_array_index(run->findings, ScFinding, i);
        if (current_side.matched[i] && finding->state != SC_STATE_FIXED)
            finding->state = SC_STATE_EXISTING;
    }
    add_fixed(run, &known_side);
}
