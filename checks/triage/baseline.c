/* Tells new findings from those that another run has too, and which of that run's are fixed. */
#include "checks/triage/match.h"

#include "model/pairing/generated.h"
#include "model/secrets/mask.h"
#include "model/text.h"

#include <string.h>

static void add_subject_on(const ScKeyed *keyed, const char *url, bool across_builds)
{
    const ScFinding *finding = keyed->finding;
    const char *page = sc_match_page(keyed->match, url);
    bool is_left_out =
        finding->subject == finding->page || (across_builds && keyed->rule->subject_is_excerpt);
    SC_ADD_KEY(keyed, finding->rule, page, is_left_out ? "" : sc_keyed_subject(keyed, across_builds));
}

static void by_subject(const ScKeyed *keyed)
{
    add_subject_on(keyed, keyed->finding->page, false);
}

static void by_subject_in_any_build(const ScKeyed *keyed)
{
    add_subject_on(keyed, keyed->finding->page, true);
}

static void by_final_address(const ScKeyed *keyed)
{
    bool has_document = keyed->page != NULL && sc_finding_is_of_document(keyed->finding);
    add_subject_on(keyed, has_document ? keyed->page->final_url : keyed->finding->page, true);
}

/* For a stored finding whose subject is masked. Its id was made before that. */
static void by_id(const ScKeyed *keyed)
{
    const ScFinding *finding = keyed->finding;
    if (finding->id != NULL && (!keyed->is_old || sc_text_is_masked(finding->subject)))
        SC_ADD_KEY(keyed, finding->id, sc_match_page(keyed->match, finding->page));
}

/* One more element with a fault that the page had, or a reworded one, is no new fault. */
static void by_cause(const ScKeyed *keyed)
{
    if (keyed->page == NULL || keyed->finding->cause == NULL)
        return;
    const char *page = sc_match_page(keyed->match, keyed->page->final_url);
    g_autofree char *cause = sc_without_origins(keyed->finding->cause);
    SC_ADD_KEY(keyed, keyed->finding->rule, page, cause);
}

static bool was_pressed(const ScPage *page, const ScTrail *steps)
{
    for (guint i = 0; page != NULL && i < page->pressed->len; i++) {
        if (sc_trail_equal(g_array_index(page->pressed, ScPressed, i).variant.steps, steps))
            return true;
    }
    return false;
}

/* A shared control is pressed on only a few pages, and the old run may have chosen others. */
static void by_press_elsewhere(const ScKeyed *keyed)
{
    const ScFinding *finding = keyed->finding;
    g_autofree char *steps = sc_trail_text(finding->variant.steps, "\n");
    if (steps != NULL && (keyed->is_old || !was_pressed(keyed->old_page, finding->variant.steps)))
        SC_ADD_KEY(keyed, finding->rule, sc_url_text_local(finding->subject), steps);
}

/* The most exact first. */
static const ScMatchWay ways[] = {
    {by_subject, .count = SC_MATCH_ONE},       {by_subject_in_any_build, .count = SC_MATCH_ONE},
    {by_final_address, .count = SC_MATCH_ONE}, {by_id, .count = SC_MATCH_ONE},
    {by_cause, .count = SC_MATCH_ALL},         {by_press_elsewhere, .count = SC_MATCH_NONE},
};

/* What this run did not ask about. */
typedef struct {
    const ScRun *run;
    GHashTable *peers;     /* The reference's pages, by path. */
    GHashTable *forbidden; /* The set of the paths that were never to be requested. */
} Coverage;

static bool was_blocked(const Coverage *coverage, const char *subject)
{
    g_autoptr(ScUrl) url = sc_url_text_is_absolute(subject) ? sc_url_parse(subject) : NULL;
    return url != NULL &&
           (g_hash_table_contains(coverage->forbidden, sc_url_local(url)) ||
            g_ptr_array_find_with_equal_func(coverage->run->blocked_hosts, url->host, g_str_equal, NULL));
}

static bool was_compared(const Coverage *coverage, const ScPage *page, const ScFinding *finding)
{
    const ScRule *rule = sc_rule_of(finding);
    const ScPage *peer = sc_page_at(coverage->peers, page->url);
    if (peer == NULL) /* Only a shard's report keeps the reference's pages. */
        return coverage->run->compare_url != NULL;
    if (peer->unfinished_passes & sc_finding_passes(finding))
        return false;
    return peer->audited || (rule->needs == SC_NEEDS_LOAD && peer->status > 0 && peer->status < 500);
}

