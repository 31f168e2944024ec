#include "cli/commands/url_list.h"
#include "model/secrets/redact.h"
#include "tests/unit/cli_support.h"

static void test_config_version_1(void)
{
    g_autoptr(ScOptions) check = parse("a.example --config '" SAMPLES "sitecheck.json'");
    g_assert_true(check->job.max_pages == 200 && check->job.timeout_ms == 12500 && check->job.use_sitemap &&
                  !check->job.load.insecure);
    g_assert_true(check->job.fail_on == SC_SEVERITY_WARNING && check->fail_on_given);
    g_assert_cmpuint(check->report_formats, ==, SC_FORMAT_JSON | SC_FORMAT_JUNIT);
    assert_list(check->job.excludes, "/café/*");
    assert_list(check->job.ignores, "seo/* image/broken:/legacy/*");

    g_autoptr(ScOptions) sitemap = parse("sitemap a.example --config '" SAMPLES "sitecheck.json'");
    g_assert_true(sitemap->listing_format == SC_LISTING_XML && sitemap->job.timeout_ms == 30000);
    g_assert_cmpstr(sitemap->job.base_url->origin, ==, "https://shop.example");
}

static void test_flags_win(void)
{
    write_file("sitecheck.json",
               "\xEF\xBB\xBF{\"check\": {\"limit\": 2, \"tabs\": 3, \"quiet\": true, \"all\": true,\r\n"
               "\"exclude\": [\"/a\"]}, \"sitemap\": {\"registry\": \"posts.json\"}}\r\n");
    g_autoptr(ScOptions) check = parse("a.example --max-pages 4 --verbose --exclude /b --urls list");
    g_assert_true(check->job.max_pages == 4 && check->job.tabs == 3 && check->verbose && !check->quiet &&
                  !check->job.use_sitemap);
    assert_list(check->job.excludes, "/b");
    g_autoptr(ScOptions) sitemap = parse("sitemap a.example");
    g_assert_null(sitemap->job.registries);
}

