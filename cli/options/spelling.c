#include "cli/options/spelling.h"

#include <glib.h>
#include <stdbool.h>
#include <string.h>

enum {
    MAX_NAME_BYTES = 63,
    MIN_PART_BYTES = 3,
    BYTES_PER_SLIP = 3,
    PART_DISTANCE = MAX_NAME_BYTES
};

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

void sc_nearest_offer(ScNearest *nearest, const char *name)
{
    size_t length = strlen(nearest->typed);
    if (length > MAX_NAME_BYTES || strlen(name) > MAX_NAME_BYTES)
        return;
    g_autofree char *typed = g_ascii_strdown(nearest->typed, -1);
    size_t distance = edit_distance(typed, name);
    if (distance > MAX(1, length / BYTES_PER_SLIP)) {
        /* Part of a name, such as "depth" for "max-depth", ranks below every slip. */
        if (length < MIN_PART_BYTES || (strstr(name, typed) == NULL && !g_str_has_prefix(typed, name)))
            return;
        distance += PART_DISTANCE;
    }
    if (nearest->name == NULL || distance < nearest->distance) {
        nearest->name = name;
        nearest->distance = distance;
    }
}
