#include "net/hop.h"

static void test_tells_private_from_public(void)
{
    static const struct {
        const char *host;
        bool is_private;
    } cases[] = {
        {"127.0.0.1", true},
        {"0.0.0.0", true},
        {"10.9.8.7", true},
        {"172.16.0.1", true},
        {"172.31.255.255", true},
        {"172.32.0.1", false},
        {"192.168.1.1", true},
        {"169.254.1.1", true},
        {"100.64.0.1", true},
        {"100.128.0.1", false},
        {"2130706433", true},
        {"0x7f.1", true},
        {"[::1]", true},
        {"[fd00::1]", true},
        {"[fe80::1]", true},
        {"[::ffff:10.0.0.1]", true},
        {"[64:ff9b::a00:1]", true},
        {"[64:ff9b::cb00:7101]", false},
        {"203.0.113.1", false},
        {"[2001:db8::1]", false},
        {"localhost", true},
        {"intranet", true},
        {"printer.local", true},
        {"shop.example", false},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *href = g_strdup_printf("http://%s/", cases[i].host);
        g_autoptr(ScUrl) url = sc_url_parse(href);
        if (sc_url_is_private(url) != cases[i].is_private)
            g_test_fail_printf("%s is misjudged", cases[i].host);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/public-only/tells-private-from-public", test_tells_private_from_public);
    return g_test_run();
}
