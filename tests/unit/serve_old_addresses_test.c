#include "model/each.h"
#include "serve/old_addresses.h"
#include "tests/unit/serve_folders.h"

#define NEWS "news/a.html|news/b/index.html|index.html|_redirects>"

static void test_lost_addresses(void)
{
    /* Production's files, the preview's or NULL for a live one, and the addresses to ask for. */
    static const char *const cases[][3] = {
        {NEWS "/x /news/a", NEWS, "/x"},
        {NEWS "/x /news/a", NEWS "/x /", ""},
        {NEWS "/x /news/a", NEWS "/x /typo", "/x"},
        {NEWS "/x /news/a", NEWS "/x /y\n/y /x", "/x"},
        {NEWS "/x /news/a", NEWS "/x / 410", ""},
        {NEWS "/x /news/a", "x.html|" NEWS, ""},
        {NEWS "/x /news/a", "_redirects>/x /news/a", "/x"},
        {NEWS "/x /news/a", NULL, "/x"},
        {NEWS "/x /never", NEWS, ""},
        {NEWS "/news/a /", "index.html", ""},
        {NEWS "/x https://chat.example/", NEWS, "/x"},
        {NEWS "/x / 302 Country=de", NEWS, ""},
        {NEWS "/x id=:id /news/:id", NEWS, "/x?id=a"},
        {NEWS "/blog/* /news/:splat", NEWS, "/blog/a"},
        {NEWS "/blog/* /news/:splat", NEWS "/blog/a/* /news/a\n/blog/a.html /", "/blog/b/"},
        {NEWS "/blog/* /news/:splat", NEWS "/blog/* /news/:splat", ""},
        {NEWS "/blog/* /news/:splat", "news/a.html|_redirects>/blog/* /news/:splat", ""},
        {NEWS "/blog/* /news/:splat", "posts/a.html|_redirects>/blog/* /news/:splat", "/blog/a"},
        {NEWS "/blog/* /news/:splat", "p/a.html|_redirects>/blog/* /news/:splat\n/news/* /p/:splat", ""},
        {NEWS "/:year/:slug /news/:slug.html", NEWS, "/example/a"},
        {NEWS "/v1/* /v2/:splat\n/v2/* /news/:splat", NEWS "/v2/* /news/:splat", "/v1/a"},
        {NEWS "/shop/* /", NEWS, "/shop/example"},
        {NEWS "/app/* /index.html 200", NEWS, "/app/example"},
        {NEWS "/app/* /index.html 200", "app/orders.html|" NEWS, ""},
        {NEWS "/* /index.html 200", NEWS, ""},
        {NEWS "/api/* /.netlify/functions/:splat 200", NEWS, ""},
        {NEWS "/x /news/a", NEWS "/* /index.html 200", "/x in the browser"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(TempFolder) before = temp_folder_of(cases[i][0]);
        g_autoptr(TempFolder) now = cases[i][1] != NULL ? temp_folder_of(cases[i][1]) : NULL;
        g_autoptr(ScFolder) production = sc_folder_open(before, NULL, NULL);
        g_autoptr(ScFolder) preview = now != NULL ? sc_folder_open(now, NULL, NULL) : NULL;
        g_autoptr(GArray) found = sc_old_addresses_find(production, preview);
        g_autoptr(GString) all = g_string_new(NULL);
        SC_EACH (const ScOldAddress, old, found)
            g_string_append_printf(all, "%s%s", old->address, old->is_fallback ? " in the browser" : "");
        g_test_message("case %zu", i);
        g_assert_cmpstr(all->str, ==, cases[i][2]);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_set_nonfatal_assertions();
    g_test_add_func("/old-addresses/lost", test_lost_addresses);
    return g_test_run();
}
