/* From the surest evidence to the weakest: identical subtrees and words that occur once on each side, then
 * the containers of what is paired, then equal words within paired containers or anywhere, and last the same
 * place. */
#include "checks/look/scene/pairing.h"

#include "model/pairing/generated.h"

#include <string.h>

/* So many wrappers may be added around an element, or taken away. */
#define MAX_WRAPPERS 3

typedef struct {
    const ScScene *scene;
    int *peers;
    guint *contents; /* What each element says. */
    guint *trees;    /* That, with its tag and all that is inside it. */
    bool is_now;
} Side;

typedef struct {
    Side now, before;
    bool *is_renamed;
} Match;

/* 0 leaves an element out of a round. */
typedef guint (*KeyFunc)(const Side *side, int index);

static guint mix(guint hash, guint more)
{
    hash = (hash ^ more) * 0x9e3779b1U;
    return (hash ^ (hash >> 15)) | 1U;
}

static guint own_words(const ScDrawn *element)
{
    const char *words = *element->text != '\0' ? element->text : element->label;
    return *words != '\0' ? mix(1, g_str_hash(words)) : 0;
}

guint sc_scene_content(const ScScene *scene, int index)
{
    const ScDrawn *element = &scene->elements[index];
    ScPiece piece = scene->sights[index].piece;
    guint hash = own_words(element);
    for (int i = index + 1; piece == SC_PIECE_CONTROL && hash == 0 && i < element->end; i++)
        hash = own_words(&scene->elements[i]);
    if (hash == 0 && piece != SC_PIECE_NONE && *element->source != '\0') {
        g_autofree char *name =
            piece == SC_PIECE_IMAGE ? sc_bare_name(element->source) : g_strdup(element->source);
        hash = mix(2, g_str_hash(name));
    }
    return hash != 0 ? mix(hash, piece) : 0;
}

static Side side_new(const ScScene *scene, bool is_now)
{
    gsize count = (gsize)scene->count;
    Side side = {scene, g_new0(int, count), g_new0(guint, count), g_new0(guint, count), is_now};
    for (int i = scene->count - 1; i >= 0; i--) {
        side.peers[i] = SC_NO_ELEMENT;
        side.contents[i] = sc_scene_content(scene, i);
        side.trees[i] = mix(g_str_hash(scene->elements[i].tag), side.contents[i]);
        SC_EACH_CHILD (scene, i, child)
            side.trees[i] = mix(side.trees[i], side.trees[child]);
    }
    return side;
}

static bool is_free(const Side *side, int index)
{
    return side->peers[index] == SC_NO_ELEMENT;
}

/* Pairs two elements, and all that is inside them if that is identical. */
static void pair(Match *match, int now, int before)
{
    int size = match->now.scene->elements[now].end - now;
    bool is_identical = match->now.trees[now] == match->before.trees[before] &&
                        size == match->before.scene->elements[before].end - before;
    for (int i = 0; i < (is_identical ? size : 1); i++) {
        if (is_free(&match->now, now + i) && is_free(&match->before, before + i)) {
            match->now.peers[now + i] = before + i;
            match->before.peers[before + i] = now + i;
        }
    }
}

/* The nearest paired element around this one, by its index in `now`. */
static guint anchor(const Side *side, int index)
{
    int at = side->scene->elements[index].parent;
    while (at > 0 && is_free(side, at))
        at = side->scene->elements[at].parent;
    return at <= 0 ? 0 : (guint)(side->is_now ? at : side->peers[at]);
}

static guint by_tree(const Side *side, int index)
{
    return side->scene->sights[index].has_pieces ? side->trees[index] : 0;
}

static guint by_content(const Side *side, int index)
{
    return side->contents[index];
}

static guint by_tag_and_content(const Side *side, int index)
{
    return side->contents[index] != 0
               ? mix(side->contents[index], g_str_hash(side->scene->elements[index].tag))
               : 0;
}

