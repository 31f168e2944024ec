/* What a folder answers, by the files in it and above it. */
#include "model/text.h"
#include "serve/netlify/headers.h"
#include "serve/netlify/toml.h"
#include "serve/route.h"
#include "tests/unit/serve_folders.h"

#define MOVE "[[redirects]]\nfrom = '/a'\nto = '/b'\n"
#define PROJECT "dist/index.html|netlify.toml>[build]\npublish = 'dist'\n"
#define SITE "dist/_redirects>|dist/"

static ScFolder *open_below(const char *top, const char *name, GError **error)
{
    g_autofree char *path = g_build_filename(top, name, NULL);
    return sc_folder_open(path, NULL, error);
}

/* The status, and the location or the file. */
static char *answer_of(const ScFolder *folder, const char *address)
{
    g_auto(GStrv) parts = g_strsplit(address, "?", 2);
    g_auto(ScRoute) route =
        sc_static_route(folder, &(ScServerRequest){.method = "GET", .path = parts[0], .query = parts[1]});
    const char *file = route.file != NULL ? route.file + strlen(folder->files.root) + 1 : "";
    return g_strchomp(g_strdup_printf("%d %s", route.status, route.location != NULL ? route.location : file));
}

static void expect(const char *files, const char *name, const char *address, const char *wanted)
{
    g_autoptr(TempFolder) top = temp_folder_of(files);
    g_autoptr(ScFolder) folder = open_below(top, name, NULL);
    g_autofree char *answer = answer_of(folder, address);
    g_test_message("%s %s", files, address);
    g_assert_cmpstr(answer, ==, wanted);
}

