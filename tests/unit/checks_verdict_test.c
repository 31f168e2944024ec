/* What counts as new, existing and fixed, and what blocks in `gate`. */
#include "checks/triage/triage.h"
#include "model/stored/run_json.h"
#include "tests/unit/checks_runs.h"

#include <string.h>

static ScRun *run_with(unsigned passes, const char *site)
{
    ScRun *run = run_of(PREVIEW, site);
    run->passes = passes;
    return run;
}

static ScRun *pair_of(const char *reference, const char *preview)
{
    ScRun *run = run_of(PREVIEW, preview);
    run->compare_url = LIVE;
    run->reference = run_of(LIVE, reference);
    return run;
}

/* Finishes and frees `run`, and gives what its report loads as. */
static ScRun *stored_take(ScRun *run)
{
    finish(run, NULL);
    g_autofree char *text = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&text, &length);
    sc_run_write_json(run, out);
    g_assert_cmpint(fclose(out), ==, 0);
    sc_run_free(run);
    return sc_run_parse(text, "report.json", NULL);
}

static bool says(const ScRun *run, const char *words)
{
    for (guint i = 0; i < run->gaps->len; i++) {
        if (strstr(run->gaps->pdata[i], words) != NULL)
            return true;
    }
    return false;
}

static void test_baseline_knows_what_it_looked_for(void)
{
    static const struct {
        unsigned then, now;
        const char *baseline, *site, *wanted;
    } cases[] = {
        {0, SC_PASS_LOOK, "/a", "/a look/text-invisible=x", "/a look/text-invisible new;"},
        {SC_PASS_LOOK, SC_PASS_LOOK, "/a", "/a look/text-invisible=x", "/a look/text-invisible new;"},
        {0, SC_PASS_PHONE, "/a", "/a image/broken=/a.png viewport=phone", "/a image/broken new;"},
        {0, SC_PASS_PRESS, "/a", "/a image/broken=/a.png steps=press", "/a image/broken new;"},
        {0, SC_PASS_PRESS, "/a", "/a image/broken=/a.png", "/a image/broken new;"},
        {0, SC_PASS_PRESS, "/a", "/a image/broken=/a.png steps=navigate", "/a image/broken new;"},
        {SC_PASS_PRESS, SC_PASS_PRESS, "/a image/broken=/a.png steps=navigate", "/a", ""},
        {0, 0, "/a", "/a compare/section-missing=Care", "/a compare/section-missing new;"},
        {SC_PASS_PRESS, 0, "/a image/broken=/a.png steps=press", "/a", ""},
        {SC_PASS_PRESS, SC_PASS_PRESS, "/a image/broken=/a.png steps=press", "/a", "/a image/broken fixed;"},
        {SC_PASS_LOOK, SC_PASS_LOOK, "/a unfinished=look", "/a look/text-invisible=x image/broken=/a.png",
         "/a image/broken new;/a look/text-invisible new;"},
        {SC_PASS_LOOK, SC_PASS_LOOK, "/a look/text-invisible=x", "/a unfinished=look", ""},
        {0, 0, "/a a11y/name-missing=x cause=nav", "/a a11y/name-missing=y cause=nav",
         "/a a11y/name-missing existing;"},
        {0, 0, "/a a11y/name-missing=x cause=nav", "/a a11y/name-missing=y cause=form",
         "/a a11y/name-missing fixed;/a a11y/name-missing new;"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(ScRun) baseline = stored_take(run_with(cases[i].then, cases[i].baseline));
        g_autoptr(ScRun) run = run_with(cases[i].now, cases[i].site);
        finish(run, baseline);
        expect_findings(run, cases[i].wanted);
    }
}

static void test_stored_baseline_excuses_only_what_it_lists(gconstpointer path)
{
    g_autoptr(ScRun) baseline = sc_run_load(path, NULL);
    g_autoptr(ScRun) run = run_of(PREVIEW, "/x status/stuck-loading=/x;/y media/broken=/y.mp4");
    finish(run, baseline);
    expect_findings(run, "/x status/stuck-loading new;/y media/broken new;");
}

static void test_new_page_is_not_blamed_for_old_faults(void)
{
    static const char *const cases[][3] = {
        {"/a image/broken=/x.png;/n status=404", "/a image/broken=/x.png;/n image/broken=/x.png",
         "/a image/broken existing;/n image/broken existing;"},
        {"/a image/broken=/x.png;/n status=404", "/a image/broken=/x.png;/n image/broken=/y.png",
         "/a image/broken existing;/n image/broken new;"},
        {"/a image/broken=/x.png;/b", "/a image/broken=/x.png;/b image/broken=/x.png",
         "/a image/broken existing;/b image/broken new;"},
        {"/a image/broken=/x.1a2b3c4d.png;/n status=404",
         "/a image/broken=/x.2b3c4d5e.png;/n image/broken=/x.2b3c4d5e.png",
         "/a image/broken existing;/n image/broken existing;"},
        {"/a jsonld/invalid=old;/n status=404", "/a jsonld/invalid=edited;/n jsonld/invalid=post",
         "/a jsonld/invalid existing;/n jsonld/invalid existing;"},
        {"/a jsonld/invalid=old", "/a jsonld/invalid=added jsonld/invalid=old",
         "/a jsonld/invalid new;/a jsonld/invalid existing;"},
        {"/a link=/a#up;/n status=404", "/a link=/a#up;/n link=/n#up",
         "/a link/anchor-missing existing;/n link/anchor-missing existing;"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(ScRun) run = pair_of(cases[i][0], cases[i][1]);
        finish(run, NULL);
        expect_findings(run, cases[i][2]);
    }
}

#define DEAD " compare/control-dead=Menu elements=#menu lacks_a_file"
#define NO_SCRIPT "/a resource/broken=/x.js lacks_a_file"

static void test_only_a_new_fault_explains(void)
{
    static const char *const cases[][3] = {
        {"/a", NO_SCRIPT " compare/unstyled=styles lacks_a_file" DEAD, "/a resource/broken new;"},
        {"/a resource/broken=/x.js", NO_SCRIPT DEAD,
         "/a compare/control-dead new;/a resource/broken existing;"},
        {"/a;/b", NO_SCRIPT ";/b" DEAD, "/a resource/broken new;/b compare/control-dead new;"},
        {"/a", "/a resource/broken=/x.js steps=press" DEAD,
         "/a compare/control-dead new;/a resource/broken new;"},
        {"/a", "/a resource/broken=/worker.js" DEAD, "/a compare/control-dead new;/a resource/broken new;"},
        {"/a", NO_SCRIPT " compare/unstyled=styles", "/a compare/unstyled new;/a resource/broken new;"},
        {"/a", "/a press/failed=Menu steps=press" DEAD, "/a press/failed new;"},
        {"/a", "/a press/failed=Buy" DEAD, "/a compare/control-dead new;/a press/failed new;"},
        {"/a", "/a compare/hidden=x elements=#buy,#menu" DEAD, "/a compare/hidden new;"},
        {"/a", "/a compare/hidden=x elements=#menu-bar" DEAD,
         "/a compare/control-dead new;/a compare/hidden new;"},
        {"/a", "/a compare/image-count=image compare/wrapper=x", "/a compare/image-count new;"},
        {"/a", "/a compare/image-count=more compare/wrapper=x",
         "/a compare/image-count new;/a compare/wrapper new;"},
        {"/a", "/a compare/content-shorter=x compare/image-count=image", "/a compare/content-shorter new;"},
        {"/a", "/a compare/content-shorter=x compare/image-count=more",
         "/a compare/content-shorter new;/a compare/image-count new;"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(ScRun) run = pair_of(cases[i][0], cases[i][1]);
        finish(run, NULL);
        expect_findings(run, cases[i][2]);
    }
}

static void test_baseline_does_not_bring_back_what_is_explained(void)
{
    g_autoptr(ScRun) baseline = stored_take(pair_of("/a", NO_SCRIPT DEAD));
    g_autoptr(ScRun) run = pair_of("/a", NO_SCRIPT DEAD);
    finish(run, baseline);
    expect_findings(run, "/a resource/broken existing;");
}

static void test_hidden_control_does_not_explain_its_namesake(void)
{
    static const char *const cases[][2] = {
        {"2", "/a compare/hidden new;/a compare/control-dead new;"},
        {NULL, "/a compare/hidden new;/a compare/control-dead new;"},
        {"3", "/a compare/hidden new;"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(ScRun) found =
            run_of(PREVIEW, "/a compare/hidden=x elements=12,3 compare/control-dead=Add elements=12");
        ScFinding namesake = *last_finding(found);
        namesake.elements = cases[i][0];
        sc_finding_list(found, 0, &namesake);
        sc_explained_drop_from_pair(found);
        expect_findings(found, cases[i][1]);
    }
}

#define GONE(path) path " status=404 compare/page-missing=" path

static void test_other_records_are_no_lost_pages(void)
{
    static const struct {
        const char *reference, *preview;
        ScVerdict verdict;
    } cases[] = {
        {"/o/1;/o/7 status=404", GONE("/o/1") ";/o/7", SC_VERDICT_PASS},
        {"/o/1;/o/7 status=200", "/o/1 status=200 status/error-view=/o/1;/o/7", SC_VERDICT_PASS},
        {"/o/1;/o/7 ends=/o", "/o/1 ends=/o compare/content-shorter=x;/o/7 compare/content-shorter=x",
         SC_VERDICT_PASS},
        {"/o/1;/o/7", GONE("/o/1") ";/o/7", SC_VERDICT_FAIL},
        {"/o/1;/p/7 status=404", GONE("/o/1") ";/p/7", SC_VERDICT_FAIL},
        {"/o/1;/o/7 status=404", GONE("/o/1") ";/o/7 link=/o/1", SC_VERDICT_FAIL},
        {"/o/1;/o/7 status=404", "/o/1 status=500 compare/page-missing=/o/1;/o/7", SC_VERDICT_FAIL},
        {"/o/sale;/o/news status=404", GONE("/o/sale") ";/o/news", SC_VERDICT_FAIL},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(ScRun) run = pair_of(cases[i].reference, cases[i].preview);
        finish(run, NULL);
        if (sc_run_verdict(run) != cases[i].verdict)
            g_test_fail_printf("%s against %s", cases[i].preview, cases[i].reference);
    }
}

static void test_gate_severities(void)
{
    static const struct {
        const char *reference, *preview;
        ScSeverity worst;
        bool signed_in;
    } cases[] = {
        {"/a", "/a console/exception=x", SC_SEVERITY_ERROR, true},
        {"/a", "/a console/error=x", SC_SEVERITY_WARNING, false},
        {"/a", "/a resource/failed=/api", SC_SEVERITY_ERROR, false},
        {"/a", "/a resource/failed=https://cdn.example/a", SC_SEVERITY_WARNING, false},
        {"/a", "/a seo/title-missing=x", SC_SEVERITY_ERROR, false},
        {"/a status=404", "/a seo/title-missing=x", SC_SEVERITY_WARNING, false},
        {"/a", "/a seo/title-missing=x", SC_SEVERITY_INFO, true},
        {"/a;/b", "/a robots=noindex compare/seo-changed=noindex;/b", SC_SEVERITY_ERROR, false},
        {"/a;/b", "/a robots=noindex compare/seo-changed=noindex;/b robots=noindex", SC_SEVERITY_WARNING,
         false},
        {"/a title=A;/b title=B", "/a title=A;/b title=A", SC_SEVERITY_ERROR, false},
        {"/a title=A;/b title=A", "/a title=B;/b title=B", SC_SEVERITY_INFO, false},
        {"/a title=A;/b status=404", "/a title=B;/b title=B", SC_SEVERITY_INFO, false},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(ScRun) run = pair_of(cases[i].reference, cases[i].preview);
        run->gate = true;
        run->signed_in = cases[i].signed_in;
        finish(run, NULL);
        ScSeverity worst = SC_SEVERITY_INFO;
        SC_EACH (const ScFinding, finding, run->findings)
            worst = MAX(worst, finding->severity);
        if (worst != cases[i].worst)
            g_test_fail_printf("%s is %s", cases[i].preview, sc_severity_name(worst));
    }
}

static void test_ids_tell_changes_apart(void)
{
    static const struct {
        const char *site;
        bool same;
    } cases[] = {
        {"/a compare/seo-changed=canonical compare/seo-changed=Product", false},
        {"/a compare/structure=form compare/structure=table", false},
        {"/a link/external-broken=https://a.example/ link/external-broken=https://b.example/", false},
        {"/a link/external-broken=https://a.example/;/b link/external-broken=http://a.example:81/", true},
        {"/a a11y/name-missing=x cause=nav;/b a11y/name-missing=y cause=nav", true},
        {"/a a11y/name-missing=x cause=nav;/b a11y/name-missing=x cause=form", false},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(ScRun) run = stored_take(run_of(PREVIEW, cases[i].site));
        g_assert_cmpuint(run->findings->len, ==, 2);
        if (g_str_equal(g_array_index(run->findings, ScFinding, 0).id, last_finding(run)->id) !=
            cases[i].same)
            g_test_fail_printf("%s", cases[i].site);
    }
}

static void add_shard_take(ScMerge *merge, unsigned index, ScRun *run)
{
    run->shard = (ScShard){index, 2};
    run->passes = SC_PASS_LOOK;
    for (guint i = 0; i < run->pages->len; i++)
        ((ScPage *)run->pages->pdata[i])->position = ((ScPage *)run->reference->pages->pdata[i])->position =
            i * 2 + index - 1;
    g_autoptr(ScRun) shard = stored_take(run);
    g_assert_true(sc_merge_add(merge, shard, "shard.json", NULL));
}

static void test_merge_weighs_all_pages(void)
{
    g_autoptr(ScMerge) merge = sc_merge_new();
    add_shard_take(merge, 1,
                   pair_of("/a image/broken=/x.png;/c a11y/name-missing=x cause=nav",
                           "/a image/broken=/x.png unfinished=look;/c a11y/name-missing=y cause=nav"));
    add_shard_take(merge, 2,
                   pair_of("/b status=500;/n status=404;/u unfinished=look",
                           "/b;/n image/broken=/x.png;/u look/text-invisible=x"));
    g_autoptr(ScRun) baseline = stored_take(run_with(SC_PASS_LOOK, "/a look/text-invisible=x"));
    sc_merge_finish(merge, baseline);
    const ScRun *run = sc_merge_run(merge);
    expect_findings(run, "/a image/broken existing;/c a11y/name-missing existing;/n image/broken existing;"
                         "/u look/text-invisible new;");
    g_assert_true(says(run, "look pass did not finish on production's /u"));
    g_assert_cmpint(sc_run_verdict(run), ==, SC_VERDICT_INCOMPLETE);
    g_assert_true(says(run, "/b failed on production"));
}

static void test_old_fault_explains_nothing_in_a_merge(void)
{
    g_autoptr(ScMerge) merge = sc_merge_new();
    ScRun *run = pair_of("/a", "/a compare/class-names=x look/text-invisible=x");
    last_finding(run)->state = SC_STATE_EXISTING;
    add_shard_take(merge, 1, run);
    sc_merge_finish(merge, NULL);
    expect_findings(sc_merge_run(merge), "/a compare/class-names new;/a look/text-invisible existing;");
}

static void test_reference_that_mostly_fails_decides_nothing(void)
{
    g_autoptr(ScRun) run = stored_take(
        pair_of("/;/a status=500 status/http-error=/a;/b status=0 status/load-failed=/b;/n status=404",
                "/;/a image/broken=/x.png;/b;/n"));
    expect_findings(run, "/a image/broken new;");
    g_assert_cmpint(sc_run_verdict(run), ==, SC_VERDICT_INCOMPLETE);
}

static void test_uncompared_pages_are_named(void)
{
    g_autoptr(ScRun) run =
        pair_of("/;/a status=403 status/http-error=/a;/b status=200 status/blank-page=/b", "/;/a;/b");
    finish(run, NULL);
    expect_findings(run, "/b status/blank-page fixed;");
    g_assert_true(says(run, "/a failed on production") && says(run, "/b failed on production"));
    g_assert_cmpint(sc_run_verdict(run), ==, SC_VERDICT_PASS);
}

static void test_what_was_not_requested_is_not_fixed(void)
{
    g_autoptr(ScRun) baseline =
        run_of(LIVE, "/a link/broken=/private link/broken=/mended resource/broken=https://cdn.example/a.js");
    g_autoptr(ScRun) run = run_of(PREVIEW, "/a");
    sc_run_add_skipped(run, PREVIEW "/private", SC_SKIP_EXCLUDED);
    g_ptr_array_add(run->blocked_hosts, (gpointer) "cdn.example");
    finish(run, baseline);
    expect_findings(run, "/a link/broken fixed;");
    g_assert_cmpstr(last_finding(run)->subject, ==, LIVE "/mended");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_set_nonfatal_assertions();
    g_test_add_func("/baseline/knows-what-it-looked-for", test_baseline_knows_what_it_looked_for);
    g_test_add_data_func("/baseline/of-1.0.0-excuses-only-what-it-lists",
                         SC_SOURCE_DIR "/fixtures/report-v1.json",
                         test_stored_baseline_excuses_only_what_it_lists);
    g_test_add_data_func("/baseline/shard-of-1.0.0-excuses-only-what-it-lists",
                         SC_SOURCE_DIR "/fixtures/report-v1-shard.json",
                         test_stored_baseline_excuses_only_what_it_lists);
    g_test_add_func("/baseline/what-was-not-requested-is-not-fixed",
                    test_what_was_not_requested_is_not_fixed);
    g_test_add_func("/reference/new-page-is-not-blamed-for-old-faults",
                    test_new_page_is_not_blamed_for_old_faults);
    g_test_add_func("/reference/other-records-are-no-lost-pages", test_other_records_are_no_lost_pages);
    g_test_add_func("/reference/that-mostly-fails-decides-nothing",
                    test_reference_that_mostly_fails_decides_nothing);
    g_test_add_func("/reference/uncompared-pages-are-named", test_uncompared_pages_are_named);
    g_test_add_func("/explain/only-a-new-fault-explains", test_only_a_new_fault_explains);
    g_test_add_func("/explain/baseline-does-not-bring-it-back",
                    test_baseline_does_not_bring_back_what_is_explained);
    g_test_add_func("/explain/hidden-control-does-not-explain-its-namesake",
                    test_hidden_control_does_not_explain_its_namesake);
    g_test_add_func("/explain/old-fault-explains-nothing-in-a-merge",
                    test_old_fault_explains_nothing_in_a_merge);
    g_test_add_func("/gate/severities", test_gate_severities);
    g_test_add_func("/ids/tell-changes-apart", test_ids_tell_changes_apart);
    g_test_add_func("/merge/weighs-all-pages", test_merge_weighs_all_pages);
    return g_test_run();
}
