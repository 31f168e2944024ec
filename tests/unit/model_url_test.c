#include "model/error.h"
#include "model/identity.h"

typedef struct {
    const char *first;
    const char *second;
    bool related;
} Pair;

static const char *href_of(const ScUrl *url)
{
    return url != NULL ? url->href : NULL;
}

static void test_parses(void)
{
    static const char *const cases[][2] = {
        {" HTTP://Shop.Example:80\n", "http://shop.example/"},
        {"https://shop.example:80/a b?c d#e f", "https://shop.example:80/a%20b?c%20d#e%20f"},
        {"https://user:secret@shop.example/", "https://shop.example/"},
        {"https://bücher.example/é", "https://xn--bcher-kva.example/%C3%A9"},
        {"http://shop.example\\a\\%2E%2e\\b/./c", "http://shop.example/b/c"},
        {"http://0x7f.1./", "http://127.0.0.1/"},
        {"http://[0::FFFF:127.0.0.1]:3000", "http://[::ffff:7f00:1]:3000/"},
        {"http://127.0.0.256/", NULL},
        {"http://shop.example:65536/", NULL},
        {"http://", NULL},
        {"ftp://shop.example/", NULL},
        {"/a", NULL},
        {NULL, NULL},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(ScUrl) url = sc_url_parse(cases[i][0]);
        g_assert_cmpstr(href_of(url), ==, cases[i][1]);
    }
}

static void test_resolves(void)
{
    static const char *const cases[][2] = {
        {"", "https://shop.example/a/b?q"},
        {"#x", "https://shop.example/a/b?q#x"},
        {"?r", "https://shop.example/a/b?r"},
        {"c", "https://shop.example/a/c"},
        {".", "https://shop.example/a/"},
        {"../../../c", "https://shop.example/c"},
        {"/c", "https://shop.example/c"},
        {"https:c", "https://shop.example/a/c"},
        {"//cdn.example/c", "https://cdn.example/c"},
        {"/\\cdn.example", "https://cdn.example/"},
        {"http:cdn.example", "http://cdn.example/"},
        {"mailto:shop@shop.example", NULL},
        {"javascript:void(0)", NULL},
    };
    g_autoptr(ScUrl) base = sc_url_parse("https://shop.example/a/b?q#f");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(ScUrl) url = sc_url_resolve(base, cases[i][0]);
        g_assert_cmpstr(href_of(url), ==, cases[i][1]);
    }
}

static void test_chooses_the_scheme_a_user_left_out(void)
{
    static const char *const cases[][2] = {
        {"localhost:3000", "http://localhost:3000/"},
        {"app.localhost/a", "http://app.localhost/a"},
        {"192.0.2.1:8080", "http://192.0.2.1:8080/"},
        {"[::1]:5173", "http://[::1]:5173/"},
        {"shop.example/blog", "https://shop.example/blog"},
        {"localhost.example", "https://localhost.example/"},
        {"shop.example/@ann?to=http://a.example", "https://shop.example/@ann?to=http://a.example"},
        {"HTTP://shop.example", "http://shop.example/"},
        {"https://localhost", "https://localhost/"},
        {"ftp://shop.example", NULL},
        {"./dist", NULL},
        {"", NULL},
        {"https://ann:secret@shop.example", NULL},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(ScUrl) url = sc_url_from_user(cases[i][0], &error);
        g_assert_cmpstr(href_of(url), ==, cases[i][1]);
        g_assert_true(url != NULL || g_error_matches(error, SC_ERROR, SC_ERROR_INPUT));
        g_assert_true(url != NULL || g_strrstr(error->message, "secret") == NULL);
    }
}

static void expect_pairs(bool (*relation)(const ScUrl *, const ScUrl *), const Pair *pairs, size_t count)
{
    g_autoptr(ScUrl) base = sc_url_parse("https://shop.example/");
    for (const Pair *pair = pairs; pair < pairs + count; pair++) {
        g_autoptr(ScUrl) first = sc_url_resolve(base, pair->first);
        g_autoptr(ScUrl) second = sc_url_resolve(base, pair->second);
        if (relation(first, second) != pair->related || relation(second, first) != pair->related)
            g_test_fail_printf("%s and %s", pair->first, pair->second);
    }
}

static bool same_key(const ScUrl *a, const ScUrl *b, bool keep_query)
{
    g_autofree char *first = sc_url_key(a, keep_query);
    g_autofree char *second = sc_url_key(b, keep_query);
    return g_str_equal(first, second);
}

static bool same_page(const ScUrl *a, const ScUrl *b)
{
    return same_key(a, b, false);
}

static bool same_page_by_query(const ScUrl *a, const ScUrl *b)
{
    return same_key(a, b, true);
}

