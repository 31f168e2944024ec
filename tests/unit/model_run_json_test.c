/* Saving a run and loading it again. */
#include "model/error.h"
#include "model/json.h"
#include "model/stored/run_json.h"
#include "model/text.h"
#include "tests/unit/report_support.h"

#include <glib/gstdio.h>

#define START "{\"schema\": 1, \"meta\": {\"start_url\": \"" SITE "/\"}, "
#define FINDING "\"rule\": \"a/b\", \"page\": \"" SITE "/\", \"message\": \"m\""

static char *save(const ScRun *run)
{
    Capture capture;
    sc_run_write_json(run, capture_start(&capture));
    return capture_finish(&capture);
}

static unsigned below(GRand *random, int limit)
{
    return (unsigned)g_rand_int_range(random, 0, limit);
}

static const char *some_text(GRand *random, ScRun *run)
{
    g_autofree char *text = awkward_text(random, false);
    return sc_run_intern(run, text);
}

static const char *maybe_text(GRand *random, ScRun *run)
{
    return g_rand_boolean(random) ? some_text(random, run) : NULL;
}

static void add_texts(GRand *random, ScRun *run, GPtrArray *texts)
{
    for (unsigned n = below(random, 3); n > 0; n--)
        g_ptr_array_add(texts, (gpointer)some_text(random, run));
}

static void add_random_page(GRand *random, ScRun *run)
{
    ScPage *page = add_numbered_page(run, run->pages->len);
    page->final_url = some_text(random, run);
    page->title = maybe_text(random, run);
    page->status = (int)below(random, 3) * 202;
    page->depth = below(random, 5);
    page->position = below(random, 100);
    page->is_file = g_rand_boolean(random);
    page->noindex = g_rand_boolean(random);
    page->audited = g_rand_boolean(random);
    if (g_rand_boolean(random))
        g_ptr_array_add(sc_run_remember(run, page, "login_form"), (gpointer)some_text(random, run));
    add_texts(random, run, sc_run_remember(run, page, "later"));
    page->seo.description = maybe_text(random, run);
    page->seo.canonical = maybe_text(random, run);
    page->seo.robots = maybe_text(random, run);
    page->seo.twitter_card = maybe_text(random, run);
    add_texts(random, run, page->seo.h1);
    add_texts(random, run, page->linked_from);
    if (g_rand_boolean(random))
        add_texts(random, run, sc_run_remember(run, page, "anchors"));
    for (unsigned n = below(random, 3); n > 0; n--) {
        g_array_append_vals(page->seo.og, &(ScTag){some_text(random, run), some_text(random, run)}, 1);
        g_array_append_vals(page->redirects, &(ScHop){some_text(random, run), 301}, 1);
        ScLink link = {page->url, maybe_text(random, run), maybe_text(random, run)};
        g_ptr_array_add(page->links, (gpointer)sc_run_intern_link(run, &link));
        ScFinding *finding = add_finding(run, some_text(random, run), (ScSeverity)below(random, 3),
                                         maybe_text(random, run), some_text(random, run));
        finding->state = (ScState)below(random, SC_STATE_COUNT);
        finding->selector = maybe_text(random, run);
        finding->source = maybe_text(random, run);
        finding->detail = maybe_text(random, run);
        finding->id = maybe_text(random, run);
        finding->variant = (ScVariant){maybe_text(random, run), NULL};
        if (g_rand_boolean(random))
            finding->variant.steps = steps_of(run, some_text(random, run));
    }
}

static ScRun *random_shard(GRand *random)
{
    ScRun *run = empty_run();
    run->compare_url = maybe_text(random, run);
    run->duration_ms = (gint64)g_rand_int(random) * 3;
    run->truncated = g_rand_boolean(random);
    run->incomplete = g_rand_boolean(random);
    run->fail_on = (ScSeverity)below(random, 4);
    run->passes = below(random, SC_PASS_EXTERNAL * 2);
    run->shard = (ScShard){1 + below(random, 3), 3};
    run->list_digest = maybe_text(random, run);
    run->keep_query = g_rand_boolean(random);
    run->interrupted = g_rand_boolean(random);
    add_texts(random, run, run->gaps);
    add_texts(random, run, run->ignores);
    add_texts(random, run, run->severities);
    for (unsigned n = below(random, 4); n > 0; n--) {
        add_random_page(random, run);
        sc_run_add_skipped(run, some_text(random, run), some_text(random, run));
    }
    return run;
}

#define same_text(field) g_assert_cmpstr(a->field, ==, b->field)
#define same_number(field) g_assert_cmpint(a->field, ==, b->field)

static void assert_same_texts(const GPtrArray *a, const GPtrArray *b)
{
    g_assert_cmpint(a == NULL, ==, b == NULL);
    if (a == NULL || b == NULL)
        return;
    same_number(len);
    for (guint i = 0; i < a->len; i++)
        same_text(pdata[i]);
}

