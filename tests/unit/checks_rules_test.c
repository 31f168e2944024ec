/* Each rule on facts that make it fire, and on a near miss. */
#include "model/stored/run_json.h"
#include "model/text.h"
#include "tests/unit/checks_facts.h"
#include "tests/unit/checks_shuffled.h"

#define WATER \
    "p=Water deeply twice a week, early in the morning, so that the leaves are dry well before night."
#define FEED "p=Feed every fortnight with liquid seaweed once the first yellow flowers have started to open."
#define PICK "p=Pick each fruit when it gives a little under your thumb, leaving its green stalk attached."

typedef struct {
    const char *rule;
    const char *fires;     /* Traits of /a, as checks_facts.h reads them. */
    const char *near_miss; /* Likewise. */
    const char *other;     /* Of the reference's /a for a pair rule, or else of /b; or NULL. */
} Case;

static const Case cases[] = {
    {"status/http-error", "status=404", "status=429", NULL},
    {"status/load-failed", "status=0|failure=timeout", "status=500|failure=dropped", NULL},
    {"status/soft-404", "title=Page not found", "title=Why a page is not found", NULL},
    {"status/blank-page", "drawn=no", "drawn=no|has_document=no", NULL},
    {"status/error-overlay", "overlay=Build failed", "overlay=Not found|status=404", NULL},
    {"status/redirect", "ends=/b", "ends=/a/", NULL},
    {"status/redirect-cosmetic", "ends=/a/", "ends=/b", NULL},
    {"status/unverified", "challenged", "status=403", NULL},
    {"status/unverified", "asks_password|text=Sign in", "asks_password|text=Join us",
     "asks_password|text=Sign in"},
    {"status/unsettled", "unsettled", "unsettled|drawn=no", NULL},
    {"status/flaky", "flaky=502", "flaky=502|status=502", NULL},
    {"image/broken", "img=/a.png failed|image=/a.png 404",
     "img=https://cdn.example/a.png failed|image=https://cdn.example/a.png 500", NULL},
    {"image/broken", "candidates=/404.png", "candidates=/403.png", NULL},
    {"image/src-empty", "img=", "img=/a.png", NULL},
    {"media/broken", "media=/404.mp4", "media=/403.mp4", NULL},
    {"resource/broken", "script=/a.js 404", "script=https://cdn.example/a.js 404", NULL},
    {"resource/broken", "script=https://cdn.production.example/a.js 404",
     "script=https://reproduction.example/a.js 404", NULL},
    {"image/broken",
     "img=https://cdn.production.example/a.png failed|image=https://cdn.production.example/a.png 500",
     "img=https://cdn.production.example/a.png", NULL},
    {"media/broken", "media=https://cdn.production.example/500.mp4", "media=https://cdn.example/500.mp4",
     NULL},
    {"resource/failed", "image=/a.png 404", "image=/a.png 404|img=/a.png failed", NULL},
    {"resource/rejected", "fetch=/api 404", "fetch=/api 500", NULL},
    {"security/mixed-content", "mixed=http://cdn.example/a.js",
     "mixed=http://www.google-analytics.com/analytics.js", NULL},
    {"a11y/alt-missing", "img=/a.png no-alt", "img=/a.png", NULL},
    {"a11y/lang-missing", "lang", "lang|has_document=no", NULL},
    {"a11y/name-missing", "unnamed=button.close", "unlabelled=input.email", NULL},
    {"a11y/label-missing", "unlabelled=input.email", "unnamed=button.close", NULL},
    {"seo/title-missing", "title= ", "title=0", NULL},
    {"seo/description-missing", "description= ", "og:description", NULL},
    {"seo/canonical-missing", "canonical", "canonical=nonsense", NULL},
    {"seo/og-title-missing", "og:title", "title", NULL},
    {"seo/og-description-missing", "og:description", "description", NULL},
    {"seo/og-image-missing", "og:image", "og:image=/404.png", NULL},
    {"seo/h1-count", "h1=Second", "h1|h1=Only", NULL},
    {"seo/h1-count", "h1", "h1|drawn=no", NULL},
    {"seo/og-image-broken", "og:image=/404.png", "og:image=/429.png", NULL},
    {"seo/og-url-mismatch", "og:url=/b", "og:url=https://other.example/a/?from=1", NULL},
    {"seo/canonical-broken", "canonical=/404", "canonical=/b", NULL},
    {"seo/og-image-relative", "cards=card.png", "cards=HTTPS://cdn.example/card.png", NULL},
    {"seo/canonical-conflict", "canonicals=/a|canonicals=/b", "canonicals=/a|canonicals=/%61#top", NULL},
    {"link/malformed", "contacts=mailto:mailto:a@shop.example", "contacts=mailto:a@shop.example", NULL},
    {"link/to-reference", "canonical=https://live.example/a|link=https://live.example/b",
     "canonical=https://live.example/a|link=https://live.example/c", "link=/b"},
    {"seo/dev-url", "link=http://localhost:3000/", "link=https://other.example/", NULL},
    {"seo/noindex", "robots=noindex", "robots=nofollow", NULL},
    {"seo/twitter-card-missing", "twitter:card", "twitter:site", NULL},
    {"seo/title-duplicate", "title=Tea", "title=Tea|ends=/b", "title=Tea"},
    {"seo/description-duplicate", "description=Tea", "description=Teas", "description=Tea"},
    {"console/error", "error=Oops", "error=Oops|exception=Oops", NULL},
    {"console/exception", "exception=TypeError", "exception=ChunkLoadError|script=/a.js 404", NULL},
    {"link/placeholder", "placeholders=javascript:void(0)", "link=/a#top", NULL},
    {"link/broken", "far_link=/404", "far_link=/403", NULL},
    {"link/anchor-missing", "link=/b#gone", "link=/b#kept", "id=kept"},
    {"link/external-broken", "link=https://other.example/410", "link=https://other.example/500", NULL},
    {"link/unverified", "far_link=/403", "far_link=/404", NULL},
    {"jsonld/invalid", "json_ld=invalid", "json_ld=untyped", NULL},
    {"jsonld/incomplete", "json_ld=untyped", "json_ld=invalid", NULL},
    {"content/raw-template", "leaks={% tabs %}", "leaks=[object Object]", NULL},
    {"content/placeholder", "leaks=[object Object]", "leaks={% tabs %}", NULL},
    {"compare/unstyled", "workers=/404.js", "workers=/404.js|script=/a.js 404",
     "styling=font|styling=colour|styling=spacing"},
    {"compare/unstyled", "styling=spacing", "script=/a.js 404",
     "styling=font|styling=colour|styling=spacing"},
    {"status/stuck-loading", "view.loading", "view.loading|fetch=/api 401", NULL},
    {"status/error-view", "view.lines=Hoppla|view.answers=/api|fetch=/api 500",
     "view.lines=Hoppla|fetch=/api 500", NULL},
    {"status/error-view", "view.lines=500\nInternal Server Error", "view.lines=500\nCustomers served", NULL},
    {"status/error-view", "view.lines=500\n服务器开小差了", "view.lines=500\n名のお客様", NULL},
    {"status/error-view", "view.lines=503 ただいま混み合っています", "view.lines=503号室のご案内", NULL},
    {"status/error-view", "view.lines=Wewnętrzny błąd serwera\n500", "view.lines=Pokój\n500", NULL},
    {"status/error-view", "view.lines=undefined",
     "view.lines=undefined\nThe value of a variable that was never set.", NULL},
    {"status/error-view", "title=Caddy works!|text=Your web server is working.", "title=Caddy works!", NULL},
    {"status/unverified", "view.lines=Hoppla|view.answers=/api|fetch=/api 403",
     "view.lines=Hoppla|fetch=/api 403", NULL},
    {"content/placeholder", "head_leaks={{ title }}", "", NULL},
    {"content/garbled", "garbled=CrÃ¨me", "", NULL},
    {"compare/text-broken", "wording=A packet: $NaN", "wording=A packet: $3", "wording=A packet: $2.50"},
    {"compare/page-missing", "status=404", "status=429", ""},
    {"compare/page-missing", "has_document=no|is_file", "has_document=no|is_file|ends=/terms.pdf", ""},
    {"compare/page-left", "ends=https://parked.example/|off_site", "ends=/b", ""},
    {"compare/page-new", "", "status=404", "status=404"},
    {"compare/section-missing", "", "heading=Tending|" WATER, "heading=Care|" WATER},
    {"compare/content-shorter", "", WATER, WATER "|" FEED "|" PICK},
    {"compare/text-missing", WATER, WATER "|" PICK, WATER "|" FEED},
    {"compare/image-count", "", "block=image", "block=image"},
    {"compare/structure", "", "block=table|block=table", "block=table"},
    {"compare/class-names", "block=table|class=tile", "class=tile", "block=table|class=card"},
    {"compare/seo-changed", "title=Basket (2)", "title=Basket (13)|json_ld=Product",
     "title=Basket (2)|json_ld=Product"},
    {"compare/seo-changed", "json_ld=invalid|json_ld=Thing", "json_ld=invalid|json_ld=invalid",
     "json_ld=invalid|json_ld=Product"},
    {"compare/wrapper", "wrappers=2|class=card", "wrappers=2|class=tile", "class=card"},
};

