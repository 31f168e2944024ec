/* Replaces the registry with one that hands out the rules in the order that `shuffle_seed` picks, if that is
 * not 0. */
#pragma once

#include "checks/registry.h"

static guint32 shuffle_seed;
GPtrArray *rules_as_listed(unsigned passes);
#define sc_rules_chosen rules_as_listed
#include "checks/registry.c" // NOLINT(bugprone-suspicious-include)
#undef sc_rules_chosen

GPtrArray *sc_rules_chosen(unsigned passes)
{
    GPtrArray *rules = rules_as_listed(passes);
    g_autoptr(GRand) random = g_rand_new_with_seed(shuffle_seed);
    for (gint32 left = (gint32)rules->len; left > 0 && shuffle_seed != 0; left--)
        g_ptr_array_add(rules, g_ptr_array_steal_index(rules, (guint)g_rand_int_range(random, 0, left)));
    return rules;
}