static void assert_same_lists(const ScPage *a, const ScPage *b)
{
    assert_same_texts(a->seo.h1, b->seo.h1);
    assert_same_texts(a->linked_from, b->linked_from);
    assert_same_texts(sc_page_recall(a, "anchors"), sc_page_recall(b, "anchors"));
    assert_same_texts(sc_page_recall(a, "login_form"), sc_page_recall(b, "login_form"));
    assert_same_texts(sc_page_recall(a, "later"), sc_page_recall(b, "later"));
    same_number(links->len);
    same_number(redirects->len);
    same_number(seo.og->len);
    for (guint i = 0; i < a->links->len; i++) {
        const ScLink *links[] = {a->links->pdata[i], b->links->pdata[i]};
        g_assert_cmpstr(links[0]->url, ==, links[1]->url);
        g_assert_cmpstr(links[0]->anchor, ==, links[1]->anchor);
        g_assert_cmpstr(links[0]->written, ==, links[1]->written);
    }
}

static void assert_same_page(const ScPage *a, const ScPage *b)
{
    same_text(url);
    same_text(final_url);
    same_text(title);
    same_text(seo.description);
    same_text(seo.canonical);
    same_text(seo.robots);
    same_text(seo.twitter_card);
    same_number(status);
    same_number(depth);
    same_number(position);
    same_number(is_file);
    same_number(noindex);
    same_number(audited);
    assert_same_lists(a, b);
}

static void assert_same_finding(const ScFinding *a, const ScFinding *b)
{
    same_text(rule);
    same_text(page);
    same_text(subject);
    same_text(message);
    same_text(selector);
    same_text(source);
    same_text(detail);
    same_text(id);
    same_text(variant.viewport);
    g_assert_true(sc_trail_equal(a->variant.steps, b->variant.steps));
    same_number(severity);
    same_number(state);
}

static void assert_same_run(const ScRun *a, const ScRun *b)
{
    same_text(start_url);
    same_text(compare_url);
    same_text(started_at);
    same_text(list_digest);
    same_number(duration_ms);
    same_number(pages_found);
    same_number(truncated);
    same_number(incomplete);
    same_number(interrupted);
    same_number(fail_on);
    same_number(passes);
    same_number(keep_query);
    same_number(shard.index);
    same_number(shard.count);
    same_number(pages->len);
    same_number(findings->len);
    same_number(skipped->len);
    assert_same_texts(a->gaps, b->gaps);
    assert_same_texts(a->ignores, b->ignores);
    assert_same_texts(a->severities, b->severities);
    for (guint i = 0; i < a->pages->len; i++)
        assert_same_page(a->pages->pdata[i], b->pages->pdata[i]);
    for (guint i = 0; i < a->findings->len; i++)
        assert_same_finding(&g_array_index(a->findings, ScFinding, i),
                            &g_array_index(b->findings, ScFinding, i));
}

static void test_saved_run_loads_back_equal(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(PROPERTY_SEED);
    for (int round = 0; round < PROPERTY_ROUNDS; round++) {
        g_autoptr(ScRun) run = random_shard(random);
        run->reference = random_shard(random);
        g_autofree char *saved = save(run);
        g_autoptr(GError) error = NULL;
        g_autoptr(ScRun) loaded = sc_run_parse(saved, "saved.json", &error);
        g_assert_no_error(error);
        assert_same_run(run, loaded);
        assert_same_run(run->reference, loaded->reference);
        g_autofree char *saved_again = save(loaded);
        g_assert_cmpstr(saved, ==, saved_again);
    }
}

static void test_whole_run_has_the_public_shape(void)
{
    g_autoptr(ScRun) run = empty_run();
    ScPage *page = add_page(run, "/");
    page->status = 0;
    page->title = "bad \xFF byte";
    g_ptr_array_add(page->links, (gpointer)sc_run_intern_link(run, &(ScLink){SITE "/a", "one", NULL}));
    g_ptr_array_add(page->links, (gpointer)sc_run_intern_link(run, &(ScLink){SITE "/a", "two", NULL}));
    g_autofree char *saved = save(run);
    assert_contains(saved, "\"summary\": {\"ok\":1,\"warnings\":0,\"errors\":0},");
    assert_contains(saved, "\"status\":null");
    assert_contains(saved, "\"links\":[\"" SITE "/a\"]");
    assert_lacks(saved, "link_details");
    assert_lacks(saved, "shard");
}

/* A later release may add fields, but it must keep each one that was stored. */
static void assert_kept(const cJSON *stored, const cJSON *written)
{
    g_assert_nonnull(written);
    if (stored->child == NULL)
        g_assert_true(cJSON_Compare(stored, written, true));
    int index = 0;
    for (const cJSON *item = stored->child; item != NULL; item = item->next, index++) {
        if (!sc_text_equal(item->string, "version"))
            assert_kept(item, item->string != NULL ? sc_json_get(written, item->string)
                                                   : cJSON_GetArrayItem(written, index));
    }
}

