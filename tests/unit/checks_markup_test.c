/* The many spellings of robots directives and of mail and phone links. */
#include "tests/unit/checks_facts.h"

static void test_robots_directives(void)
{
    static const struct {
        const char *directives;
        bool noindex;
    } cases[] = {
        {"NOINDEX", true},
        {"follow,none", true},
        {"noindex nofollow", true},
        {"GoogleBot: none", true},
        {"googlebot: nofollow, noindex", true},
        {"otherbot: nofollow, googlebot: noindex", true},
        {"otherbot: nofollow\nnoindex", true},
        {"max-snippet: 20, noindex", true},
        {"unavailable_after: Friday, 25-Jun-38 15:00:00 PST, noindex", true},
        {"otherbot: noindex", false},
        {"otherbot: nofollow, noindex", false},
        {"googlebot-news: noindex", false},
        {"googlebot: nofollow\nbingbot: none", false},
        {"max-image-preview: none", false},
        {"noimageindex", false},
        {NULL, false},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        if (sc_robots_say_noindex(cases[i].directives) != cases[i].noindex)
            g_test_fail_printf("%s is misread", cases[i].directives);
    }
}

static bool shows_preview(const char *address)
{
    g_autoptr(ScUrl) url = sc_url_parse(address);
    g_autoptr(ScFacts) facts = sc_facts_new(url);
    facts->on_netlify = true;
    facts->header_robots = "noindex";
    return sc_facts_show_preview(facts);
}

static void test_only_a_preview_expects_noindex(void)
{
    g_assert_true(shows_preview("https://deploy-preview-12.shop.example/"));
    g_assert_true(shows_preview("https://cart--shop.netlify.app/"));
    g_assert_false(shows_preview("https://shop.netlify.app/"));
    g_assert_false(shows_preview("https://shop.example/"));
    g_assert_false(shows_preview("https://xn--bcher-kva.example/"));
}

static void expect_links(const char *hrefs, guint findings)
{
    g_auto(GStrv) list = g_strsplit(hrefs, " ", -1);
    for (char **href = list; *href != NULL; href++) {
        g_autofree char *traits = g_strconcat("contacts=", *href, NULL);
        g_autoptr(ScFacts) page = facts_of("/a", traits);
        g_autoptr(ScRun) run = judge((ScFacts *[]){page, NULL}, NULL);
        guint found = 0;
        SC_EACH (const ScFinding, finding, run->findings)
            found += g_str_equal(finding->rule, "link/malformed");
        if (found != findings)
            g_test_fail_printf("%s has %u findings", *href, found);
    }
}

static void test_mail_and_phone_links(void)
{
    expect_links("mailto:MAILTO:a@shop.example mailto: mailto:undefined mailto:help@ mailto:@shop.example "
                 "mailto:a@@shop.example mailto:https://shop.example/ mailto:{{%20site.email%20}} "
                 "mailto:a@shop.example&subject=Hi mailto:tel:5550100 tel:tel:+15550100 tel: tel:null",
                 1);
    expect_links(
        "mailto:a@shop.example,b@shop.example mailto:a@shop.example;%20b@shop.example mailto:?body=Hi "
        "mailto:a@shop.example?cc=b@shop.example&subject=Hi mailto:a%40shop.example mailto:root@localhost "
        "mailto:Help%20%3Ca@shop.example%3E mailto:help%20at%20shop mailto:help[at]shop.example "
        "mailto:help_AT_shop.example tel:+1%20(555)%200100 tel:1-800-FLOWERS tel:*%2306%23 tel://112",
        0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/markup/robots-directives", test_robots_directives);
    g_test_add_func("/markup/only-a-preview-expects-noindex", test_only_a_preview_expects_noindex);
    g_test_add_func("/markup/mail-and-phone-links", test_mail_and_phone_links);
    return g_test_run();
}
