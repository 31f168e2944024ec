#include "crawler/inputs/host_checks.h"
#include "crawler/inputs/likeness.h"
#include "crawler/inputs/markup.h"
#include "model/each.h"

#include <string.h>

#define PREVIEW "https://preview.example"
#define PRODUCTION "https://shop.example"
#define HTML "text/html"
#define SCRIPT "text/javascript"

/* `headers` are a line each. */
static ScResponse *answer(const char *origin, const char *type, const char *headers, const char *body)
{
    ScResponse response = {.url = sc_url_parse(origin),
                           .status = 200,
                           .content_type = g_strdup(type),
                           .cookies = g_ptr_array_new(),
                           .headers = g_ptr_array_new_with_free_func(g_free),
                           .body = g_string_new(body)};
    g_auto(GStrv) lines = g_strsplit(headers, "\n", -1);
    for (char **line = lines; *line != NULL; line++)
        g_ptr_array_add(response.headers, g_strdup(*line));
    return g_memdup2(&response, sizeof response);
}

static ScLikeness likeness_of_bodies(const char *type, const char *ours, const char *theirs)
{
    g_autoptr(ScResponse) preview = answer(PREVIEW, type, "", ours);
    g_autoptr(ScResponse) production = answer(PRODUCTION, type, "", theirs);
    g_autoptr(GArray) renames = sc_renames_new();
    return sc_likeness_of(preview, production, false, renames);
}

