#include "crawler/frontier/frontier.h"

#define ORIGIN "https://shop.example"

/* A site is written as "/ /a /b;/a /c;/old >/new": each page, then its links. ">" marks where it ends. */
typedef struct {
    const char *sites[SC_SIDE_COUNT];
    const char *prefix;
    const char *sitemap;
    const char *list;
    ScFrontierSettings settings;
    bool has_credentials;
    guint32 seed; /* 0: one page at a time. Else five, finishing in random order. */
} Crawl;

static void add_links(ScFacts *facts, const char *line)
{
    g_auto(GStrv) words = g_strsplit(line, " ", -1);
    for (char **word = words + 1; *word != NULL; word++) {
        ScSeenLink link = {.url = sc_url_resolve(facts->url, *word + (**word == '>'))};
        if (**word == '>') {
            sc_url_free(facts->final_url);
            facts->final_url = link.url;
        } else {
            g_array_append_val(facts->links, link);
        }
    }
}

static void load(const Crawl *crawl, ScCrawlPage *stop)
{
    g_autofree char *start = g_strconcat(sc_url_local(stop->url), " ", NULL);
    for (int side = 0; side < SC_SIDE_COUNT && crawl->sites[side] != NULL; side++) {
        g_autoptr(ScUrl) url = sc_url_on_origin(stop->url, side == 0 ? ORIGIN : "https://live.example");
        g_auto(GStrv) lines = g_strsplit(crawl->sites[side], ";", -1);
        stop->facts[side] = sc_facts_new(url);
        for (char **line = lines; *line != NULL; line++) {
            if (g_str_has_prefix(*line, start))
                add_links(stop->facts[side], *line);
        }
    }
}

static void add_entries(ScFrontier *frontier, const ScUrl *start, const Crawl *crawl)
{
    g_auto(GStrv) pages = g_strsplit(crawl->list != NULL ? crawl->list : start->path, " ", -1);
    for (char **path = pages; *path != NULL; path++) {
        g_autoptr(ScUrl) url = sc_url_resolve(start, *path);
        sc_frontier_add(frontier, url);
    }
    g_auto(GStrv) listed = g_strsplit(crawl->sitemap != NULL ? crawl->sitemap : "", " ", -1);
    for (char **path = listed; *path != NULL; path++) {
        g_autoptr(ScUrl) url = sc_url_resolve(start, *path);
        sc_frontier_add_listed(frontier, SC_SIDE_CHECKED, url);
    }
}

static void drain(ScFrontier *frontier, const Crawl *crawl, GString *outcome)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(crawl->seed);
    g_autoptr(GPtrArray) loading = g_ptr_array_new();
    for (;;) {
        for (ScCrawlPage *next;
             loading->len < (crawl->seed != 0 ? 5 : 1) && (next = sc_frontier_next(frontier));)
            g_ptr_array_add(loading, next);
        if (loading->len == 0)
            return;
        load(crawl,
             g_ptr_array_steal_index(loading, (guint)g_rand_int_range(random, 0, (gint32)loading->len)));
        while (sc_frontier_first(frontier) != NULL && sc_frontier_first(frontier)->facts[0] != NULL) {
            g_autoptr(ScCrawlPage) stop = sc_frontier_take(frontier);
            g_string_append_printf(outcome, "%s ", sc_url_local(stop->url));
        }
    }
}

/* The pages in order, the skipped URLs with their reasons, and the number found. */
static char *outcome_of(Crawl crawl)
{
    g_autofree char *address = g_strconcat(ORIGIN, crawl.prefix, NULL);
    g_autoptr(ScUrl) start = sc_url_parse(address);
    g_auto(GStrv) excludes = g_strsplit("/private/*", " ", -1);
    ScSite site = {.start = start};
    g_autoptr(ScTraffic) traffic = sc_traffic_new(
        &(ScPolicy){.preview = &site, .excludes = excludes, .has_credentials = crawl.has_credentials});
    crawl.settings.scope = (ScScope){.site = &site, .prefix = start->path, .traffic = traffic};
    crawl.settings.exact = crawl.list != NULL;
    crawl.settings.max_pages = crawl.settings.max_pages != 0 ? crawl.settings.max_pages : 50;
    crawl.settings.max_depth = MAX(crawl.settings.max_depth, 1);
    g_autoptr(ScRun) run = sc_run_new();
    ScFrontier *frontier = sc_frontier_new(&crawl.settings, run);
    GString *outcome = g_string_new(NULL);
    add_entries(frontier, start, &crawl);
    drain(frontier, &crawl, outcome);
    SC_EACH (const ScSkipped, skipped, run->skipped)
        g_string_append_printf(outcome, "%s:%s ", skipped->reason, sc_url_text_local(skipped->url));
    g_string_append_printf(outcome, "(%u%s)", run->pages_found, run->truncated ? ", truncated" : "");
    sc_frontier_free(frontier);
    return g_string_free(outcome, FALSE);
}

