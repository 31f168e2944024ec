/* Many jobs on one loop and in one real browser, without a process for each. `-m thorough` cancels more
 * often. */
#include "cli/options/options.h"
#include "engine/engine.h"
#include "model/each.h"
#include "net/timer.h"
#include "serve/server.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* Long enough for a page that is still running to show it. */
#define QUIET_MS 200

#define PAGE(body) \
    "<!doctype html><html lang=en><title>Shop</title><h1>Shop</h1><p>Tea, cups and pots.</p>" body
/* The page stays busy until the server answers a tick with 204. */
#define TICK \
    "var timers = [setInterval(() => fetch('/tick').then((r) => r.status == 204 && " \
    "timers.map(clearInterval)), 10)];"
#define SHOP(more) \
    PAGE("<a href=/about>About</a><button onclick='order(this)'>Show more</button>" more "<script>" \
         "function order(button) { button.after('More tea');" TICK \
         "timers.push(setInterval(() => fetch('/order', {method: 'POST'}).catch(() => {}), 10));" \
         "onpagehide = () => navigator.sendBeacon('/order'); }</script>")

static const struct {
    const char *path;
    const char *preview;
    const char *reference; /* NULL for the same. */
} pages[] = {
    /* The broken button also shows something, since one that shows nothing is waited for. */
    {"/", SHOP("<button onclick='this.after(1); missing()'>Sizes</button>"),
     SHOP("<button onclick='this.after(\"Small\")'>Sizes</button>")},
    {"/about", PAGE("<img src=/gone.png alt=Team>"), PAGE("")},
    {"/ticking", PAGE("<script>" TICK "</script>"), NULL},
    {"/storing",
     PAGE("<script src=/cached.js></script><script>fetch(`/state?${document.cookie}|${localStorage.length}`);"
          "document.cookie = 'left=1'; localStorage.left = 1;</script>"),
     NULL},
    {"/posting", PAGE("<script>fetch('/order', {method: 'DELETE'}).catch(() => {})</script>"), NULL},
    {"/cached.js", "", NULL},
    {"/tick", "", NULL},
    {"/state", "", NULL},
    {"/order", "", NULL},
};

typedef struct Fixture Fixture;

typedef struct {
    Fixture *fixture;
    ScServer *server;
    bool is_reference;
} Site;

struct Fixture {
    uv_loop_t loop;
    ScBrowsers *browsers;
    Site sites[2];
    GString *requests; /* A line for each. */
    bool has_ticked;
    bool ends_ticking; /* For jobs that run to their end, which a busy page would make slow. */
};

typedef struct {
    ScOptions *options;
    ScEngine *engine;
    bool is_done;
} Job;

static ScReply on_request(const ScServerRequest *request, void *data)
{
    const Site *site = data;
    g_string_append_printf(site->fixture->requests, "%s %s?%s\n", request->method, request->path,
                           request->query != NULL ? request->query : "");
    site->fixture->has_ticked |= g_str_equal(request->path, "/tick");
    if (site->fixture->ends_ticking && g_str_equal(request->path, "/tick"))
        return (ScReply){.status = 204, .content_type = "text/plain", .body = g_bytes_new_static("", 0)};
    for (size_t i = 0; i < G_N_ELEMENTS(pages); i++) {
        const char *body =
            site->is_reference && pages[i].reference != NULL ? pages[i].reference : pages[i].preview;
        bool is_script = g_str_has_suffix(request->path, ".js");
        if (g_str_equal(request->path, pages[i].path))
            return (ScReply){.status = 200,
                             .content_type = is_script ? "text/javascript" : "text/html",
                             .cache_control = is_script ? "max-age=600" : NULL,
                             .body = g_bytes_new_static(body, strlen(body))};
    }
    return sc_reply_plain(404);
}

static bool has_seen(const Fixture *fixture, const char *text)
{
    return strstr(fixture->requests->str, text) != NULL;
}

static void set_flag(void *flag)
{
    g_assert_false(*(bool *)flag);
    *(bool *)flag = true;
}

