/* From the surest evidence to the weakest: identical subtrees and words that occur once on each side, then
 * the containers of what is paired, then equal words within paired containers or anywhere, and last the same
 * place. */
#include "model/pairing/peers.h"

#include "model/pairing/generated.h"

/* So many wrappers may be added around an element, or taken away. */
#define MAX_WRAPPERS 3
#define MAX_SKIPPED_SIBLINGS 50

G_STATIC_ASSERT(SC_NO_PEER == SC_NO_ELEMENT);

typedef struct {
    ScPairList list; /* Its items are this Side. */
    const ScDrawn *elements;
    ScKey *contents;
    ScKey *trees;      /* Of an element's tag, its content and all that is inside it. */
    bool *has_content; /* It is or holds a text, an image or a control. */
    bool is_now;
} Side;

typedef enum {
    UNLIKE,
    SAME_TAG,
    SHARED_CLASS,
    SAME_TAG_AND_CLASSES
} Likeness;

static const char *own_words(const ScDrawn *element)
{
    return *element->text != '\0' ? element->text : element->label;
}

ScKey sc_content_key(const ScDrawn *elements, int index)
{
    const ScDrawn *element = &elements[index];
    ScContent content = sc_drawn_content(element);
    const char *words = own_words(element);
    for (int i = index + 1; content == SC_CONTENT_CONTROL && *words == '\0' && i < element->end; i++)
        words = own_words(&elements[i]);
    if (*words != '\0')
        return sc_key_add(sc_key_add_text(1, words), content);
    if (content == SC_CONTENT_NONE || *element->source == '\0')
        return 0;
    g_autofree char *name = content == SC_CONTENT_IMAGE ? sc_bare_name(element->source) : NULL;
    return sc_key_add_text(sc_key_add(1, content), name != NULL ? name : element->source);
}

static void side_init(Side *side, const ScLook *look, bool is_now)
{
    guint count = look->elements->len;
    *side = (Side){sc_pair_list(side, (int)count),
                   (const ScDrawn *)(void *)look->elements->data,
                   g_new0(ScKey, count),
                   g_new0(ScKey, count),
                   g_new0(bool, count),
                   is_now};
    for (int i = (int)count - 1; i >= 0; i--) {
        side->contents[i] = sc_content_key(side->elements, i);
        side->trees[i] = sc_key_add(sc_key_add_text(1, side->elements[i].tag), side->contents[i]);
        side->has_content[i] = sc_drawn_content(&side->elements[i]) != SC_CONTENT_NONE;
        SC_EACH_CHILD (side, i, child) {
            side->trees[i] = sc_key_add(side->trees[i], side->trees[child]);
            side->has_content[i] |= side->has_content[child];
        }
    }
}

static void side_clear(Side *side)
{
    g_free(side->contents);
    g_free(side->trees);
    g_free(side->has_content);
}

/* Pairs two elements, and all that is inside them if that is identical. */
static void pair_trees(ScPairList *now, int ours, ScPairList *before, int theirs)
{
    const Side *one = now->items;
    const Side *other = before->items;
    int size = one->elements[ours].end - ours;
    bool is_identical =
        one->trees[ours] == other->trees[theirs] && size == other->elements[theirs].end - theirs;
    for (int i = 0; i < (is_identical ? size : 1); i++)
        sc_pair_items(now, ours + i, before, theirs + i);
}

static ScKey by_tree(const ScPairList *list, int index)
{
    const Side *side = list->items;
    return side->has_content[index] ? side->trees[index] : 0;
}

static ScKey by_content(const ScPairList *list, int index)
{
    return ((const Side *)list->items)->contents[index];
}

static ScKey by_tag_and_content(const ScPairList *list, int index)
{
    const Side *side = list->items;
    return side->contents[index] != 0 ? sc_key_add_text(side->contents[index], side->elements[index].tag) : 0;
}

static ScKey by_id(const ScPairList *list, int index)
{
    const ScDrawn *element = &((const Side *)list->items)->elements[index];
    return sc_is_stable_id(element->id) ? sc_key_add_text(sc_key_add_text(1, element->id), element->tag) : 0;
}

/* Adds to `key` the nearest paired element around this one. */
static ScKey in_container(const ScPairList *list, int index, ScKey key)
{
    const Side *side = list->items;
    int at = side->elements[index].parent;
    while (key != 0 && at > 0 && sc_is_unpaired(list, at))
        at = side->elements[at].parent;
    return key != 0 ? sc_key_add(key, (guint64)(at <= 0 ? 0 : side->is_now ? at : list->peers[at])) : 0;
}

static ScKey by_tree_in_container(const ScPairList *list, int index)
{
    return in_container(list, index, by_tree(list, index));
}

static ScKey by_content_in_container(const ScPairList *list, int index)
{
    return in_container(list, index, by_content(list, index));
}

/* Counts, for each unpaired element of `before`, how much of what is paired inside `index` it holds too. */
static void collect_votes(const Side *now, const Side *before, int index, int depth, GHashTable *votes)
{
    SC_EACH_CHILD (now, index, child) {
        if (sc_is_unpaired(&now->list, child)) {
            if (depth < MAX_WRAPPERS)
                collect_votes(now, before, child, depth + 1, votes);
            continue;
        }
        int at = before->elements[now->list.peers[child]].parent;
        for (int up = 0; up <= MAX_WRAPPERS && at > 0 && sc_is_unpaired(&before->list, at); up++) {
            int sum = GPOINTER_TO_INT(g_hash_table_lookup(votes, GINT_TO_POINTER(at)));
            g_hash_table_insert(votes, GINT_TO_POINTER(at),
                                GINT_TO_POINTER(sum + now->elements[child].end - child));
            at = before->elements[at].parent;
        }
    }
}

