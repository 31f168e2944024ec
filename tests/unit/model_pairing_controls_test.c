#include "model/gathered/press.h"
#include "model/pairing/controls.h"
#include "model/text.h"

static ScControl *add(ScFacts *facts, const char *name, const ScControl *opener, const char *selector)
{
    GPtrArray *controls = sc_pressing_of(facts)->controls;
    g_autofree char *label = sc_text_fold_digits(name);
    ScControl control = {.name = sc_facts_keep(facts, name),
                         .label = sc_facts_keep(facts, label),
                         .selector = sc_facts_keep(facts, selector),
                         .opener = opener};
    for (guint i = 0; i < controls->len; i++) {
        const ScControl *earlier = controls->pdata[i];
        control.nth += earlier->opener == opener && g_str_equal(earlier->label, label);
    }
    g_ptr_array_add(controls, g_memdup2(&control, sizeof control));
    return controls->pdata[controls->len - 1];
}

/* A bar of menus, each "NAME:ITEM", with spaces between them. */
static ScFacts *page_of(const char *bar)
{
    g_autoptr(ScUrl) url = sc_url_parse("https://shop.example/");
    ScFacts *facts = sc_facts_new(url);
    sc_pressing_put(facts);
    g_auto(GStrv) menus = g_strsplit(bar, " ", -1);
    for (int i = 0; menus[i] != NULL; i++) {
        g_auto(GStrv) names = g_strsplit(menus[i], ":", 2);
        g_autofree char *button = g_strdup_printf("li:nth-of-type(%d) > button", i + 1);
        g_autofree char *item = g_strdup_printf("li:nth-of-type(%d) > a", i + 1);
        add(facts, names[1], add(facts, names[0], NULL, button), item);
    }
    return facts;
}

static void test_pairs_menus_and_their_items(void)
{
    /* The reference, the preview, and the peer of each of the preview's controls. */
    static const char *const cases[][3] = {
        {"3:Chat 15:Orders", "15:Orders", "15 Orders "},
        {"3:Chat 15:Orders", "14:Orders", "3 - "},
        {"icon:Chat icon:Orders", "icon:Orders", "icon - "},
        {"Help:Chat Shop:Orders", "Store:Orders", "- - "},
        {"15:Orders", "3:Chat 15:Orders", "- - 15 Orders "},
        {"2:Chat 3:Orders", "3:Chat 4:Orders", "2 Chat 3 Orders "},
        {"Help:Chat Shop:Orders", "Support:Talk Shop:Orders", "Help Chat Shop Orders "},
        {"Help:Chat Shop:Orders", "Help:Talk", "Help Chat "},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(ScFacts) reference = page_of(cases[i][0]);
        g_autoptr(ScFacts) preview = page_of(cases[i][1]);
        const ScPressing *own = sc_pressing_of(preview);
        g_autoptr(GString) found = g_string_new(NULL);
        for (guint n = 0; n < own->controls->len; n++) {
            const ScControl *theirs =
                sc_control_peer(own, own->controls->pdata[n], sc_pressing_of(reference));
            g_string_append_printf(found, "%s ", theirs != NULL ? theirs->name : "-");
        }
        g_assert_cmpstr(found->str, ==, cases[i][2]);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_set_nonfatal_assertions();
    g_test_add_func("/pairing/pairs-menus-and-their-items", test_pairs_menus_and_their_items);
    return g_test_run();
}
