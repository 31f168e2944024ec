#include "checks/triage/run_rules.h"

#include "checks/registry.h"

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
    return sc_rule_of(finding)->pass | (finding->variant.viewport != NULL ? SC_PASS_PHONE : 0) |
           (sc_trail_is_explored(finding->variant.steps) ? SC_PASS_PRESS : 0);
}
