/* A button has the peer that its element has in the look, if that is a button too. Others are paired by name,
 * and then by place. Those that a press revealed are paired only with those that its peer revealed. */

#include "model/counts.h"
#include "model/pairing/peers.h"

#include <string.h>

typedef struct {
    GPtrArray *controls;
    GHashTable *drawn_as; /* An element's id, to the id that it or its peer has on the reference. */
} Side;

static ScControl *control_at(const ScPairList *list, int index)
{
    return ((const Side *)list->items)->controls->pdata[index];
}

static ScKey by_element(const ScPairList *list, int index)
{
    const ScControl *control = control_at(list, index);
    gpointer uid = g_hash_table_lookup(((const Side *)list->items)->drawn_as, GINT_TO_POINTER(control->uid));
    return control->link == NULL ? GPOINTER_TO_SIZE(uid) : 0;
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

/* A page's one search field or form is still that, however it was rebuilt. */
static ScKey by_use(const ScPairList *list, int index)
{
    ScUse use = control_at(list, index)->use;
    return use != SC_USE_PRESS && use != SC_USE_HOVER && list->count == 1;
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

static Side side_of(const ScExploration *page, const ScControl *opener, const ScControl *like)
{
    Side side = {g_ptr_array_new(), g_hash_table_new(NULL, NULL)};
    SC_EACH_POINTER (ScControl, control, page->controls) {
        if (control->opener == opener && control->on_phone == like->on_phone && control->use == like->use)
            g_ptr_array_add(side.controls, control);
    }
    return side;
}

static void side_clear(Side *side)
{
    g_ptr_array_unref(side->controls);
    g_hash_table_unref(side->drawn_as);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Side, side_clear)

static void read_looks(const Side *now, const ScLook *own, const Side *before, const ScLook *other)
{
    if (own == NULL || other == NULL || !own->is_whole || !other->is_whole)
        return;
    const int *peers = sc_look_peers(own, other)->to_before;
    SC_EACH (const ScDrawn, element, own->elements) {
        int peer = *peers++;
        gpointer uid =
            GINT_TO_POINTER(peer != SC_NO_ELEMENT ? g_array_index(other->elements, ScDrawn, peer).uid : 0);
        g_hash_table_insert(now->drawn_as, GINT_TO_POINTER(element->uid), uid);
        g_hash_table_add(before->drawn_as, uid);
    }
}

static void keep_peers(const ScPairList *now, const ScPairList *before, guint listed)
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
            (lost > 0 || (control->opener != NULL && control->opener->is_peer_unsure)))
            peer = NULL;
        bool name_tells = peer != NULL && by_full_name(now, i) == by_full_name(before, now->peers[i]) &&
                          sc_counts_get(lost_namesakes, name) == 0;
        control->peer = peer;
        control->is_peer_unsure = lost != 0 && !name_tells;
        control->paired_among = listed;
    }
}

ScControl *sc_control_peer(const ScExploration *own, const ScControl *control, const ScExploration *reference)
{
    static const ScPairStep steps[] = {
        {.key_of = by_element},
        {.key_of = by_link},
        {by_label, .when = SC_PAIR_IF_AS_MANY},
        {.key_of = by_full_name},
        {.key_of = by_label_and_rank},
        {.key_of = by_place},
        {.key_of = by_use},
        {0},
    };
    const ScControl *opener = control->opener;
    const ScControl *their_opener = opener != NULL ? sc_control_peer(own, opener, reference) : NULL;
    if (reference == NULL || (opener != NULL && their_opener == NULL))
        return NULL;
    guint listed = own->controls->len + reference->controls->len;
    if (control->paired_among == listed)
        return control->peer;

    g_auto(Side) ours = side_of(own, opener, control);
    g_auto(Side) theirs = side_of(reference, their_opener, control);
    g_auto(ScPairList) now = sc_pair_list(&ours, (int)ours.controls->len);
    g_auto(ScPairList) before = sc_pair_list(&theirs, (int)theirs.controls->len);
    const char *look = control->on_phone ? SC_FACT_PHONE_LOOK : SC_FACT_LOOK;
    if (opener == NULL)
        read_looks(&ours, sc_facts_get(own->page, look), &theirs, sc_facts_get(reference->page, look));
    sc_pair(&now, &before, steps);
    keep_peers(&now, &before, listed);
    return control->peer;
}
