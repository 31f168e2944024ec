#include "model/http/site.h"

/* The user's cookies for a request to `path`, after /shop/cart has answered with `set_cookie`. */
static void test_sends_what_a_browser_would(void)
{
    static const struct {
        const char *set_cookie;
        const char *path;
        const char *sent;
    } cases[] = {
        {"other=1", "/", "sid=1"},
        {"other=1", "/shop", "sid=1; cart=2"},
        {"other=1", "/shop/tea", "sid=1; cart=2"},
        {"other=1", "/shopping", "sid=1"},
        {"sid=3; Path=/", "/", NULL},
        {" sid = ;Max-Age=0; path = / ", "/shop", "cart=2"},
        {"sid=3; Path=/; Path=/shop", "/shop", "sid=1; cart=2"},
        {"SID=3; Path=/", "/", "sid=1"},
        {"sid=3", "/", "sid=1"},
        {"cart=3", "/shop", "sid=1"},
        {"cart=3; Path=relative", "/shop", "sid=1"},
    };
    g_autoptr(ScUrl) from = sc_url_parse("https://shop.example/shop/cart");
    g_autoptr(ScCredentials) credentials = sc_credentials_new();
    sc_credentials_add_cookie(credentials, &(ScCookie){.name = (char *)"sid", .value = (char *)"1"});
    sc_credentials_add_cookie(
        credentials, &(ScCookie){.name = (char *)"cart", .value = (char *)"2", .path = (char *)"/shop"});
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GHashTable) renewed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
        g_hash_table_add(renewed, sc_cookie_identity(cases[i].set_cookie, from));
        g_autoptr(ScUrl) url = sc_url_resolve(from, cases[i].path);
        g_autofree char *sent =
            sc_site_cookie_header(&(ScSite){.start = from, .credentials = credentials}, url, renewed);
        if (g_strcmp0(sent, cases[i].sent) != 0)
            g_test_fail_printf("case %zu", i);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/cookies/sends-what-a-browser-would", test_sends_what_a_browser_would);
    return g_test_run();
}
