#include "model/counts.h"

GHashTable *sc_counts_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
}

int sc_counts_add(GHashTable *counts, const char *text, int amount)
{
    int *count = g_hash_table_lookup(counts, text);
    if (count == NULL) {
        count = g_new0(int, 1);
        g_hash_table_insert(counts, g_strdup(text), count);
    }
    return *count += amount;
}

int sc_counts_get(GHashTable *counts, const char *text)
{
    const int *count = g_hash_table_lookup(counts, text);
    return count != NULL ? *count : 0;
}
