/* The pairing engine, and the pairing of files. */
#include "model/pairing/peers.h"

#include <string.h>

#define SEEDS 2000

/* An item is a letter. */
static ScKey by_letter(const ScPairList *list, int index)
{
    char letter = ((const char *)list->items)[index];
    return letter != '_' ? sc_key_add(1, (guchar)letter) : 0;
}

static ScKey by_letter_in_any_case(const ScPairList *list, int index)
{
    return sc_key_add(1, (guchar)g_ascii_tolower(((const char *)list->items)[index]));
}

/* For each letter, its peer's index as a digit, or "-". */
static char *peers_of(const char *ours, const char *theirs, const ScPairStep *steps)
{
    g_auto(ScPairList) now = sc_pair_list(ours, (int)strlen(ours));
    g_auto(ScPairList) before = sc_pair_list(theirs, (int)strlen(theirs));
    sc_pair(&now, &before, steps);
    char *peers = g_strnfill(strlen(ours), '-');
    for (int i = 0; i < now.count; i++) {
        if (!sc_is_unpaired(&now, i)) {
            g_assert_cmpint(before.peers[now.peers[i]], ==, i);
            peers[i] = (char)('0' + now.peers[i]);
        }
    }
    return peers;
}

static void test_steps(void)
{
    static const struct {
        const char *ours, *theirs;
        ScPairStep steps[3];
        const char *peers;
    } cases[] = {
        {"aab_", "ba_", {{by_letter, SC_PAIR_ALWAYS, NULL}}, "1-0-"},
        {"aabb", "abba", {{by_letter, SC_PAIR_IF_AS_MANY, NULL}}, "0312"},
        {"aabb", "abb", {{by_letter, SC_PAIR_IF_AS_MANY, NULL}}, "--12"},
        {"aab", "baa", {{by_letter, SC_PAIR_IF_UNIQUE, NULL}}, "--0"},
        {"Aa", "a", {{by_letter, SC_PAIR_ALWAYS, NULL}, {by_letter_in_any_case, SC_PAIR_ALWAYS, NULL}}, "-0"},
        {"Aa", "a", {{by_letter_in_any_case, SC_PAIR_ALWAYS, NULL}, {by_letter, SC_PAIR_ALWAYS, NULL}}, "0-"},
        {"", "a", {{by_letter, SC_PAIR_ALWAYS, NULL}}, ""},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *peers = peers_of(cases[i].ours, cases[i].theirs, cases[i].steps);
        g_assert_cmpstr(peers, ==, cases[i].peers);
    }
}

static char *random_letters(GRand *random)
{
    char *letters = g_strnfill((gsize)g_rand_int_range(random, 0, 10), ' ');
    for (char *at = letters; *at != '\0'; at++)
        *at = "abcABC_"[g_rand_int_range(random, 0, 7)];
    return letters;
}

static void test_symmetry(void)
{
    for (guint32 seed = 0; seed < SEEDS; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        const ScPairStep steps[] = {
            {by_letter, seed % 3, NULL}, {by_letter_in_any_case, seed / 3 % 3, NULL}, {0}};
        g_autofree char *one = random_letters(random);
        g_autofree char *other = random_letters(random);
        g_autofree char *there = peers_of(one, other, steps);
        g_autofree char *back = peers_of(other, one, steps);
        for (int i = 0; one[i] != '\0'; i++) {
            const char *peer = strchr(back, '0' + i);
            g_assert_cmpint(there[i], ==, peer != NULL ? '0' + (peer - back) : '-');
        }
    }
}

static void test_files(void)
{
    static const struct {
        const char *ours;
        bool may_move;
        int peer;
    } cases[] = {
        {"https://b.example/assets/app-Zx81_k2Q.js", false, 1},
        {"/old/logo.png?v=7", false, 0},
        {"/assets/cart-B4x9Qz1a.js", true, SC_NO_PEER},
        {"/moved/logo.png", false, SC_NO_PEER},
        {"/moved/logo.png?v=6", true, 0},
        {"/new/logo.png", true, 2},
    };
    g_autoptr(GPtrArray) theirs = g_ptr_array_new();
    g_ptr_array_add(theirs, (gpointer) "/old/logo.png?v=6");
    g_ptr_array_add(theirs, (gpointer) "http://a.example/assets/app-B4x9Qz1a.js");
    g_ptr_array_add(theirs, (gpointer) "/new/logo.png");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GPtrArray) ours = g_ptr_array_new();
        g_ptr_array_add(ours, (gpointer)cases[i].ours);
        g_autofree int *peers = sc_pair_files(ours, theirs, cases[i].may_move);
        g_assert_cmpint(*peers, ==, cases[i].peer);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_set_nonfatal_assertions();
    g_test_add_func("/pairing/takes-keys-in-order-of-trust", test_steps);
    g_test_add_func("/pairing/is-symmetric-and-one-to-one", test_symmetry);
    g_test_add_func("/pairing/files", test_files);
    return g_test_run();
}