static void expect(Crawl crawl, const char *wanted)
{
    g_autofree char *outcome = outcome_of(crawl);
    g_assert_cmpstr(outcome, ==, wanted);
}

static void test_leaves_links_that_act(void)
{
    const char *site = "/ /notes/7/delete /admin.php?action=delete&id=9 /admin.php /account/close /logout";
    expect((Crawl){.sites = {site}}, "/ /admin.php /account/close acts:/notes/7/delete "
                                     "acts:/admin.php?action=delete&id=9 sign-out:/logout (3)");
    expect((Crawl){.sites = {"/ /account/close /unsubscribe"},
                   .sitemap = "/account/close",
                   .has_credentials = true},
           "/ /account/close acts:/unsubscribe (2)");
    expect((Crawl){.sites = {"/ /a", "/ /notes/8/delete"}}, "/ /a acts:/notes/8/delete (2)");
}

static void test_names_or_checks_links_that_differ_in_their_query(void)
{
    const char *site = "/ /p?id=1 /p?id=2 /p?id=2#top /p?id=1&utm_source=x /?gclid=1";
    expect((Crawl){.sites = {site}},
           "/ /p?id=1 query:/p?id=2 query:/p?id=1&utm_source=x query:/?gclid=1 (2)");
    expect(
        (Crawl){.sites = {site}, .settings = {.keep_query = true, .ignores_tracking = true, .spread = true}},
        "/ /p?id=1 /p?id=2 (3)");
}

static void test_goes_breadth_first_within_the_limits(void)
{
    const char *site = "/ /b /a;/b /d /a;/a /c;/d /e";
    expect((Crawl){.sites = {site}}, "/ /b /a depth:/d depth:/c (3)");
    expect((Crawl){.sites = {site}, .settings.max_depth = 2}, "/ /b /a /d /c depth:/e (5)");
    expect((Crawl){.sites = {site}, .settings.max_pages = 2}, "/ /b limit:/a depth:/d (3, truncated)");
    expect((Crawl){.sites = {"/ /a"}, .settings.max_pages = 2}, "/ /a (2)");
    expect((Crawl){.sites = {"/ /b"}, .sitemap = "/a /b /"}, "/ /b /a (3)");
}

static void test_keeps_to_the_scope(void)
{
    expect((Crawl){.sites = {"/blog /blog/a /blogger //other.example/blog/b"}, .prefix = "/blog"},
           "/blog /blog/a scope:/blogger (2)");
    expect((Crawl){.sites = {"/ /private/a /logout"}, .sitemap = "/private/b"},
           "/ excluded:/private/a sign-out:/logout excluded:/private/b (1)");
}

static void test_loads_the_first_spelling_of_each_page(void)
{
    const char *site = "/ /a?x=1#top /a?x=2 /%61?x=1 /a/ /#/ /#/b";
    expect((Crawl){.sites = {site}}, "/ /a?x=1 /a/ /#/b query:/a?x=2 (4)");
    expect((Crawl){.sites = {site}, .settings.keep_query = true}, "/ /a?x=1 /a?x=2 /a/ /#/b (5)");
    expect((Crawl){.sites = {"/ >/en/ /en/ /a"}}, "/ /a (2)");
}

static void test_keeps_room_for_pages_that_only_the_reference_links_to(void)
{
    expect((Crawl){.sites = {"/ /a /b /c", "/ /a /gone /b /logout"}, .settings.max_pages = 4},
           "/ /a /b /gone limit:/c sign-out:/logout (5, truncated)");
    expect((Crawl){.sites = {"/ /a /b /c", "/ /c /b /a"}, .settings.max_pages = 4}, "/ /a /b /c (4)");
}

static void test_shards_partition_a_list(void)
{
    static const char *const wanted[] = {"/a /d?x=1 excluded:/private/a scope:/z (2)",
                                         "/b /d?x=2 excluded:/private/a (2)", "/c excluded:/private/a (1)"};
    for (unsigned index = 1; index <= 3; index++)
        expect((Crawl){.sites = {"/a /z /b"},
                       .list = "/a /b /a /private/a /c /d?x=1 /d?x=2",
                       .settings.shard = {index, 3}},
               wanted[index - 1]);
}