/* Runs the loop until `*flag`, if that is given, but for `limit_ms` at most. */
static void run_loop(Fixture *fixture, const bool *flag, gint64 limit_ms)
{
    bool is_late = false;
    ScTimer *timer = sc_timer_new(&fixture->loop, set_flag, &is_late);
    sc_timer_start(timer, limit_ms);
    /* A timer that fires does not keep UV_RUN_ONCE from blocking afterwards. */
    while (!is_late && (flag == NULL || !*flag)) {
        uv_run(&fixture->loop, UV_RUN_NOWAIT);
        g_usleep(500);
    }
    sc_timer_free(timer);
}

static void await(Fixture *fixture, const bool *flag)
{
    run_loop(fixture, flag, 120000);
    g_assert_true(*flag);
}

/* The process ids of the browsers that this program runs. */
static GArray *list_browsers(void)
{
    GArray *ids = g_array_new(FALSE, FALSE, sizeof(int));
    g_autoptr(GDir) processes = g_dir_open("/proc", 0, NULL);
    for (const char *name; (name = g_dir_read_name(processes)) != NULL;) {
        g_autofree char *path = g_build_filename("/proc", name, "status", NULL);
        g_autofree char *parent = g_strdup_printf("\nPPid:\t%d\n", getpid());
        g_autofree char *status = NULL;
        int id = (int)g_ascii_strtoll(name, NULL, 10);
        if (g_file_get_contents(path, &status, NULL, NULL) && strstr(status, parent) != NULL &&
            !g_str_has_prefix(status, "Name:\tsh\n"))
            g_array_append_val(ids, id);
    }
    return ids;
}

static int only_browser(void)
{
    g_autoptr(GArray) ids = list_browsers();
    g_assert_cmpuint(ids->len, ==, 1);
    return g_array_index(ids, int, 0);
}

static guint count_browsers(void)
{
    g_autoptr(GArray) ids = list_browsers();
    return ids->len;
}

static void set_up(Fixture *fixture, G_GNUC_UNUSED gconstpointer data)
{
    uv_loop_init(&fixture->loop);
    fixture->browsers = sc_browsers_new(&fixture->loop, 2);
    fixture->requests = g_string_new(NULL);
    for (int i = 0; i < 2; i++) {
        Site *site = &fixture->sites[i];
        *site = (Site){.fixture = fixture, .is_reference = i == 1};
        site->server =
            sc_server_start(&fixture->loop, &(ScServerSettings){"127.0.0.1", 0, on_request, site}, NULL);
    }
}

/* The loop ends by itself only if no job has left anything on it. */
static void tear_down(Fixture *fixture, G_GNUC_UNUSED gconstpointer data)
{
    for (int i = 0; i < 2; i++)
        sc_server_free(fixture->sites[i].server);
    sc_browsers_close(fixture->browsers);
    uv_run(&fixture->loop, UV_RUN_DEFAULT);
    sc_browsers_free(fixture->browsers);
    g_assert_cmpint(uv_loop_close(&fixture->loop), ==, 0);
    g_assert_cmpuint(count_browsers(), ==, 0);
    g_string_free(fixture->requests, TRUE);
}

static void start_again(Fixture *fixture, Job *job)
{
    g_clear_pointer(&job->engine, sc_engine_free);
    job->is_done = fixture->has_ticked = fixture->ends_ticking = false;
    job->engine = sc_engine_start(&fixture->loop, fixture->browsers, &job->options->job, &(ScListener){0},
                                  set_flag, &job->is_done);
}

/* `command` is check or gate, with any options. */
static Job *start(Fixture *fixture, const char *command, const char *path)
{
    g_autoptr(GString) line = g_string_new(NULL);
    g_string_printf(line, "sitecheck %s --tabs 2 http://127.0.0.1:%d%s", command,
                    sc_server_port(fixture->sites[0].server), path);
    if (g_str_has_prefix(command, "gate"))
        g_string_append_printf(line, " --compare http://127.0.0.1:%d",
                               sc_server_port(fixture->sites[1].server));
    g_auto(GStrv) arguments = g_strsplit(line->str, " ", -1);
    g_autoptr(GError) error = NULL;
    Job *job = g_new0(Job, 1);
    job->options = sc_options_parse(arguments, &error);
    g_assert_no_error(error);
    start_again(fixture, job);
    return job;
}

