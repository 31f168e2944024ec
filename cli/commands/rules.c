/* sitecheck rules: lists the rules, or explains one. */
#include "checks/registry.h"
#include "cli/commands/commands.h"
#include "cli/output/console.h"
#include "cli/output/help.h"
#include "model/each.h"

#include <string.h>

enum {
    EXPLANATION_INDENT = 13
};

static void explain(GString *out, const ScRule *rule)
{
    g_string_append_printf(out, "%s: %s\n\n", rule->id, rule->title);
    sc_help_append_entry(out, "Severity:", EXPLANATION_INDENT, sc_severity_name(rule->severity));
    sc_help_append_entry(out, "Meaning:", EXPLANATION_INDENT, rule->meaning);
    sc_help_append_entry(out, "Fix:", EXPLANATION_INDENT, rule->fix);
}

static void list(GString *out, GPtrArray *rules)
{
    size_t width = 0;
    SC_EACH_POINTER (const ScRule, rule, rules)
        width = MAX(width, strlen(rule->id));
    SC_EACH_POINTER (const ScRule, rule, rules) {
        g_string_append_printf(out, "%-*s  %-7s  %s\n", (int)width, rule->id,
                               sc_severity_name(rule->severity), rule->title);
    }
}

int sc_cmd_rules(const ScOptions *options)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) rules =
        sc_rules_select(options->arguments[0] != NULL ? options->arguments[0] : "*", &error);
    if (rules == NULL)
        return sc_console_fail(error);
    g_autoptr(GString) out = g_string_new(NULL);
    if (rules->len == 1)
        explain(out, rules->pdata[0]);
    else
        list(out, rules);
    return sc_console_print(out->str, SC_EXIT_PASS);
}
