/* Leaves one finding for a fault that several rules see, by their rows' `explained_by`. */
#include "checks/triage/match.h"

static bool has_element(const ScFinding *finding, const char *uid)
{
    g_auto(GStrv) elements = g_strsplit(finding->elements != NULL ? finding->elements : "", "\n", -1);
    return uid != NULL && g_strv_contains((const char *const *)elements, uid);
}

static bool explains(const ScExplainer *explainer, const ScFinding *cause, const ScFinding *effect)
{
    if (!g_str_equal(cause->rule, explainer->rule) ||
        (explainer->subject != NULL && !g_str_equal(cause->subject, explainer->subject)) ||
        (explainer->only != NULL && !g_str_equal(effect->subject, explainer->only)))
        return false;
    if (explainer->relation == SC_SAME_SUBJECT)
        return cause->subject == effect->subject;
    if (explainer->relation == SC_SAME_LOAD)
        return cause->lacks_a_file && effect->lacks_a_file;
    return cause->variant.steps == NULL &&
           (explainer->relation == SC_SAME_PAGE || has_element(cause, effect->elements));
}

/* The cause may be explained in its turn. */
static bool is_explained(const ScFinding *effect, const GList *causes)
{
    const ScExplainer *explainer = effect->state != SC_STATE_FIXED ? sc_rule_of(effect)->explained_by : NULL;
    for (; explainer != NULL && explainer->rule != NULL; explainer++) {
        for (const GList *cause = causes; cause != NULL; cause = cause->next) {
            if (explains(explainer, cause->data, effect))
                return true;
        }
    }
    return false;
}

void sc_explained_drop(ScRun *run)
{
    /* An old fault must not hide a new one. */
    g_autoptr(GHashTable) new_by_page = sc_index_new();
    SC_EACH (const ScFinding, finding, run->findings) {
        if (finding->state == SC_STATE_NEW && !finding->is_on_reference)
            sc_index_add(new_by_page, finding->page, finding);
    }
    g_autoptr(GArray) all = run->findings;
    run->findings = g_array_sized_new(FALSE, FALSE, sizeof(ScFinding), all->len);
    SC_EACH (const ScFinding, finding, all) {
        if (!is_explained(finding, sc_index_find(new_by_page, finding->page)))
            g_array_append_vals(run->findings, finding, 1);
    }
}

void sc_explained_drop_from_pair(ScRun *found)
{
    SC_EACH (ScFinding, finding, found->findings)
        finding->state = finding->is_on_reference ? SC_STATE_EXISTING : SC_STATE_NEW;
    sc_explained_drop(found);
    /* Findings of one subject were listed apart while their elements differed. */
    g_autoptr(GArray) left = found->findings;
    found->findings = g_array_new(FALSE, FALSE, sizeof(ScFinding));
    SC_EACH (ScFinding, finding, left) {
        finding->elements = NULL;
        sc_finding_list(found, 0, finding);
    }
}