static void test_bodies(void)
{
    static const struct {
        const char *type, *ours, *theirs;
        ScLikeness likeness;
    } cases[] = {
        {HTML, "<a href=" PREVIEW "/a>", "<a href=" PRODUCTION "/a>", SC_LIKENESS_SAME},
        {HTML, "<a href=" PRODUCTION "/a>", "<a href=" PRODUCTION "/a>", SC_LIKENESS_SAME},
        {HTML, "<a href=" PREVIEW ".org>", "<a href=" PRODUCTION ".org>", SC_LIKENESS_DIFFERENT},
        {HTML, "<a href=" PREVIEW "/a>", "<a href=" PRODUCTION "/b>", SC_LIKENESS_DIFFERENT},
        {HTML, "<script src=/app-Ab3_x9Qz.js></script>", "<script src=/app-Zq8-mN2p.js></script>",
         SC_LIKENESS_RENAMED},
        {HTML, "<link rel=stylesheet href=/a.12345678.css>", "<link rel=stylesheet href=/a.87654321.css>",
         SC_LIKENESS_RENAMED},
        {HTML, "<a href=/tutorial-one.js>", "<a href=/tutorial-two.js>", SC_LIKENESS_DIFFERENT},
        {HTML, "<script></script>tutorial-one.js", "<script></script>tutorial-two.js", SC_LIKENESS_DIFFERENT},
        {SCRIPT, "import('./Cart-AAAAAAAA.js')", "import('./Cart-BBBBBBBB.js')", SC_LIKENESS_RENAMED},
        {SCRIPT, "import('./a.js')", "import('./b.js')", SC_LIKENESS_DIFFERENT},
        {SCRIPT, "subtotal+tax", "subtotal-tax", SC_LIKENESS_DIFFERENT},
        {SCRIPT, "subtotal+tax", "subtotal*tax", SC_LIKENESS_DIFFERENT},
        {"application/json", "[\"order-12345678.js\"]", "[\"order-87654321.js\"]", SC_LIKENESS_DIFFERENT},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        g_assert_cmpint(likeness_of_bodies(cases[i].type, cases[i].ours, cases[i].theirs), ==,
                        cases[i].likeness);
}

static void test_headers(void)
{
    static const struct {
        const char *ours, *theirs;
        bool is_kept_from_index;
        ScLikeness likeness;
    } cases[] = {
        {"Date: 1\nETag: a\nX-Nf-Request-Id: 1\nA: 1\nB: 2", "b: 2\na: 1\nCF-Ray: 7\nAge: 3", false,
         SC_LIKENESS_SAME},
        {"X-Total-Count: 3", "X-Total-Count: 4", false, SC_LIKENESS_DIFFERENT},
        {"Content-Security-Policy: script-src 'self'", "", false, SC_LIKENESS_DIFFERENT},
        {"X-Robots-Tag: noindex", "", true, SC_LIKENESS_SAME},
        {"X-Robots-Tag: noindex", "", false, SC_LIKENESS_DIFFERENT},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(ScResponse) ours = answer(PREVIEW, HTML, cases[i].ours, "");
        g_autoptr(ScResponse) theirs = answer(PRODUCTION, HTML, cases[i].theirs, "");
        g_autoptr(GArray) renames = sc_renames_new();
        g_assert_cmpint(sc_likeness_of(ours, theirs, cases[i].is_kept_from_index, renames), ==,
                        cases[i].likeness);
    }
}

/* One changed character is never the same, and is a file's hash only where it is in such a name. */
static void test_any_edit_is_noticed(void)
{
    const char *page = "<title>Breakfast blends</title><script "
                       "src=/app-Ab3x9Qz1.js></script><script>getElementById('checkout')</script>";
    const char *name = strstr(page, "app-");
    g_autoptr(GRand) random = g_rand_new_with_seed(25);
    for (int i = 0; i < 2000; i++) {
        g_autofree char *edited = g_strdup(page);
        int at = g_rand_int_range(random, 0, (int)strlen(page));
        edited[at] = (char)g_rand_int_range(random, ' ', '~');
        if (edited[at] == page[at])
            continue;
        g_autoptr(ScResponse) ours = answer(PREVIEW, HTML, "", edited);
        g_autoptr(ScResponse) theirs = answer(PRODUCTION, HTML, "", page);
        g_autoptr(GArray) renames = sc_renames_new();
        g_assert_cmpint(sc_likeness_of(ours, theirs, false, renames), !=, SC_LIKENESS_SAME);
        SC_EACH (const ScRename, rename, renames)
            g_assert_true(!rename->is_in_name ||
                          (page + at >= name && page + at < name + strlen("app-Ab3x9Qz1")));
    }
}

static char *paths_of(const GPtrArray *urls)
{
    GString *paths = g_string_new(NULL);
    SC_EACH_POINTER (const ScUrl, url, urls)
        g_string_append_printf(paths, "%s ", url->path);
    return g_string_free(paths, FALSE);
}

static void test_markup_names_what_a_page_may_load(void)
{
    g_autoptr(ScResponse) page = answer(
        PREVIEW, HTML, "",
        "<title> Tea\n list </title><base href=/shop/><link rel=next href=2.html><link rel=stylesheet "
        "href=a.css>"
        "<style>@import 'b.css'; p{background:url( \"c.png\" )}</style><img srcset='d.png 1x, e,f.png 2x'>"
        "<iframe src=g.html></iframe><noscript><img src=h.png></noscript><p id=top>Text<a "
        "href=changed.html>On</a>"
        "<a href=/tidy data-method=post>Tidy</a><a href=#top>Up</a>");
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    g_hash_table_add(names, (gpointer) "changed.html");
    g_auto(ScMarkup) markup = sc_markup_read(page, names, NULL);
    g_autofree char *files = paths_of(markup.files);
    g_autofree char *frames = paths_of(markup.frames);
    g_assert_cmpstr(files, ==, "/shop/a.css /shop/b.css /shop/c.png /shop/d.png /shop/e,f.png ");
    g_assert_cmpstr(frames, ==, "/shop/g.html ");
    g_assert_false(markup.has_scripts || markup.mentions);
    g_assert_cmpstr(sc_json_string(sc_json_get(markup.record, "head"), "title"), ==, "Tea list");
    g_assert_cmpint(cJSON_GetArraySize(sc_json_get(sc_json_get(markup.record, "links"), "links")), ==, 1);

    g_autoptr(ScResponse) shell =
        answer(PREVIEW, HTML, "", "<div id=app></div><script>load('changed.html #a')</script>");
    g_auto(ScMarkup) of_shell = sc_markup_read(shell, names, NULL);
    g_assert_true(of_shell.has_scripts && of_shell.mentions);
    g_assert_null(of_shell.record);
}

static void test_scripts_that_check_their_host(void)
{
    static const struct {
        const char *code;
        bool checks;
    } cases[] = {
        {"if (location.hostname !== 'localhost') start()", true},
        {"\"https://x.example\"===window.location.origin&&s()", true},
        {"location.host.endsWith(`.netlify.app`)", true},
        {"/^preview/i.test(location.host)", true},
        {"['localhost', '::1'].includes(location.hostname)", true},
        {"switch (location.hostname) { case 'a': }", true},
        {"const {hostname} = location; live = hostname == 'www.shop.example'", true},
        {"location.href.includes('shop.example')", true},
        {"\"null\"!==window.location.origin?window.location.origin:window.location.href", false},
        {"location.origin !== 'null' && location.hostname !== ''", false},
        {"link.host === location.host || new URL(to, 'http://localhost')", false},
        {"location.assign('https://shop.example/teas')", false},
        {"title = 'shop.example'", false},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_test_message("%s", cases[i].code);
        g_assert_cmpint(sc_script_checks_host(cases[i].code, "shop.example"), ==, cases[i].checks);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/likeness/bodies", test_bodies);
    g_test_add_func("/likeness/headers", test_headers);
    g_test_add_func("/likeness/any-edit-is-noticed", test_any_edit_is_noticed);
    g_test_add_func("/likeness/markup-names-what-a-page-may-load", test_markup_names_what_a_page_may_load);
    g_test_add_func("/markup/scripts-that-check-their-host", test_scripts_that_check_their_host);
    return g_test_run();
}