static Likeness likeness(const ScDrawn *one, const ScDrawn *other)
{
    bool same_tag = sc_drawn_is(one, other->tag);
    if (g_str_equal(one->classes, other->classes))
        return same_tag ? SAME_TAG_AND_CLASSES : *one->classes != '\0' ? SHARED_CLASS : UNLIKE;
    return sc_drawn_alike(one, other) ? SHARED_CLASS : same_tag ? SAME_TAG : UNLIKE;
}

/* Pairs each container with the one that holds most of the same. Of equals, the more alike and the inner. */
static void pair_containers(Side *now, Side *before, Likeness least)
{
    g_autoptr(GHashTable) votes = g_hash_table_new(NULL, NULL);
    for (int i = now->list.count - 1; i > 0; i--) {
        if (!sc_is_unpaired(&now->list, i))
            continue;
        g_hash_table_remove_all(votes);
        collect_votes(now, before, i, 0, votes);
        int best = SC_NO_ELEMENT;
        int best_score = 0;
        GHashTableIter candidates;
        g_hash_table_iter_init(&candidates, votes);
        for (gpointer key, value; g_hash_table_iter_next(&candidates, &key, &value);) {
            int candidate = GPOINTER_TO_INT(key);
            Likeness alike = likeness(&now->elements[i], &before->elements[candidate]);
            int score = GPOINTER_TO_INT(value) * 4 + (int)alike;
            if (alike >= least && (score > best_score || (score == best_score && candidate > best))) {
                best = candidate;
                best_score = score;
            }
        }
        if (best != SC_NO_ELEMENT)
            pair_trees(&now->list, i, &before->list, best);
    }
}

/* Pairs each unpaired child with the next unpaired and like child of the parent's peer. */
static void pair_children_by_place(Side *now, Side *before, int parent, Likeness least)
{
    const ScDrawn *theirs = before->elements;
    int peer = now->list.peers[parent];
    int next = peer + 1;
    SC_EACH_CHILD (now, parent, child) {
        const ScDrawn *element = &now->elements[child];
        for (int at = next, tries = 0;
             sc_is_unpaired(&now->list, child) && at < theirs[peer].end && tries < MAX_SKIPPED_SIBLINGS;
             at = theirs[at].end, tries++) {
            if (sc_is_unpaired(&before->list, at) &&
                !((element->flags ^ theirs[at].flags) & SC_DRAWN_CONTROL) &&
                likeness(element, &theirs[at]) >= least)
                pair_trees(&now->list, child, &before->list, at);
        }
        int found = now->list.peers[child];
        if (found != SC_NO_ELEMENT && theirs[found].parent == peer && least != SAME_TAG_AND_CLASSES)
            next = theirs[found].end;
    }
}

static void pair_elements(Side *now, Side *before, bool *is_renamed)
{
    /* After each row, the containers of what it paired are paired. */
    static const ScPairStep steps[][4] = {
        {{by_tree, SC_PAIR_IF_UNIQUE, pair_trees},
         {by_tag_and_content, SC_PAIR_IF_UNIQUE, pair_trees},
         {by_id, SC_PAIR_IF_UNIQUE, pair_trees}},
        {{by_tree_in_container, SC_PAIR_ALWAYS, pair_trees},
         {by_content_in_container, SC_PAIR_ALWAYS, pair_trees}},
        {{by_content, SC_PAIR_ALWAYS, pair_trees}},
    };
    for (size_t row = 0; row < G_N_ELEMENTS(steps); row++) {
        sc_pair(&now->list, &before->list, steps[row]);
        pair_containers(now, before, SAME_TAG_AND_CLASSES);
        pair_containers(now, before, SAME_TAG);
    }
    for (int i = 0; i < now->list.count; i++) {
        if (!sc_is_unpaired(&now->list, i)) {
            pair_children_by_place(now, before, i, SAME_TAG_AND_CLASSES);
            pair_children_by_place(now, before, i, SAME_TAG);
            is_renamed[i] = now->contents[i] != before->contents[now->list.peers[i]];
        }
    }
}

static ScPeers *peers_new(const ScLook *own, const ScLook *other)
{
    Side now;
    Side before;
    side_init(&now, own, true);
    side_init(&before, other, false);
    ScPeers peers = {now.list.peers, before.list.peers, g_new0(bool, own->elements->len)};
    pair_trees(&now.list, 0, &before.list, 0);
    pair_trees(&now.list, sc_look_body(own), &before.list, sc_look_body(other));
    pair_elements(&now, &before, peers.is_renamed);
    side_clear(&now);
    side_clear(&before);
    return g_memdup2(&peers, sizeof peers);
}

static void peers_free(gpointer data)
{
    ScPeers *peers = data;
    g_free(peers->to_before);
    g_free(peers->to_now);
    g_free(peers->is_renamed);
    g_free(peers);
}

const ScPeers *sc_look_peers(const ScLook *now, const ScLook *before)
{
    /* The key is a reference to the other's elements, so that no later drawing can get their address. */
    if (now->peers == NULL)
        ((ScLook *)now)->peers = g_hash_table_new_full(NULL, NULL, (GDestroyNotify)g_array_unref, peers_free);
    if (!g_hash_table_contains(now->peers, before->elements))
        g_hash_table_insert(now->peers, g_array_ref(before->elements), peers_new(now, before));
    return g_hash_table_lookup(now->peers, before->elements);
}
