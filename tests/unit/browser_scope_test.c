#include "browser/traffic/scope.h"

static void test_takes_the_prefix_from_the_start_url(void)
{
    static const struct {
        const char *start;
        const char *path;
        bool within;
    } cases[] = {
        {"/", "/a/b", true},
        {"/blog", "/blog/a", true},
        {"/blog", "/blogger", false},
        {"/blog/", "/blog", true},
        {"/blog", "/Blog/a", false},
        {"/blog/a", "/blog", false},
        {"/docs/index.html", "/docs/a", true},
        {"/docs/index.html", "/a", false},
        {"/docs/v1.2", "/docs/v1.3", false},
        {"/café", "/caf%c3%a9/a", true},
        {"/blog", "/blog%2Fa", false},
    };
    g_autoptr(ScUrl) base = sc_url_parse("https://shop.example");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(ScUrl) start = sc_url_resolve(base, cases[i].start);
        g_autofree char *prefix = sc_scope_prefix_of(start);
        if (sc_path_is_within(cases[i].path, prefix) != cases[i].within)
            g_test_fail_printf("%s from %s", cases[i].path, cases[i].start);
    }
}

static void test_follows_subdomains_only_on_request(void)
{
    static const struct {
        const char *link;
        bool by_default;
        bool on_request;
    } cases[] = {{"/a", true, true},
                 {"//docs.shop.example", false, true},
                 {"//myshop.example", false, false},
                 {"//shop.example.other.example", false, false}};
    g_autoptr(ScUrl) start = sc_url_parse("https://shop.example");
    ScSite site = {.start = start};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(ScUrl) url = sc_url_resolve(start, cases[i].link);
        g_assert_cmpint(sc_scope_is_internal(&(ScScope){.site = &site}, url), ==, cases[i].by_default);
        g_assert_cmpint(sc_scope_is_internal(&(ScScope){.site = &site, .include_subdomains = true}, url), ==,
                        cases[i].on_request);
    }
}

static bool allows_all_but(const void *path, const ScUrl *url)
{
    return !g_str_equal(url->path, path);
}

static void test_names_why_a_url_is_never_requested(void)
{
    static const char *const cases[][2] = {
        {"/admin/a/b", "excluded"},   {"/%61dmin/a", "excluded"},
        {"/a/b.zip?x=1", "excluded"}, {"/café", "excluded"},
        {"/administer", NULL},        {"/users/sign_out", "sign-out"},
        {"/notes/7/delete", "acts"},  {"/notes/7?_method=delete", "acts"},
        {"/cart", "robots"},          {"//docs.shop.example/cart", NULL},
    };
    g_autoptr(ScUrl) start = sc_url_parse("https://shop.example");
    g_auto(GStrv) excludes = g_strsplit("/admin/* *.zip /café", " ", -1);
    ScSite site = {.start = start};
    g_autoptr(ScTraffic) traffic = sc_traffic_new(&(ScPolicy){.preview = &site, .excludes = excludes});
    traffic->policy.robots[0] = "/cart";
    traffic->policy.robots_allow = allows_all_but;
    ScScope scope = {.site = &site, .traffic = traffic};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(ScUrl) url = sc_url_resolve(start, cases[i][0]);
        g_assert_cmpstr(sc_scope_ban(&scope, url, false), ==, cases[i][1]);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/scope/takes-the-prefix-from-the-start-url", test_takes_the_prefix_from_the_start_url);
    g_test_add_func("/scope/follows-subdomains-only-on-request", test_follows_subdomains_only_on_request);
    g_test_add_func("/scope/names-why-a-url-is-never-requested", test_names_why_a_url_is_never_requested);
    return g_test_run();
}
