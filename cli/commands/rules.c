#include "cli/commands/rules.h"

#include "checks/registry.h"
#include "cli/commands/commands.h"
#include "cli/options/input.h"
#include "cli/options/spelling.h"
#include "cli/output/console.h"
#include "cli/output/help.h"

#include <string.h>

enum {
    EXPLANATION_INDENT = 13
};

static void fail_unknown(const char *pattern, GPtrArray *rules, GError **error)
{
    g_autoptr(GStringChunk) categories = g_string_chunk_new(0);
    ScNearest nearest = {.typed = pattern};
    for (guint i = 0; i < rules->len; i++) {
        const char *id = ((const ScRule *)rules->pdata[i])->id;
        g_autofree char *category = g_strdup_printf("%.*s/*", (int)strcspn(id, "/"), id);
        sc_nearest_offer(&nearest, g_string_chunk_insert_const(categories, category));
        sc_nearest_offer(&nearest, id);
    }
    if (nearest.name != NULL)
        sc_input_fail(error, "unknown rule \"%s\"; did you mean %s?", pattern, nearest.name);
    else
        sc_input_fail(error, "unknown rule \"%s\"; `sitecheck rules` lists them", pattern);
}

GPtrArray *sc_rules_select(const char *pattern, GError **error)
{
    g_autoptr(GPtrArray) rules = sc_rules_list();
    g_autoptr(GPtrArray) selected = g_ptr_array_new();
    g_autofree char *glob = g_utf8_make_valid(pattern, -1);
    for (guint i = 0; i < rules->len; i++) {
        if (g_pattern_match_simple(glob, ((const ScRule *)rules->pdata[i])->id))
            g_ptr_array_add(selected, rules->pdata[i]);
    }
    if (selected->len > 0)
        return g_steal_pointer(&selected);
    fail_unknown(glob, rules, error);
    return NULL;
}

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
    for (guint i = 0; i < rules->len; i++)
        width = MAX(width, strlen(((const ScRule *)rules->pdata[i])->id));
    for (guint i = 0; i < rules->len; i++) {
        const ScRule *rule = rules->pdata[i];
        g_string_append_printf(out, "%-*s  %-7s  %s\n", (int)width, rule->id,
                               sc_severity_name(rule->severity), rule->title);
    }
}

int sc_cmd_rules(const ScOptions *options)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) rules =
        sc_rules_select(options->arguments != NULL ? options->arguments[0] : "*", &error);
    if (rules == NULL)
        return sc_console_fail(error);
    g_autoptr(GString) out = g_string_new(NULL);
    if (rules->len == 1)
        explain(out, rules->pdata[0]);
    else
        list(out, rules);
    return sc_console_print(out->str, SC_EXIT_PASS);
}
