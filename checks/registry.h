/* The list of all rules. */
#pragma once

#include "model/rule.h"

/* const ScRule *, in the order in which they are listed. The caller frees the array. */
GPtrArray *sc_rules_list(void);

/* Those that run with `passes` (ScPass bits). Pair rules are left out unless the run `compares`. */
GPtrArray *sc_rules_chosen(unsigned passes, bool compares);

/* The optional gatherers whose facts those rules read. Free it with g_strfreev. */
char **sc_rules_gatherers(unsigned passes, bool compares);

/* An ScRuleLookup. */
const ScRule *sc_rule_find(const char *id);

/* Never NULL: a stored finding of a later release gets a row of defaults. */
const ScRule *sc_rule_of(const ScFinding *finding);