static char *random_site(GRand *random)
{
    static const char *const starts[] = {" /", " /", " /", " /", " /?page=", " /#/", " /private/", " >/"};
    GString *site = g_string_new("/ /1 /2 /3");
    for (int page = 1; page < 30; page++) {
        for (int links = g_rand_int_range(random, 0, 7); links > 0; links--) {
            g_string_append(site, starts[g_rand_int_range(random, 0, G_N_ELEMENTS(starts))]);
            g_string_append_printf(site, "%d", g_rand_int_range(random, 1, 30));
        }
        g_string_append_printf(site, ";/%d", page);
    }
    return g_string_free(site, FALSE);
}

static void test_timing_changes_nothing(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (unsigned i = 0; i < 60; i++) {
        g_autofree char *preview = random_site(random);
        g_autofree char *reference = i % 2 == 0 ? random_site(random) : NULL;
        Crawl crawl = {.sites = {preview, reference},
                       .settings = {.max_pages = 4 + i / 2, .max_depth = 1 + i % 5}};
        crawl.settings.spread = i % 3 == 0;
        g_autofree char *in_turn = outcome_of(crawl);
        for (crawl.seed = 1; crawl.seed <= 4; crawl.seed++)
            expect(crawl, in_turn);
    }
}

/* The start page links to `count` pages named by `format`, and then `rest` follows. */
static char *spread_over(const char *format, int count, const char *rest, const char *reference,
                         unsigned max_pages)
{
    g_autoptr(GString) site = g_string_new("/");
    for (int n = 0; n < count; n++) {
        g_auto(GStrv) parts = g_strsplit(format, "N", 2);
        g_string_append_printf(site, " %s%d%s", parts[0], n, parts[1]);
    }
    g_string_append(site, rest);
    char *outcome =
        outcome_of((Crawl){.sites = {site->str, reference},
                           .settings = {.max_pages = max_pages, .max_depth = G_MAXUINT, .spread = true}});
    *strstr(outcome, "limit:") = '\0';
    return outcome;
}

static void test_spread_sees_every_kind_early(void)
{
    static const char *const lists[] = {"/products/tea-N", "/orders/N",   "/orders/N/invoice",
                                        "/a-long-post-N",  "/pageN.html", "/docs/partN/intro"};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        g_autofree char *outcome = spread_over(
            lists[i], 300, " /help/;/help/ /help/a;/help/a /team/a/b;/team/a/b /jobs/1", "/ /gone/a", 100);
        g_auto(GStrv) pages = g_strsplit(g_strchomp(outcome), " ", -1);
        g_assert_cmpuint(g_strv_length(pages), ==, 100);
        g_auto(GStrv) early = g_strsplit(outcome, " ", 37);
        if (!g_strv_contains((const char **)early, "/jobs/1") ||
            !g_strv_contains((const char **)early, "/gone/a"))
            g_test_fail_printf("%s", outcome);
    }
}

static void test_spread_keeps_the_order_of_a_small_site(void)
{
    expect((Crawl){.sites = {"/ /b /a;/b /d;/a /c"}, .settings = {.max_depth = 9, .spread = true}},
           "/ /b /a /d /c (5)");
    expect((Crawl){.sites = {"/ /p/c /p/b /p/a /q/a"}, .settings = {.max_pages = 4, .spread = true}},
           "/ /p/a /q/a /p/b limit:/p/c (5, truncated)");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_set_nonfatal_assertions();
    g_test_add_func("/frontier/goes-breadth-first-within-the-limits",
                    test_goes_breadth_first_within_the_limits);
    g_test_add_func("/frontier/keeps-to-the-scope", test_keeps_to_the_scope);
    g_test_add_func("/frontier/loads-the-first-spelling-of-each-page",
                    test_loads_the_first_spelling_of_each_page);
    g_test_add_func("/frontier/keeps-room-for-the-reference",
                    test_keeps_room_for_pages_that_only_the_reference_links_to);
    g_test_add_func("/frontier/shards-partition-a-list", test_shards_partition_a_list);
    g_test_add_func("/frontier/timing-changes-nothing", test_timing_changes_nothing);
    g_test_add_func("/frontier/spread-sees-every-kind-early", test_spread_sees_every_kind_early);
    g_test_add_func("/frontier/spread-keeps-the-order-of-a-small-site",
                    test_spread_keeps_the_order_of_a_small_site);
    g_test_add_func("/frontier/leaves-links-that-act", test_leaves_links_that_act);
    g_test_add_func("/frontier/names-or-checks-links-that-differ-in-their-query",
                    test_names_or_checks_links_that_differ_in_their_query);
    return g_test_run();
}
