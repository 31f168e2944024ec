#include "net/turns.h"

static void test_one_that_goes_alone_waits_for_the_others_and_holds_up_the_rest(void)
{
    ScTurns turns = {0};
    ScTurn early;
    ScTurn alone;
    ScTurn late;
    sc_turn_ask(&early, &turns, false);
    sc_turn_begin(&early);
    sc_turn_ask(&alone, &turns, true);
    sc_turn_ask(&late, &turns, false);
    g_assert_false(sc_turn_has_come(&alone, 0));
    sc_turn_end(&early, 0);
    g_assert_false(sc_turn_has_come(&alone, SC_REST_MS - 1));
    g_assert_true(sc_turn_has_come(&alone, SC_REST_MS));
    sc_turn_begin(&alone);
    g_assert_false(sc_turn_has_come(&late, SC_REST_MS));
    sc_turn_end(&alone, SC_REST_MS);
    g_assert_true(sc_turn_has_come(&late, SC_REST_MS));
    g_assert_false(early.was_shared || alone.was_shared);
}

static void test_overlapping_turns_are_both_shared(void)
{
    ScTurns turns = {0};
    ScTurn both[2];
    for (int i = 0; i < 2; i++) {
        sc_turn_ask(&both[i], &turns, false);
        sc_turn_begin(&both[i]);
    }
    for (int i = 0; i < 2; i++) {
        sc_turn_end(&both[i], 0);
        g_assert_true(both[i].was_shared);
    }
}

static void test_a_turn_that_is_given_up_holds_up_nobody(void)
{
    ScTurns turns = {0};
    ScTurn alone;
    ScTurn other;
    sc_turn_ask(&alone, &turns, true);
    sc_turn_ask(&other, &turns, false);
    sc_turn_end(&alone, 0);
    sc_turn_end(&alone, 0);
    g_assert_true(sc_turn_has_come(&other, 0));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/turns/alone-waits-and-holds-up",
                    test_one_that_goes_alone_waits_for_the_others_and_holds_up_the_rest);
    g_test_add_func("/turns/overlapping-turns-are-both-shared", test_overlapping_turns_are_both_shared);
    g_test_add_func("/turns/given-up-holds-up-nobody", test_a_turn_that_is_given_up_holds_up_nobody);
    return g_test_run();
}
