/* A button has the peer that its element has in the look, if that is a button too. Others are paired by name,
 * and then by place. Those that a press revealed are paired only with those that its peer revealed. */
#include "model/pairing/controls.h"

#include "model/counts.h"
#include "model/pairing/elements.h"

#include <string.h>

#define CACHE "control peers"

typedef struct {
    GPtrArray *reference; /* Its controls. Holding them keeps another page's from getting their address. */
    guint count;          /* Of the controls on both sides. */
    GHashTable *peers;    /* A control to its peer, or to NULL. */
    GHashTable *unsure;   /* The set of those whose peer may be only a neighbour of the right one. */
} Cache;

static ScControl *control_at(const ScPairList *list, int index)
{
    return ((ScControl *const *)list->items)[index];
}

/* Links are paired by where they lead, and nothing else. */
static ScKey by_link(const ScPairList *list, int index)
{
    const ScControl *control = control_at(list, index);
    return control->link != NULL ? sc_key_add_text(1, sc_url_text_local(control->link)) : 0;
}

static ScKey button_key(const ScControl *control, const char *text)
{
    return control->link == NULL ? sc_key_add_text(1, text) : 0;
}

static ScKey by_label(const ScPairList *list, int index)
{
    return button_key(control_at(list, index), control_at(list, index)->label);
}

/* With the numbers that the label leaves out, and the icon. */
static char *full_name(const ScControl *control)
{
    return g_strconcat(control->name, "\n", control->address, NULL);
}

static ScKey by_full_name(const ScPairList *list, int index)
{
    g_autofree char *name = full_name(control_at(list, index));
    return button_key(control_at(list, index), name);
}

static ScKey by_label_and_rank(const ScPairList *list, int index)
{
    ScKey label = by_label(list, index);
    return label != 0 ? sc_key_add(label, (guint64)control_at(list, index)->nth) : 0;
}

static ScKey by_place(const ScPairList *list, int index)
{
    return button_key(control_at(list, index), control_at(list, index)->selector);
}

/* Its selector without positions, which is the same for the menus of one bar. */
static char *row_of(const ScControl *control)
{
    GString *row = g_string_new(NULL);
    for (const char *at = control->selector; *at != '\0';) {
        if (g_str_has_prefix(at, ":nth-of-type("))
            at += strcspn(at, " ");
        else
            g_string_append_c(row, *at++);
    }
    return g_string_free(row, FALSE);
}

/* For each text that `text_of` gives, how many more buttons have it on the reference. */
static GHashTable *count_lost(const ScPairList *now, const ScPairList *before,
                              char *(*text_of)(const ScControl *))
{
    GHashTable *lost = sc_counts_new();
    for (int i = 0; i < now->count + before->count; i++) {
        const ScControl *control = i < now->count ? control_at(now, i) : control_at(before, i - now->count);
        g_autofree char *text = text_of(control);
        sc_counts_add(lost, text, control->link != NULL ? 0 : i < now->count ? -1 : 1);
    }
    return lost;
}

static GPtrArray *listed_with(const GPtrArray *controls, const ScControl *opener, bool on_phone)
{
    GPtrArray *listed = g_ptr_array_new();
    for (guint i = 0; i < controls->len; i++) {
        ScControl *control = controls->pdata[i];
        if (control->opener == opener && control->on_phone == on_phone)
            g_ptr_array_add(listed, control);
    }
    return listed;
}

/* The id of each button, to its index in the list plus one. */
static GHashTable *index_buttons(const ScPairList *list)
{
    GHashTable *places = g_hash_table_new(NULL, NULL);
    for (int i = 0; i < list->count; i++) {
        if (control_at(list, i)->link == NULL)
            g_hash_table_insert(places, GINT_TO_POINTER(control_at(list, i)->uid), GINT_TO_POINTER(i + 1));
    }
    return places;
}

static int place_of(GHashTable *places, const ScLook *look, int element)
{
    int uid = element != SC_NO_ELEMENT ? g_array_index(look->elements, ScDrawn, element).uid : 0;
    return uid != 0 ? GPOINTER_TO_INT(g_hash_table_lookup(places, GINT_TO_POINTER(uid))) - 1 : SC_NO_PEER;
}

