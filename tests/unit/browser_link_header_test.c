#include "browser/visit/response.h"

static void test_canonicals(void)
{
    static const char *const cases[][2] = {
        {"</a>; rel=canonical", "/a"},
        {"</a>;REL=\"Canonical\"", "/a"},
        {"</a.css>; rel=preload; as=style, </a,b>; rel=\"index canonical\"", "/a,b"},
        {"</a>; rel=canonical\n</b>; rel=canonical", "/a /b"},
        {"</a>; title=\"x, y; rel=next\"; rel=canonical", "/a"},
        {"</a>; title=\"; rel=canonical\"; rel=next", ""},
        {"</canonical>; rel=next, </b>; rel=not-canonical", ""},
        {"</a>; rel=canonical; hreflang=de", ""},
        {"</a>; anchor=\"/b\"; rel=canonical", ""},
        {"</a; rel=\"canonical", ""},
        {NULL, ""},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(GStrv) targets = sc_link_header_canonicals(cases[i][0]);
        g_autofree char *joined = g_strjoinv(" ", targets);
        g_assert_cmpstr(joined, ==, cases[i][1]);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/link-header/canonicals", test_canonicals);
    return g_test_run();
}