static void test_stored_report_loads_whole(gconstpointer path)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(ScRun) run = sc_run_load(path, &error);
    g_assert_no_error(error);
    g_autofree char *saved = save(run);
    g_autofree char *text = sc_text_read_file(path, NULL);
    g_autoptr(cJSON) stored = cJSON_Parse(text);
    g_autoptr(cJSON) written = cJSON_Parse(saved);
    assert_kept(stored, written);
}

static void test_edited_report_loads(void)
{
    g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
    g_autofree char *path = g_build_filename(folder, "baseline.json", NULL);
    g_assert_true(g_file_set_contents(path,
                                      "\xEF\xBB\xBF" START "\r\n\"later\": [1],\r\n\"findings\": [{" FINDING
                                      ", \"severity\": \"Error\", \"state\": \"new\", \"later\": {}}]}\r\n",
                                      -1, NULL));
    g_autoptr(ScRun) run = sc_run_load(path, NULL);
    g_assert_nonnull(run);
    g_assert_cmpuint(sc_run_summary(run).errors, ==, 1);
    g_assert_cmpint(g_remove(path) + g_remove(folder), ==, 0);
}

static void test_members_load_in_any_order(void)
{
    g_autoptr(ScRun) run =
        sc_run_parse(" { \"findings\" : [ {" FINDING ", \"severity\": \"error\", \"state\": \"new\"} ] ,\n"
                     "\"meta\": {\"start_url\": \"" SITE "/\"}, \"skipped\": null, \"shard\": { },\n"
                     "\"pages\": [{\"url\": \"" SITE "/first\", \"title\": \"]}, \\\"\"}], \"schema\": 1 } ",
                     "r.json", NULL);
    g_assert_nonnull(run);
    g_assert_cmpstr(((const ScPage *)run->pages->pdata[0])->title, ==, "]}, \"");
    g_assert_cmpuint(run->findings->len, ==, 1);
}

static void test_bad_file_is_named_with_its_cause(void)
{
    static const char *const cases[][2] = {
        {"", "empty"},
        {START "\n\"pages\": [", "r.json:2: not valid JSON"},
        {START "\"findings\": [{},\n]}", "r.json:2: not valid JSON"},
        {START "\"findings\": [{}\n{}]}", "r.json:2: not valid JSON"},
        {START "\"findings\": [],\n}", "r.json:2: not valid JSON"},
        {START "\"findings\": []}\n{}", "r.json:2: not valid JSON"},
        {START "\"findings\": [], \"reference\": {\n\"pages\" []}}", "r.json:2: not valid JSON"},
        {"{}", "not a sitecheck report"},
        {"[]", "not a sitecheck report"},
        {"{\"meta\": {}, \"urls\": []}", "not a sitecheck report"},
        {"{\"schema\": 2}", "newer sitecheck"},
        {"{\"schema\": 1}", "\"start_url\""},
        {START "\"pages\": []}", "\"findings\""},
        {START "\"findings\": [], \"pages\": 3}", "\"pages\""},
        {START "\"findings\": [], \"pages\": [{\"url\": \"/a\"}]}",
         "\"url\" is missing or wrong in entry 1 of \"pages\""},
        {START "\"findings\": [], \"pages\": [{\"url\": \"" SITE "/\", \"depth\": -1}]}", "\"depth\""},
        {START "\"findings\": [{" FINDING ", \"severity\": \"never\", \"state\": \"new\"}]}", "\"severity\""},
        {START "\"findings\": [{" FINDING ", \"severity\": \"info\"}]}", "\"state\""},
        {START "\"findings\": [], \"shard\": {\"index\": 4, \"count\": 3}}", "\"shard\""},
        {START "\"findings\": [], \"reference\": {\"findings\": [7]}}", "\"rule\""},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(sc_run_parse(cases[i][0], "r.json", &error));
        g_assert_error(error, SC_ERROR, SC_ERROR_INPUT);
        g_assert_true(g_str_has_prefix(error->message, "r.json:"));
        assert_contains(error->message, cases[i][1]);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/run-json/saved-run-loads-back-equal", test_saved_run_loads_back_equal);
    g_test_add_func("/run-json/whole-run-has-the-public-shape", test_whole_run_has_the_public_shape);
    g_test_add_data_func("/run-json/schema-1-loads-whole", SC_SOURCE_DIR "/fixtures/report-v1.json",
                         test_stored_report_loads_whole);
    g_test_add_data_func("/run-json/schema-1-shard-loads-whole",
                         SC_SOURCE_DIR "/fixtures/report-v1-shard.json", test_stored_report_loads_whole);
    g_test_add_data_func("/run-json/schema-1-gate-shard-loads-whole",
                         SC_SOURCE_DIR "/fixtures/report-v1-gate-shard.json", test_stored_report_loads_whole);
    g_test_add_func("/run-json/edited-report-loads", test_edited_report_loads);
    g_test_add_func("/run-json/members-load-in-any-order", test_members_load_in_any_order);
    g_test_add_func("/run-json/bad-file-is-named-with-its-cause", test_bad_file_is_named_with_its_cause);
    return g_test_run();
}
