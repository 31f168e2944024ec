#include "browser/steps/readiness.h"

static const struct {
    const char *name;
    ScSettleAction step;
    ScSettleState state;
} cases[] = {
    {"static-page-pays-nothing", SC_SETTLE_DONE, {.readiness.quiet = true}},
    {"answer-during-the-look", SC_SETTLE_LOOK_AGAIN, {.network_moved = true}},
    {"lazy-content", SC_SETTLE_SCROLL, {.readiness.scrollable = true}},
    {"error-page-is-not-scrolled", SC_SETTLE_DONE, {.readiness.scrollable = true, .status = 404}},
    {"drawn-page-that-polls", SC_SETTLE_DONE, {.request_open = true}},
    {"spinner-with-an-open-request",
     SC_SETTLE_WAIT,
     {.readiness = {.sparse = true, .loading = true}, .request_open = true, .since_progress_ms = 25000}},
    {"empty-page-may-draw-by-timer", SC_SETTLE_WAIT, {.readiness.loading = true, .since_progress_ms = 3500}},
    {"empty-page-stays-empty", SC_SETTLE_DONE, {.readiness.loading = true, .since_progress_ms = 7000}},
    {"broken-script-explains-an-empty-page",
     SC_SETTLE_DONE,
     {.readiness.loading = true, .script_broke = true, .since_progress_ms = 3500}},
    {"refresh-is-due", SC_SETTLE_WAIT, {.readiness.expects_more = true, .since_ready_ms = 2000}},
    {"timers-are-capped", SC_SETTLE_DONE, {.readiness.expects_more = true, .since_ready_ms = 7000}},
    {"wait-for", SC_SETTLE_WAIT, {.readiness.waiting = true, .since_progress_ms = 25000}},
    {"wait-for-spares-an-error-page", SC_SETTLE_DONE, {.readiness.waiting = true, .status = 404}},
    {"wait-for-spares-a-made-up-page",
     SC_SETTLE_DONE,
     {.readiness.waiting = true, .purpose = SC_PURPOSE_NOT_FOUND_PROBE, .since_progress_ms = 3500}},
};

static void test_next_step(void)
{
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        if (sc_settle_next(&cases[i].state) != cases[i].step)
            g_test_fail_printf("%s", cases[i].name);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/settle/next-step", test_next_step);
    return g_test_run();
}
