/* An accepted entry and a baseline excuse what was seen, on any host and build, and no more. */
#include "checks/triage/triage.h"
#include "model/secrets/mask.h"
#include "tests/unit/checks_runs.h"

#define FINDING(rule_, subject_, message_, ...) \
    { \
        .rule = rule_, .subject = subject_, .message = message_, __VA_ARGS__ \
    }
#define HIDDEN(parts_) FINDING("compare/hidden", "Offer", "Hidden", .cause = ".d-none", .parts = (parts_))
#define WIDE(parts_) FINDING("look/sideways-scroll", ".t", "Scrolls", .cause = ".t", .parts = (parts_))
#define CONTRAST(name) FINDING("wcag/color-contrast", name, "Contrast", .cause = "p.price")
#define LOGGED(text) FINDING("console/error", text, "Console error: " text, )

typedef struct {
    ScFinding then, now;
    bool is_accepted, is_in_baseline;
} Case;

static const ScTrail press_menu = {&(ScTrailStep){SC_VERB_PRESS, "Menu", true, NULL}, 1};

static const Case cases[] = {
    {FINDING("link/broken", LIVE "/x", "Link returned 404", ),
     FINDING("link/broken", PREVIEW "/x", "Link returned 404", ), true, true},
    {FINDING("link/broken", "/x", "Link returned 404", ), FINDING("link/broken", "/x", "Link returned 500", ),
     false, false},
    {FINDING("status/http-error", "", "Page returned 404", ),
     FINDING("status/http-error", "", "Page returned 500", ), false, false},
    {FINDING("status/redirect", "", "Redirects to /b", ), FINDING("status/redirect", "", "Redirects to /c", ),
     false, false},
    {FINDING("press/failed", "Cart (1)", "Pressing \"Cart (1)\" threw A", ),
     FINDING("press/failed", "Cart (12)", "Pressing \"Cart (12)\" threw A", ), true, false},
    {FINDING("press/failed", "Cart", "It threw A", ),
     FINDING("press/failed", "Cart", "It blanked the page", ), false, false},
    {FINDING("compare/control-dead", "Menu", "Dead", .variant = {"phone", &press_menu}),
     FINDING("compare/control-dead", "Menu", "Dead", .variant.steps = &press_menu), false, false},
    {FINDING("image/broken", "/a.1a2b3c4d.png", "Image returned 404", .selector = "p > img"),
     FINDING("image/broken", "/a.2b3c4d5e.png", "Image returned 404", .selector = "div > img"), true, true},
    {LOGGED("Job 12 failed in app.1a2b3c4d.js:3:9"), LOGGED("Job 12 failed in app.2b3c4d5e.js:70:1"), true,
     true},
    {LOGGED("Failed with status code 404"), LOGGED("Failed with status code 500"), false, false},
    {LOGGED("Refused 7Hq2Lm9Xz4Kp8Wv3Rt6Y"), LOGGED("Refused 7Hq2Lm9Xz4Kp8Wv3Rt6Y"), true, true},
    {LOGGED("Refused 7Hq2Lm9Xz4Kp8Wv3Rt6Y"), LOGGED("Refused 9Xz4Kp8Wv3Rt6Y7Hq2Lm"), true, true},
    {HIDDEN("Offer\nBuy"), HIDDEN("Buy"), true, true},
    {HIDDEN("Offer"), HIDDEN("Offer\nBuy"), false, false},
    {HIDDEN("#1 Buy for 9.50"), HIDDEN("#1 Buy for 12"), true, true},
    {HIDDEN("#1 Buy"), HIDDEN("#2 Buy"), false, false},
    {WIDE("phone\t408"), WIDE("phone\t430"), true, true},
    {WIDE("phone\t1200"), WIDE("phone\t408"), true, true},
    {WIDE("phone\t408"), WIDE("phone\t1200"), false, false},
    {WIDE("phone\t1400"), WIDE("desktop\t1400"), false, false},
    {CONTRAST("p \"Sencha\""), CONTRAST("p \"Oolong\""), false, true},
};

static ScRun *run_with(const char *origin, ScFinding finding)
{
    ScRun *run = run_of(origin, "/a");
    run->passes = SC_ALL_PASSES;
    finding.page = on_origin(run, "/a");
    sc_run_add_finding(run, &finding);
    return run;
}

/* As its report stores it. */
static ScRun *earlier_run(ScFinding finding)
{
    ScRun *run = run_with(LIVE, finding);
    finish(run, NULL);
    sc_mask_run(run, true);
    return run;
}

