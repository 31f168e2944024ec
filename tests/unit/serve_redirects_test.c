#include "serve/netlify/matching.h"

/* The status and the target, or NULL. */
static char *answer_to(const char *rules, ScServerRequest request, bool has_file)
{
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) redirects = sc_redirects_new();
    sc_redirects_read_lines(redirects, rules, (ScRuleFile){"_redirects", warnings});
    g_assert_cmpuint(warnings->len, ==, 0);
    ScRedirectMatch match = sc_redirects_match(redirects, &request, has_file);
    g_autofree char *target = match.target;
    return target != NULL ? g_strdup_printf("%d %s", match.rule->status, target) : NULL;
}

static void test_matching(void)
{
    /* Rules, path, query, and the answer. */
    static const char *const cases[][4] = {
        {"/a /b", "/a/", NULL, "301 /b"},
        {"/a/\t/b  302 # why", "/a", "x=1", "302 /b?x=1"},
        {"/a /b#top", "/a", "x=1", "301 /b?x=1#top"},
        {"/a /b", "/ab", NULL, NULL},
        {"/ /en/", "/a", NULL, NULL},
        {"/ /en/", "/", NULL, "301 /en/"},
        {"/a /first\r\n/a /second", "/a", NULL, "301 /first"},
        {"/news/* /blog/:splat", "/news/2026/x", NULL, "301 /blog/2026/x"},
        {"/news/* /blog/:splat", "/news", NULL, "301 /blog/"},
        {"/news/* /blog/:splat", "/newsletter", NULL, NULL},
        {"/old/* /:splat", "/old//elsewhere.example", NULL, "301 /elsewhere.example"},
        /* As the package @netlify/redirect-matcher answers. */
        {"/:year/:y /p/:year-:y", "/a/b", NULL, "301 /p/a-b"},
        {"/:y/:year /p/:year-:y", "/a/b", NULL, "301 /p/aear-a"},
        {"/blog/:post-id /p/:post-id", "/blog/a", NULL, "301 /p/a"},
        {"/blog/:post /p/:post-id", "/blog/a", NULL, "301 /p/a-id"},
        {"/:slug.html /p/:slug", "/tea.html", NULL, "301 /p/:slug"},
        {"/:slug.html /p/:slug.html", "/tea", NULL, "301 /p/tea"},
        {"/:x/:x /b/:x", "/a/q", NULL, "301 /b/a"},
        {"/v:a /p/:a", "/v1", NULL, NULL},
        {"/docs/*/edit /p/:splat", "/docs/a/b/edit/", NULL, "301 /p/a/b"},
        {"/docs/*/edit /p/:splat", "/docs/edit", NULL, "301 /p/"},
        {"/docs/*/edit /p/:splat", "/docs/a/edit/x/edit", NULL, "301 /p/a/edit/x"},
        {"/docs/*/edit /p/:splat", "/docs/a/view", NULL, NULL},
        {"/docs/*/x/* /p/:splat", "/docs/a/x/b", NULL, "301 /p/a"},
        {"/a* /p/:splat", "/abc/d", NULL, "301 /p/bc/d"},
        {"/a* /p/:splat", "/a/b/", NULL, "301 /p/b/"},
        {"/*.html /p/:splat", "/b.html", NULL, NULL},
        {"/a id=:item-id /b/:item-id", "/a", "id=7", "301 /b/7?id=7"},
        {"/p/:id /x", "/p/", NULL, NULL},
        {"/store id=:id /item/:id", "/store", "a=1&id=7", "301 /item/7?a=1&id=7"},
        {"/store id=:id /item/:id", "/store", "uid=7", NULL},
        {"/store v=2 /new\n/store /old", "/store", "v=1", "301 /old?v=1"},
        {"/café /thé", "/caf%c3%a9", NULL, "301 /th%C3%A9"},
        {"/* /en/:splat\n/* /other", "/en/x", NULL, NULL},
        {"/a/* 200", "/a/x", NULL, "200 /a/x"},
        {"/api/* https://api.example:8443/:splat 200 Sign=KEY", "/api/me", NULL,
         "200 https://api.example:8443/me"},
        {"/ /nz 302 Country=nz\nhttps://old.example/* /x 301!", "/", NULL, NULL},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *answer =
            answer_to(cases[i][0], (ScServerRequest){.path = cases[i][1], .query = cases[i][2]}, false);
        g_assert_cmpstr(answer, ==, cases[i][3]);
    }
}

static void test_conditions(void)
{
    /* A condition, the headers Cookie and Accept-Language, and whether it holds. */
    static const char *const cases[][4] = {
        {"Language=fr,de", NULL, "de-AT,en", "yes"},
        {"Language=de", NULL, NULL, NULL},
        {"Language=de", "a=1; nf_lang=de", "en", "yes"},
        {"Country=US", NULL, NULL, "yes"},
        {"Country=us Language=de", NULL, NULL, NULL},
        {"Country=nz", "nf_country=nz", NULL, "yes"},
        {"Cookie=beta", "beta=1", NULL, "yes"},
        {"Cookie=beta", "alpha=beta", NULL, NULL},
        {"Role=admin", NULL, NULL, NULL},
        {"Role=admin", "nf_jwt=token", NULL, "yes"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *rule = g_strconcat("/a /b 302 ", cases[i][0], NULL);
        g_autofree char *answer = answer_to(
            rule, (ScServerRequest){.path = "/a", .cookies = cases[i][1], .languages = cases[i][2]}, false);
        g_assert_cmpstr(answer, ==, cases[i][3] != NULL ? "302 /b" : NULL);
    }
}

static void test_only_a_forced_rule_beats_a_file(void)
{
    g_autofree char *forced = answer_to("/a /forced 302!", (ScServerRequest){.path = "/a"}, true);
    g_autofree char *shadowed =
        answer_to("/a /plain\n/a /forced 302!", (ScServerRequest){.path = "/a"}, true);
    g_assert_cmpstr(forced, ==, "302 /forced");
    g_assert_null(shadowed);
}

static void test_bad_lines_are_named(void)
{
    static const char *const lines[] = {"/a",          "/a 301",    "/* index.html 200", "/*/*/*/* /b",
                                        "/a /b moved", "/a /b 304", "/.netlify/a /b",    "/a /b Country=nz"};
    for (size_t i = 0; i < G_N_ELEMENTS(lines); i++) {
        g_autofree char *text = g_strconcat("# one\r\n\r\n", lines[i], "\r\n/c /d\r\n", NULL);
        g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
        g_autoptr(GPtrArray) redirects = sc_redirects_new();
        sc_redirects_read_lines(redirects, text, (ScRuleFile){"dist/_redirects", warnings});
        g_assert_cmpuint(redirects->len, ==, 1);
        g_assert_cmpuint(warnings->len, ==, 1);
        g_assert_true(g_str_has_prefix(warnings->pdata[0], "dist/_redirects:3: "));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/redirects/matching", test_matching);
    g_test_add_func("/redirects/conditions", test_conditions);
    g_test_add_func("/redirects/only-a-forced-rule-beats-a-file", test_only_a_forced_rule_beats_a_file);
    g_test_add_func("/redirects/bad-lines-are-named", test_bad_lines_are_named);
    return g_test_run();
}
