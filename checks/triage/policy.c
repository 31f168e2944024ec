/* Applies the user's --ignore, --severity and accepted causes, as the run holds them. */
#include "checks/triage/steps.h"

#include <string.h>

static bool matches_url(GPatternSpec *glob, const char *text)
{
    const char *local = sc_url_text_local(text);
    g_autofree char *path = g_strndup(local, strcspn(local, "?"));
    g_autofree char *decoded = sc_url_decode(path);
    const char *const spellings[] = {text, local, path, decoded};
    for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++) {
        if (g_pattern_spec_match_string(glob, spellings[i]))
            return true;
    }
    return false;
}

/* The part of `option` before `separator`, which names rules. */
static GPatternSpec *rules_of(const char *option, const char *separator)
{
    g_autofree char *rules = g_ascii_strdown(option, (gssize)strcspn(option, separator));
    return g_pattern_spec_new(rules);
}

static void apply_ignore(ScRun *run, const char *option)
{
    const char *colon = strchr(option, ':');
    g_autoptr(GPatternSpec) rules = rules_of(option, ":");
    g_autoptr(GPatternSpec) glob = g_pattern_spec_new(colon != NULL ? colon + 1 : "*");
    SC_EACH (ScFinding, finding, run->findings) {
        if (finding->state != SC_STATE_FIXED && g_pattern_spec_match_string(rules, finding->rule) &&
            (g_pattern_spec_match_string(glob, finding->message) || matches_url(glob, finding->subject) ||
             matches_url(glob, sc_url_text_local(finding->page))))
            finding->state = SC_STATE_IGNORED;
    }
}

/* Raising compare/seo-changed is meant for a lost canonical, and must not fail a release for a new title. */
static bool is_lesser_form(const ScFinding *finding)
{
    const ScRule *rule = sc_rule_of(finding);
    return rule->pair != NULL && finding->severity == SC_SEVERITY_INFO && rule->severity > SC_SEVERITY_INFO;
}

static void apply_severity(ScRun *run, const char *option)
{
    const char *equals = strchr(option, '=');
    ScSeverity severity = SC_SEVERITY_INFO;
    if (equals == NULL || !sc_severity_parse(equals + 1, &severity))
        return;
    g_autoptr(GPatternSpec) rules = rules_of(option, "=");
    SC_EACH (ScFinding, finding, run->findings) {
        if (!is_lesser_form(finding) && g_pattern_spec_match_string(rules, finding->rule))
            finding->severity = severity;
    }
}

void sc_policy_apply(ScRun *run)
{
    sc_findings_identify(run);
    SC_EACH_POINTER (const char, option, run->severities)
        apply_severity(run, option);
    SC_EACH_POINTER (const char, option, run->ignores)
        apply_ignore(run, option);
    sc_accept_apply(run);
}

static void add_all(ScRun *run, GPtrArray *list, char *const *options)
{
    for (char *const *option = options; option != NULL && *option != NULL; option++)
        g_ptr_array_add(list, (gpointer)sc_run_intern_verbatim(run, *option));
}

void sc_policy_add(ScRun *run, char *const *ignores, char *const *severities)
{
    add_all(run, run->ignores, ignores);
    add_all(run, run->severities, severities);
}