static void test_identifies_pages(void)
{
    static const Pair pairs[] = {
        {"/a#top", "/a", true},     {"/a?x=1", "/a?x=2", true}, {"/%7eann", "/~ann", true},
        {"/é", "/%c3%a9", true},    {"/#/", "/", true},         {"/#/a?x=1", "/#/a", true},
        {"/#/a#top", "/#/a", true}, {"/#/a", "/#/b", false},    {"/#!a", "/", false},
        {"/a/", "/a", false},       {"/A", "/a", false},        {"/a%2Fb", "/a/b", false},
    };
    static const Pair by_query[] = {
        {"/a?x=1", "/a?x=2", false},  {"/#/a?x=1", "/#/a", false},   {"/a?", "/a", true},
        {"/a?x=%41", "/a?x=A", true}, {"/a?x=%26", "/a?x=&", false},
    };
    expect_pairs(same_page, pairs, G_N_ELEMENTS(pairs));
    expect_pairs(same_page_by_query, by_query, G_N_ELEMENTS(by_query));
}

static void test_loads_hash_routes_but_no_other_fragment(void)
{
    static const char *const cases[][2] = {{"http://shop.example/a?x=1#top", "http://shop.example/a?x=1"},
                                           {"http://shop.example/#/a?x=1", "http://shop.example/#/a?x=1"},
                                           {"http://shop.example/#!a", "http://shop.example/#!a"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(ScUrl) url = sc_url_parse(cases[i][0]);
        g_autofree char *href = sc_url_page_href(url);
        g_assert_cmpstr(href, ==, cases[i][1]);
    }
}

static void test_knows_cosmetic_differences(void)
{
    static const Pair paths[] = {
        {"/a", "/a/", true}, {"/a.html", "/a", true}, {"/a/index.html", "/a", true}, {"/É", "/é", true},
        {"/a", "/b", false}, {"/a.pdf", "/a", false}, {"/#/a", "/#/b", false},       {"/a/b", "/ab", false},
    };
    static const Pair origins[] = {
        {"/", "http://shop.example", true},        {"/", "https://www.shop.example", true},
        {"/", "https://blog.shop.example", false}, {"/", "https://shop.example:8443", false},
        {"/", "https://wwwshop.example", false},
    };
    expect_pairs(sc_url_similar_paths, paths, G_N_ELEMENTS(paths));
    expect_pairs(sc_url_similar_origins, origins, G_N_ELEMENTS(origins));
}

static void test_parse_and_key_are_idempotent(void)
{
    static const char *const pieces[] = {"/",   "/",   "\\",  ".",  "..", "%2e", "%2F", "%",  "%25",
                                         "%41", "%00", "%ff", "2e", "?",  "#",   "#/",  "#!", "a",
                                         "é",   " ",   "'",   "\"", "|",  "[",   "@",   ":",  "\x01"};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < 20000; i++) {
        g_autoptr(GString) text = g_string_new("http://shop.example/");
        for (int count = g_rand_int_range(random, 1, 10); count > 0; count--)
            g_string_append(text, pieces[g_rand_int_range(random, 0, G_N_ELEMENTS(pieces))]);
        g_autoptr(ScUrl) url = sc_url_parse(text->str);
        g_autoptr(ScUrl) again = sc_url_parse(url->href);
        g_assert_cmpstr(again->href, ==, url->href);
        g_autofree char *key = sc_url_key(url, i % 2 == 0);
        g_autofree char *key_of_key = sc_url_text_key(key, i % 2 == 0);
        g_assert_cmpstr(key_of_key, ==, key);
    }
}

static void test_finds_the_ids_in_a_route(void)
{
    static const char *const cases[][2] = {
        {"/orders/1041/items/7", "/orders/:id/items/:id"},
        {"/u/123e4567-e89b-12d3-a456-426614174000", "/u/:id"},
        {"/commit/9fceb02", "/commit/:id"},
        {"/commit/9fceb02.patch", "/commit/:id.patch"},
        {"/c/cus_N3fFr8Fe2Uf", "/c/:id"},
        {"/c/01ARZ3NDEKTSV4RRFFQ69G5FAV", "/c/:id"},
        {"/#/orders/ORD-1041", "/#/orders/:id"},
        {"/news/17.html?id=5&tab=all", "/news/:id?id=:id&tab=all"},
        {"/posts/top-10-teas-of-2025", "/posts/top-10-teas-of-2025"},
        {"/docs/v2/oauth2/base64url/defaced", "/docs/v2/oauth2/base64url/defaced"},
        {"/whatsnew/3.11.html", "/whatsnew/3.11.html"},
    };
    g_autoptr(ScUrl) base = sc_url_parse("https://shop.example/");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(ScUrl) url = sc_url_resolve(base, cases[i][0]);
        g_autofree char *route = sc_url_pattern(url, true);
        g_assert_cmpstr(route, ==, cases[i][1]);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/url/parses", test_parses);
    g_test_add_func("/url/resolves", test_resolves);
    g_test_add_func("/url/chooses-the-scheme-a-user-left-out", test_chooses_the_scheme_a_user_left_out);
    g_test_add_func("/url/identifies-pages", test_identifies_pages);
    g_test_add_func("/url/loads-hash-routes-but-no-other-fragment",
                    test_loads_hash_routes_but_no_other_fragment);
    g_test_add_func("/url/knows-cosmetic-differences", test_knows_cosmetic_differences);
    g_test_add_func("/url/parse-and-key-are-idempotent", test_parse_and_key_are_idempotent);
    g_test_add_func("/url/finds-the-ids-in-a-route", test_finds_the_ids_in_a_route);
    return g_test_run();
}