static void test_config_mistakes(void)
{
    static const char *const cases[][2] = {
        {"", "sitecheck.json:1: not valid JSON"},
        {"[]", "sitecheck.json:1: a config file is an object"},
        {"{\"check\": {\n\"tabs\": 2,\n}}", "sitecheck.json:3: not valid JSON"},
        {"{\"check\": {\"exclude\": [\"\\\"}\",\n\"]\"], \"all\": true\n,\n\"max-pagse\": 2}}",
         "sitecheck.json:4: unknown key \"max-pagse\" in \"check\"; did you mean max-pages?"},
        {"{\"check\": {\"maxPages\": 2}}", "did you mean max-pages?"},
        {"{\"check\": {\"--tabs\": 2}}", "did you mean tabs?"},
        {"{\"check\": {\"basic-auth u:s3cret\": true}}", "unknown key"},
        {"{\"check\": {},\r\"sitemap\": {\r\"crawl\": 1}}", ":3: \"crawl\" must be true or false"},
        {"{\"chek\": {}}", "did you mean check?"},
        {"{\"max-pages\": 2}", "inside their command's"},
        {"{\"check\": 2}", "must be an object"},
        {"{\"check\": {\"tabs\": \"2\"}}", "must be a number"},
        {"{\"check\": {\"header\": {\"A\": \"s3cret\"}}}", "array of strings"},
        {"{\"check\": {\"ignore\": [1]}}", "array of strings"},
        {"{\"check\": {\n\"tabs\": 2.5}}", "sitecheck.json:2: tabs: \"2.5\""},
        {"{\"check\": {\"tabs\": 1,\n\"tabs\": 2}}", ":2: \"tabs\" is given twice"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        write_file("sitecheck.json", cases[i][0]);
        assert_refused("a.example", cases[i][1]);
    }
    assert_refused("a.example --config absent.json", "absent.json");
}

static void test_storage_state(void)
{
    g_autoptr(ScOptions) options = parse("a.example --storage-state '" SAMPLES "storage-state.json'");
    GPtrArray *cookies = options->job.site.credentials->cookies;
    g_assert_cmpuint(cookies->len, ==, 2);
    const ScCookie *session = cookies->pdata[0];
    const ScCookie *lasting = cookies->pdata[1];
    g_assert_cmpstr(session->domain, ==, ".shop.example");
    g_assert_true(session->secure && session->http_only && !lasting->secure);
    g_assert_cmpstr(lasting->path, ==, "/account");
    g_assert_cmpstr(lasting->same_site, ==, "Strict");
    const cJSON *storage = options->job.site.credentials->storage->child;
    g_assert_cmpstr(storage->string, ==, "https://shop.example");
    g_assert_cmpstr(sc_json_get(storage, "local")->child->valuestring, ==, "t0ken");
}

static void test_storage_state_with_indexed_db(void)
{
    g_autoptr(ScOptions) options =
        parse("a.example --storage-state '" SAMPLES "storage-state-indexeddb.json'");
    g_autoptr(ScCredentials) credentials = sc_credentials_copy(options->job.site.credentials);
    const ScCookie *embedded = credentials->cookies->pdata[0];
    const ScCookie *own = credentials->cookies->pdata[1];
    g_assert_cmpstr(embedded->partition, ==, "https://shop.example");
    g_assert_true(embedded->in_foreign_frame && !own->in_foreign_frame);
    g_autoptr(GPtrArray) secrets = g_ptr_array_new_with_free_func(g_free);
    sc_secrets_add_credentials(secrets, credentials);
    g_assert_true(g_ptr_array_find_with_equal_func(secrets, "t0k3n-1n-a-record", g_str_equal, NULL));
    g_assert_false(g_ptr_array_find_with_equal_func(secrets, "Sinclair", g_str_equal, NULL));
}

static void assert_cookies(const char *arguments, const char *expected)
{
    g_autoptr(ScOptions) options = parse(arguments);
    g_autoptr(GString) text = g_string_new(NULL);
    const GPtrArray *cookies = options->job.site.credentials->cookies;
    for (guint i = 0; i < cookies->len; i++) {
        const ScCookie *cookie = cookies->pdata[i];
        g_string_append_printf(text, "%s%s %s=%s%s%s;", cookie->domain, cookie->path, cookie->name,
                               cookie->value, cookie->secure ? " secure" : "",
                               cookie->http_only ? " http-only" : "");
    }
    g_assert_cmpstr(text->str, ==, expected);
}

static void test_cookies_txt(void)
{
    assert_cookies("a.example --storage-state '" SAMPLES "cookies.txt'",
                   ".shop.example/ session=s3ss10n secure http-only;shop.example/account theme=dark;");
    static const char *const cases[][2] = {
        {"\xEF\xBB\xBF# HTTP Cookie File\r\n\r\na.example\tFALSE\t/\tFALSE\t0\ta\tb c\r\n",
         "a.example/ a=b c;"},
        {"A.example\tTRUE\t/\tFALSE\t\ta\tb", ".a.example/ a=b;"},
        {"localhost:3000\tFALSE\t/\tFALSE\t4102444800.5\ta\t\n", "localhost/ a=;"},
        {"#HttpOnly_.127.0.0.1\tTRUE\t/\tFALSE\t-1\ta\tb", "127.0.0.1/ a=b http-only;"},
        {"# Netscape HTTP Cookie File\n", ""},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        write_file("cookies.txt", cases[i][0]);
        assert_cookies("a.example --storage-state cookies.txt", cases[i][1]);
    }
}

static void test_storage_state_mistakes(void)
{
    static const char *const cases[][2] = {
        {"sid=s3cret", "state.json:1: not valid JSON"},
        {"{\"token\": \"s3cret\"}", "not a storage state"},
        {"{\"cookies\": \"s3cret\"}", "must be an array"},
        {"{\"cookies\": [\n{\"name\": \"a\", \"value\": \"s3cret\"}]}", "state.json:2: a cookie needs"},
        {"{\"cookies\": [{\"name\": \"a\", \"value\": \"s3cret\\r\\nX: 1\", \"domain\": \"a\"}]}",
         "control character"},
        {"{\"origins\": [{\"origin\": \"s3cret\", \"localStorage\": []}]}", "an origin needs"},
        {"{\"origins\": [{\"origin\": \"http://a\", \"localStorage\": [], \"indexedDB\": [{}]}]}",
         "a database needs"},
        {"{\"cookies\": [{\"name\": \"a\", \"value\": \"s3cret\", \"domain\": \"a\", \"partitionKey\": 1}]}",
         "must be a site"},
        {"# Netscape HTTP Cookie File\na.example FALSE / FALSE 0 a s3cret", "state.json:2: not a cookie"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        write_file("state.json", cases[i][0]);
        assert_refused("a.example --storage-state state.json", cases[i][1]);
    }
}

static char *read_list(const char *path, GError **error)
{
    g_autoptr(ScUrl) start = sc_url_parse("http://s/docs/");
    g_autoptr(GPtrArray) urls = sc_url_list_read(path, start, error);
    GString *text = g_string_new(NULL);
    for (guint i = 0; urls != NULL && i < urls->len; i++)
        g_string_append_printf(text, "%s%s", i > 0 ? " " : "", ((const ScUrl *)urls->pdata[i])->href);
    return g_string_free(text, FALSE);
}

static void assert_listed(const char *path, const char *expected)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *listed = read_list(path, &error);
    g_assert_no_error(error);
    g_assert_cmpstr(listed, ==, expected);
}

static void test_url_lists_version_1(void)
{
    assert_listed(
        SAMPLES "urls.txt",
        "http://s/ http://s/teas/sencha?size=100g https://shop.example/caf%C3%A9 http://s/#/basket");
    assert_listed(SAMPLES "inventory.json", "https://shop.example/ https://shop.example/teas");
}

static void test_url_lists_as_typed(void)
{
    static const char *const cases[][2] = {
        {"\xEF\xBB\xBF# a\r\n  /b \t\r\n\r\n/b\r/c", "http://s/b http://s/b http://s/c"},
        {"\n [\"/a\", \"HTTP://Other/b\"]", "http://s/a http://other/b"},
        {"intro\nv1.2/a\nabout.html\n../up",
         "http://s/docs/intro http://s/docs/v1.2/a http://s/docs/about.html http://s/up"},
        {"shop.example/a\nlocalhost:3000", "https://shop.example/a http://localhost:3000/"},
        {"\u00A0/a\u200B\n\uFEFF/b\u00A0# pasted", "http://s/a http://s/b"},
        {"/my page\n/a,b", "http://s/my%20page http://s/a,b"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        write_file("list", cases[i][0]);
        assert_listed("list", cases[i][1]);
    }
}

static void test_url_lists_as_tables(void)
{
    static const char *const tables[] = {
        "URL\n/a\n/b",
        "Pages to check\n\n/a\n/b",
        "Export\nAddress\n\"/a\"\n\"/b\"",
        "\"All\"\r\n\"Address\",\"Status\"\r\n\"http://s/a\",\"200\"\r\n\"http://s/b\",\"200\"\r\n",
        "sep=;\nSeite;Anteil\n/a;1,5\n;\n/b;2,5\n",
        "URL,Type\n/a,text/html; charset=utf-8\n/b,text/html; charset=utf-8\nTotal,2",
        "Site,http://s/\n,\nURL,Title\n/a,A\nURL,Title\n/b\n",
        "Page\tImage\tURL\nOne\t/a.png\t/a\nTwo\t/b.png\t/b\nDraft\t/c.png\t\n",
        "Title,Where\n\"Say \"\"a\"\",\n/c\",/a\n5\" disks,/b",
        "Name,Path\nA,../a\nB,../b",
        "/a,200\n/b,404",
        "/a;Our teas\n/b;Basket",
        "1,/a\n2,/b",
        "/a,\n/b,",
        "\t/a\n/b",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++) {
        write_file("list", tables[i]);
        g_test_message("table %zu", i);
        assert_listed("list", "http://s/a http://s/b");
    }
}

static void test_url_lists_keep_commas_in_addresses(void)
{
    static const char *const cases[][2] = {
        {"/map/@51.5,-0.1\n/map/@48.8,2.3", "http://s/map/@51.5,-0.1 http://s/map/@48.8,2.3"},
        {"URL\n/a,b\n/c;d=1", "http://s/a,b http://s/c;d=1"},
        {"/\n/sizes/100,200", "http://s/ http://s/sizes/100,200"},
        {"URL,Title\n\"/a,b\",A", "http://s/a,b"},
        {"URL;Title\n/a,b;A", "http://s/a,b"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        write_file("list", cases[i][0]);
        assert_listed("list", cases[i][1]);
    }
}

static void test_url_list_mistakes(void)
{
    static const char *const cases[][2] = {
        {"# nothing\n", "list:1: the list holds no URL"},
        {"{\"urls\": []}", "holds no URL"},
        {"{\"pages\": []}", "no \"urls\" array"},
        {"[\"/a\",\n3]", "list:2: an entry must be"},
        {"[\"/a\",\n\n\"mailto:a@b\"]", "list:3: not an http(s) URL"},
        {"/a\r\n\r\nftp://b/s3cret\r\n", "list:3: not an http(s) URL"},
        {"/a\nPages to check\n/b", "list:2: not an http(s) URL"},
        {"URL", "list:1: not an http(s) URL"},
        {"Title,URL\nA,/a\n\"B\nb\",to do\n", "list:3: not an http(s) URL"},
        {"/a\t/b\n/c\t/d", "list:1: more than one value"},
        {"/a\nsee,/b", "list:2: not an http(s) URL"},
        {"/a, /b, /c", "list:1: more than one value"},
        {"<?xml version=\"1.0\"?>", "list:1: not an http(s) URL"},
        {"/a\n/b\t200", "list:2: more than one value"},
        {"/a\n/caf\xE9", "list:2: not UTF-8"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        write_file("list", cases[i][0]);
        g_autoptr(GError) error = NULL;
        g_free(read_list("list", &error));
        assert_input_error(error, cases[i][1]);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/config/reads-version-1", test_config_version_1);
    g_test_add_func("/config/flags-win", test_flags_win);
    g_test_add_func("/config/names-line-and-cause", test_config_mistakes);
    g_test_add_func("/storage-state/skips-expired-cookies", test_storage_state);
    g_test_add_func("/storage-state/reads-indexed-db-and-partitions", test_storage_state_with_indexed_db);
    g_test_add_func("/storage-state/reads-cookies-txt", test_cookies_txt);
    g_test_add_func("/storage-state/names-line-and-cause", test_storage_state_mistakes);
    g_test_add_func("/url-list/reads-version-1", test_url_lists_version_1);
    g_test_add_func("/url-list/reads-lists-as-typed", test_url_lists_as_typed);
    g_test_add_func("/url-list/reads-tables", test_url_lists_as_tables);
    g_test_add_func("/url-list/keeps-commas-in-addresses", test_url_lists_keep_commas_in_addresses);
    g_test_add_func("/url-list/names-line-and-cause", test_url_list_mistakes);
    return run_in_scratch_folder();
}
