/* What the pass look works out without a browser: CSS values, and which elements of two pages are the same.
 */
#include "checks/look/scene/build.h"
#include "checks/look/scene/pairing.h"
#include "model/pairing/generated.h"

#include <string.h>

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
        g_autoptr(ScScene) now = sc_scene_new(now_look);
        g_autoptr(ScScene) before = sc_scene_new(before_look);
        g_autoptr(ScPeers) peers = sc_peers_new(now, before);
        g_autoptr(GString) found = g_string_new(NULL);
        for (int at = 2; at < now->count; at++)
            g_string_append_printf(found, "%s%d", at > 2 ? " " : "", peers->to_before[at]);
        g_assert_cmpstr(found->str, ==, cases[i][2]);
    }
}

static void test_values_for_people(void)
{
    static const char *const cases[][2] = {
        {"rgb(13, 110, 253)", "#0d6efd"},
        {"rgba(0, 0, 0, 0)", "transparent"},
        {"rgba(0, 0, 0, 0.5) 0px 2px", "#00000080 0px 2px"},
        {"url(\"https://a.example/img/hero-B4x9Qz1a.png?v=2\")", "url(hero)"},
        {"url(\"cut", "url(cut)"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text = sc_css_for_people(cases[i][0]);
        g_assert_cmpstr(text, ==, cases[i][1]);
    }
}

static void test_contrast(void)
{
    ScColour white = sc_colour_parse("rgb(255, 255, 255)");
    g_assert_cmpfloat_with_epsilon(sc_colour_contrast(sc_colour_parse("rgb(0, 0, 0)"), white), 21, 0.01);
    g_assert_cmpfloat_with_epsilon(sc_colour_contrast(white, sc_colour_parse("rgb(118, 118, 118)")), 4.54,
                                   0.01);
    g_assert_cmpfloat(
        sc_colour_contrast(sc_colour_over(sc_colour_parse("rgba(0, 0, 0, 0.05)"), white), white), <, 1.2);
}

static void test_colours_stay_in_subjects(void)
{
    g_autofree char *subject = sc_stable_subject("background #0d6efd → #dc354580");
    g_assert_cmpstr(subject, ==, "background #0d6efd → #dc354580");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_set_nonfatal_assertions();
    g_test_add_func("/look/pairs-elements-by-what-they-say", test_pairing);
    g_test_add_func("/look/puts-values-in-words", test_values_for_people);
    g_test_add_func("/look/contrast-is-wcags", test_contrast);
    g_test_add_func("/look/colours-stay-in-subjects", test_colours_stay_in_subjects);
    return g_test_run();
}
