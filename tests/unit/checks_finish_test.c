#include "checks/triage/triage.h"

#include "model/error.h"
#include "tests/unit/checks_runs.h"

static void test_matches_by_rule_path_and_subject(void)
{
    static const char *const cases[][3] = {
        {"/a image/broken=/a.png", "/a image/broken=/a.png", "/a image/broken existing;"},
        {"/a resource/broken=/index-B4x9Qz1a.js", "/a resource/broken=/index-Dk3mP0we.js",
         "/a resource/broken existing;"},
        {"/a?from=1 status/http-error=/a?from=1", "/a status/http-error=/a",
         "/a status/http-error existing;"},
        {"/a image/broken=/a.png", "/a image/broken=/a.png image/broken=/a.png", "/a image/broken existing;"},
        {"/a image/broken=/b.png", "/a image/broken=/a.png", "/a image/broken new;/a image/broken fixed;"},
        {"/a media/broken=/a.png", "/a image/broken=/a.png", "/a image/broken new;/a media/broken fixed;"},
        {"/unchecked image/broken=/a.png", "/a image/broken=/a.png", "/a image/broken new;"},
        {"/a image/broken=/a.png", "/a status/http-error=/a", "/a status/http-error new;"},
        {"/a image/broken=/a.2b3c4d5e.png", "/a image/broken=/a.1a2b3c4d.png image/broken=/a.2b3c4d5e.png",
         "/a image/broken new;/a image/broken existing;"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(ScRun) baseline = run_of(LIVE, cases[i][0]);
        g_autoptr(ScRun) run = run_of(PREVIEW, cases[i][1]);
        finish(run, baseline);
        expect_findings(run, cases[i][2]);
        g_assert_cmpint(sc_run_verdict(run), ==,
                        strstr(cases[i][2], "new") != NULL ? SC_VERDICT_FAIL : SC_VERDICT_PASS);
    }
}

static void test_weighs_the_reference(void)
{
    static const char *const cases[][3] = {
        {"/a", "/a status/http-error=/a compare/page-missing=/a", "/a compare/page-missing new;"},
        {"/a status/http-error=/a", "/a compare/page-new=/a", "/a compare/page-new new;"},
        {"/ link=/a;/a status/http-error=/a", "/ link=/a;/a status/http-error=/a",
         "/a status/http-error existing;"},
        {"/;/a status/http-error=/a", "/ link=/a;/a status/http-error=/a", "/a status/http-error new;"},
        {"/a link=/a#gone", "/a link=/a#gone", "/a link/anchor-missing existing;"},
        {"/a status/unverified=/a", "/a", "/a status/unverified new;"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(ScRun) run = run_of(PREVIEW, cases[i][1]);
        run->reference = run_of(LIVE, cases[i][0]);
        finish(run, NULL);
        expect_findings(run, cases[i][2]);
    }
}

static void test_applies_site_wide_rules(void)
{
    static const char *const cases[][2] = {
        {"/a link=/b#gone;/b id=kept", "/a link/anchor-missing new;"},
        {"/a link=/b#caf%C3%A9 link=/b#top link=/b# link=/b#:~:text=a link=/unchecked#a;/b id=café", ""},
        {"/a title=A;/b title=B;/c title=A", "/a seo/title-duplicate new;/c seo/title-duplicate new;"},
        {"/old ends=/a title=A image/broken=/a.png;/a title=A image/broken=/a.png", "/a image/broken new;"},
        {"/x ends=/a image/broken=/a.png;/y ends=/a image/broken=/a.png", "/x image/broken new;"},
        {"/a form=F image/broken=/a.png;/b form=F", "/a status/unverified new;/b status/unverified new;"},
        {"/a form=F;/b form=G", ""},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(ScRun) run = run_of(PREVIEW, cases[i][0]);
        finish(run, NULL);
        expect_findings(run, cases[i][1]);
        g_assert_cmpint(run->incomplete, ==, strstr(cases[i][1], "unverified") != NULL);
    }
}

static void test_applies_the_policy(void)
{
    static const struct {
        const char *ignore;
        const char *severity;
        ScVerdict verdict;
    } cases[] = {
        {"image/broken", "", SC_VERDICT_PASS},
        {"image/*", "", SC_VERDICT_PASS},
        {"image/*:/blog/*", "", SC_VERDICT_PASS},
        {"image/*:*.png", "", SC_VERDICT_PASS},
        {"image/*:It fail*", "", SC_VERDICT_PASS},
        {"image/*:http://localhost:3000/a.*", "", SC_VERDICT_PASS},
        {"image/*:/blog", "", SC_VERDICT_FAIL},
        {"seo/*", "", SC_VERDICT_FAIL},
        {"", "image/broken=warning", SC_VERDICT_PASS},
        {"", "media/broken=warning", SC_VERDICT_FAIL},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(ScRun) run = run_of(PREVIEW, "/blog/2026/a image/broken=/a.png?w=2");
        g_auto(GStrv) ignores = g_strsplit(cases[i].ignore, ",", -1);
        g_auto(GStrv) severities = g_strsplit(cases[i].severity, ",", -1);
        sc_policy_add(run, ignores, severities);
        finish(run, NULL);
        if (sc_run_verdict(run) != cases[i].verdict)
            g_test_fail_printf("%s%s", cases[i].ignore, cases[i].severity);
    }
}

static char *id_of(const char *origin, const char *site)
{
    g_autoptr(ScRun) run = run_of(origin, site);
    finish(run, NULL);
    return g_strdup(g_array_index(run->findings, ScFinding, 0).id);
}

static void test_ids_name_causes(void)
{
    static const struct {
        const char *first, *second;
        bool same;
    } cases[] = {
        {"/a image/broken=/a.png", "/b image/broken=/a.png", true},
        {"/a resource/broken=/index-B4x9Qz1a.js", "/a resource/broken=/index-Dk3mP0we.js", true},
        {"/a console/error=Lost_17_of_20", "/a console/error=Lost_3_of_1,204", true},
        {"/a status/http-error=/a", "/b status/http-error=/b", true},
        {"/a seo/og-url-mismatch=/x", "/b seo/og-url-mismatch=/y", true},
        {"/a image/broken=/photo1.png", "/a image/broken=/photo2.png", false},
        {"/a image/broken=/a.png", "/a media/broken=/a.png", false},
        {"/a console/error=Lost", "/a console/error=Found", false},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *first = id_of(LIVE, cases[i].first);
        g_autofree char *second = id_of(PREVIEW, cases[i].second);
        if (g_str_equal(first, second) != cases[i].same)
            g_test_fail_printf("%s is %s, and %s is %s", cases[i].first, first, cases[i].second, second);
    }
    /* Users commit ids, so no release may change one. */
    g_autofree char *id = id_of(LIVE, "/a image/broken=/a.png");
    g_assert_cmpstr(id, ==, "1840818b1e15");
}

static bool add_shard(ScMerge *merge, ScShard shard, const char *site, GError **error)
{
    g_autoptr(ScRun) baseline = run_of(LIVE, "/c image/broken=/a.png");
    g_autoptr(ScRun) run = run_of(PREVIEW, site);
    run->shard = shard;
    for (guint i = 0; i < run->pages->len; i++)
        ((ScPage *)run->pages->pdata[i])->position = i * shard.count + shard.index - 1;
    finish(run, baseline);
    return sc_merge_add(merge, run, "shard.json", error);
}

static void test_merge_gives_what_one_run_would(void)
{
    g_autoptr(ScMerge) merge = sc_merge_new();
    g_assert_true(add_shard(merge, (ScShard){2, 2}, "/b title=A", NULL));
    g_assert_true(add_shard(merge, (ScShard){1, 2}, "/a title=A link=/b#gone;/c image/broken=/a.png", NULL));
    sc_merge_finish(merge, NULL);
    expect_findings(sc_merge_run(merge), "/a link/anchor-missing new;/a seo/title-duplicate new;"
                                         "/b seo/title-duplicate new;/c image/broken existing;");
    g_assert_cmpint(sc_run_verdict(sc_merge_run(merge)), ==, SC_VERDICT_PASS);
}

static void test_merge_does_not_count_a_site_rule_twice(void)
{
    g_autoptr(ScRun) baseline = run_of(LIVE, "/a link=/a#gone");
    finish(baseline, NULL);
    g_autoptr(ScMerge) merge = sc_merge_new();
    g_assert_true(add_shard(merge, (ScShard){1, 1}, "/a link=/a#gone", NULL));
    sc_merge_finish(merge, baseline);
    expect_findings(sc_merge_run(merge), "/a link/anchor-missing existing;");
}

static void test_merge_refuses_misfits_and_names_missing_shards(void)
{
    static const ScShard misfits[] = {{2, 3}, {1, 2}, {0, 0}};
    g_autoptr(ScMerge) merge = sc_merge_new();
    g_assert_true(add_shard(merge, (ScShard){2, 3}, "/b", NULL));
    for (size_t i = 0; i < G_N_ELEMENTS(misfits); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_false(add_shard(merge, misfits[i], "/a", &error));
        g_assert_error(error, SC_ERROR, SC_ERROR_INPUT);
    }
    g_autofree char *missing = sc_merge_missing(merge);
    g_assert_cmpstr(missing, ==, "1/3, 3/3");
    sc_merge_finish(merge, NULL);
    g_assert_cmpint(sc_run_verdict(sc_merge_run(merge)), ==, SC_VERDICT_INCOMPLETE);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_set_nonfatal_assertions();
    g_test_add_func("/baseline/matches-by-rule-path-and-subject", test_matches_by_rule_path_and_subject);
    g_test_add_func("/finish/weighs-the-reference", test_weighs_the_reference);
    g_test_add_func("/finish/applies-site-wide-rules", test_applies_site_wide_rules);
    g_test_add_func("/finish/applies-the-policy", test_applies_the_policy);
    g_test_add_func("/finish/ids-name-causes", test_ids_name_causes);
    g_test_add_func("/merge/gives-what-one-run-would", test_merge_gives_what_one_run_would);
    g_test_add_func("/merge/does-not-count-a-site-rule-twice", test_merge_does_not_count_a_site_rule_twice);
    g_test_add_func("/merge/refuses-misfits-and-names-missing-shards",
                    test_merge_refuses_misfits_and_names_missing_shards);
    return g_test_run();
}
