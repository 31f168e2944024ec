#include "sitemap/robots.h"

#include <string.h>

#define ALL "User-agent: *\n"

static bool allows(const char *text, const char *path)
{
    g_autoptr(ScRobots) robots = sc_robots_parse(text, strlen(text));
    g_autofree char *href = g_strconcat("https://shop.example", path, NULL);
    g_autoptr(ScUrl) url = sc_url_parse(href);
    return sc_robots_allows(robots, url);
}

static void test_rules(void)
{
    static const struct {
        const char *text;
        const char *path;
        bool allowed;
    } cases[] = {
        {"", "/a", true},
        {ALL "Disallow: /cart", "/cart/items", false},
        {ALL "Disallow: /cart", "/Cart", true},
        {ALL "Disallow:", "/a", true},
        {ALL "Disallow: /", "/robots.txt", true},
        {ALL "Disallow: /a\nAllow: /a/b", "/a/b/c", true},
        {ALL "Allow: /a\nDisallow: /a/b", "/a/b/c", false},
        {ALL "Disallow: /a\nAllow: /a", "/a", true},
        {ALL "Disallow: /*.pdf$", "/x/y.pdf.pdf", false},
        {ALL "Disallow: /*.pdf$", "/y.pdf?v=1", true},
        {ALL "Disallow: /ab*b$", "/ab", true},
        {ALL "Disallow: /\nAllow: /$", "/", true},
        {ALL "Disallow: /*?sort=", "/list?sort=asc", false},
        {ALL "Disallow: /caf\xC3\xA9", "/caf%c3%a9", false},
        {ALL "Disallow: /%62ag", "/bag", false},
        {ALL "Disallow: /a%2Fb", "/a/b", true},
        {ALL "Disallow: /x-%2A", "/x-*", false},
        {ALL "Disallow: /x-%2A", "/x-y", true},
        {ALL "Disallow: /x-%24", "/x-$", false},
        {"\xEF\xBB\xBF"
         "USER-AGENT : *\rdisallow:/a # why\r",
         "/a", false},
        {"Disallow: /a\n" ALL, "/a", true},
        {ALL "Disallow: /\nUser-agent: SiteCheck/1.0\nDisallow: /b", "/a", true},
        {ALL "Disallow: /\nUser-agent: sitecheck\n", "/a", true},
        {"User-agent: sitecheck-pro\nDisallow: /", "/a", true},
        {"User-agent: sitecheck\nCrawl-delay: 1\nUser-agent: other\nDisallow: /a", "/a", false},
        {"User-agent: sitecheck\nDisallow: /b\nUser-agent: other\nDisallow: /a", "/a", true},
        {"User-agent: sitecheck\nDisallow: /b\n\nUser-agent: sitecheck\nDisallow: /a", "/a", false},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_test_message("%s with %s", cases[i].path, cases[i].text);
        g_assert_cmpint(allows(cases[i].text, cases[i].path), ==, cases[i].allowed);
    }
}

static void test_sitemap_lines(void)
{
    const char *text =
        "sitemap: /a.xml#note\n# Sitemap: /b.xml\nSitemap:\n" ALL "SITEMAP:  https://cdn.example/c \r\n";
    g_autoptr(ScRobots) robots = sc_robots_parse(text, strlen(text));
    const GPtrArray *sitemaps = sc_robots_sitemaps(robots);
    g_assert_cmpuint(sitemaps->len, ==, 2);
    g_assert_cmpstr(sitemaps->pdata[0], ==, "/a.xml");
    g_assert_cmpstr(sitemaps->pdata[1], ==, "https://cdn.example/c");
}

static void test_rule_cut_by_the_limit_is_dropped(void)
{
    g_autofree char *padding =
        g_strnfill(SC_MAX_ROBOTS_BYTES - strlen(ALL "Disallow: /a\nDisallow: /"), '\n');
    g_autofree char *text = g_strconcat(ALL, padding, "Disallow: /a\nDisallow: /private\n", NULL);
    g_assert_false(allows(text, "/a"));
    g_assert_true(allows(text, "/b"));
}

static void test_unreachable_disallows_everything(void)
{
    g_autoptr(ScRobots) robots = sc_robots_new_unreachable();
    g_autoptr(ScUrl) url = sc_url_parse("https://shop.example/");
    g_assert_true(sc_robots_is_unreachable(robots));
    g_assert_false(sc_robots_allows(robots, url));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/robots/rules", test_rules);
    g_test_add_func("/robots/sitemap-lines", test_sitemap_lines);
    g_test_add_func("/robots/rule-cut-by-the-limit-is-dropped", test_rule_cut_by_the_limit_is_dropped);
    g_test_add_func("/robots/unreachable-disallows-everything", test_unreachable_disallows_everything);
    return g_test_run();
}
