/* A step's sentence is what reports store, and reads back as that step. */
#include "model/run.h"

static void test_sentences_read_back(void)
{
    static const struct {
        ScTrailStep step;
        const char *sentence;
        bool is_explored;
    } cases[] = {
        {{SC_VERB_PRESS, "Menu", true, NULL}, "Press \"Menu\"", true},
        {{SC_VERB_PRESS, "", true, NULL}, "Press \"\"", true},
        {{SC_VERB_FOLLOW, "The \"Best\" of", true, NULL}, "Follow the link \"The \"Best\" of\"", true},
        {{SC_VERB_KEY_DOWN, "Tab", false, NULL}, "Press Tab", false},
        {{SC_VERB_KEY_DOWN, "\"", false, NULL}, "Press \"", false},
        {{SC_VERB_NAVIGATE, "/basket", false, NULL}, "Open /basket", false},
        {{SC_VERB_CHANGE, "Voucher", true, NULL}, "Fill in \"Voucher\"", false},
        {{SC_VERB_WAIT_FOR_ELEMENT, "#thanks", false, NULL}, "Wait for #thanks", false},
        {{SC_VERB_WAIT_FOR_URL, "/thanks", false, NULL}, "Wait for /thanks", false},
        {{SC_VERB_SCROLL, NULL, false, NULL}, "Scroll", false},
        {{SC_VERB_OMITTED, "Cup of tea", true, "12"}, "Steps 1 to 12 of \"Cup of tea\"", false},
        {{SC_VERB_UNKNOWN, "Steps 1 to 12", false, NULL}, "Steps 1 to 12", false},
        {{SC_VERB_UNKNOWN, "Pressure \"A\"", false, NULL}, "Pressure \"A\"", false},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(ScTrail) made = sc_trail_append(NULL, cases[i].step);
        g_autoptr(ScTrail) read = sc_trail_append_stored(NULL, cases[i].sentence);
        g_autoptr(ScTrail) other = sc_trail_append(NULL, cases[(i + 1) % G_N_ELEMENTS(cases)].step);
        g_autofree char *sentence = sc_trail_text(made, "\n");
        g_assert_cmpstr(sentence, ==, cases[i].sentence);
        g_autoptr(ScRun) run = sc_run_new();
        g_assert_true(sc_trail_equal(made, read) &&
                      sc_run_intern_trail(run, made) == sc_run_intern_trail(run, read));
        g_assert_false(sc_trail_equal(made, other) || sc_trail_equal(made, NULL));
        g_assert_cmpint(sc_trail_is_explored(read), ==, cases[i].is_explored);
    }
}

static void test_run_hides_secrets_in_steps(void)
{
    g_autoptr(ScRun) run = sc_run_new();
    run->secrets = g_ptr_array_new();
    g_ptr_array_add(run->secrets, (gpointer) "hunter2");
    g_autoptr(ScTrail) trail = sc_trail_append_stored(NULL, "Press \"Copy hunter2\"");
    const ScTrail *kept = sc_run_intern_trail(run, trail);
    g_assert_cmpstr(kept->data[0].target, ==, "Copy *******");
    g_assert_true(kept == sc_run_intern_trail(run, trail));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/trail/sentences-read-back", test_sentences_read_back);
    g_test_add_func("/trail/run-hides-secrets-in-steps", test_run_hides_secrets_in_steps);
    return g_test_run();
}
