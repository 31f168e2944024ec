#include "cli/watch/saves.h"
#include "cli/watch/tree.h"

static void test_what_is_no_edit(void)
{
    static const char *const ignored[] = {
        "node_modules/a/b.js", "web/.next/dev/a.js",    ".git/index",     "dev.sqlite3-wal",
        "src/App.jsx~",        "docs/.vitepress/cache", ".parcel-cache/a"};
    static const char *const edits[] = {"src/blog/next/page.jsx", ".env.local", "docs/.vitepress/config.ts",
                                        "src/cache/store.js",     "src/log.js", "dist/index.html"};
    for (size_t i = 0; i < G_N_ELEMENTS(ignored); i++)
        g_assert_true(sc_tree_ignores(ignored[i]));
    for (size_t i = 0; i < G_N_ELEMENTS(edits); i++)
        g_assert_false(sc_tree_ignores(edits[i]));
}

/* Saves it in each round until that no longer interrupts. */
static ScSaves *saves_with_restless(const char *path)
{
    ScSaves *saves = sc_saves_new();
    unsigned rounds = 0;
    while (sc_saves_note(saves, path, 1000)) {
        sc_saves_begin_round(saves);
        g_assert_cmpuint(rounds++, <, 10);
    }
    return saves;
}

static void test_servers_file_ends_the_rounds(void)
{
    ScSaves *saves = saves_with_restless("visits.json");
    g_assert_true(sc_saves_end_round(saves, true, 2000));
    sc_saves_begin_round(saves);
    g_assert_false(sc_saves_note(saves, "visits.json", 2500));
    g_assert_false(sc_saves_end_round(saves, false, 3000));
    g_assert_false(sc_saves_note(saves, "visits.json", 3010));
    g_assert_true(sc_saves_note(saves, "App.jsx", 3020));
    sc_saves_free(saves);
}

static void test_last_of_many_saves_gets_its_round(void)
{
    ScSaves *saves = saves_with_restless("App.jsx");
    g_assert_true(sc_saves_end_round(saves, false, 2000));
    sc_saves_begin_round(saves);
    g_assert_false(sc_saves_end_round(saves, true, 3000));
    g_assert_true(sc_saves_note(saves, "App.jsx", 3001));
    sc_saves_free(saves);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/watch/what-is-no-edit", test_what_is_no_edit);
    g_test_add_func("/watch/servers-file-ends-the-rounds", test_servers_file_ends_the_rounds);
    g_test_add_func("/watch/last-of-many-saves-gets-its-round", test_last_of_many_saves_gets_its_round);
    return g_test_run();
}
