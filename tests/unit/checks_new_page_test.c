#include "checks/compare/wording.h"
#include "tests/unit/checks_facts.h"

/* The texts have "|" between them. What is in backticks is code. */
static bool shows_stray_value(const char *texts)
{
    g_autoptr(ScFacts) facts = facts_of("/new", "");
    g_autoptr(GRegex) code = g_regex_new("`.*?`", 0, 0, NULL);
    g_auto(GStrv) list = g_strsplit(texts, "|", -1);
    for (char **text = list; *text != NULL; text++) {
        g_autofree char *words = g_regex_replace_literal(code, *text, -1, 0, " ", 0, NULL);
        add_trait(facts, "wording", sc_facts_keep(facts, words));
        add_trait(facts, "p", sc_facts_keep(facts, *text));
    }
    g_autoptr(GArray) found = sc_stray_values_find(facts);
    return found->len > 0;
}

static void test_finds_values(void)
{
    static const char *const pages[] = {
        "Price: $NaN",
        "Order today and save NaN% on everything in our spring catalogue",
        "Ships on Invalid Date",
        "Seller|undefined",
        "Sold by undefined undefined",
        "You have NaN items waiting in your basket",
        "Hello undefined, and welcome back to the best tea shop in town",
        "The parcel was handed to the following carrier: undefined",
        "Dear {{ user.name }}, your order is on its way to you",
        "You have {count} items",
        "Total ${total}",
        "合計 NaN 円",
        "In JavaScript, `0/0` is `NaN`|Course fee: NaN €",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(pages); i++) {
        if (!shows_stray_value(pages[i]))
            g_test_fail_printf("missed: %s", pages[i]);
    }
}

static void test_leaves_what_an_author_wrote(void)
{
    static const char *const pages[] = {
        "In JavaScript, `0/0` is `NaN`, and a missing property is undefined by default.",
        "The sensor reports NaN whenever its cable has come loose",
        "The term is undefined.",
        "What is NaN?",
        "Handling NaN|Test for it with `x is NaN`",
        "Option|Type|Default|open|boolean|undefined",
        "It shows \"undefined\"",
        "Write {{ first_name }} where the placeholder should go",
        "GET /users/{user_id}",
        "The set {a} and the sum x^{max}",
        "Save 20%s of times",
        "nav.home|null",
        "NaNoWriMo starts soon",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(pages); i++) {
        if (shows_stray_value(pages[i]))
            g_test_fail_printf("blamed: %s", pages[i]);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/new-page/finds-values", test_finds_values);
    g_test_add_func("/new-page/leaves-what-an-author-wrote", test_leaves_what_an_author_wrote);
    return g_test_run();
}