/* Ids with a digit are often counted out, and pass to the next element when one is added. */
static guint by_id(const Side *side, int index)
{
    const ScDrawn *element = &side->scene->elements[index];
    bool is_telling = *element->id != '\0' && strpbrk(element->id, G_CSET_DIGITS) == NULL;
    return is_telling ? mix(g_str_hash(element->id), g_str_hash(element->tag)) : 0;
}

static guint by_tree_nearby(const Side *side, int index)
{
    return by_tree(side, index) != 0 ? mix(side->trees[index], anchor(side, index)) : 0;
}

static guint by_content_nearby(const Side *side, int index)
{
    return side->contents[index] != 0 ? mix(side->contents[index], anchor(side, index)) : 0;
}

/* Key to a queue of the free elements that have it. */
static GHashTable *group(const Side *side, KeyFunc key_of, guint *keys)
{
    GHashTable *groups = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_queue_free);
    for (int i = 0; i < side->scene->count; i++) {
        guint key = is_free(side, i) ? key_of(side, i) : 0;
        if (keys != NULL)
            keys[i] = key;
        if (key == 0)
            continue;
        if (!g_hash_table_contains(groups, GUINT_TO_POINTER(key)))
            g_hash_table_insert(groups, GUINT_TO_POINTER(key), g_queue_new());
        g_queue_push_tail(g_hash_table_lookup(groups, GUINT_TO_POINTER(key)), GINT_TO_POINTER(i));
    }
    return groups;
}

/* Pairs the elements with equal keys in their order, or only those whose key occurs once on each side. */
static void pair_by(Match *match, KeyFunc key_of, bool only_unique)
{
    g_autofree guint *keys = g_new0(guint, (gsize)match->now.scene->count);
    g_autoptr(GHashTable) ours = group(&match->now, key_of, keys);
    g_autoptr(GHashTable) theirs = group(&match->before, key_of, NULL);
    for (int i = 0; i < match->now.scene->count; i++) {
        GQueue *rivals = g_hash_table_lookup(ours, GUINT_TO_POINTER(keys[i]));
        GQueue *peers = g_hash_table_lookup(theirs, GUINT_TO_POINTER(keys[i]));
        if (peers == NULL || (only_unique && (rivals->length != 1 || peers->length != 1)))
            continue;
        while (is_free(&match->now, i) && peers->length > 0)
            pair(match, i, GPOINTER_TO_INT(g_queue_pop_head(peers)));
    }
}

/* Counts, for each free element of `before`, how much of what is paired inside `index` it holds too. */
static void collect_votes(const Match *match, int index, int depth, GHashTable *votes)
{
    const ScScene *now = match->now.scene;
    const ScScene *before = match->before.scene;
    SC_EACH_CHILD (now, index, child) {
        if (is_free(&match->now, child)) {
            if (depth < MAX_WRAPPERS)
                collect_votes(match, child, depth + 1, votes);
            continue;
        }
        int at = before->elements[match->now.peers[child]].parent;
        for (int up = 0; up <= MAX_WRAPPERS && at > 0 && is_free(&match->before, at); up++) {
            int sum = GPOINTER_TO_INT(g_hash_table_lookup(votes, GINT_TO_POINTER(at)));
            g_hash_table_insert(votes, GINT_TO_POINTER(at),
                                GINT_TO_POINTER(sum + now->elements[child].end - child));
            at = before->elements[at].parent;
        }
    }
}

/* 3 for the same tag and classes, 2 for the same classes or one in common, 1 for the tag alone. */
static int likeness(const ScDrawn *one, const ScDrawn *other)
{
    bool same_tag = sc_drawn_is(one, other->tag);
    if (g_str_equal(one->classes, other->classes))
        return same_tag ? 3 : 2 * (*one->classes != '\0');
    return sc_drawn_alike(one, other) ? 2 : same_tag;
}

