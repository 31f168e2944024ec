#include "cli/options/rule_pattern.h"

#include "checks/registry.h"
#include "cli/options/input.h"
#include "cli/options/spelling.h"

#include <string.h>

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