/* Whether the page may still have the control that these steps press, and it was not pressed. */
static bool was_skipped(const ScPage *page, const ScTrail *steps)
{
    unsigned left = 0;
    for (ScLeft why = 0; why < SC_LEFT_COUNT; why++)
        left += page->unpressed[why];
    return !was_pressed(page, steps) && (left > 0 || steps->data[0].verb == SC_VERB_FOLLOW);
}

/* A finding is only fixed if this run could have made it. */
static bool was_looked_for(const Coverage *coverage, const ScPage *page, const ScFinding *finding)
{
    const ScRun *run = coverage->run;
    const ScRule *rule = sc_rule_of(finding);
    if (rule->id == NULL || (sc_finding_passes(finding) & (~run->passes | page->unfinished_passes)) != 0 ||
        rule->fixed == SC_FIXED_NEVER || (rule->fixed == SC_FIXED_IF_LINKS_PROBED && run->links_unprobed) ||
        was_blocked(coverage, finding->subject))
        return false;
    if (sc_finding_is_on_sampled_screen(finding) &&
        !sc_page_recalls(page, SC_REMEMBERED_SCREENS, finding->screen.is_dark ? "dark" : "tablet"))
        return false;
    /* Which state a journey reaches depends on its recording. */
    const ScTrail *steps = finding->variant.steps;
    if (steps != NULL && (!sc_trail_is_explored(steps) || was_skipped(page, steps)))
        return false;
    if (rule->pair != NULL || sc_rule_in_category(rule->id, "compare"))
        return page->audited && was_compared(coverage, page, finding);
    if (rule->needs == SC_NEEDS_LOAD)
        return sc_page_works(page);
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

void sc_baseline_apply(ScRun *run, const ScRun *known)
{
    g_autoptr(GPtrArray) gone = g_ptr_array_new();
    sc_match(run, known, ways, G_N_ELEMENTS(ways), gone);
    g_autoptr(GHashTable) by_name = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = run->pages->len; i-- > 0 && gone->len > 0;)
        g_hash_table_insert(by_name, sc_page_name(run, ((ScPage *)run->pages->pdata[i])->url),
                            run->pages->pdata[i]);
    g_autoptr(GHashTable) peers = sc_pages_by_path(run->reference);
    g_autoptr(GHashTable) forbidden = forbidden_paths(run);
    SC_EACH_POINTER (const ScFinding, old, gone) {
        g_autofree char *name = sc_page_name(run, old->page);
        const ScPage *page = g_hash_table_lookup(by_name, name);
        /* Some passes were left out on it, which only the reference is known not to mind. */
        if (page == NULL || (page->is_unchanged && known != run->reference))
            continue;
        if (!was_looked_for(&(Coverage){run, peers, forbidden}, page, old))
            continue;
        ScFinding finding = *old;
        finding.subject = old->subject == old->page ? page->url : old->subject;
        finding.page = page->url;
        finding.state = SC_STATE_FIXED;
        sc_run_add_finding(run, &finding);
        run->compare_signed_in |= known->compare_signed_in;
    }
}

static bool is_fixed(const ScFinding *finding)
{
    return finding->state == SC_STATE_FIXED && sc_finding_is_of_document(finding);
}

static bool is_fixed_message(const ScFinding *finding)
{
    return is_fixed(finding) && sc_rule_in_category(finding->rule, "console");
}

/* A title is no longer a duplicate once the other page is gone. */
static bool is_fixed_across_pages(const ScFinding *finding)
{
    return is_fixed(finding) && g_str_has_suffix(finding->rule, "-duplicate");
}

void sc_doubtful_fixes_drop(ScRun *run)
{
    g_autoptr(GHashTable) stopped = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) undrawn = g_hash_table_new(g_str_hash, g_str_equal);
    bool has_lost_a_page = false;
    SC_EACH (const ScFinding, finding, run->findings) {
        if (finding->state != SC_STATE_NEW || finding->severity == SC_SEVERITY_INFO)
            continue;
        if (sc_words_have("console/exception resource/broken", finding->rule) ||
            (finding->clues != NULL && strstr(finding->clues, SC_CLUE_EXPLAINS(SC_ERROR_CAUGHT)) != NULL))
            g_hash_table_add(stopped, (gpointer)finding->page);
        has_lost_a_page |= sc_rule_of(finding)->blames_page && finding->severity == SC_SEVERITY_ERROR;
        if (sc_words_have("compare/content-shorter compare/data-lost", finding->rule))
            g_hash_table_add(undrawn, (gpointer)finding->page);
    }
    sc_findings_drop(run, stopped, is_fixed_message);
    sc_findings_drop(run, undrawn, is_fixed);
    g_autoptr(GHashTable) all = has_lost_a_page ? sc_pages_by_url(run) : NULL;
    if (all != NULL)
        sc_findings_drop(run, all, is_fixed_across_pages);
}
