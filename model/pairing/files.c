#include "model/pairing/peers.h"

#include "model/pairing/generated.h"

#include <string.h>

static char *stable_address(const ScPairList *list, int index)
{
    return sc_stable_subject(((const char *const *)list->items)[index]);
}

static ScKey by_address(const ScPairList *list, int index)
{
    g_autofree char *address = stable_address(list, index);
    return sc_key_add_text(1, address);
}

static ScKey by_name(const ScPairList *list, int index)
{
    g_autofree char *address = stable_address(list, index);
    const char *name = address + strcspn(address, "?");
    while (name > address && name[-1] != '/')
        name--;
    return sc_key_add_text(1, name);
}

int *sc_pair_files(const GPtrArray *ours, const GPtrArray *theirs, bool may_move)
{
    const ScPairStep steps[] = {{.key_of = by_address}, {.key_of = may_move ? by_name : NULL}, {0}};
    ScPairList now = sc_pair_list(ours->pdata, (int)ours->len);
    g_auto(ScPairList) before = sc_pair_list(theirs->pdata, (int)theirs->len);
    sc_pair(&now, &before, steps);
    return now.peers;
}
