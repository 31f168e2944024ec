#include "net/hop.h"

#include <string.h>

static void test_keeps_the_last_answer(void)
{
    static const char *const wire[] = {
        "HTTP/1.1 103 Early Hints\r\n",
        "Location: /early\r\n",
        "\r\n",
        "HTTP/2 302\r\n",
        "location:\t/a \r\n",
        "Set-Cookie: a=1\r\n",
        "Set-Cookie2: x=1\r\n",
        "set-cookie: b=2;\n",
        "  Path=/\n",
        "cf-mitigated:\r\n",
        "\r\n",
    };
    g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < G_N_ELEMENTS(wire); i++)
        g_assert_cmpuint(sc_headers_take_line((char *)wire[i], 1, strlen(wire[i]), lines), ==,
                         strlen(wire[i]));
    g_assert_cmpstr(sc_headers_find(lines, "Location", 0), ==, "/a");
    g_assert_cmpstr(sc_headers_find(lines, "Set-Cookie", 0), ==, "a=1");
    g_assert_cmpstr(sc_headers_find(lines, "Set-Cookie", 1), ==, "b=2; Path=/");
    g_assert_null(sc_headers_find(lines, "Set-Cookie", 2));
    g_assert_cmpstr(sc_headers_find(lines, "cf-mitigated", 0), ==, "");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/headers/keeps-the-last-answer", test_keeps_the_last_answer);
    return g_test_run();
}
