#include "explorer/action_kind.h"
#include "model/counts.h"
#include "model/pairing/peers.h"
#include "model/record/record.h"

/* Each letter is a control of that kind, at the place that its index gives. */
static ScFacts *page_with(const char *kinds)
{
    g_autoptr(ScUrl) url = sc_url_parse("https://shop.example");
    ScFacts *facts = sc_facts_new(url);
    sc_record_set(facts,
                  cJSON_Parse("[{\"url\":\"https://shop.example/a\"},{\"url\":\"https://shop.example/"
                              "b\"},{\"url\":\"https://shop.example/c\"}]"),
                  "links/links");
    for (const char *at = kinds; *at != '\0'; at++) {
        int nth = 0;
        for (const char *earlier = kinds; earlier < at; earlier++)
            nth += *earlier == *at;
        g_autofree char *control = g_strdup_printf(
            "{\"name\":\"%c\",\"label\":\"%c\",\"kind\":\"%c\",\"selector\":\"%td\",\"nth\":%d}", *at, *at,
            *at, at - kinds, nth);
        sc_record_append(facts, cJSON_Parse(control), "exploration/controls");
    }
    return facts;
}

/* `outcome` is JSON, with ' for its quotes. */
static const ScAttempt *attempt_on(ScFacts *page, int control, const char *outcome)
{
    g_autofree char *text = g_strdup_printf("{'verb':'press','control':%d,'outcome':{%s}}", control, outcome);
    sc_record_append(page, cJSON_Parse(g_strdelimit(text, "'", '"')), "exploration/attempts");
    return page->exploration.attempts->pdata[page->exploration.attempts->len - 1];
}

static void test_samples_like_controls(void)
{
    static const struct {
        const char *controls;
        const char *chosen;
        int repeated, over_limit;
    } pages[] = {{"aaaaab", "aaab", 2, 0}, {"aabcde", "cdea", 0, 2}, {"abc", "bc", 1, 0}, {"abc", "", 3, 0}};
    ScScope scope = {.traffic = sc_traffic_new(&(ScPolicy){0})};
    ScExploreSettings settings = {.scope = &scope, .max_presses = 4};
    g_autoptr(GHashTable) memory = sc_counts_new();
    for (size_t i = 0; i < G_N_ELEMENTS(pages); i++) {
        g_autoptr(ScFacts) facts = page_with(pages[i].controls);
        g_autoptr(GArray) chosen = g_array_new(FALSE, FALSE, sizeof(ScPlanned));
        sc_choose_sample(sc_action_kind(SC_VERB_PRESS), &(ScChoice){&settings, facts, .memory = memory},
                         chosen);
        g_autoptr(GString) names = g_string_new(NULL);
        SC_EACH (const ScPlanned, action, chosen)
            g_string_append(names, action->control->name);
        g_assert_cmpstr(names->str, ==, pages[i].chosen);
        g_assert_cmpint(sc_exploration_of(facts)->left[SC_LEFT_REPEATED], ==, pages[i].repeated);
        g_assert_cmpint(sc_exploration_of(facts)->left[SC_LEFT_LIMIT], ==, pages[i].over_limit);
    }
    sc_traffic_free(scope.traffic);
}

static void test_pairs_moved_and_renamed_controls(void)
{
    g_autoptr(ScFacts) preview = page_with("nbxa");
    g_autoptr(ScFacts) reference = page_with("abc");
    const char *const partners[] = {NULL, "b", "c", "a"};
    const ScExploration *own = sc_exploration_of(preview);
    for (guint i = 0; i < own->controls->len; i++) {
        const ScControl *theirs = sc_control_peer(own, own->controls->pdata[i], sc_exploration_of(reference));
        g_assert_cmpstr(theirs != NULL ? theirs->name : NULL, ==, partners[i]);
    }
}

#define SHOWS "'shows':true"
#define CLOSES "'went':{'count':1}"
#define ASKS "'requests':[{'kind':'data'}]"
#define BEACON "'requests':[{'kind':'beacon'}]"

static void test_discounts_what_follows_any_press(void)
{
    static const struct {
        const char *here, *there;
        bool dead;
    } cases[] = {
        {"", SHOWS, true},
        {"", "", false},
        {ASKS, SHOWS, false},
        {BEACON, BEACON "," SHOWS, true},
        {BEACON, ASKS, false},
        {CLOSES, CLOSES, false},
        {"", CLOSES, true},
        {"'requests':[{'kind':'file'}]", "'prompts':['dialog']", true},
        {"'showedExpected':true", SHOWS, false},
    };
    g_autoptr(ScFacts) page = page_with("a");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        if (sc_attempt_seems_dead(attempt_on(page, 1, cases[i].here), attempt_on(page, 1, cases[i].there)) !=
            cases[i].dead)
            g_test_fail_printf("case %zu", i);
    }
}

static void test_last_attempt_counts(void)
{
    g_autoptr(ScFacts) page = page_with("ab");
    attempt_on(page, 2, "");
    const ScAttempt *on_a = attempt_on(page, 1, "");
    attempt_on(page, 3, "");
    const ScAttempt *on_b = attempt_on(page, 2, SHOWS);
    g_autoptr(GPtrArray) results = sc_exploration_results(&page->exploration);
    g_assert_cmpuint(results->len, ==, 2);
    g_assert_true(results->pdata[0] == on_b && results->pdata[1] == on_a);
    g_assert_null(sc_attempt_find(on_b->control, SC_VERB_FOLLOW));
}

static void test_finds_undefined_in_an_address(void)
{
    static const struct {
        const char *request;
        bool is_broken;
    } cases[] = {
        {"'url':'https://shop.example/orders/undefined?x'", true},
        {"'url':'https://shop.example/#/orders/undefined'", true},
        {"'url':'https://shop.example/undefined-behaviour'", false},
        {"'url':'https://shop.example/?next=/undefined'", false},
        {"'url':'https://shop.example/orders/undefined','isLate':true", false},
    };
    g_autoptr(ScFacts) page = page_with("a");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *outcome = g_strdup_printf("'requests':[{%s}]", cases[i].request);
        if ((sc_outcome_broken_address(&attempt_on(page, 1, outcome)->outcome) != NULL) != cases[i].is_broken)
            g_test_fail_printf("%s", cases[i].request);
    }
}

static void test_revealed_control_inherits_risk(void)
{
    const ScControl opener = {.name = "Delete", .address = ""};
    ScControl yes = {.name = "Yes", .address = ""};
    g_assert_cmpint(sc_control_risk(&yes, true), ==, SC_RISK_NONE);
    yes.opener = &opener;
    g_assert_cmpint(sc_control_risk(&yes, true), ==, SC_RISK_DESTROYS);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/press/samples-like-controls", test_samples_like_controls);
    g_test_add_func("/press/pairs-moved-and-renamed-controls", test_pairs_moved_and_renamed_controls);
    g_test_add_func("/press/last-attempt-counts", test_last_attempt_counts);
    g_test_add_func("/press/finds-undefined-in-an-address", test_finds_undefined_in_an_address);
    g_test_add_func("/press/discounts-what-follows-any-press", test_discounts_what_follows_any_press);
    g_test_add_func("/choice/revealed-control-inherits-risk", test_revealed_control_inherits_risk);
    return g_test_run();
}