static void free_job(Job *job)
{
    g_clear_pointer(&job->engine, sc_engine_free);
    sc_options_free(job->options);
    g_free(job);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Job, free_job)

/* Waits for the job, which must run to its end. Gives a line for each finding. */
static char *findings_of(Fixture *fixture, Job *job)
{
    fixture->ends_ticking = true;
    await(fixture, &job->is_done);
    g_assert_no_error(sc_engine_error(job->engine));
    g_autoptr(ScRun) run = sc_engine_take_run(job->engine);
    g_assert_false(run->incomplete);
    GString *lines = g_string_new(NULL);
    SC_EACH (const ScFinding, finding, run->findings)
        g_string_append_printf(lines, "%s %s %s %d\n", finding->rule, finding->id, finding->page,
                               (int)finding->state);
    return g_string_free(lines, FALSE);
}

static char *run_job(Fixture *fixture, const char *command, const char *path)
{
    g_string_truncate(fixture->requests, 0);
    g_autoptr(Job) job = start(fixture, command, path);
    return findings_of(fixture, job);
}

static void assert_silence(Fixture *fixture)
{
    /* What was sent before may still wait in the servers' sockets. */
    for (int turn = 0; turn < 5; turn++)
        uv_run(&fixture->loop, UV_RUN_NOWAIT);
    size_t length = fixture->requests->len;
    run_loop(fixture, NULL, QUIET_MS);
    g_assert_cmpstr(fixture->requests->str + length, ==, "");
}

static void test_nothing_is_carried_over(Fixture *fixture, G_GNUC_UNUSED gconstpointer data)
{
    g_autofree char *alone = run_job(fixture, "check --cache-assets --cookie first=1", "/storing");
    int browser = only_browser();
    g_assert_true(has_seen(fixture, "/state?first=1|0\n"));
    g_autofree char *second = run_job(fixture, "check --cache-assets --cookie second=1", "/storing");
    g_assert_true(has_seen(fixture, "/state?second=1|0\n") && has_seen(fixture, "/cached.js"));
    g_assert_cmpstr(second, ==, alone);
    g_assert_cmpint(only_browser(), ==, browser);

    /* Without a cookie, the browser needs other arguments. */
    g_free(run_job(fixture, "check", "/storing"));
    g_assert_true(has_seen(fixture, "/state?|0\n"));
    g_assert_cmpuint(count_browsers(), ==, 2);
}

static void test_guard_ends_with_its_job(Fixture *fixture, G_GNUC_UNUSED gconstpointer data)
{
    g_free(run_job(fixture, "gate", "/posting"));
    int browser = only_browser();
    g_assert_false(has_seen(fixture, "DELETE"));
    g_free(run_job(fixture, "check", "/posting"));
    g_assert_true(has_seen(fixture, "DELETE"));
    g_assert_cmpint(only_browser(), ==, browser);
}

static void test_lost_browser_is_replaced(Fixture *fixture, G_GNUC_UNUSED gconstpointer data)
{
    g_autofree char *alone = run_job(fixture, "check", "/about");
    static const int signals[] = {SIGKILL, SIGSTOP};
    for (size_t i = 0; i < G_N_ELEMENTS(signals); i++) {
        int browser = only_browser();
        kill(-browser, signals[i]);
        g_autofree char *again = run_job(fixture, "check", "/about");
        g_assert_cmpstr(again, ==, alone);
        g_assert_cmpint(only_browser(), !=, browser);
    }
}

static void test_side_by_side(Fixture *fixture, G_GNUC_UNUSED gconstpointer data)
{
    g_autofree char *alone = run_job(fixture, "check", "/");
    g_autoptr(Job) cancelled = start(fixture, "gate", "/");
    g_autoptr(Job) check = start(fixture, "check", "/");
    g_autoptr(Job) ticking = start(fixture, "check", "/ticking");
    await(fixture, &fixture->has_ticked);
    sc_engine_cancel(cancelled->engine, "enough");
    g_clear_pointer(&ticking->engine, sc_engine_free);
    g_autofree char *beside = findings_of(fixture, check);
    g_assert_cmpstr(beside, ==, alone);
    await(fixture, &cancelled->is_done);
    g_assert_false(ticking->is_done);
}

