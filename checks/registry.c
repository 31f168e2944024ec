#include "checks/registry.h"

#include "model/each.h"

/* TABLE(x) is the sc_x_rules of a rule file. Their order is only that of the manual. */
#define TABLES(TABLE) \
    TABLE(status) \
    TABLE(media) \
    TABLE(resource) \
    TABLE(a11y) \
    TABLE(wcag) \
    TABLE(seo) \
    TABLE(console) \
    TABLE(link) \
    TABLE(outward_link) \
    TABLE(content) \
    TABLE(journey) \
    TABLE(presence) \
    TABLE(unstyled) \
    TABLE(look) \
    TABLE(broken_text) \
    TABLE(press) \
    TABLE(loss) \
    TABLE(data) \
    TABLE(change) \
    TABLE(weight) \
    TABLE(site_difference) \
    TABLE(netlify) \
    TABLE(sitemap_entry) \
    TABLE(hreflang)

#define DECLARE(name) extern const ScRule sc_##name##_rules[];
#define LIST(name) sc_##name##_rules,
TABLES(DECLARE)
static const ScRule *const tables[] = {TABLES(LIST)};

GPtrArray *sc_rules_chosen(unsigned passes)
{
    GPtrArray *rules = g_ptr_array_new();
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++) {
        for (const ScRule *rule = tables[i]; rule->id != NULL; rule++) {
            if ((rule->pass & ~passes) == 0)
                g_ptr_array_add(rules, (gpointer)rule);
        }
    }
    return rules;
}

char **sc_rules_gatherers(unsigned passes, bool compares)
{
    g_autoptr(GPtrArray) rules = sc_rules_chosen(passes);
    GPtrArray *names = g_ptr_array_new();
    SC_EACH_POINTER (const ScRule, rule, rules) {
        const char *const *reads = rule->reads;
        for (int n = 0; n < SC_MAX_RULE_GATHERERS && reads[n] != NULL && (compares || rule->pair == NULL);
             n++) {
            if (!g_ptr_array_find_with_equal_func(names, reads[n], g_str_equal, NULL))
                g_ptr_array_add(names, g_strdup(reads[n]));
        }
    }
    g_ptr_array_add(names, NULL);
    return (char **)g_ptr_array_free(names, FALSE);
}

const ScRule *sc_rule_find(const char *id)
{
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++) {
        for (const ScRule *rule = tables[i]; rule->id != NULL; rule++) {
            if (g_str_equal(rule->id, id))
                return rule;
        }
    }
    return NULL;
}

const ScRule *sc_rule_of(const ScFinding *finding)
{
    return sc_rule_or_default(sc_rule_find(finding->rule));
}
