#include "checks/compare/agreement.h"

#include "checks/registry.h"
#include "model/each.h"
#include "model/text.h"

struct ScAgreement {
    const ScRun *run;
    GHashTable *steady; /* Sets of causes. */
    GHashTable *random;
};

ScAgreement *sc_agreement_new(const ScRun *run)
{
    ScAgreement agreement = {run, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                             g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    return g_memdup2(&agreement, sizeof agreement);
}

void sc_agreement_free(ScAgreement *agreement)
{
    g_hash_table_unref(agreement->steady);
    g_hash_table_unref(agreement->random);
    g_free(agreement);
}

static char *cause_of(const ScFinding *finding)
{
    return g_strjoin("\n", finding->rule, sc_rule_cause(sc_rule_of(finding), finding), NULL);
}

/* Where all of a rule's findings are one cause, one page's random text must not excuse another page's loss.
 */
static char *random_cause_of(const ScFinding *finding)
{
    const char *which = finding->detail != NULL ? finding->detail : finding->page;
    return sc_rule_of(finding)->one_cause ? g_strjoin("\n", finding->rule, which, NULL) : cause_of(finding);
}

bool sc_findings_share_cause(const ScFinding *a, const ScFinding *b)
{
    return g_str_equal(a->rule, b->rule) &&
           g_str_equal(sc_rule_cause(sc_rule_of(a), a), sc_rule_cause(sc_rule_of(b), b));
}

/* A plain load presses nothing, and is not seen in dark mode or at a tablet's widths. */
static bool shows_on_any_load(const ScFinding *finding)
{
    return finding->variant.steps == NULL && sc_rule_of(finding)->pass != SC_PASS_PRESS &&
           !finding->is_confirmed && !sc_finding_is_on_sampled_screen(finding);
}

static bool would_block(const ScRun *run, const ScFinding *finding)
{
    if (finding->severity == SC_SEVERITY_INFO || finding->is_on_reference || !shows_on_any_load(finding))
        return false;
    bool is_raised = run->gate && sc_rule_of(finding)->gate != SC_GATE_AS_CHECK && !finding->for_review;
    return is_raised || finding->severity >= MIN(run->fail_on, SC_SEVERITY_ERROR);
}

static bool is_random(const ScAgreement *agreement, const ScFinding *finding)
{
    g_autofree char *cause = random_cause_of(finding);
    return g_hash_table_contains(agreement->random, cause);
}

GPtrArray *sc_agreement_undecided(const ScAgreement *agreement, const ScRun *found)
{
    GPtrArray *undecided = g_ptr_array_new();
    SC_EACH (const ScFinding, finding, found->findings) {
        g_autofree char *cause = cause_of(finding);
        if (would_block(agreement->run, finding) && !g_hash_table_contains(agreement->steady, cause) &&
            !is_random(agreement, finding))
            g_ptr_array_add(undecided, (gpointer)finding);
    }
    return undecided;
}

/* The same element may be at fault with other words in it. */
static bool has_like(const ScRun *other, const ScFinding *finding)
{
    SC_EACH (const ScFinding, each, other->findings) {
        bool is_same_element = finding->selector != NULL &&
                               sc_text_equal(each->selector, finding->selector) &&
                               g_str_equal(each->rule, finding->rule);
        if (!each->is_on_reference && (is_same_element || sc_findings_share_cause(each, finding)))
            return true;
    }
    return false;
}

void sc_agreement_hear(ScAgreement *agreement, const ScRun *found, const ScRun *other)
{
    g_autoptr(GPtrArray) undecided = sc_agreement_undecided(agreement, found);
    SC_EACH_POINTER (const ScFinding, finding, undecided) {
        if (!has_like(other, finding))
            g_hash_table_add(agreement->random, random_cause_of(finding));
    }
}

void sc_agreement_confirm(ScAgreement *agreement, const ScRun *found)
{
    g_autoptr(GPtrArray) undecided = sc_agreement_undecided(agreement, found);
    SC_EACH_POINTER (const ScFinding, finding, undecided)
        g_hash_table_add(agreement->steady, cause_of(finding));
}

void sc_agreement_apply(const ScAgreement *agreement, ScRun *found)
{
    SC_EACH (ScFinding, finding, found->findings) {
        if (!would_block(agreement->run, finding) || !is_random(agreement, finding))
            continue;
        g_autofree char *message = g_strconcat(finding->message, ", but not on every load", NULL);
        finding->message = sc_run_intern(found, message);
        finding->severity = SC_SEVERITY_INFO;
        finding->is_note = true;
    }
}
