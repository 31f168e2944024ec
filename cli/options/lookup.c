/* Finds commands, options and rules by what a user typed, and suggests the nearest name for a typo. */
#include "cli/options/table.h"

#include "checks/registry.h"
#include "model/each.h"
#include "model/error.h"
#include "model/text.h"

#include <string.h>

enum {
    MAX_NAME_BYTES = 63,
    MIN_PART_BYTES = 3,
    BYTES_PER_TYPO = 3,
    PART_DISTANCE = MAX_NAME_BYTES
};

typedef struct {
    const char *typed;
    const char *name; /* The best so far, or NULL while none is near. */
    size_t distance;
} Nearest;

/* Insertions, deletions, replacements and swaps of neighbours. */
static size_t edit_distance(const char *a, const char *b)
{
    size_t cost[MAX_NAME_BYTES + 1][MAX_NAME_BYTES + 1] = {{0}};
    size_t rows = strlen(a);
    size_t columns = strlen(b);
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            size_t best = MIN(cost[i - 1][j], cost[i][j - 1]) + 1;
            best = MIN(best, cost[i - 1][j - 1] + (a[i - 1] != b[j - 1]));
            bool swapped = i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1];
            cost[i][j] = swapped ? MIN(best, cost[i - 2][j - 2] + 1) : best;
        }
    }
    return cost[rows][columns];
}

/* Keeps `name`, borrowed, if it is near and the nearest so far. */
static void offer(Nearest *nearest, const char *name)
{
    size_t length = strlen(nearest->typed);
    if (length > MAX_NAME_BYTES || strlen(name) > MAX_NAME_BYTES)
        return;
    g_autofree char *typed = g_ascii_strdown(nearest->typed, -1);
    size_t distance = edit_distance(typed, name);
    if (distance > MAX(1, length / BYTES_PER_TYPO)) {
        /* Part of a name, such as "depth" for "max-depth", ranks below every typo. */
        if (length < MIN_PART_BYTES || (strstr(name, typed) == NULL && !g_str_has_prefix(typed, name)))
            return;
        distance += PART_DISTANCE;
    }
    if (nearest->name == NULL || distance < nearest->distance) {
        nearest->name = name;
        nearest->distance = distance;
    }
}

bool sc_command_find(const char *name, ScCommand *command)
{
    for (ScCommand each = 0; each < SC_COMMAND_COUNT; each++) {
        if (sc_text_equal(name, sc_commands[each].name)) {
            *command = each;
            return true;
        }
    }
    return false;
}

const char *sc_command_nearest(const char *typed)
{
    Nearest nearest = {.typed = typed};
    for (ScCommand each = 0; each < SC_COMMAND_COUNT; each++)
        offer(&nearest, sc_commands[each].name);
    return nearest.name;
}

GPtrArray *sc_option_list(unsigned commands)
{
    GPtrArray *specs = g_ptr_array_new();
    for (const ScOptionSpec *spec = sc_option_table; spec->name != NULL || spec->heading != NULL; spec++) {
        if ((spec->commands & commands) != 0)
            g_ptr_array_add(specs, (gpointer)spec);
    }
    return specs;
}

const ScOptionSpec *sc_option_find(unsigned commands, const char *name)
{
    g_autoptr(GPtrArray) specs = sc_option_list(commands);
    SC_EACH_POINTER (const ScOptionSpec, spec, specs) {
        if (sc_text_equal(name, spec->name) || sc_text_equal(name, spec->alias))
            return spec;
    }
    return NULL;
}

char *sc_option_advice(ScCommand command, const char *typed, const char *dashes)
{
    g_autoptr(GPtrArray) specs = sc_option_list(SC_COMMAND_BIT(command));
    Nearest nearest = {.typed = typed};
    SC_EACH_POINTER (const ScOptionSpec, spec, specs)
        offer(&nearest, spec->name);
    if (nearest.name != NULL)
        return g_strdup_printf("did you mean %s%s?", dashes, nearest.name);

    const ScOptionSpec *foreign = sc_option_find(G_MAXUINT, typed);
    if (foreign != NULL) {
        ScCommand owner = (ScCommand)g_bit_nth_lsf(foreign->commands, -1);
        return g_strdup_printf("it belongs to `sitecheck %s`", sc_commands[owner].name);
    }
    return g_strdup_printf("`sitecheck %s --help` lists the options", sc_commands[command].name);
}

static void fail_unknown_rule(const char *pattern, GPtrArray *rules, GError **error)
{
    g_autoptr(GStringChunk) categories = g_string_chunk_new(0);
    Nearest nearest = {.typed = pattern};
    SC_EACH_POINTER (const ScRule, rule, rules) {
        g_autofree char *category = g_strdup_printf("%.*s/*", (int)strcspn(rule->id, "/"), rule->id);
        offer(&nearest, g_string_chunk_insert_const(categories, category));
        offer(&nearest, rule->id);
    }
    if (nearest.name != NULL)
        sc_input_fail(error, "unknown rule \"%s\"; did you mean %s?", pattern, nearest.name);
    else
        sc_input_fail(error, "unknown rule \"%s\"; `sitecheck rules` lists them", pattern);
}

GPtrArray *sc_rules_select(const char *pattern, GError **error)
{
    g_autoptr(GPtrArray) rules = sc_rules_chosen(SC_ALL_PASSES);
    g_autoptr(GPtrArray) selected = g_ptr_array_new();
    g_autofree char *glob = g_utf8_make_valid(pattern, -1);
    SC_EACH_POINTER (ScRule, rule, rules) {
        if (g_pattern_match_simple(glob, rule->id))
            g_ptr_array_add(selected, rule);
    }
    if (selected->len > 0)
        return g_steal_pointer(&selected);
    fail_unknown_rule(glob, rules, error);
    return NULL;
}
