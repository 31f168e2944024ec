#include "checks/triage/run_rules.h"

#include "checks/registry.h"
#include "model/each.h"
#include "model/gathered/pressed.h"

#define MAX_NAMED 6

/* Its reports do not list them. */
static const char *const rules_of_1_0_0[] = {"a11y/alt-missing",
                                             "a11y/label-missing",
                                             "a11y/lang-missing",
                                             "a11y/name-missing",
                                             "compare/class-names",
                                             "compare/content-shorter",
                                             "compare/image-count",
                                             "compare/page-missing",
                                             "compare/page-new",
                                             "compare/section-missing",
                                             "compare/seo-changed",
                                             "compare/structure",
                                             "compare/text-missing",
                                             "compare/wrapper",
                                             "console/error",
                                             "console/exception",
                                             "content/placeholder",
                                             "content/raw-template",
                                             "image/broken",
                                             "image/src-empty",
                                             "jsonld/incomplete",
                                             "jsonld/invalid",
                                             "link/anchor-missing",
                                             "link/broken",
                                             "link/placeholder",
                                             "link/unverified",
                                             "media/broken",
                                             "resource/broken",
                                             "resource/failed",
                                             "resource/rejected",
                                             "security/mixed-content",
                                             "seo/canonical-broken",
                                             "seo/canonical-missing",
                                             "seo/description-duplicate",
                                             "seo/description-missing",
                                             "seo/dev-url",
                                             "seo/h1-count",
                                             "seo/noindex",
                                             "seo/og-description-missing",
                                             "seo/og-image-broken",
                                             "seo/og-image-missing",
                                             "seo/og-title-missing",
                                             "seo/og-url-mismatch",
                                             "seo/title-duplicate",
                                             "seo/title-missing",
                                             "seo/twitter-card-missing",
                                             "status/blank-page",
                                             "status/error-overlay",
                                             "status/flaky",
                                             "status/http-error",
                                             "status/load-failed",
                                             "status/redirect",
                                             "status/redirect-cosmetic",
                                             "status/soft-404",
                                             "status/unsettled",
                                             "status/unverified",
                                             NULL};

void sc_run_rules_record(ScRun *run)
{
    g_autoptr(GPtrArray) rules = sc_rules_chosen(run->passes, true);
    g_ptr_array_set_size(run->rules, 0);
    for (guint i = 0; i < rules->len; i++)
        g_ptr_array_add(run->rules,
                        (gpointer)sc_run_intern_verbatim(run, ((const ScRule *)rules->pdata[i])->id));
}

unsigned sc_run_rules_passes_of(const ScFinding *finding)
{
    /* A journey has steps too, but starts by opening a page. */
    const char *steps = finding->variant.steps != NULL ? finding->variant.steps : "";
    bool was_pressed = g_str_has_prefix(steps, SC_STEP_PRESS) || g_str_has_prefix(steps, SC_STEP_FOLLOW);
    return sc_rule_of(finding)->pass | (finding->variant.viewport != NULL ? SC_PASS_PHONE : 0) |
           (was_pressed ? SC_PASS_PRESS : 0);
}

static bool had_rule(const ScRun *baseline, const char *rule)
{
    return baseline->rules->len == 0
               ? g_strv_contains(rules_of_1_0_0, rule)
               : g_ptr_array_find_with_equal_func(baseline->rules, rule, g_str_equal, NULL);
}

/* The name of the pass or rule that the baseline would have needed to make this finding, or NULL. */
static const char *what_was_off(const ScRun *run, const ScRun *baseline, const ScFinding *finding)
{
    unsigned passes = sc_run_rules_passes_of(finding) & run->passes & ~baseline->passes;
    if (passes != 0)
        return sc_pass_names[g_bit_nth_lsf(passes, -1)];
    /* A rule of a later release was judged when its report was written. */
    return had_rule(baseline, finding->rule) || sc_rule_find(finding->rule) == NULL ? NULL : finding->rule;
}

void sc_run_rules_excuse(ScRun *run, const ScRun *baseline)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    SC_EACH (ScFinding, finding, run->findings) {
        const char *name = finding->state == SC_STATE_NEW ? what_was_off(run, baseline, finding) : NULL;
        if (name == NULL)
            continue;
        finding->state = SC_STATE_EXISTING;
        if (names->len <= MAX_NAMED && !g_ptr_array_find(names, name, NULL))
            g_ptr_array_add(names, (gpointer)(names->len < MAX_NAMED ? name : "others"));
    }
    if (names->len == 0)
        return;
    g_ptr_array_add(names, NULL);
    g_autofree char *list = g_strjoinv(", ", (char **)names->pdata);
    sc_run_add_gap(run,
                   "The baseline was written without these passes or rules, so their findings count as "
                   "existing: %s. Write the baseline again.",
                   list);
}
