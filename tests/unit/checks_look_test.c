/* How the pass look reads CSS values. */
#include "checks/look/scene/css.h"
#include "model/pairing/generated.h"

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
    g_test_add_func("/look/puts-values-in-words", test_values_for_people);
    g_test_add_func("/look/contrast-is-wcags", test_contrast);
    g_test_add_func("/look/colours-stay-in-subjects", test_colours_stay_in_subjects);
    return g_test_run();
}
