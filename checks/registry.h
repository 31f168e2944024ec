/* The list of all rules. */
#pragma once

#include "model/rule.h"

/* The rules (const ScRule *) that run with `passes` (ScPass bits), in the manual's order. The caller frees
 * the array. */
GPtrArray *sc_rules_chosen(unsigned passes);

/* The optional gatherers whose facts they read; those of pair rules only if the run `compares`. For
 * g_strfreev. */
char **sc_rules_gatherers(unsigned passes, bool compares);

/* An ScRuleLookup. */
const ScRule *sc_rule_find(const char *id);

/* Never NULL: a stored finding of a later release gets a row of defaults. */
const ScRule *sc_rule_of(const ScFinding *finding);