static bool has_new(const ScRun *run, const char *rule)
{
    SC_EACH (const ScFinding, finding, run->findings) {
        if (finding->state == SC_STATE_NEW && g_str_equal(finding->rule, rule))
            return true;
    }
    return false;
}

static void accept_finding(ScAccepted *accepted, ScFinding finding)
{
    g_autoptr(ScRun) run = earlier_run(finding);
    g_autoptr(ScPrivacy) privacy = sc_privacy_new(run);
    g_autoptr(GPtrArray) findings = g_ptr_array_new();
    g_ptr_array_add(findings, last_finding(run));
    sc_accept_cause(accepted, privacy, findings, NULL, NULL);
}

static bool is_excused(const ScAccepted *accepted, ScFinding finding)
{
    g_autoptr(ScRun) run = run_with(PREVIEW, finding);
    run->accepted = accepted;
    finish(run, NULL);
    return !has_new(run, finding.rule);
}

static void test_entry_excuses_what_was_seen(void)
{
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(ScAccepted) accepted = sc_accepted_new("list.json", "2030-01-01");
        accept_finding(accepted, cases[i].then);
        if (is_excused(accepted, cases[i].now) != cases[i].is_accepted)
            g_test_fail_printf("case %zu: %s", i, cases[i].now.message);
    }
}

static void test_baseline_excuses_what_was_seen(void)
{
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(ScRun) baseline = earlier_run(cases[i].then);
        g_autoptr(ScRun) run = run_with(PREVIEW, cases[i].now);
        finish(run, baseline);
        if (has_new(run, cases[i].now.rule) == cases[i].is_in_baseline)
            g_test_fail_printf("case %zu: %s", i, cases[i].now.message);
    }
}

static void test_accepting_again_adds_to_what_was_seen(void)
{
    g_autoptr(ScAccepted) accepted = sc_accepted_new("list.json", "2030-01-01");
    accept_finding(accepted, (ScFinding)HIDDEN("Offer"));
    accept_finding(accepted, (ScFinding)HIDDEN("Buy"));
    g_assert_true(is_excused(accepted, (ScFinding)HIDDEN("Offer\nBuy")));
    g_assert_false(is_excused(accepted, (ScFinding)HIDDEN("Offer\nPay")));
}

static void test_entry_of_schema_1_excuses_its_whole_cause(void)
{
    g_autoptr(ScAccepted) accepted = sc_accepted_new("list.json", "2030-01-01");
    g_autoptr(ScRun) run = earlier_run((ScFinding)HIDDEN("Offer"));
    sc_accepted_add_page(accepted, sc_accepted_add(accepted, &(ScAcceptance){.id = last_finding(run)->id}),
                         "/a");
    g_assert_true(is_excused(accepted, (ScFinding)HIDDEN("Offer\nBuy")));
}

/* Users commit these. */
static void test_digests_are_permanent(void)
{
    g_autoptr(ScRun) run = earlier_run((ScFinding)WIDE("phone\t408"));
    g_assert_cmpstr(last_finding(run)->seen, ==, "f083d2e8 408");
}

static void test_unlisted_repeat_is_a_part(void)
{
    g_autoptr(ScRun) run = run_of(PREVIEW, "/a");
    const ScFacts facts = {0};
    const ScCheck check = {.run = run, .page = run->pages->pdata[0], .facts = &facts};
    const ScFinding evidence = {.rule = "compare/text-broken", .subject = "NaN"};
    g_assert_nonnull(sc_check_emit(&check, evidence, "Price"));
    g_assert_null(sc_check_emit(&check, evidence, "Total"));
    g_assert_cmpstr(last_finding(run)->parts, ==, " Price NaN\n Total NaN");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_set_nonfatal_assertions();
    g_test_add_func("/seen/entry-excuses-what-was-seen", test_entry_excuses_what_was_seen);
    g_test_add_func("/seen/baseline-excuses-what-was-seen", test_baseline_excuses_what_was_seen);
    g_test_add_func("/seen/accepting-again-adds-to-what-was-seen",
                    test_accepting_again_adds_to_what_was_seen);
    g_test_add_func("/seen/entry-of-schema-1-excuses-its-whole-cause",
                    test_entry_of_schema_1_excuses_its_whole_cause);
    g_test_add_func("/seen/digests-are-permanent", test_digests_are_permanent);
    g_test_add_func("/seen/unlisted-repeat-is-a-part", test_unlisted_repeat_is_a_part);
    return g_test_run();
}
