/* Which findings are one fault. */
#include "checks_runs.h"

#include "checks/roots/roots.h"

#define SEED 20270102

/* The subject of each finding's root. */
static char *roots_of(const ScRun *run)
{
    GString *text = g_string_new(NULL);
    SC_EACH (const ScFinding, finding, run->findings) {
        const ScFinding *root = &g_array_index(run->findings, ScFinding, 0);
        while (root->id != finding->root)
            root++;
        g_string_append_printf(text, "%s%s", text->len > 0 ? " " : "", sc_url_text_local(root->subject));
    }
    return g_string_free(text, FALSE);
}

static ScRun *release_of(const char *site)
{
    ScRun *run = run_of(PREVIEW, site);
    run->compare_url = LIVE;
    sc_policy_apply(run);
    sc_roots_find(run);
    return run;
}

#define THROWS "console/exception=E clue=explains_script "
#define DEAD(name, clue) "compare/control-dead=" name " clue=" clue " "
#define END "title=T"

static void test_clues(void)
{
    static const struct {
        const char *name, *site, *roots;
    } cases[] = {
        {"follows on its page", "/a " THROWS DEAD("A", "follows_script") END, "E E"},
        {"not from another page", "/a " THROWS END ";/b " DEAD("A", "follows_script") END, "E A"},
        {"not without a clue", "/a " THROWS "compare/control-dead=A", "E A"},
        {"not from what an action brought", "/a " THROWS "steps=press " DEAD("A", "follows_script") END,
         "E A"},
        {"along a chain",
         "/a " DEAD("A", "follows_script") "resource/broken=F clue=explains_file " THROWS "clue=follows_file",
         "F F F"},
        {"one cause, two roots",
         "/a " THROWS DEAD("A", "follows_script") END ";/b " DEAD("A", "follows_script") END, "E E A"},
        {"a rule's own clue", "/a " THROWS "status/blank-page=B", "E E"},
        {"the same", "/a " DEAD("A", "same_x") END ";/b " DEAD("B", "same_x") DEAD("C", "same_y") END,
         "A A C"},
        {"two alike", "/a " DEAD("A", "alike_x") DEAD("B", "alike_x") END ";/b " DEAD("A", "alike_x") END,
         "A B A"},
        {"three alike", "/a " DEAD("A", "alike_x") DEAD("B", "alike_x") DEAD("C", "alike_x") END, "A A A"},
        {"the worse stands for both", "/a console/error=W clue=same_x " DEAD("A", "same_x") END, "A A"},
        {"a note joins nothing", "/a status/flaky=N clue=same_x " DEAD("A", "same_x") END, "N A"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_test_message("%s", cases[i].name);
        g_autoptr(ScRun) run = release_of(cases[i].site);
        g_autofree char *roots = roots_of(run);
        g_assert_cmpstr(roots, ==, cases[i].roots);
    }
}

static void expect_roots(ScRun *run, const char *wanted)
{
    sc_roots_find(run);
    g_autofree char *roots = roots_of(run);
    g_assert_cmpstr(roots, ==, wanted);
}

static void test_an_audit_takes_nothing_for_alike(void)
{
    g_autoptr(ScRun) run =
        run_of(PREVIEW, "/a " DEAD("A", "alike_x") DEAD("B", "alike_x") DEAD("C", "alike_x") END);
    sc_policy_apply(run);
    expect_roots(run, "A B C");
}

static void test_an_ignored_root_lets_go(void)
{
    g_autoptr(ScRun) run = release_of("/a " THROWS DEAD("A", "follows_script") END);
    g_array_index(run->findings, ScFinding, 0).state = SC_STATE_IGNORED;
    expect_roots(run, "E A");
}

static void test_one_place_in_the_source_is_one_fault(void)
{
    g_autoptr(ScRun) run =
        release_of("/a compare/hidden=A compare/hidden=B compare/hidden=C console/error=D console/error=E");
    unsigned columns[] = {3, 3, 4, 5, 5};
    for (guint i = 0; i < G_N_ELEMENTS(columns); i++)
        g_array_index(run->findings, ScFinding, i).location = (ScLocation){"shop.css", 1, columns[i], false};
    expect_roots(run, "A A C D E");
}

static void test_addresses_that_are_not_found(void)
{
    static const char *const cases[][2] = {
        {"/ link/broken=/x link/broken=/y;/z status=404 status/http-error=/z", "/z /z /z"},
        {"/ link/broken=/x link/broken=/y;/z status=404 status/http-error=/z;/works", "/x /y /z"},
        {"/ link/broken=/tea/1 link/broken=/tea/2 link/broken=/tea/3 link/broken=/x;/works",
         "/tea/1 /tea/1 /tea/1 /x"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(ScRun) run = release_of(cases[i][0]);
        SC_EACH (ScFinding, finding, run->findings)
            finding->message = "It returned 404";
        expect_roots(run, cases[i][1]);
    }
}

/* Also where clues go round in a circle, as those of a damaged shard may. */
static void test_a_root_is_its_own_root(void)
{
    static const char *const sorts[] = {"explains", "follows", "same", "alike"};
    g_autoptr(GRand) random = g_rand_new_with_seed(SEED);
    for (int round = 0; round < 300; round++) {
        g_autoptr(GString) site = g_string_new("/0");
        for (int n = 1; n < 24; n++) {
            if (n % 8 == 0)
                g_string_append_printf(site, ";/%d", n);
            g_string_append_printf(site, " compare/hidden=%c", 'A' + g_rand_int_range(random, 0, 12));
            for (int clues = g_rand_int_range(random, 0, 3); clues > 0; clues--)
                g_string_append_printf(site, " clue=%s_%d", sorts[g_rand_int_range(random, 0, 4)],
                                       g_rand_int_range(random, 0, 3));
        }
        g_autoptr(ScRun) run = release_of(site->str);
        SC_EACH (const ScFinding, finding, run->findings) {
            bool has_root = false;
            SC_EACH (const ScFinding, other, run->findings)
                has_root |= other->id == finding->root && other->root == other->id;
            g_assert_true(has_root);
        }
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/roots/follow-the-clues", test_clues);
    g_test_add_func("/roots/an-audit-takes-nothing-for-alike", test_an_audit_takes_nothing_for_alike);
    g_test_add_func("/roots/an-ignored-root-lets-go", test_an_ignored_root_lets_go);
    g_test_add_func("/roots/one-place-in-the-source-is-one-fault", test_one_place_in_the_source_is_one_fault);
    g_test_add_func("/roots/addresses-that-are-not-found", test_addresses_that_are_not_found);
    g_test_add_func("/roots/a-root-is-its-own-root", test_a_root_is_its_own_root);
    return g_test_run();
}
