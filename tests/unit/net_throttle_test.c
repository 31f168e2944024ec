#include "net/throttle.h"

#define NOW_MS 1000000

static void test_honours_seconds_up_to_thirty(void)
{
    static const struct {
        const char *header;
        gint64 pause_ms; /* 0: the refusal is lasting. */
    } cases[] = {{"2", 2000},  {"30", 30000},  {"31", 0},    {"99999999999999999999999", 0},
                 {NULL, 1000}, {"soon", 1000}, {"-5", 1000}, {"0", 250}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        ScThrottle throttle = {0};
        g_assert_cmpint(sc_throttle_refused(&throttle, cases[i].header, 0, NOW_MS), ==,
                        cases[i].pause_ms > 0);
        g_assert_cmpint(sc_throttle_pause_ms(&throttle, NOW_MS), ==, cases[i].pause_ms);
        g_assert_cmpint(sc_throttle_pause_ms(&throttle, NOW_MS + 30000), ==, 0);
    }
}

static gint64 pause_for_date_in(int seconds)
{
    g_autoptr(GDateTime) date = g_date_time_new_from_unix_utc(g_get_real_time() / G_USEC_PER_SEC + seconds);
    g_autofree char *header = g_date_time_format(date, "%a, %d %b %Y %H:%M:%S GMT");
    ScThrottle throttle = {0};
    return sc_throttle_refused(&throttle, header, 0, NOW_MS) ? sc_throttle_pause_ms(&throttle, NOW_MS) : -1;
}

static void test_honours_a_date(void)
{
    g_assert_cmpfloat_with_epsilon((double)pause_for_date_in(25), 20000, 5001);
    g_assert_cmpint(pause_for_date_in(3600), ==, -1);
    g_assert_cmpint(pause_for_date_in(-3600), ==, 250);
}

static void test_slows_the_run_and_recovers(void)
{
    ScThrottle throttle = {0};
    g_assert_true(sc_throttle_has_room(&throttle, 100));
    sc_throttle_refused(&throttle, "10", 0, NOW_MS);
    sc_throttle_refused(&throttle, "1", 0, NOW_MS);
    g_assert_cmpint(sc_throttle_pause_ms(&throttle, NOW_MS), ==, 10000);
    g_assert_true(sc_throttle_has_room(&throttle, 0));
    g_assert_false(sc_throttle_has_room(&throttle, 1));
    for (int i = 0; i < 50; i++)
        sc_throttle_succeeded(&throttle);
    g_assert_true(sc_throttle_has_room(&throttle, 4));
}

static void test_gives_up_on_a_site_that_lets_nothing_through(void)
{
    ScThrottle throttle = {0};
    g_assert_false(sc_throttle_refused(&throttle, "1", 4, NOW_MS));
    g_assert_true(sc_throttle_refused(&throttle, "30", 0, NOW_MS));
    g_assert_true(sc_throttle_refused(&throttle, "30", 0, NOW_MS + 30000));
    g_assert_false(sc_throttle_refused(&throttle, "30", 0, NOW_MS + 60000));
    sc_throttle_succeeded(&throttle);
    g_assert_true(sc_throttle_refused(&throttle, "30", 0, NOW_MS + 60000));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/throttle/honours-seconds-up-to-thirty", test_honours_seconds_up_to_thirty);
    g_test_add_func("/throttle/honours-a-date", test_honours_a_date);
    g_test_add_func("/throttle/slows-the-run-and-recovers", test_slows_the_run_and_recovers);
    g_test_add_func("/throttle/gives-up-on-a-site-that-lets-nothing-through",
                    test_gives_up_on_a_site_that_lets_nothing_through);
    return g_test_run();
}
