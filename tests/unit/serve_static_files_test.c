#include "serve/server.h"
#include "serve/static_files.h"

#include <arpa/inet.h>
#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>

#define FORM_POST " HTTP/1.0\nContent-Type: application/x-www-form-urlencoded\nContent-Length: 14\n\n"
#define LARGE_BYTES ((size_t)20 * 1024 * 1024)

typedef struct {
    uv_loop_t loop;
    char *parent;
    char *folder;
    ScStaticSite *site;
} Fixture;

/* Unless `text` is given, a file holds its own name. */
static void add_file(const Fixture *fixture, const char *name, const char *text)
{
    g_autofree char *path = g_build_filename(fixture->folder, name, NULL);
    g_autofree char *parent = g_path_get_dirname(path);
    g_mkdir_with_parents(parent, 0700);
    g_assert_true(
        g_file_set_contents_full(path, text != NULL ? text : name, -1, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
}

static void add_link(const Fixture *fixture, const char *name, const char *target)
{
    g_autofree char *path = g_build_filename(fixture->folder, name, NULL);
    g_assert_no_errno(symlink(target, path));
}

static void set_up(Fixture *fixture, G_GNUC_UNUSED const void *data)
{
    fixture->parent = g_dir_make_tmp(NULL, NULL);
    fixture->folder = g_build_filename(fixture->parent, "dist", NULL);
    static const char *const names[] = {
        "index.html",   "404.html", "about.html", "docs/index.html",
        "c++ & é.html", "100%.svg", "app.mjs",    "../dist-private/secret.txt"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        add_file(fixture, names[i], NULL);
    add_file(fixture, "empty.css", "");
    add_file(fixture, "_redirects",
             "\xEF\xBB\xBF/about /docs/\n/app/* /index.html 200\n/api/* https://api.invalid/:splat 200\n"
             "/gone /about.html 410\n/up/* /../dist-private/:splat 200\n/lost /nothing.html 200\n");
    add_file(fixture, "form.html", "<form name=mail action=/about netlify></form><form name=poll netlify>");
    add_file(
        fixture, "_headers",
        "/app.mjs\n Content-Security-Policy: default-src https:\n/empty.css\n content-type: text/x-own\n");
    add_link(fixture, "inside.html", "about.html");
    add_link(fixture, "outside", "../dist-private");
    uv_loop_init(&fixture->loop);
    fixture->site = sc_static_site_start(&fixture->loop, fixture->folder, NULL, NULL);
    g_assert_nonnull(fixture->site);
}

static void tear_down(Fixture *fixture, G_GNUC_UNUSED const void *data)
{
    sc_static_site_free(fixture->site);
    uv_run(&fixture->loop, UV_RUN_DEFAULT);
    g_assert_cmpint(uv_loop_close(&fixture->loop), ==, 0);
    g_assert_true(g_spawn_sync(NULL, (char *[]){(char *)"rm", (char *)"-r", fixture->parent, NULL}, NULL,
                               G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, NULL, NULL, NULL));
    g_free(fixture->parent);
    g_free(fixture->folder);
}

static int send_text(Fixture *fixture, const char *text)
{
    struct sockaddr_in address;
    uv_ip4_addr("127.0.0.1", sc_server_port(fixture->site->http), &address);
    int client = socket(AF_INET, SOCK_STREAM, 0);
    g_assert_no_errno(connect(client, (struct sockaddr *)&address, sizeof address));
    g_assert_cmpint(send(client, text, strlen(text), 0), ==, (gssize)strlen(text));
    uv_run(&fixture->loop, UV_RUN_NOWAIT);
    return client;
}

/* All that the server sends until it closes the connection. */
static char *exchange(Fixture *fixture, const char *text)
{
    int client = send_text(fixture, text);
    GString *answer = g_string_new(NULL);
    char block[65536];
    for (ssize_t count; (count = recv(client, block, sizeof block, MSG_DONTWAIT)) != 0;) {
        g_assert_true(count > 0 || errno == EAGAIN);
        g_string_append_len(answer, block, MAX(count, 0));
        uv_run(&fixture->loop, UV_RUN_NOWAIT);
    }
    close(client);
    return g_string_free(answer, FALSE);
}

static void expect(Fixture *fixture, const char *request, const char *status, const char *part)
{
    g_autofree char *answer = exchange(fixture, request);
    g_test_message("%.100s", request);
    g_assert_cmpmem(answer + strlen("HTTP/1.1 "), 3, status, 3);
    g_assert_nonnull(strstr(answer, part));
}

static void test_paths(Fixture *fixture, G_GNUC_UNUSED const void *data)
{
    static const char *const cases[][3] = {
        {"/", "200", "\nindex.html"},
        {"/about?x", "200", "\nabout.html"},
        {"/about.html", "200", "Content-Type: text/html; charset=utf-8"},
        {"/about/", "301", "Location: /about\r"},
        {"/About", "301", "Location: /about\r"},
        {"//docs?x=1", "301", "Location: /docs/?x=1\r"},
        {"/docs/", "200", "\ndocs/index.html"},
        {"/c++%20&%20%C3%A9", "200", "\nc++ & é.html"},
        {"/100%.svg", "200", "image/svg+xml"},
        {"/app.mjs", "200", "text/javascript"},
        {"/empty.css", "200", "Content-Length: 0\r"},
        {"/app.mjs", "200", "Content-Security-Policy: default-src https: 'self'\r"},
        {"/empty.css", "200", "content-type: text/x-own\r"},
        {"/form", "200", "name=\"form-name\" value=\"mail\""},
        {"/app/inbox", "200", "\nindex.html"},
        {"/gone", "410", "\nabout.html"},
        {"/lost", "404", "\n404.html"},
        {"/api/me", "501", ""},
        {"/.netlify/functions/hello", "501", ""},
        {"/.netlify/images?w=9&url=%2Fapp.mjs", "200", "\napp.mjs"},
        {"/_redirects", "404", "\n404.html"},
        {"/inside.html", "200", "\nabout.html"},
        {"/outside/secret.txt", "404", "\n404.html"},
        {"/../dist-private/secret.txt", "404", "\n404.html"},
        {"/%2e%2e/dist-private/secret.txt", "404", "\n404.html"},
        {"/..%2Fdist-private%2Fsecret.txt", "404", "\n404.html"},
        {"/up/secret.txt", "404", "\n404.html"},
        {"/about.html%00.png", "404", "\n404.html"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *request = g_strconcat("GET ", cases[i][0], " HTTP/1.0\r\n\r\n", NULL);
        expect(fixture, request, cases[i][1], cases[i][2]);
    }
}

static void test_protocol(Fixture *fixture, G_GNUC_UNUSED const void *data)
{
    static const char *const cases[][3] = {
        {"HEAD / HTTP/1.1\r\n\r\nGET /x HTTP/1.1\r\nConnection: Close\r\n\r\n", "200",
         "\r\n\r\nHTTP/1.1 404"},
        {"GET / HTTP/1.0\nRange: bytes=6-\n\n", "206", "bytes 6-9/10"},
        {"GET / HTTP/1.0\nRange: bytes=1-99\n\n", "206", "\nndex.html"},
        {"GET / HTTP/1.0\nRange: bytes=-4\n\n", "206", "\nhtml"},
        {"GET / HTTP/1.0\nRange: bytes=10-\n\n", "416", "bytes */10"},
        {"GET / HTTP/1.0\nRange: bytes=0-1,4-5\n\n", "200", "\nindex.html"},
        {"POST / HTTP/1.1\r\nContent-Length: 2\r\n\r\nhi", "405", "Connection: close"},
        {"POST /about" FORM_POST "form-name=mail", "200", "\nabout.html"},
        {"POST /form" FORM_POST "form-name=poll", "200", "Thank you"},
        {"POST /gone-too" FORM_POST "form-name=mail", "404", "\n404.html"},
        {"POST /about" FORM_POST "form-name=else", "405", ""},
        {"GET / HTTP/1.0\nRange: bytes=5-2\n\n", "200", "\nindex.html"},
        {"GET / HTTP/1.0\nRange: bytes=-\n\n", "200", "\nindex.html"},
        {"GET / HTTP/1.0\nRange: bytes=-0\n\n", "416", "bytes */10"},
        {"GET /empty.css HTTP/1.0\nRange: bytes=0-\n\n", "416", "bytes */0"},
        {"GET http://any/about HTTP/1.0\r\n\r\n", "200", "\nabout.html"},
        {"GET hello HTTP/1.0\r\n\r\n", "400", ""},
        {"GET /\x1B HTTP/1.0\r\n\r\n", "400", ""},
        {"GET / HTTP/1.1\r\nno colon\r\n\r\n", "400", ""},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        expect(fixture, cases[i][0], cases[i][1], cases[i][2]);
    g_autofree char *unanswered = exchange(fixture, "hello\r\n\r\n");
    g_assert_cmpstr(unanswered, ==, "");
    for (size_t over = 0; over <= 1; over++) {
        int room = (int)(SC_MAX_REQUEST_HEAD_BYTES + over - strlen("GET / HTTP/1.0\r\nCookie: a=\r\n\r\n"));
        g_autofree char *request = g_strdup_printf("GET / HTTP/1.0\r\nCookie: a=%0*d\r\n\r\n", room, 0);
        expect(fixture, request, over > 0 ? "431" : "200", "");
    }
}

static void test_stalled_clients_hold_nobody_up(Fixture *fixture, G_GNUC_UNUSED const void *data)
{
    g_autofree char *large = g_strnfill(LARGE_BYTES, 'x');
    add_file(fixture, "film.mp4", large);
    int clients[SC_MAX_CONNECTIONS + 10];
    for (size_t i = 0; i < G_N_ELEMENTS(clients); i++)
        clients[i] = send_text(fixture, i % 100 == 0 ? "GET /film.mp4 HTTP/1.1\r\n\r\n" : "GET / HT");
    g_autofree char *answer = exchange(fixture, "GET /film.mp4 HTTP/1.0\r\n\r\n");
    g_assert_cmpuint(strlen(strstr(answer, "\r\n\r\n") + 4), ==, LARGE_BYTES);
    for (size_t i = 0; i < G_N_ELEMENTS(clients); i++)
        close(clients[i]);
}

static void test_missing_folder(Fixture *fixture, G_GNUC_UNUSED const void *data)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *path = g_build_filename(fixture->folder, "index.html", NULL);
    g_assert_null(sc_static_site_start(&fixture->loop, path, NULL, &error));
    g_assert_nonnull(strstr(error->message, path));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    (void)signal(SIGPIPE, SIG_IGN);
    g_test_add("/static-files/paths", Fixture, NULL, set_up, test_paths, tear_down);
    g_test_add("/static-files/protocol", Fixture, NULL, set_up, test_protocol, tear_down);
    g_test_add("/static-files/stalled-clients-hold-nobody-up", Fixture, NULL, set_up,
               test_stalled_clients_hold_nobody_up, tear_down);
    g_test_add("/static-files/missing-folder", Fixture, NULL, set_up, test_missing_folder, tear_down);
    return g_test_run();
}
