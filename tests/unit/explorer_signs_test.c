/* Telling from what pages show whether their visitor is signed in. */
#include "explorer/session/signs.h"

typedef struct {
    unsigned signs;
    const char *texts; /* Separated by commas. */
} Shown;

static ScSessionSigns *marks_of(Shown shown)
{
    ScSessionSigns seen = {shown.signs, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    g_autofree char **texts = g_strsplit(shown.texts, ",", -1);
    for (char **text = texts; *text != NULL; text++)
        g_hash_table_add(seen.texts, *text);
    return g_memdup2(&seen, sizeof seen);
}

static void test_change(void)
{
    static const struct {
        Shown out, in;
        ScPageChange change;
    } cases[] = {
        {{SC_SIGN_PASSWORD, "Email"}, {0, "Orders"}, SC_PAGE_CHANGE_CERTAIN},
        {{SC_SIGN_PASSWORD, "Email"}, {SC_SIGN_PASSWORD, "Email,Wrong password"}, SC_PAGE_CHANGE_NONE},
        {{SC_SIGN_PASSWORD, "Email"},
         {SC_SIGN_PASSWORD | SC_SIGN_OFFERS_SIGN_OUT, "Email"},
         SC_PAGE_CHANGE_CERTAIN},
        {{SC_SIGN_OFFERS_SIGN_IN, "Green tea"}, {SC_SIGN_OFFERS_SIGN_IN, "Black tea"}, SC_PAGE_CHANGE_NONE},
        {{0, "Join us"}, {0, "Your orders"}, SC_PAGE_CHANGE_TEXT},
        {{SC_SIGN_PROOF, "Tea"}, {SC_SIGN_PROOF, "Tea"}, SC_PAGE_CHANGE_NONE},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(ScSessionSigns) out = marks_of(cases[i].out);
        g_autoptr(ScSessionSigns) in = marks_of(cases[i].in);
        if (sc_sample_page_change(&(ScSamplePage){out, in, false}) != cases[i].change)
            g_test_fail_printf("case %zu", i);
    }
}

static void test_later_pages(void)
{
    static const struct {
        Shown page;
        bool confirms; /* As the start page. */
        bool vouches;  /* As any page. */
    } cases[] = {
        {{0, "Tea,Your orders,Settings,Order 0"}, true, true},
        {{0, "Tea,Your orders,No orders yet"}, true, true},
        {{0, "Tea,Join us,Prices"}, false, false},
        {{0, "Tea,An article"}, false, false},
        {{SC_SIGN_UNAUTHORIZED, "Tea,Your orders,Settings"}, false, false},
        {{SC_SIGN_PASSWORD, "Tea,Your orders,Settings"}, true, false},
    };
    g_autoptr(ScSessionSigns) out = marks_of((Shown){0, "Tea,Join us,Prices"});
    g_autoptr(ScSessionSigns) in = marks_of((Shown){0, "Tea,Your orders,Settings,Order 0"});
    const ScSamplePage sample = {out, in, false};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(ScSessionSigns) page = marks_of(cases[i].page);
        if (sc_sample_page_confirms(&sample, page) != cases[i].confirms ||
            sc_sample_page_vouches_for(&sample, page) != cases[i].vouches)
            g_test_fail_printf("case %zu", i);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/seen/what-signing-in-changed", test_change);
    g_test_add_func("/seen/later-pages", test_later_pages);
    return g_test_run();
}
