#include "sitemap/crawled.h"

#include <string.h>

#define DEV "http://shop.localhost:3000"

static void on_entry(const ScEntry *entry, void *data)
{
    g_string_append_printf(data, "%s ", entry->url);
}

static void expect_listing(ScListingSettings settings, const ScRun *run, const char *expected,
                           const char *omitted)
{
    g_autoptr(GString) listed = g_string_new(NULL);
    settings.on_entry = on_entry;
    settings.data = listed;
    g_autoptr(ScListing) listing = sc_listing_new(&settings);
    sc_crawled_offer(run, listing, settings.for_search_engines);
    g_string_replace(listed, DEV, "", 0);
    g_assert_cmpstr(g_strchomp(listed->str), ==, expected);
    g_autofree char *omissions = sc_listing_describe_omissions(listing);
    g_assert_cmpstr(omissions, ==, omitted);
}

static ScPage *add_page(ScRun *run, const char *url)
{
    ScPage *page = sc_run_add_page(run, url);
    page->final_url = page->url;
    page->status = 200;
    return page;
}

static void test_search_engines_get_only_indexable_pages(void)
{
    g_autoptr(ScRun) run = sc_run_new();
    add_page(run, DEV "/")->seo.canonical = "https://shop.example/";
    add_page(run, DEV "/gone")->status = 404;
    add_page(run, DEV "/draft")->noindex = true;
    add_page(run, DEV "/copy")->seo.canonical = "https://shop.example/";
    add_page(run, DEV "/slash")->seo.canonical = DEV "/slash/";
    add_page(run, DEV "/api/me")->is_file = true;
    add_page(run, DEV "/api/guide");
    add_page(run, DEV "/search?q=x");
    add_page(run, DEV "/#/app");
    add_page(run, DEV "/private");
    sc_run_add_finding(run, &(ScFinding){.rule = "status/soft-404",
                                         .page = add_page(run, DEV "/lost")->url,
                                         .subject = "",
                                         .message = ""});
    const char *rules = "User-agent: *\nDisallow: /private";
    g_autoptr(ScRobots) robots = sc_robots_parse(rules, strlen(rules));
    expect_listing((ScListingSettings){.for_search_engines = true, .robots = robots}, run,
                   "/ /slash /api/guide",
                   "1 disallowed by robots.txt, 1 with an error, 1 soft 404, 1 noindex, 1 with another page "
                   "as canonical, "
                   "1 with a query, 1 with a hash route, 1 below /api/");
    expect_listing((ScListingSettings){.robots = robots}, run,
                   "/ /gone /draft /copy /slash /api/me /api/guide /search?q=x /#/app /private /lost", NULL);
}

static void test_redirect_gives_way_to_its_target(void)
{
    g_autoptr(ScRun) run = sc_run_new();
    add_page(run, DEV "/docs")->final_url = DEV "/docs/";
    add_page(run, DEV "/old")->final_url = DEV "/hidden";
    add_page(run, DEV "/hidden")->noindex = true;
    add_page(run, DEV "/out")->final_url = "https://elsewhere.example/";
    expect_listing((ScListingSettings){.for_search_engines = true}, run, "/docs/", "3 redirected, 1 noindex");
}

static void test_page_first_seen_with_a_query_is_not_lost(void)
{
    g_autoptr(ScRun) run = sc_run_new();
    g_ptr_array_add(add_page(run, DEV "/")->links,
                    (void *)sc_run_intern_link(run, &(ScLink){.url = DEV "/price"}));
    add_page(run, DEV "/price?ref=nav");
    expect_listing((ScListingSettings){.for_search_engines = true}, run, "/ /price", "1 with a query");
}

static void test_keep_does_not_override_exclude(void)
{
    g_autoptr(ScRun) run = sc_run_new();
    add_page(run, DEV "/p?id=1");
    add_page(run, DEV "/pp");
    g_auto(GStrv) keeps = g_strsplit("/p*", " ", -1);
    g_auto(GStrv) excludes = g_strsplit("/pp", " ", -1);
    expect_listing((ScListingSettings){.for_search_engines = true, .keeps = keeps, .excludes = excludes}, run,
                   "/p?id=1", "1 excluded");
}

static void test_base_url_keeps_subdomains_apart(void)
{
    g_autoptr(ScRun) run = sc_run_new();
    add_page(run, DEV "/a");
    add_page(run, "http://www.shop.localhost/a");
    add_page(run, "http://blog.shop.localhost:3000/a");
    g_autoptr(ScUrl) base = sc_url_parse("https://www.shop.example");
    expect_listing((ScListingSettings){.base_url = base, .parent_host = "shop.localhost"}, run,
                   "https://www.shop.example/a https://blog.shop.example/a", NULL);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/listing/search-engines-get-only-indexable-pages",
                    test_search_engines_get_only_indexable_pages);
    g_test_add_func("/listing/redirect-gives-way-to-its-target", test_redirect_gives_way_to_its_target);
    g_test_add_func("/listing/page-first-seen-with-a-query-is-not-lost",
                    test_page_first_seen_with_a_query_is_not_lost);
    g_test_add_func("/listing/keep-does-not-override-exclude", test_keep_does_not_override_exclude);
    g_test_add_func("/listing/base-url-keeps-subdomains-apart", test_base_url_keeps_subdomains_apart);
    return g_test_run();
}
