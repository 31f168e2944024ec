#include "model/rule.h"

#include <string.h>

const char *const sc_pass_names[] = {"look", "phone", "weight", "site", "press", "a11y", "external", NULL};

unsigned sc_pass_parse(const char *name)
{
    for (unsigned i = 0; sc_pass_names[i] != NULL; i++) {
        if (g_ascii_strcasecmp(sc_pass_names[i], name) == 0)
            return 1U << i;
    }
    return 0;
}

const ScRule *sc_rule_or_default(const ScRule *rule)
{
    static const ScRule unknown = {0};
    return rule != NULL ? rule : &unknown;
}

const char *sc_rule_cause(const ScRule *rule, const ScFinding *finding)
{
    if (finding->cause != NULL)
        return finding->cause;
    return rule->one_cause || g_str_equal(finding->subject, finding->page) ? "" : finding->subject;
}

bool sc_rule_in_category(const char *id, const char *category)
{
    return g_str_has_prefix(id, category) && id[strlen(category)] == '/';
}
