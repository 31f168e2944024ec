/* Jobs that need no browser, run without the command line. */
#include "engine/engine.h"
#include "model/error.h"

#include <glib/gstdio.h>
#include <signal.h>

typedef struct {
    uv_loop_t loop;
    ScJob job;
    ScBrowsers *browsers;
    ScEngine *engine;
    char *folder;
    GString *heard; /* A line for each notice and entry. */
    bool cancels;   /* At the first notice. */
} Fixture;

static void on_notice(ScNoticeKind kind, const char *text, void *data)
{
    Fixture *fixture = data;
    g_string_append_printf(fixture->heard, "%s: %s\n", kind == SC_NOTICE_TROUBLE ? "trouble" : "notice",
                           text);
    if (fixture->cancels)
        sc_engine_cancel(fixture->engine, "enough");
}

static void on_entry(const ScEntry *entry, const char *source, void *data)
{
    g_string_append_printf(((Fixture *)data)->heard, "%s: %s\n", source, entry->url);
}

static void set_up(Fixture *fixture, G_GNUC_UNUSED gconstpointer data)
{
    uv_loop_init(&fixture->loop);
    fixture->folder = g_dir_make_tmp("sitecheck-test-XXXXXX", NULL);
    fixture->heard = g_string_new(NULL);
    fixture->job = (ScJob){.site = {.folder = fixture->folder, .credentials = sc_credentials_new()},
                           .reference = {.credentials = sc_credentials_new()},
                           .max_pages = 10,
                           .fail_on = SC_SEVERITY_ERROR,
                           .tabs = 1,
                           .timeout_ms = 30000};
    fixture->browsers = sc_browsers_new(&fixture->loop, 0);
}

static void on_done(void *loop)
{
    uv_stop(loop);
}

static void start(Fixture *fixture)
{
    fixture->engine = sc_engine_start(&fixture->loop, fixture->browsers, &fixture->job,
                                      &(ScListener){on_notice, .data = fixture}, on_done, &fixture->loop);
}

static ScRun *await_run(Fixture *fixture)
{
    uv_run(&fixture->loop, UV_RUN_DEFAULT);
    return sc_engine_take_run(fixture->engine);
}

static void remove_folder(const char *folder)
{
    g_autoptr(GDir) files = g_dir_open(folder, 0, NULL);
    for (const char *name; files != NULL && (name = g_dir_read_name(files)) != NULL;) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        (void)g_remove(path);
    }
    (void)g_rmdir(folder);
}

static void tear_down(Fixture *fixture, G_GNUC_UNUSED gconstpointer data)
{
    sc_engine_free(fixture->engine);
    sc_browsers_close(fixture->browsers);
    uv_run(&fixture->loop, UV_RUN_DEFAULT);
    sc_browsers_free(fixture->browsers);
    g_assert_cmpint(uv_loop_close(&fixture->loop), ==, 0);
    sc_credentials_free(fixture->job.site.credentials);
    sc_credentials_free(fixture->job.reference.credentials);
    g_string_free(fixture->heard, TRUE);
    remove_folder(fixture->folder);
    g_free(fixture->folder);
}

static void write_file(const Fixture *fixture, const char *name, const char *text)
{
    g_autofree char *path = g_build_filename(fixture->folder, name, NULL);
    g_assert_true(g_file_set_contents(path, text, -1, NULL));
}

static void test_lists_a_folder(Fixture *fixture, G_GNUC_UNUSED gconstpointer data)
{
    write_file(fixture, "index.html", "<h1>Shop</h1>");
    write_file(
        fixture, "sitemap.xml",
        "<urlset xmlns='http://www.sitemaps.org/schemas/sitemap/0.9'>"
        "<url><loc>https://shop.example/a</loc></url><url><loc>https://shop.example/b</loc></url></urlset>");
    fixture->job.on_entry = on_entry;
    fixture->job.entry_data = fixture;
    start(fixture);
    uv_run(&fixture->loop, UV_RUN_DEFAULT);
    const ScInventory *inventory = sc_engine_inventory(fixture->engine);
    g_assert_null(sc_engine_error(fixture->engine));
    g_assert_cmpstr(fixture->heard->str, ==,
                    "sitemap: https://shop.example/a\nsitemap: https://shop.example/b\n");
    g_assert_true(inventory->count == 2 && inventory->other_count == 2 && !inventory->truncated);
}

static void test_cancelled_check(Fixture *fixture, G_GNUC_UNUSED gconstpointer data)
{
    write_file(fixture, "index.html", "<h1>Shop</h1>");
    write_file(fixture, "_redirects", "/nowhere\n");
    fixture->job.reference.folder = fixture->folder;
    fixture->job.site.credentials->site_password = g_strdup("enough");
    fixture->cancels = true;
    start(fixture);
    g_autoptr(ScRun) run = await_run(fixture);
    g_assert_true(g_pattern_match_simple("trouble: *_redirects:1*", fixture->heard->str));
    g_assert_cmpstr(sc_engine_error(fixture->engine)->message, ==, "enough");
    g_assert_cmpint(sc_run_verdict(run), ==, SC_VERDICT_INCOMPLETE);
    g_assert_cmpstr(run->gaps->pdata[0], ==, "Not finished: ******.");
    g_assert_true(g_str_has_prefix(run->reference->start_url, "http://127.0.0.1:"));
    g_assert_cmpstr(run->reference->start_url, !=, run->start_url);
}

static void test_recording_signs_in(Fixture *fixture, G_GNUC_UNUSED gconstpointer data)
{
    write_file(fixture, "index.html", "<h1>Shop</h1>");
    write_file(fixture, "login.json",
               "{\"title\": \"In\", \"steps\": [{\"type\": \"keyDown\", \"key\": \"Enter\"}]}");
    g_autofree char *path = g_build_filename(fixture->folder, "login.json", NULL);
    fixture->job.login.recording = sc_recording_load(path, NULL);
    start(fixture);
    sc_engine_cancel(fixture->engine, "enough");
    g_autoptr(ScRun) run = await_run(fixture);
    g_assert_true(run->signed_in);
    sc_recording_free(fixture->job.login.recording);
}

static void test_missing_folder(Fixture *fixture, G_GNUC_UNUSED gconstpointer data)
{
    g_rmdir(fixture->folder);
    start(fixture);
    g_assert_null(await_run(fixture));
    g_assert_error(sc_engine_error(fixture->engine), SC_ERROR, SC_ERROR_INPUT);
}

int main(int argc, char **argv)
{
    (void)signal(SIGPIPE, SIG_IGN);
    g_setenv("no_proxy", "127.0.0.1", TRUE);
    g_test_init(&argc, &argv, NULL);
    g_test_add("/engine/lists-a-folder", Fixture, NULL, set_up, test_lists_a_folder, tear_down);
    g_test_add("/engine/gives-a-run-when-cancelled", Fixture, NULL, set_up, test_cancelled_check, tear_down);
    g_test_add("/engine/a-recording-signs-in", Fixture, NULL, set_up, test_recording_signs_in, tear_down);
    g_test_add("/engine/refuses-a-missing-folder", Fixture, NULL, set_up, test_missing_folder, tear_down);
    return g_test_run();
}