static bool fires(const Case *each, const char *traits)
{
    bool is_pair = sc_rule_find(each->rule)->pair != NULL;
    g_autoptr(ScFacts) page = facts_of("/a", traits);
    g_autoptr(ScFacts) other = each->other != NULL ? facts_of(is_pair ? "/a" : "/b", each->other) : NULL;
    g_autoptr(ScRun) run = judge((ScFacts *[]){page, is_pair ? NULL : other, NULL}, is_pair ? other : NULL);
    SC_EACH (const ScFinding, finding, run->findings) {
        if (g_str_equal(finding->rule, each->rule))
            return true;
    }
    return false;
}

static void test_fires_and_misses(gconstpointer data)
{
    const Case *each = data;
    g_assert_true(fires(each, each->fires));
    g_assert_false(fires(each, each->near_miss));
}

static void test_every_rule_has_a_function_and_a_case(void)
{
    g_autoptr(GPtrArray) rules = sc_rules_chosen(SC_ALL_PASSES);
    for (guint i = 0; i < rules->len; i++) {
        const ScRule *rule = rules->pdata[i];
        /* tests/pairs/ has the cases of look, phone, press and lost data, and checks_netlify_test.c those of
         * Netlify. The rest need axe-core or a whole site's answers, so theirs run in the browser. */
        bool has_case =
            sc_rule_in_category(rule->id, "wcag") || sc_rule_in_category(rule->id, "journey") ||
            sc_words_have("compare/data-lost compare/redirect-lost netlify/form", rule->id) ||
            (rule->pass & (SC_PASS_LOOK | SC_PASS_PHONE | SC_PASS_WEIGHT | SC_PASS_SITE | SC_PASS_PRESS));
        for (size_t n = 0; n < G_N_ELEMENTS(cases); n++)
            has_case |= g_str_equal(cases[n].rule, rule->id);
        if (!has_case)
            g_test_fail_printf("%s has no case", rule->id);
        if ((rule->page != NULL || rule->pair != NULL || rule->site != NULL) ==
            g_str_equal(rule->id, "link/unverified"))
            g_test_fail_printf("%s needs a function, unless only probes fire it", rule->id);
        /* Without a reference, nothing is gathered for a pair rule. */
        g_assert_true(rule->pair == NULL || (rule->page == NULL && rule->remember == NULL));
        g_assert_true(sc_rule_find(rule->id) == rule);
    }
}

