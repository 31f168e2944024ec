#include "tests/unit/checks_facts.h"

typedef struct {
    const char *reference;
    const char *preview;
    const char *subjects;
} Case;

/* The texts have "|" between them. */
static ScFacts *page_of(const char *texts)
{
    ScFacts *facts = facts_of("/a", "");
    g_auto(GStrv) list = g_strsplit(texts, "|", -1);
    for (char **text = list; *text != NULL; text++) {
        add_trait(facts, "wording", sc_facts_keep(facts, *text));
        add_trait(facts, "p", sc_facts_keep(facts, *text));
    }
    return facts;
}

static void expect(const Case *cases, size_t count)
{
    for (const Case *each = cases; each < cases + count; each++) {
        g_autoptr(ScFacts) reference = page_of(each->reference);
        g_autoptr(ScFacts) preview = page_of(each->preview);
        g_autoptr(ScRun) run = judge((ScFacts *[]){preview, NULL}, reference);
        g_autoptr(GString) found = g_string_new(NULL);
        SC_EACH (const ScFinding, finding, run->findings) {
            if (finding->severity > SC_SEVERITY_INFO)
                g_string_append_printf(found, "%s%s", found->len > 0 ? "|" : "", finding->subject);
        }
        if (!g_str_equal(found->str, each->subjects))
            g_test_fail_printf("%s: got \"%s\", want \"%s\"", each->preview, found->str, each->subjects);
    }
}

static void test_names_what_took_the_place_of_words(void)
{
    static const Case cases[] = {
        {"Peas|$2.50|Beans|$2.50", "Peas|$NaN|Beans|$2.50", "NaN"},
        {"Weight: 20g", "Weight: NaNg", "NaN"},
        {"Order 1041 was sent by Ann on Monday", "Order 7 was sent by undefined on Monday", "undefined"},
        {"Shop|Hello, Ann", "Shop|Welcome back, undefined", "undefined"},
        {"Sold by Ann Lee", "Sold by null null", "null"},
        {"Posted on 3 May 2026", "Posted on Invalid Date", "Invalid Date"},
        {"You have 3 items", "You have {{ count }} items", "{{ count }}"},
        {"You have 3 items", "You have {count} items", "{count}"},
        {"You have 3 items", "You have %d items", "%d"},
        {"合計 300 円", "合計 NaN 円", "NaN"},
        {"Our seeds|Sow them in spring, and keep them moist", "shop.seeds.heading|shop.seeds.intro",
         "shop.seeds.heading|shop.seeds.intro"},
        {"Start Über uns Kontakt", "Start nav.about Kontakt", "nav.about"},
        {"Shop|Checkout", "Shop|cart.checkout", "cart.checkout"},
        {"Shop|Save", "Shop|common:save", "common:save"},
        {"Shop|Pay now", "Shop|CHECKOUT_BUTTON", "CHECKOUT_BUTTON"},
        {"Shop|Pay now", "Shop|Translation missing: de.pay", "Translation missing: de.pay"},
        {"null is no value|Owner|Ann", "null is no value|Owner|null", "null"},
    };
    expect(cases, G_N_ELEMENTS(cases));
}

static void test_leaves_what_an_author_wrote(void)
{
    static const Case cases[] = {
        {"Values|Text", "Values|null|undefined|NaN|Text", ""},
        {"Notes|It gives nothing when the list is empty", "Notes|An empty list now makes it return null", ""},
        {"Notes|The result is undefined here", "Notes|The result is undefined there", ""},
        {"Price|NaN", "Price|NaN|Tax", ""},
        {"Visit|our shop", "Visit|shop.example.com", ""},
        {"Write to|the team", "Write to|first.last@mail.example.org", ""},
        {"Get|the manual", "Get|user_guide_v2.pdf", ""},
        {"Made with|Python", "Made with|Node.js", ""},
        {"Version|next", "Version|v1.2.3", ""},
        {"Owner|Ann Lee", "Owner|john.doe", ""},
        {"Next|os.path.join", "Next|os.path.split", ""},
        {"Cook|Rice", "Cook|Naan by NaNoWriMo", ""},
        {"Sale|Half price", "Sale|50%discount", ""},
    };
    expect(cases, G_N_ELEMENTS(cases));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/broken-text/names-what-took-the-place-of-words",
                    test_names_what_took_the_place_of_words);
    g_test_add_func("/broken-text/leaves-what-an-author-wrote", test_leaves_what_an_author_wrote);
    return g_test_run();
}
