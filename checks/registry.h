/* The list of all rules. */
#pragma once

#include "model/finding.h"

/* const ScRuleInfo *, grouped by category. The caller frees the array. */
GPtrArray *sc_rules_list(void);

/* An ScRuleLookup. */
const ScRuleInfo *sc_rule_find(const char *id);