/* Each finding as "RULE VIEWPORT STEPS;". The page is then seen on a phone, and then after a press. */
static void test_later_states_add_only_what_is_new(void)
{
    static const char *const states[][4] = {
        {"", "", "", ""},
        {"lang", "lang", "lang", "a11y/lang-missing - -;"},
        {"", "img=", "img=|lang", "a11y/lang-missing - Press Menu;image/src-empty phone -;"},
        {"", "img=|skips=images", "unsettled|flaky=502", ""},
        {"drawn=no", "lang", "", "status/blank-page - -;"},
        {"", "candidates=/404.png", "candidates=/404.png", "image/broken phone -;"},
        {"candidates=/404.png", "img=/404.png failed|image=/404.png 404", "", "image/broken - -;"},
        {"far_link=/404", "far_link=/404", "far_link=/410", "link/broken - -;link/broken - Press Menu;"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(states); i++) {
        g_autoptr(ScFacts) page = facts_of("/a", states[i][0]);
        for (int n = 1; n <= 2; n++) {
            ScFacts *state = facts_of("/a", states[i][n]);
            state->variant = n == 1 ? (ScVariant){.viewport = "phone"}
                                    : (ScVariant){.steps = sc_trail_append_stored(NULL, "Press Menu")};
            g_ptr_array_add(page->states, state);
        }
        g_autoptr(ScRun) run = judge((ScFacts *[]){page, NULL}, NULL);
        g_autoptr(GString) found = g_string_new(NULL);
        SC_EACH (const ScFinding, each, run->findings) {
            g_autofree char *steps = sc_trail_text(each->variant.steps, "\n");
            g_string_append_printf(found, "%s %s %s;", each->rule,
                                   each->variant.viewport != NULL ? each->variant.viewport : "-",
                                   steps != NULL ? steps : "-");
        }
        g_assert_cmpstr(found->str, ==, states[i][3]);
    }
}

static void test_gatherers_follow_the_rules(void)
{
    g_auto(GStrv) alone = sc_rules_gatherers(0, false);
    g_auto(GStrv) comparing = sc_rules_gatherers(0, true);
    g_assert_true(g_strv_contains((const char *const *)alone, "images"));
    g_assert_false(g_strv_contains((const char *const *)alone, "outline"));
    g_assert_true(g_strv_contains((const char *const *)comparing, "outline"));
}

static void test_unfinished_state_counts_for_its_page(void)
{
    g_autoptr(ScFacts) page = facts_of("/a", "");
    ScFacts *state = facts_of("/a", "");
    state->variant.steps = sc_trail_append_stored(NULL, "Press \"More\"");
    state->unfinished_passes = SC_PASS_LOOK;
    g_ptr_array_add(page->states, state);
    g_autoptr(ScRun) run = judge((ScFacts *[]){page, NULL}, NULL);
    g_assert_true(run->incomplete);
}

static void test_unfinished_pass_is_not_covered(void)
{
    g_autoptr(ScFacts) page = facts_of("/a", "");
    page->unfinished_passes = SC_PASS_A11Y;
    g_autoptr(ScRun) run = judge((ScFacts *[]){page, NULL}, NULL);
    g_assert_cmpuint(((const ScPage *)run->pages->pdata[0])->unfinished_passes, ==, SC_PASS_A11Y);
    g_assert_true(run->incomplete);
    g_assert_cmpuint(run->gaps->len, ==, 1);
    g_assert_true(g_str_has_prefix(run->gaps->pdata[0], "The a11y pass did not finish on /a."));
}

static void test_lost_fact_is_not_covered_and_no_fault(void)
{
    const char *const lost[][2] = {
        {"head", "title|lang"}, {"content", "drawn=no|text="}, {"images", "skips=images"}};
    for (size_t i = 0; i < G_N_ELEMENTS(lost) * 2; i++) {
        g_autoptr(ScFacts) whole = facts_of("/a", "");
        g_autoptr(ScFacts) partial = facts_of("/a", lost[i / 2][1]);
        sc_record_append(partial, cJSON_CreateString(lost[i / 2][0]), "failed");
        g_autoptr(ScRun) run = judge((ScFacts *[]){i % 2 ? whole : partial, NULL}, i % 2 ? partial : whole);
        g_assert_cmpuint(run->findings->len, ==, 0);
        g_assert_true(run->incomplete);
        g_assert_cmpuint(run->gaps->len, ==, 1);
        g_assert_nonnull(strstr(run->gaps->pdata[0], lost[i / 2][0]));
    }
}

/* The report of a site with these traits on /a and /b, and on the reference's /a. */
static char *report_in_order(guint32 seed, const char *traits, const char *other)
{
    g_autoptr(ScFacts) page = facts_of("/a", traits);
    g_autoptr(ScFacts) second = facts_of("/b", other);
    g_autoptr(ScFacts) reference = facts_of("/a", other);
    shuffle_seed = seed;
    g_autoptr(ScRun) run = judge((ScFacts *[]){page, second, NULL}, reference);
    shuffle_seed = 0;
    g_ptr_array_set_size(run->rules, 0);
    char *text = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&text, &length);
    sc_run_write_json(run, out);
    g_assert_cmpint(fclose(out), ==, 0);
    return text;
}

