#include "model/pairing/pair.h"

/* The unpaired items that share a key. */
typedef struct {
    ScKey key;
    int ours, theirs; /* How many each list has. */
    int next;         /* The first of theirs that has not been offered, or SC_NO_PEER. */
} Group;

ScKey sc_key_add(ScKey key, guint64 number)
{
    key = (key * 31 + number + 1) * 0x9e3779b97f4a7c15U;
    return (key ^ (key >> 29)) | 1U;
}

ScKey sc_key_add_text(ScKey key, const char *text)
{
    for (; text != NULL && *text != '\0'; text++)
        key = (key ^ (guchar)*text) * 0x100000001b3U;
    return sc_key_add(key, 0);
}

ScPairList sc_pair_list(const void *items, int count)
{
    ScPairList list = {items, count, g_new(int, (gsize)count)};
    for (int i = 0; i < count; i++)
        list.peers[i] = SC_NO_PEER;
    return list;
}

void sc_pair_list_clear(ScPairList *list)
{
    g_free(list->peers);
}

void sc_pair_items(ScPairList *now, int ours, ScPairList *before, int theirs)
{
    if (sc_is_unpaired(now, ours) && sc_is_unpaired(before, theirs)) {
        now->peers[ours] = theirs;
        before->peers[theirs] = ours;
    }
}

/* NULL for an item that has a peer, or no key. */
static Group *group_of(GHashTable *groups, const ScPairStep *step, const ScPairList *list, int index)
{
    Group fresh = {sc_is_unpaired(list, index) ? step->key_of(list, index) : 0, .next = SC_NO_PEER};
    if (fresh.key != 0 && !g_hash_table_contains(groups, &fresh))
        g_hash_table_add(groups, g_memdup2(&fresh, sizeof fresh));
    return g_hash_table_lookup(groups, &fresh);
}

static void take_step(ScPairList *now, ScPairList *before, const ScPairStep *step)
{
    g_autoptr(GHashTable) groups = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    /* For each of theirs, the next in its group. */
    g_autofree int *following = g_new0(int, (gsize)before->count);
    for (int i = before->count - 1; i >= 0; i--) {
        Group *group = group_of(groups, step, before, i);
        if (group != NULL) {
            following[i] = group->next;
            group->next = i;
            group->theirs++;
        }
    }
    /* All keys are read before anything is paired, since a key may depend on what is. */
    g_autofree Group **own_groups = g_new0(Group *, (gsize)now->count);
    for (int i = 0; i < now->count; i++) {
        own_groups[i] = group_of(groups, step, now, i);
        if (own_groups[i] != NULL)
            own_groups[i]->ours++;
    }
    for (int i = 0; i < now->count; i++) {
        Group *group = own_groups[i];
        if (group == NULL || (step->when != SC_PAIR_ALWAYS && group->ours != group->theirs) ||
            (step->when == SC_PAIR_IF_UNIQUE && group->ours > 1))
            continue;
        for (; sc_is_unpaired(now, i) && group->next != SC_NO_PEER; group->next = following[group->next])
            (step->pair != NULL ? step->pair : sc_pair_items)(now, i, before, group->next);
    }
}

void sc_pair(ScPairList *now, ScPairList *before, const ScPairStep *steps)
{
    for (; steps->key_of != NULL; steps++)
        take_step(now, before, steps);
}
