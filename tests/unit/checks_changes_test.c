/* What a release changes in a page's texts and images. */
#include "checks/changes/changes.h"

#include <string.h>

#define SEED 20270102
#define LONG "The leaves are picked by hand before dawn and then dried in the shade for "
#define MORE " days, after which they are packed into tins that keep out the light."

/* Each part is a "#heading", an "@image" or a text. */
static ScFacts *page_of(const char *content)
{
    g_autoptr(ScUrl) url = sc_url_parse("https://shop.example/a");
    ScFacts *facts = sc_facts_new(url);
    sc_facts_put(facts, "outline", &facts->outline, NULL);
    g_auto(GStrv) parts = g_strsplit(content, "|", -1);
    for (char **part = parts; *part != NULL; part++) {
        const char *text = sc_facts_keep(facts, *part);
        ScBlock block = {.text = text + (*text == '#'), .level = *text == '#', .shape = *text == '#'};
        if (*text == '@')
            block = (ScBlock){.kind = SC_BLOCK_IMAGE, .text = "", .source = text + 1};
        g_array_append_val(facts->outline.page_blocks, block);
    }
    return facts;
}

/* `again` is the reference's second load, or NULL. */
static char *changes_between(const char *before, const char *after, const char *again)
{
    g_autoptr(ScFacts) reference = page_of(before);
    g_autoptr(ScFacts) preview = page_of(after);
    g_autoptr(ScFacts) second = again != NULL ? page_of(again) : NULL;
    g_autoptr(ScRun) run = sc_run_new();
    sc_changes_find(&(ScCheck){.run = run,
                               .found = run,
                               .page = sc_run_add_page(run, preview->url->href),
                               .facts = preview,
                               .reference = reference,
                               .reference_again = second != NULL ? second : reference,
                               .condition = SC_CONDITION_WORKING,
                               .reference_condition = SC_CONDITION_WORKING});
    GString *text = g_string_new(NULL);
    SC_EACH_POINTER (const ScChange, change, run->changes)
        g_string_append_printf(text, "%s>%s;", change->before != NULL ? change->before : "",
                               change->after != NULL ? change->after : "");
    return g_string_free(text, FALSE);
}

static void test_texts_and_images(void)
{
    static const char *const cases[][4] = {
        {"Welcome|€9.50", "Hello|€95.00", NULL, "€9.50>€95.00;Welcome>Hello;"},
        {"#Assam|5.50|#Sencha|6.50", "#Assam|6.50|#Sencha|5.50", NULL, "5.50>6.50;6.50>5.50;"},
        {"#Assam|5.50|#Sencha|6.50", "#Sencha|6.50|#Assam|5.50", NULL, ""},
        {"#Assam|5.50", "#Chai|4.00|#Assam|5.50", NULL, ">Chai · 4.00;"},
        {"Ann|Lyon|Bo|Oslo", "1|Ann|Lyon|2|Bo|Oslo", NULL, ">1 · 2;"},
        {"One|Two|Three", "One|Three", NULL, "Two>;"},
        {LONG "3" MORE, LONG "30" MORE, NULL,
         "…before dawn and then dried in the shade for 3 days, after which they are packed into tins…>"
         "…before dawn and then dried in the shade for 30 days, after which they are packed into tins…;"},
        {"Open 9:00 to 17:00", "Open 10:00 to 17:00", NULL, "Open 9:00 to 17:00>Open 10:00 to 17:00;"},
        {"Built 2026-12-01T10:00:03Z|3 March 2026|Dec 5, 2026 at 9:15 am|5 minutes ago|© 2026|Build 3fa9c2d",
         "Built 2027-01-02T08:30:00Z|14 April 2026|Jan 2, 2027 at 1:00 pm|an hour ago|© 2027|Build e01b77a",
         NULL, ""},
        {"12 March 2026: 9.50", "2 May 2026: 95.00", NULL, "12 March 2026: 9.50>2 May 2026: 95.00;"},
        {"12 marbles", "14 marbles", NULL, "12 marbles>14 marbles;"},
        {"Serves 4 people, 2000 kcal", "Serves 6 people, 2000 kcal", NULL,
         "Serves 4 people, 2000 kcal>Serves 6 people, 2000 kcal;"},
        {"7 online|9.50", "9 online|95.00", "8 online|9.50", "9.50>95.00;"},
        {"Tip: warm the pot|End", "Tip: use soft water|End", "Tip: never boil it|End", ""},
        {"Sale|End", "End", "End", ""},
        {"@/a/tea.3fa9c2d1.png|@/old.png", "@/a/tea.e01b77a4.png|@/new.png", NULL, "/old.png>/new.png;"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *changes = changes_between(cases[i][0], cases[i][1], cases[i][2]);
        g_assert_cmpstr(changes, ==, cases[i][3]);
    }
}

static void test_one_edit_is_one_change(void)
{
    static const char *const parts[] = {"#Assam|",   "#Sencha|",  "5.50|",   "6.50|",
                                        "In stock|", "Thé vert|", "@/a.png|"};
    g_autoptr(GRand) random = g_rand_new_with_seed(SEED);
    for (int round = 0; round < 300; round++) {
        g_autoptr(GString) before = g_string_new(NULL);
        for (int n = g_rand_int_range(random, 1, 30); n > 0; n--)
            g_string_append(before, parts[g_rand_int_range(random, 0, G_N_ELEMENTS(parts))]);
        g_autoptr(GString) after = g_string_new(before->str);
        g_autofree char *none = changes_between(before->str, after->str, NULL);
        g_assert_cmpstr(none, ==, "");
        gssize at = g_rand_int_range(random, 0, (int)before->len);
        at += (gssize)strcspn(before->str + at, "|") + 1;
        g_string_insert(before, at, "€9.50|");
        g_string_insert(after, at, "€95.00|");
        g_autofree char *one = changes_between(before->str, after->str, before->str);
        g_assert_cmpstr(one, ==, "€9.50>€95.00;");
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_set_nonfatal_assertions();
    g_test_add_func("/changes/texts-and-images", test_texts_and_images);
    g_test_add_func("/changes/one-edit-is-one-change", test_one_edit_is_one_change);
    return g_test_run();
}