static void pair_as_drawn(ScPairList *now, const ScLook *own, ScPairList *before, const ScLook *other)
{
    if (own == NULL || other == NULL || !own->is_whole || !other->is_whole)
        return;
    g_autoptr(GHashTable) own_places = index_buttons(now);
    g_autoptr(GHashTable) their_places = index_buttons(before);
    const int *peers = sc_look_peers(own, other)->to_before;
    for (int i = 0; i < (int)own->elements->len; i++) {
        int ours = place_of(own_places, own, i);
        int theirs = place_of(their_places, other, peers[i]);
        if (ours != SC_NO_PEER && theirs != SC_NO_PEER)
            sc_pair_items(now, ours, before, theirs);
    }
}

static void keep_peers(Cache *cache, const ScPairList *now, const ScPairList *before, bool is_opener_sure)
{
    g_autoptr(GHashTable) lost_from_rows = count_lost(now, before, row_of);
    g_autoptr(GHashTable) lost_namesakes = count_lost(now, before, full_name);
    for (int i = 0; i < now->count; i++) {
        ScControl *control = control_at(now, i);
        ScControl *peer = sc_is_unpaired(now, i) ? NULL : control_at(before, now->peers[i]);
        g_autofree char *row = row_of(control);
        g_autofree char *name = full_name(control);
        int lost = sc_counts_get(lost_from_rows, row);
        /* A renamed control is where it was. But in a row that lost one, that may be the lost one's place. */
        if (peer != NULL && by_label(now, i) != by_label(before, now->peers[i]) &&
            (lost > 0 || !is_opener_sure))
            peer = NULL;
        g_hash_table_insert(cache->peers, control, peer);
        bool name_tells = peer != NULL && by_full_name(now, i) == by_full_name(before, now->peers[i]) &&
                          sc_counts_get(lost_namesakes, name) == 0;
        if (lost != 0 && !name_tells)
            g_hash_table_add(cache->unsure, control);
    }
}

static void cache_free(gpointer data)
{
    Cache *cache = data;
    g_ptr_array_unref(cache->reference);
    g_hash_table_unref(cache->peers);
    g_hash_table_unref(cache->unsure);
    g_free(cache);
}

static Cache *cache_of(const ScExploration *own, const ScExploration *reference)
{
    GData **caches = (GData **)&own->caches;
    Cache *cache = g_datalist_get_data(caches, CACHE);
    guint count = own->controls->len + reference->controls->len;
    if (cache != NULL && cache->reference == reference->controls && cache->count == count)
        return cache;
    cache = g_new(Cache, 1);
    *cache = (Cache){g_ptr_array_ref(reference->controls), count, g_hash_table_new(NULL, NULL),
                     g_hash_table_new(NULL, NULL)};
    g_datalist_set_data_full(caches, CACHE, cache, cache_free);
    return cache;
}

ScControl *sc_control_peer(const ScExploration *own, const ScControl *control, const ScExploration *reference)
{
    static const ScPairStep steps[] = {
        {by_link, SC_PAIR_ALWAYS, NULL},      {by_label, SC_PAIR_IF_AS_MANY, NULL},
        {by_full_name, SC_PAIR_ALWAYS, NULL}, {by_label_and_rank, SC_PAIR_ALWAYS, NULL},
        {by_place, SC_PAIR_ALWAYS, NULL},     {0},
    };
    const ScControl *opener = control->opener;
    const ScControl *their_opener = opener != NULL ? sc_control_peer(own, opener, reference) : NULL;
    if (reference == NULL || (opener != NULL && their_opener == NULL))
        return NULL;
    Cache *cache = cache_of(own, reference);
    if (g_hash_table_contains(cache->peers, control))
        return g_hash_table_lookup(cache->peers, control);

    g_autoptr(GPtrArray) ours = listed_with(own->controls, opener, control->on_phone);
    g_autoptr(GPtrArray) theirs = listed_with(reference->controls, their_opener, control->on_phone);
    g_auto(ScPairList) now = sc_pair_list(ours->pdata, (int)ours->len);
    g_auto(ScPairList) before = sc_pair_list(theirs->pdata, (int)theirs->len);
    const char *look = control->on_phone ? SC_FACT_PHONE_LOOK : SC_FACT_LOOK;
    if (opener == NULL)
        pair_as_drawn(&now, sc_facts_get(own->page, look), &before, sc_facts_get(reference->page, look));
    sc_pair(&now, &before, steps);
    keep_peers(cache, &now, &before, !g_hash_table_contains(cache->unsure, opener));
    return g_hash_table_lookup(cache->peers, control);
}