static void test_cancel_silences_an_unguarded_page(Fixture *fixture, G_GNUC_UNUSED gconstpointer data)
{
    g_autoptr(Job) job = start(fixture, "check", "/ticking");
    await(fixture, &fixture->has_ticked);
    sc_engine_cancel(job->engine, "enough");
    await(fixture, &job->is_done);
    assert_silence(fixture);
}

static void cancel(Fixture *fixture, Job *job)
{
    sc_engine_cancel(job->engine, "enough");
    await(fixture, &job->is_done);
    assert_silence(fixture);
    /* The cancel may have come after the verdict. */
    const GError *error = sc_engine_error(job->engine);
    g_autoptr(ScRun) run = sc_engine_take_run(job->engine);
    g_assert_cmpstr(error != NULL ? error->message : NULL, ==, run->incomplete ? "enough" : NULL);
}

static void test_gate_ends_at_any_point(Fixture *fixture, G_GNUC_UNUSED gconstpointer data)
{
    gint64 began_ms = sc_now_ms();
    g_autoptr(Job) job = start(fixture, "gate", "/");
    g_autofree char *alone = findings_of(fixture, job);
    int duration_ms = (int)(sc_now_ms() - began_ms);
    int browser = only_browser();
    g_assert_true(strstr(alone, "press/") != NULL && fixture->has_ticked);

    int slices = g_test_thorough() ? 30 : 2;
    for (int point = -2; point < slices; point++) {
        /* The first two are in the middle of a press, and the others spread over the job. */
        start_again(fixture, job);
        fixture->ends_ticking = point >= 0;
        if (point < 0)
            await(fixture, &fixture->has_ticked);
        else
            run_loop(fixture, &job->is_done,
                     (point * duration_ms + g_test_rand_int_range(0, duration_ms)) / slices);
        if (point % 2 == 0)
            cancel(fixture, job);
        start_again(fixture, job);
        g_autofree char *again = findings_of(fixture, job);
        g_assert_cmpstr(again, ==, alone);
        g_assert_false(has_seen(fixture, "POST"));
        g_assert_cmpint(only_browser(), ==, browser);
    }
}

/* Without a whole job after each, there is time for many more points, and for those while a browser starts.
 */
static void test_many_ends_in_a_row(Fixture *fixture, G_GNUC_UNUSED gconstpointer data)
{
    /* With a session to keep, every load goes through that too. */
    g_autoptr(Job) job = start(fixture, "gate --signed-in Tea", "/");
    for (int limit_ms = 1; limit_ms < 4000; limit_ms += 1 + limit_ms / (g_test_thorough() ? 12 : 1)) {
        run_loop(fixture, &job->is_done, g_test_rand_int_range(0, limit_ms));
        if (g_test_rand_bit())
            cancel(fixture, job);
        start_again(fixture, job);
    }
    g_autofree char *findings = findings_of(fixture, job);
    g_assert_nonnull(strstr(findings, "press/"));
    g_assert_false(has_seen(fixture, "POST"));
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        void (*run)(Fixture *fixture, gconstpointer data);
    } tests[] = {
        {"/jobs/nothing-is-carried-over", test_nothing_is_carried_over},
        {"/jobs/guard-ends-with-its-job", test_guard_ends_with_its_job},
        {"/jobs/lost-browser-is-replaced", test_lost_browser_is_replaced},
        {"/jobs/side-by-side", test_side_by_side},
        {"/jobs/cancel-silences-an-unguarded-page", test_cancel_silences_an_unguarded_page},
        {"/jobs/gate-ends-at-any-point", test_gate_ends_at_any_point},
        {"/jobs/many-ends-in-a-row", test_many_ends_in_a_row},
    };
    (void)signal(SIGPIPE, SIG_IGN);
    g_setenv("no_proxy", "127.0.0.1", TRUE);
    g_test_init(&argc, &argv, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(tests); i++)
        g_test_add(tests[i].name, Fixture, NULL, set_up, tests[i].run, tear_down);
    return g_test_run();
}
