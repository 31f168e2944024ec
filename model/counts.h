/* Counts texts in a hash table. */
#pragma once

#include <glib.h>

/* It keeps copies of the texts. */
GHashTable *sc_counts_new(void);

/* Returns the new count. */
int sc_counts_add(GHashTable *counts, const char *text, int amount);

/* 0 for a text that was never added. */
int sc_counts_get(GHashTable *counts, const char *text);
