#include "model/pairing/peers.h"

#include <string.h>

#define SEEDS 500

/* Each word of `outline` is an element: a dot for each level, its tag, and "=" before its text. */
static ScLook *look_of(const char *outline)
{
    ScLook *look = sc_look_new();
    int parents[8] = {SC_NO_ELEMENT};
    g_auto(GStrv) words = g_strsplit(outline, " ", -1);
    for (char **word = words; *word != NULL; word++) {
        size_t depth = strspn(*word, ".");
        g_auto(GStrv) parts = g_strsplit(*word + depth, "=", 2);
        parents[depth + 1] =
            sc_look_add(look, (ScDrawn){.parent = parents[depth], .tag = parts[0], .text = parts[1]});
    }
    return look;
}

static void test_pairing(void)
{
    /* The preview, the reference, and the index of each preview element's peer. */
    static const char *const cases[][3] = {
        {"..p=new ..p=a ..p=b", "..p=a ..p=b", "-1 2 3"},
        {"..p=b ..p=a", "..p=a ..p=b", "3 2"},
        {"..div ...p=a ...p=b", "..p=a ..p=b", "-1 2 3"},
        {"..h1=a ..p=reworded", "..h1=a ..p=b", "2 3"},
        {"..li ...b=y ...i=buy ..li ...b=x ...i=buy", "..li ...b=x ...i=buy ..li ...b=y ...i=buy",
         "5 6 7 2 3 4"},
        {"..h2=a", "..h3=a", "2"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *ours = g_strconcat("html .body ", cases[i][0], NULL);
        g_autofree char *theirs = g_strconcat("html .body ", cases[i][1], NULL);
        g_autoptr(ScLook) now_look = look_of(ours);
        g_autoptr(ScLook) before_look = look_of(theirs);
        const ScPeers *peers = sc_look_peers(now_look, before_look);
        g_autoptr(GString) found = g_string_new(NULL);
        for (int at = 2; at < (int)now_look->elements->len; at++)
            g_string_append_printf(found, "%s%d", at > 2 ? " " : "", peers->to_before[at]);
        g_assert_cmpstr(found->str, ==, cases[i][2]);
    }
}

/* The words of an outline for look_of. Few texts and tags, so that many elements read alike. */
static GPtrArray *random_outline(GRand *random)
{
    static const char *const tags[] = {"div", "p", "li"};
    GPtrArray *words = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(words, g_strdup("html .body"));
    for (int left = g_rand_int_range(random, 1, 40), depth = 1; left > 0; left--) {
        depth = g_rand_int_range(random, 2, MIN(depth + 1, 6) + 1);
        g_ptr_array_add(words,
                        g_strdup_printf("%.*s%s=%.*s", depth, "......", tags[g_rand_int_range(random, 0, 3)],
                                        g_rand_int_range(random, 0, 2),
                                        &"abcdefgh"[g_rand_int_range(random, 0, 8)]));
    }
    return words;
}

static ScLook *look_of_words(GPtrArray *words)
{
    g_ptr_array_add(words, NULL);
    g_autofree char *outline = g_strjoinv(" ", (char **)words->pdata);
    g_ptr_array_remove_index(words, words->len - 1);
    return look_of(outline);
}

static void test_one_to_one(void)
{
    for (guint32 seed = 0; seed < SEEDS; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(GPtrArray) ours = random_outline(random);
        g_autoptr(GPtrArray) theirs = random_outline(random);
        g_autoptr(ScLook) now = look_of_words(ours);
        g_autoptr(ScLook) before = look_of_words(theirs);
        const ScPeers *peers = sc_look_peers(now, before);
        g_assert_true(sc_look_peers(now, before) == peers);
        for (int i = 0; i < (int)now->elements->len; i++)
            g_assert_true(peers->to_before[i] == SC_NO_ELEMENT || peers->to_now[peers->to_before[i]] == i);
        for (int i = 0; i < (int)before->elements->len; i++)
            g_assert_true(peers->to_now[i] == SC_NO_ELEMENT || peers->to_before[peers->to_now[i]] == i);
        for (int i = 0; i < (int)now->elements->len; i++)
            g_assert_cmpint(sc_look_peers(now, now)->to_before[i], ==, i);
    }
}

/* Where elements read alike they may trade peers, but each keeps one that says the same. */
static void test_insertion(void)
{
    for (guint32 seed = 0; seed < SEEDS; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(GPtrArray) words = random_outline(random);
        g_autoptr(ScLook) before = look_of_words(words);
        int place = g_rand_int_range(random, 1, (int)words->len);
        const char *next = words->pdata[place];
        g_ptr_array_insert(words, place, g_strdup_printf("%.*sh2=new", (int)strspn(next, "."), next));
        g_autoptr(ScLook) now = look_of_words(words);
        const ScPeers *peers = sc_look_peers(now, before);
        for (int i = 0; i < (int)now->elements->len; i++) {
            const char *text = g_array_index(now->elements, ScDrawn, i).text;
            if (*text != '\0' &&
                ((peers->to_before[i] == SC_NO_ELEMENT) != (i == place + 1) || peers->is_renamed[i]))
                g_test_fail_printf("seed %u, element %d", seed, i);
        }
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_set_nonfatal_assertions();
    g_test_add_func("/pairing/elements/by-what-they-say", test_pairing);
    g_test_add_func("/pairing/elements/one-to-one-and-with-themselves", test_one_to_one);
    g_test_add_func("/pairing/elements/survive-an-insertion", test_insertion);
    return g_test_run();
}
