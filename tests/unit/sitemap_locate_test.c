#include "sitemap/read/locate.h"

static void expect_as_parsed(ScLocator *locator, const char *address)
{
    g_autoptr(ScUrl) parsed = sc_url_parse(address);
    g_assert_nonnull(sc_locate(locator, "https://shop.example/"));
    const ScUrl *url = sc_locate(locator, address);
    g_assert_cmpint(url != NULL, ==, parsed != NULL);
    if (url == NULL)
        return;
    g_assert_cmpstr(url->href, ==, parsed->href);
    g_assert_cmpstr(url->origin, ==, parsed->origin);
    g_assert_cmpstr(url->path, ==, parsed->path);
    g_assert_cmpstr(url->query, ==, parsed->query);
}

static void test_shortcut_agrees_with_the_parser(void)
{
    static const char *const patterns[] = {"?",       "?a",    "/?",       "/a?b",
                                           "/a/?./b", "/a/.?", "/a/%2?/b", "/a/?2E%2e/b"};
    g_auto(ScLocator) locator = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(patterns); i++) {
        for (int byte = 1; byte <= G_MAXUINT8; byte++) {
            g_autofree char *address = g_strconcat("https://shop.example", patterns[i], NULL);
            expect_as_parsed(&locator, g_strdelimit(address, "?", (char)byte));
        }
    }
}

static void test_moves_onto_an_origin(void)
{
    g_auto(ScLocator) locator = {.origin = "http://localhost:3000"};
    g_assert_cmpstr(sc_locate(&locator, "https://shop.example/a")->href, ==, "http://localhost:3000/a");
    g_assert_cmpstr(sc_locate(&locator, "https://shop.example/b")->href, ==, "http://localhost:3000/b");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/locate/shortcut-agrees-with-the-parser", test_shortcut_agrees_with_the_parser);
    g_test_add_func("/locate/moves-onto-an-origin", test_moves_onto_an_origin);
    return g_test_run();
}