static void add_traits(GString *all, const char *traits)
{
    if (traits != NULL && *traits != '\0')
        g_string_append_printf(all, "%s%s", all->len > 0 ? "|" : "", traits);
}

/* Each page has the faults of two cases, of which the second is a pair rule's. */
static void test_order_of_the_rules_changes_nothing(void)
{
    guint32 seed = 0;
    for (const Case *first = cases; first < cases + G_N_ELEMENTS(cases); first++) {
        for (const Case *second = cases; second < cases + G_N_ELEMENTS(cases); second++) {
            if (sc_rule_find(second->rule)->pair == NULL)
                continue;
            g_autoptr(GString) traits = g_string_new(first->fires);
            g_autoptr(GString) other = g_string_new(first->other);
            add_traits(traits, second->fires);
            add_traits(other, second->other);
            g_autofree char *listed = report_in_order(0, traits->str, other->str);
            g_autofree char *shuffled = report_in_order(++seed, traits->str, other->str);
            g_assert_cmpstr(shuffled, ==, listed);
        }
    }
}

static void test_explainers_are_rules(void)
{
    g_autoptr(GPtrArray) rules = sc_rules_chosen(SC_ALL_PASSES);
    for (guint i = 0; i < rules->len; i++) {
        const ScExplainer *explainer = ((const ScRule *)rules->pdata[i])->explained_by;
        for (; explainer != NULL && explainer->rule != NULL; explainer++)
            g_assert_nonnull(sc_rule_find(explainer->rule));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_set_nonfatal_assertions();
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *name = g_strdup_printf("/rules/%s/%zu", cases[i].rule, i);
        g_test_add_data_func(name, &cases[i], test_fires_and_misses);
    }
    g_test_add_func("/rules/every-rule-has-a-function-and-a-case", test_every_rule_has_a_function_and_a_case);
    g_test_add_func("/rules/later-states-add-only-what-is-new", test_later_states_add_only_what_is_new);
    g_test_add_func("/rules/gatherers-follow-the-rules", test_gatherers_follow_the_rules);
    g_test_add_func("/rules/unfinished-state-counts-for-its-page", test_unfinished_state_counts_for_its_page);
    g_test_add_func("/rules/lost-fact-is-not-covered-and-no-fault",
                    test_lost_fact_is_not_covered_and_no_fault);
    g_test_add_func("/rules/unfinished-pass-is-not-covered", test_unfinished_pass_is_not_covered);
    g_test_add_func("/rules/order-changes-nothing", test_order_of_the_rules_changes_nothing);
    g_test_add_func("/rules/explainers-are-rules", test_explainers_are_rules);
    return g_test_run();
}
