/* The list of all rules. */
#pragma once

#include "model/finding.h"

/* const ScRuleInfo *, grouped by category. The caller frees the array. */
GPtrArray *sc_rules_list(void);

/* An ScRuleLookup. */
const ScRuleInfo *sc_rule_find(const char *id);

/* The optional gatherers whose facts the rules of `passes` (ScPass bits) read. Free it with g_strfreev. */
char **sc_rules_gatherers(unsigned passes, bool compares);