static void pair_containers(Match *match, int min_likeness)
{
    g_autoptr(GHashTable) votes = g_hash_table_new(NULL, NULL);
    for (int i = match->now.scene->count - 1; i > 0; i--) {
        if (!is_free(&match->now, i))
            continue;
        g_hash_table_remove_all(votes);
        collect_votes(match, i, 0, votes);
        GHashTableIter candidates;
        gpointer key = NULL;
        gpointer value = NULL;
        int best = SC_NO_ELEMENT;
        int best_score = 0;
        for (g_hash_table_iter_init(&candidates, votes); g_hash_table_iter_next(&candidates, &key, &value);) {
            int candidate = GPOINTER_TO_INT(key);
            int alike = likeness(&match->now.scene->elements[i], &match->before.scene->elements[candidate]);
            int score = GPOINTER_TO_INT(value) * 4 + alike;
            if (alike >= min_likeness && (score > best_score || (score == best_score && candidate > best))) {
                best = candidate;
                best_score = score;
            }
        }
        if (best != SC_NO_ELEMENT)
            pair(match, i, best);
    }
}

static bool may_replace(const Match *match, int now, int before, int min_likeness)
{
    return is_free(&match->before, before) &&
           (match->now.scene->sights[now].piece == SC_PIECE_CONTROL) ==
               (match->before.scene->sights[before].piece == SC_PIECE_CONTROL) &&
           likeness(&match->now.scene->elements[now], &match->before.scene->elements[before]) >= min_likeness;
}

/* Pairs each free child with the next free and like child of the parent's peer. */
static void pair_children_by_place(Match *match, int parent, int min_likeness)
{
    const ScDrawn *theirs = match->before.scene->elements;
    int peer = match->now.peers[parent];
    int next = peer + 1;
    SC_EACH_CHILD (match->now.scene, parent, child) {
        for (int at = next, tries = 0; is_free(&match->now, child) && at < theirs[peer].end && tries < 50;
             tries++) {
            if (may_replace(match, child, at, min_likeness))
                pair(match, child, at);
            at = theirs[at].end;
        }
        int found = match->now.peers[child];
        if (found != SC_NO_ELEMENT && theirs[found].parent == peer && min_likeness < 3)
            next = theirs[found].end;
    }
}

static void pair_all(Match *match)
{
    pair(match, 0, 0);
    pair(match, match->now.scene->body, match->before.scene->body);
    pair_by(match, by_tree, true);
    pair_by(match, by_tag_and_content, true);
    pair_by(match, by_id, true);
    for (int round = 0; round < 3; round++) {
        pair_containers(match, 3);
        pair_containers(match, 1);
        if (round == 0)
            pair_by(match, by_tree_nearby, false);
        if (round < 2)
            pair_by(match, round == 0 ? by_content_nearby : by_content, false);
    }
    for (int i = 0; i < match->now.scene->count; i++) {
        if (!is_free(&match->now, i)) {
            pair_children_by_place(match, i, 3);
            pair_children_by_place(match, i, 1);
            match->is_renamed[i] = match->now.contents[i] != match->before.contents[match->now.peers[i]];
        }
    }
}

ScPeers *sc_peers_new(const ScScene *now, const ScScene *before)
{
    Match match = {side_new(now, true), side_new(before, false), g_new0(bool, (gsize)now->count)};
    pair_all(&match);
    g_free(match.now.contents);
    g_free(match.now.trees);
    g_free(match.before.contents);
    g_free(match.before.trees);
    ScPeers *peers = g_new(ScPeers, 1);
    *peers = (ScPeers){match.now.peers, match.before.peers, match.is_renamed};
    return peers;
}

void sc_peers_free(ScPeers *peers)
{
    if (peers == NULL)
        return;
    g_free(peers->to_before);
    g_free(peers->to_now);
    g_free(peers->is_renamed);
    g_free(peers);
}
