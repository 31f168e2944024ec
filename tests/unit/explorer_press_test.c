#include "explorer/press/choice.h"
#include "model/pairing/controls.h"

/* Each letter is a control of that kind, at the place that its index gives. */
static ScFacts *page_with(const char *kinds)
{
    g_autoptr(ScUrl) url = sc_url_parse("https://shop.example");
    ScFacts *facts = sc_facts_new(url);
    ScPressing *pressing = sc_pressing_put(facts);
    for (const char *at = kinds; *at != '\0'; at++) {
        const char *kind = sc_facts_keep(facts, (char[]){*at, '\0'});
        ScControl control = {.name = kind,
                             .label = kind,
                             .kind = kind,
                             .address = "",
                             .selector = sc_facts_keep(facts, (char[]){(char)('0' + (at - kinds)), '\0'})};
        for (const char *earlier = kinds; earlier < at; earlier++)
            control.nth += *earlier == *at;
        g_ptr_array_add(pressing->controls, g_memdup2(&control, sizeof control));
    }
    return facts;
}

static void test_samples_like_controls(void)
{
    static const struct {
        const char *controls;
        const char *chosen;
        unsigned repeated, over_limit;
    } pages[] = {{"aaaaab", "aaab", 2, 0}, {"aabcde", "acde", 0, 2}, {"abc", "bc", 1, 0}, {"abc", "", 3, 0}};
    g_autoptr(ScChooser) chooser = sc_chooser_new(4, false);
    for (size_t i = 0; i < G_N_ELEMENTS(pages); i++) {
        g_autoptr(ScFacts) facts = page_with(pages[i].controls);
        g_autoptr(GPtrArray) chosen = sc_chooser_choose(chooser, sc_pressing_of(facts), NULL);
        g_autoptr(GString) names = g_string_new(NULL);
        for (guint n = 0; n < chosen->len; n++)
            g_string_append(names, ((const ScControl *)chosen->pdata[n])->name);
        g_assert_cmpstr(names->str, ==, pages[i].chosen);
        g_assert_cmpuint(sc_pressing_of(facts)->left[SC_LEFT_REPEATED], ==, pages[i].repeated);
        g_assert_cmpuint(sc_pressing_of(facts)->left[SC_LEFT_LIMIT], ==, pages[i].over_limit);
    }
}

static void test_pairs_moved_and_renamed_controls(void)
{
    g_autoptr(ScFacts) preview = page_with("nbxa");
    g_autoptr(ScFacts) reference = page_with("abc");
    const char *const partners[] = {NULL, "b", "c", "a"};
    const ScPressing *own = sc_pressing_of(preview);
    for (guint i = 0; i < own->controls->len; i++) {
        const ScControl *theirs = sc_control_peer(own, own->controls->pdata[i], sc_pressing_of(reference));
        g_assert_cmpstr(theirs != NULL ? theirs->name : NULL, ==, partners[i]);
    }
}

static void test_discounts_what_follows_any_press(void)
{
    static const struct {
        unsigned here, there;
        bool dead;
    } cases[] = {
        {0, SC_EFFECT_SHOWS, true},
        {0, 0, false},
        {SC_EFFECT_ASKS, SC_EFFECT_SHOWS, false},
        {SC_EFFECT_BEACON, SC_EFFECT_BEACON | SC_EFFECT_SHOWS, true},
        {SC_EFFECT_BEACON, SC_EFFECT_ASKS, false},
        {SC_EFFECT_CLOSES, SC_EFFECT_CLOSES, false},
        {0, SC_EFFECT_CLOSES, true},
    };
    const ScControl control = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        if (sc_press_seems_dead(&(ScPress){.control = &control, .effects = cases[i].here},
                                &(ScPress){.control = &control, .effects = cases[i].there}) != cases[i].dead)
            g_test_fail_printf("case %zu", i);
    }
}

static void test_revealed_control_inherits_risk(void)
{
    g_autoptr(ScChooser) chooser = sc_chooser_new(1, true);
    ScControl opener = {.name = "Delete", .address = ""};
    ScControl yes = {.name = "Yes", .address = ""};
    g_assert_cmpint(sc_chooser_risk(chooser, &yes), ==, SC_RISK_NONE);
    yes.opener = &opener;
    g_assert_cmpint(sc_chooser_risk(chooser, &yes), ==, SC_RISK_DESTROYS);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/press/samples-like-controls", test_samples_like_controls);
    g_test_add_func("/press/pairs-moved-and-renamed-controls", test_pairs_moved_and_renamed_controls);
    g_test_add_func("/press/discounts-what-follows-any-press", test_discounts_what_follows_any_press);
    g_test_add_func("/choice/revealed-control-inherits-risk", test_revealed_control_inherits_risk);
    return g_test_run();
}
