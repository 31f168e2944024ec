#include "model/pairing/peers.h"
#include "model/record/record.h"
#include "model/text.h"

static ScControl *add(ScFacts *facts, const char *name, const ScControl *opener, const char *selector)
{
    GPtrArray *controls = sc_exploration_of(facts)->controls;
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
    sc_record_set(facts, cJSON_CreateArray(), "exploration/controls");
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
        const ScExploration *own = sc_exploration_of(preview);
        g_autoptr(GString) found = g_string_new(NULL);
        for (guint n = 0; n < own->controls->len; n++) {
            const ScControl *theirs =
                sc_control_peer(own, own->controls->pdata[n], sc_exploration_of(reference));
            g_string_append_printf(found, "%s ", theirs != NULL ? theirs->name : "-");
        }
        g_assert_cmpstr(found->str, ==, cases[i][2]);
    }
}

/* A card for each letter, with that letter as its heading and a button "Buy". */
static ScFacts *shop_of(const char *cards, bool is_drawn)
{
    ScFacts *facts = page_of("");
    ScLook *look = sc_look_new();
    sc_facts_put(facts, SC_FACT_LOOK, look, (GDestroyNotify)sc_look_free);
    look->is_whole = is_drawn;
    sc_look_add(look, (ScDrawn){.parent = SC_NO_ELEMENT, .tag = "html"});
    for (const char *at = cards; *at != '\0'; at++) {
        const char name[] = {*at, '\0'};
        int card = sc_look_add(look, (ScDrawn){.tag = "li"});
        sc_look_add(look, (ScDrawn){.parent = card, .tag = "h2", .text = name});
        sc_look_add(look, (ScDrawn){.parent = card, .tag = "button", .text = "Buy", .uid = card});
        add(facts, "Buy", NULL, name)->uid = card;
    }
    return facts;
}

static void test_agrees_with_the_look(void)
{
    for (int is_drawn = 0; is_drawn < 2; is_drawn++) {
        g_autoptr(ScFacts) reference = shop_of("abc", is_drawn);
        g_autoptr(ScFacts) preview = shop_of("ca", is_drawn);
        const ScExploration *own = sc_exploration_of(preview);
        g_assert_cmpstr(sc_control_peer(own, own->controls->pdata[0], sc_exploration_of(reference))->selector,
                        ==, is_drawn ? "c" : "a");
    }
}

static void test_follows_what_presses_reveal(void)
{
    g_autoptr(ScFacts) reference = page_of("Help:Chat");
    g_autoptr(ScFacts) preview = page_of("Help:Chat");
    const ScExploration *own = sc_exploration_of(preview);
    const ScExploration *other = sc_exploration_of(reference);
    const ScControl *ours = add(preview, "Send", own->controls->pdata[1], "button");
    g_assert_null(sc_control_peer(own, ours, other));
    const ScControl *theirs = add(reference, "Send", other->controls->pdata[1], "button");
    g_assert_true(sc_control_peer(own, ours, other) == theirs);
    g_assert_null(sc_control_peer(own, ours, NULL));
}

/* The most that a page lists. */
static void test_many_controls_pair_with_themselves(void)
{
    g_autoptr(ScFacts) page = page_of("");
    const ScExploration *exploration = sc_exploration_of(page);
    for (int i = 0; i < 6000; i++) {
        ScControl control = {.name = "Buy", .label = "Buy", .nth = i, .selector = "button"};
        g_ptr_array_add(exploration->controls, g_memdup2(&control, sizeof control));
    }

    for (guint i = 0; i < 100 * exploration->controls->len; i++) {
        const ScControl *control = exploration->controls->pdata[i % exploration->controls->len];
        g_assert_true(sc_control_peer(exploration, control, exploration) == control);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_set_nonfatal_assertions();
    g_test_add_func("/pairing/pairs-menus-and-their-items", test_pairs_menus_and_their_items);
    g_test_add_func("/pairing/controls-agree-with-the-look", test_agrees_with_the_look);
    g_test_add_func("/pairing/follows-what-presses-reveal", test_follows_what_presses_reveal);
    g_test_add_func("/pairing/many-controls-pair-with-themselves", test_many_controls_pair_with_themselves);
    return g_test_run();
}
