#include "checks/registry.h"

#include "checks/rule.h"

const ScRule *const sc_rule_tables[] = {
    sc_status_rules,  sc_media_rules, sc_resource_rules, sc_a11y_rules,    sc_seo_rules,
    sc_console_rules, sc_link_rules,  sc_content_rules,  sc_compare_rules, NULL,
};

GPtrArray *sc_rules_list(void)
{
    GPtrArray *rules = g_ptr_array_new();
    for (const ScRule *const *table = sc_rule_tables; *table != NULL; table++) {
        for (const ScRule *rule = *table; rule->info.id != NULL; rule++)
            g_ptr_array_add(rules, (gpointer)&rule->info);
    }
    return rules;
}

const ScRuleInfo *sc_rule_find(const char *id)
{
    for (const ScRule *const *table = sc_rule_tables; *table != NULL; table++) {
        for (const ScRule *rule = *table; rule->info.id != NULL; rule++) {
            if (g_str_equal(rule->info.id, id))
                return &rule->info;
        }
    }
    return NULL;
}

char **sc_rules_gatherers(unsigned passes G_GNUC_UNUSED, bool compares)
{
    return g_strsplit(compares ? "images candidates media placeholders unnamed unlabelled leaks json_ld outline"
                               : "images candidates media placeholders unnamed unlabelled leaks json_ld",
                      " ", -1);
}
