#include "sitemap/protocol.h"
#include "sitemap/write.h"

#define SHOP "https://shop.example"
#define DECLARATION "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
#define NAMESPACE " xmlns=\"http://www.sitemaps.org/schemas/sitemap/0.9\">\n"

static void expect_xml(const ScEntry *entries, size_t count, const char *body)
{
    g_autoptr(GString) xml = g_string_new(NULL);
    g_string_append(xml, sc_xml_head);
    for (size_t i = 0; i < count; i++)
        sc_write_xml_entry(xml, &entries[i]);
    g_string_append(xml, sc_xml_tail);
    g_autofree char *expected = g_strconcat(DECLARATION "<urlset" NAMESPACE, body, "</urlset>\n", NULL);
    g_assert_cmpstr(xml->str, ==, expected);
}

static void test_no_entries(void)
{
    expect_xml(NULL, 0, "");
}

static void test_lastmod_only_when_known(void)
{
    expect_xml(&(ScEntry){.url = SHOP "/a"}, 1, "  <url><loc>" SHOP "/a</loc></url>\n");
    expect_xml(&(ScEntry){.url = SHOP "/a", .lastmod = "2026"}, 1, "  <url><loc>" SHOP "/a</loc></url>\n");
    expect_xml(&(ScEntry){.url = SHOP "/a", .lastmod = "2026-05-01"}, 1,
               "  <url><loc>" SHOP "/a</loc><lastmod>2026-05-01</lastmod></url>\n");
}

static void test_order_is_kept(void)
{
    expect_xml((ScEntry[]){{.url = SHOP "/z"}, {.url = SHOP "/a"}}, 2,
               "  <url><loc>" SHOP "/z</loc></url>\n  <url><loc>" SHOP "/a</loc></url>\n");
}

static void test_everything_is_escaped(void)
{
    expect_xml(&(ScEntry){.url = "http://[::1]/a&b<c>'[1]100%-%20"}, 1,
               "  <url><loc>http://[::1]/a&amp;b%3Cc%3E&apos;%5B1%5D100%25-%20</loc></url>\n");
}

static void test_index_names_its_parts(void)
{
    g_autoptr(GString) xml = g_string_new(NULL);
    sc_write_xml_index(xml, SHOP, "site map.xml", 2);
    g_assert_cmpstr(xml->str, ==,
                    DECLARATION
                    "<sitemapindex" NAMESPACE "  <sitemap><loc>" SHOP "/site%20map-1.xml</loc></sitemap>\n"
                    "  <sitemap><loc>" SHOP "/site%20map-2.xml</loc></sitemap>\n</sitemapindex>\n");
}

static void test_splits_by_count_and_size(void)
{
    ScSplit by_count = {0};
    for (int i = 0; i < SC_MAX_SITEMAP_URLS; i++)
        g_assert_cmpuint(sc_split_place(&by_count, 50), ==, 1);
    g_assert_cmpuint(sc_split_place(&by_count, 50), ==, 2);

    ScSplit by_size = {0};
    g_assert_cmpuint(sc_split_place(&by_size, SC_MAX_SITEMAP_BYTES / 2), ==, 1);
    g_assert_cmpuint(sc_split_place(&by_size, SC_MAX_SITEMAP_BYTES / 2), ==, 2);
}

static void test_json_is_the_stored_format(void)
{
    static const ScEntry entries[] = {
        {.url = SHOP "/", .final_url = SHOP "/", .status = 200, .title = "Tea & \"cake\""},
        {.url = SHOP "/old", .final_url = SHOP "/caf%C3%A9", .status = 200, .depth = 1, .title = "Café"},
        {.url = SHOP "/slow", .depth = 1},
    };
    g_autoptr(GString) json = g_string_new(NULL);
    sc_write_json_head(json, &(ScInventoryMeta){SHOP "/", "crawl", G_N_ELEMENTS(entries), true});
    for (size_t i = 0; i < G_N_ELEMENTS(entries); i++)
        sc_write_json_entry(json, &entries[i], "crawl", i == 0);
    g_string_append(json, sc_json_tail);
    g_autofree char *sample = NULL;
    g_assert_true(g_file_get_contents(SC_SOURCE_DIR "/fixtures/inventory-v1.json", &sample, NULL, NULL));
    g_assert_cmpstr(json->str, ==, sample);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/write/no-entries", test_no_entries);
    g_test_add_func("/write/lastmod-only-when-known", test_lastmod_only_when_known);
    g_test_add_func("/write/order-is-kept", test_order_is_kept);
    g_test_add_func("/write/everything-is-escaped", test_everything_is_escaped);
    g_test_add_func("/write/index-names-its-parts", test_index_names_its_parts);
    g_test_add_func("/write/splits-by-count-and-size", test_splits_by_count_and_size);
    g_test_add_func("/write/json-is-the-stored-format", test_json_is_the_stored_format);
    return g_test_run();
}