static void test_which_toml_belongs_to_a_folder(void)
{
    /* Files, the folder, and whether the rule holds. */
    static const char *const cases[][3] = {
        {"dist/netlify.toml>" MOVE, "dist", "yes"},
        {PROJECT MOVE, "dist", "yes"},
        {PROJECT MOVE, "dist/../dist/", "yes"},
        {"dist/x|netlify.toml>[Build]\nPublish = '/dist/'\n" MOVE, "dist", "yes"},
        {"site/out/x|netlify.toml>[build]\nbase = 'site'\npublish = './out'\n" MOVE, "site/out", "yes"},
        {"site/out/x|site/netlify.toml>[build]\nbase = 'site'\npublish = 'out'\n" MOVE, "site/out", "yes"},
        {"apps/a/out/x|apps/a/netlify.toml>[build]\npublish = 'apps/a/out'\n" MOVE, "apps/a/out", "yes"},
        {"out/x|netlify.toml>[context.staging]\npublish = 'out'\n" MOVE, "out", "yes"},
        {"a/out/x|a/netlify.toml>|netlify.toml>[build]\npublish = 'a/out'\n" MOVE, "a/out", "yes"},
        {"a/out/x|a/.git/x|netlify.toml>[build]\npublish = 'a/out'\n" MOVE, "a/out", NULL},
        {"dist/.git/x|" PROJECT MOVE, "dist", "yes"},
        {"other/x|" PROJECT MOVE, "other", NULL},
        {"dist/x|netlify.toml>" MOVE, "dist", NULL},
        {"dist/netlify.toml>|" PROJECT MOVE, "dist", NULL},
        {PROJECT "[[context.production.redirects]]\nfrom = '/a'\nto = '/b'", "dist", "yes"},
        {PROJECT "[[context.deploy-preview.redirects]]\nfrom = '/a'\nto = '/b'", "dist", NULL},
        {".netlify/v1/config.json>{\"redirects\": [{\"from\": \"/a\", \"to\": \"/b\"}]}|" PROJECT, "dist",
         "yes"},
        {"dist/netlify.toml>\xEF\xBB\xBF# moved\r\n[[redirects]]\r\nfrom = '/a'\r\nto = '/b'\r\n", "dist",
         "yes"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        expect(cases[i][0], cases[i][1], "/a", cases[i][2] != NULL ? "301 /b" : "404");
}

static void test_answers(void)
{
    /* Files, an address, and the answer. */
    static const char *const cases[][3] = {
        {"dist/_redirects>/a /first|" PROJECT MOVE, "/a", "301 /first"},
        {"dist/a.html|" PROJECT MOVE, "/a", "200 a.html"},
        {"dist/a.html|" PROJECT MOVE "force = true\nstatus = 302", "/a", "302 /b"},
        {PROJECT MOVE "query = {id = ':id'}", "/a?id=1", "301 /b?id=1"},
        {PROJECT MOVE "query = {id = ':id'}", "/a", "404"},
        {PROJECT MOVE "conditions = {Country = ['DE', 'AT']}", "/a", "404"},
        {"dist/b.html|" PROJECT MOVE "status = 410", "/a", "410 b.html"},
        {"dist/index.html|dist/netlify.toml>spa_fallback = true", "/a/b", "200 index.html"},
        {"dist/index.html|dist/netlify.toml>spa_fallback = true|dist/_redirects>/* /x 404", "/a", "404"},
        {"dist/index.html|dist/_redirects>/* /./index.html 200", "/a", "200 index.html"},
        {"dist/a/index.html|dist/_redirects>/a/* 200! Role=admin", "/a/", "404"},
        {"dist/a/index.html|" PROJECT "[build.processing.html]\npretty_urls = false", "/a",
         "200 a/index.html"},

        {SITE "a/index.htm", "/a", "301 /a/"},
        {SITE "a/index.htm", "/a/", "200 a/index.htm"},
        {"dist/a/index.htm", "/a/", "404"},
        {SITE "Img/Logo.PNG", "/img/LOGO.png", "200 Img/Logo.PNG"},
        {SITE "About.html", "/about", "200 About.html"},
        {SITE "About.html", "/ABOUT", "301 /about"},
        {"dist/About.html", "/about", "404"},
        {SITE ".env", "/.env", "404"},
        {SITE ".env", "/%2Eenv", "404"},
        {SITE "a/.b/c.png", "/a/.b/c.png", "404"},
        {SITE ".well-known/security.txt", "/.well-known/security.txt", "200 .well-known/security.txt"},
        {SITE ".well-known/.key", "/.well-known/.key", "404"},
        {"dist/.env|dist/_redirects>/a /.env 200", "/a", "404"},
        {"dist/.a/b.png", "/.a/b.png", "200 .a/b.png"},
        {"dist/netlify.toml>", "/Netlify.toml", "404"},
        {"dist/_headers>", "//./_headers", "404"},

        {"netlify/functions/a.mts>export const config: Config = { path: ['/x', '/api/:id'] }|" PROJECT,
         "/api/1", "501"},
        {"netlify/functions/a.mts>export const config: Config = { path: '/api/:id' }|" PROJECT, "/apis",
         "404"},
        {"fn/a/a.js>export const config = {path: \"/api/:all*\"}|" PROJECT "[functions]\ndirectory = 'fn'",
         "/api", "501"},
        {"dist/_redirects>/* /index.html 200|" PROJECT "[[edge_functions]]\npath = '/geo'", "/geo", "501"},
        {PROJECT "[[edge_functions]]\npath = '/*'", "/gone", "404"},
        {".netlify/v1/functions/ssr/ssr.mjs>export const config = {path: '/*'}|" PROJECT MOVE, "/x", "501"},
        {".netlify/v1/functions/ssr/ssr.mjs>export const config = {path: '/*'}|" PROJECT MOVE, "/a",
         "301 /b"},
        {".netlify/v1/functions/ssr/ssr.mjs>export const config = {path: '/*'}|" PROJECT MOVE, "/",
         "200 index.html"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        expect(cases[i][0], "dist", cases[i][1], cases[i][2]);
}

static void test_headers(void)
{
    /* Files, a path, and its headers. */
    static const char *const cases[][3] = {
        {"dist/_headers>\xEF\xBB\xBF# a\r\n/*\r\n  A: b:c\r\n  A: d\r\n", "/", "{\"A\":\"b:c, d\"}"},
        {"dist/_headers>/x/*\n A: 1", "/X", "{\"A\":\"1\"}"},
        {"dist/_headers>/x/:id\n A: 1", "/x/1/", "{\"A\":\"1\"}"},
        {"dist/_headers>/x/:id\n A: 1", "/x/1/2", "{}"},
        {"dist/_headers>/*.js\n A: 1", "/a/b.js", "{\"A\":\"1\"}"},
        {"dist/_headers>/*.js\n A: 1", "/a/bxjs", "{}"},
        {"dist/_headers>/café\n A: 1", "/caf%c3%a9", "{\"A\":\"1\"}"},
        {"dist/_headers>/*\n Basic-Auth: me:secret\n Content-Length: 1\n Location: /", "/", "{}"},
        {"dist/_headers>/*\n a: 1|" PROJECT "[[headers]]\nfor = '/*'\nvalues.A = ['2', '3']", "/",
         "{\"A\":\"2, 3\"}"},
        {PROJECT "[[headers]]\nfor = '/'\nvalues.A = '''\r\n  a;\r\n  b,\r\n  c\r\n'''", "/",
         "{\"A\":\"a; b, c\"}"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(TempFolder) top = temp_folder_of(cases[i][0]);
        g_autoptr(ScFolder) folder = open_below(top, "dist", NULL);
        g_autoptr(cJSON) headers = sc_header_rules_match(folder->headers, cases[i][1]);
        g_autofree char *text = cJSON_PrintUnformatted(headers);
        g_assert_cmpstr(text, ==, cases[i][2]);
        g_assert_cmpuint(folder->warnings->len, ==, 0);
    }
}

static void test_faults_are_named_by_line(void)
{
    /* Files, what the message has, and whether it is an error. */
    static const char *const cases[][3] = {
        {PROJECT "[[redirects]\n", "netlify.toml:3: not valid TOML", "error"},
        {PROJECT "publish = 'again'", "netlify.toml:3: ", "error"},
        {PROJECT "# caf\xE9", "netlify.toml:3: not UTF-8", "error"},
        {"dist/_headers>/*\n A: \xFF", "_headers:2: not UTF-8", "error"},
        {".netlify/v1/config.json>{\n,|" PROJECT, "config.json:2", "error"},
        {PROJECT "\n[[redirects]]\nfrom = '/a'", "netlify.toml:4: the target", NULL},
        {PROJECT "[redirects]\nfrom = '/a'", "netlify.toml:3: each rule needs two brackets", NULL},
        {PROJECT MOVE "force = 'true'", "netlify.toml:3: force", NULL},
        {PROJECT "[[headers]]\nfor = '/'\nvalues.A = 1", "netlify.toml:3: a header's value", NULL},
        {"dist/_headers>A: 1", "_headers:1: a path must come", NULL},
        {"dist/_headers>/*\n A b: 1", "_headers:2: a header's name", NULL},
        {"dist/x|netlify.toml>" MOVE, "netlify.toml is not used", NULL},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(TempFolder) top = temp_folder_of(cases[i][0]);
        g_autoptr(GError) error = NULL;
        g_autoptr(ScFolder) folder = open_below(top, "dist", &error);
        g_assert_true((folder == NULL) == (cases[i][2] != NULL));
        g_autofree char *said =
            folder != NULL ? sc_text_name_some(folder->warnings, 2) : g_strdup(error->message);
        g_test_message("%s", said);
        g_assert_nonnull(strstr(said, cases[i][1]));
    }
}

static void test_endless_key_is_refused(void)
{
    g_autoptr(GString) text = g_string_new("\n");
    while (text->len < 400000)
        g_string_append(text, "a.");
    g_autoptr(GError) error = NULL;
    g_assert_null(sc_toml_parse(g_string_append(text, "a = 1")->str, "netlify.toml", &error));
    g_assert_true(g_str_has_prefix(error->message, "netlify.toml:2: "));
}

static void test_folders_share_rules_unless_a_setting_differs(void)
{
    static const char *const others[] = {PROJECT MOVE, "dist/_headers>|" PROJECT, "dist/index.html",
                                         "netlify/functions/a.js>export const config = {path: '/a'}|" PROJECT,
                                         "dist/new.html|" PROJECT "# A comment."};
    g_autoptr(TempFolder) top = temp_folder_of(PROJECT);
    g_autoptr(ScFolder) folder = open_below(top, "dist", NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++) {
        g_autoptr(TempFolder) other_top = temp_folder_of(others[i]);
        g_autoptr(ScFolder) other = open_below(other_top, "dist", NULL);
        g_assert_true(sc_folders_share_rules(folder, other) == (i == G_N_ELEMENTS(others) - 1));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_set_nonfatal_assertions();
    g_test_add_func("/folder/which-toml-belongs-to-a-folder", test_which_toml_belongs_to_a_folder);
    g_test_add_func("/folder/answers", test_answers);
    g_test_add_func("/folder/endless-key-is-refused", test_endless_key_is_refused);
    g_test_add_func("/folder/headers", test_headers);
    g_test_add_func("/folder/faults-are-named-by-line", test_faults_are_named_by_line);
    g_test_add_func("/folder/rules-are-shared-unless-a-setting-differs",
                    test_folders_share_rules_unless_a_setting_differs);
    return g_test_run();
}
