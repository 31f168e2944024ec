/* Which addresses of a build are moved to the folder's own server. */
#include "serve/relocation.h"

#include <string.h>

#define HERE "http://127.0.0.1:8"
#define HTML "text/html; charset=utf-8"

static void assert_moved(const char *type, const char *body, const char *wanted)
{
    g_autoptr(ScRelocation) relocation =
        sc_relocation_new((const char *[]){"https://shop.test", "http://[::1]:81", NULL}, HERE);
    ScReply reply = {.content_type = type, .body = g_bytes_new(body, strlen(body))};
    sc_relocation_apply(relocation, &reply);
    g_autoptr(GBytes) moved = reply.body;
    g_assert_cmpmem(g_bytes_get_data(moved, NULL), g_bytes_get_size(moved), wanted, strlen(wanted));
}

static void test_moves(void)
{
    static const char *const cases[][3] = {
        {HTML, "<A title=\"a>b\" HREF=https://Shop.test>\xE9", "<A title=\"a>b\" HREF=" HERE ">\xE9"},
        {HTML, "<img srcset='//shop.test/a 1x,http://[::1]:81/b 2x'>",
         "<img srcset='" HERE "/a 1x," HERE "/b 2x'>"},
        {HTML, "<script src=\"https://shop.test/a\">'<a href=//shop.test>'</script>",
         "<script src=\"" HERE "/a\">'<a href=//shop.test>'</script>"},
        {HTML, "<style>a>b{background:url(https://shop.test/a)}</style>",
         "<style>a>b{background:url(" HERE "/a)}</style>"},
        {"text/css", "@import 'https://shop.test/a';", "@import '" HERE "/a';"},
        {"application/xml", "<loc>https://shop.test/</loc>", "<loc>" HERE "/</loc>"},
        {"text/plain", "Sitemap: https://shop.test/a", "Sitemap: " HERE "/a"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_moved(cases[i][0], cases[i][1], cases[i][2]);
}

static void test_leaves(void)
{
    static const char *const cases[][2] = {
        {HTML, ""},
        {HTML, "<p>See https://shop.test/a</p>"},
        {HTML, "<a href=https://shop.test.example/><a href=https://shop.test:8/><a href=http://shop.test/>"},
        {HTML, "<img src=https://images.test/fetch/https://shop.test/a.png>"},
        {"text/javascript", "location.origin == 'https://shop.test'"},
        {"image/svg+xml", "<svg xmlns='https://shop.test/'/>"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_moved(cases[i][0], cases[i][1], cases[i][1]);
}

static void test_large_page(void)
{
    g_autofree char *filler = g_strnfill(3000000, 'x');
    g_autofree char *start = g_strdup_printf("<img src=data:%s><script>%s</script>", filler, filler);
    g_autofree char *body = g_strconcat(start, "<a href=https://shop.test/>", NULL);
    g_autofree char *wanted = g_strconcat(start, "<a href=" HERE "/>", NULL);
    assert_moved(HTML, body, wanted);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/relocation/moves", test_moves);
    g_test_add_func("/relocation/leaves", test_leaves);
    g_test_add_func("/relocation/large-page", test_large_page);
    return g_test_run();
}
