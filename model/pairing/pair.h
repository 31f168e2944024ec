/* Pairs the items of two lists one to one, by keys that are tried from the most trusted to the least.
 * Elements, controls and files are all paired by this, each with its own keys. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define SC_NO_PEER (-1)

/* A hash of what two items must have in common. 0 is no key, and pairs nothing. */
typedef guint64 ScKey;

/* A key, which is never 0, of `key` and one thing more. */
ScKey sc_key_add(ScKey key, guint64 number);
ScKey sc_key_add_text(ScKey key, const char *text);

typedef struct {
    const void *items; /* For the key functions. Borrowed. */
    int count;
    int *peers; /* For each item, its index in the other list, or SC_NO_PEER. */
} ScPairList;

/* A list in which nothing is paired yet. */
ScPairList sc_pair_list(const void *items, int count);
void sc_pair_list_clear(ScPairList *list);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ScPairList, sc_pair_list_clear)

/* When the unpaired items that share a key are paired. They always pair in the order of their lists. */
typedef enum {
    SC_PAIR_ALWAYS,
    SC_PAIR_IF_AS_MANY, /* Both lists have as many of them. Once one came or went, the order misleads. */
    SC_PAIR_IF_UNIQUE,  /* Each list has one. */
} ScPairWhen;

typedef struct {
    ScKey (*key_of)(const ScPairList *list, int index);
    ScPairWhen when;
    /* Called in place of sc_pair_items, where one pair implies others. Or NULL. */
    void (*pair)(ScPairList *now, int ours, ScPairList *before, int theirs);
} ScPairStep;

/* Takes the `steps`, which end with {0}, in turn. Each takes time in proportion to the lists' length. */
void sc_pair(ScPairList *now, ScPairList *before, const ScPairStep *steps);

/* Pairs these two, unless either has a peer. */
void sc_pair_items(ScPairList *now, int ours, ScPairList *before, int theirs);

static inline bool sc_is_unpaired(const ScPairList *list, int index)
{
    return list->peers[index] == SC_NO_PEER;
}
