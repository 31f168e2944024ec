#include "tests/unit/cli_support.h"

static void test_defaults(void)
{
    g_autoptr(ScOptions) check = parse("localhost:3000");
    g_assert_cmpint(check->command, ==, SC_COMMAND_CHECK);
    g_assert_cmpstr(check->job.site.url->href, ==, "http://localhost:3000/");
    g_assert_true(check->job.max_pages == 50 && check->job.max_depth == 1 && check->job.tabs == 5);
    g_assert_true(check->job.timeout_ms == 30000 && check->job.max_time_ms == 0);
    g_assert_true(check->job.fail_on == SC_SEVERITY_ERROR && !check->fail_on_given &&
                  !check->job.load.mobile);
    g_assert_cmpuint(check->report_formats, ==, SC_FORMAT_MARKDOWN | SC_FORMAT_JSON | SC_FORMAT_HTML);
    g_assert_true(g_pattern_match_simple(".sitecheck/2*-*-*", check->out_folder));
    g_assert_true(sc_credentials_is_empty(check->job.site.credentials));

    g_autoptr(ScOptions) sitemap = parse("sitemap shop.example --format XML");
    g_assert_cmpstr(sitemap->job.site.url->href, ==, "https://shop.example/");
    g_assert_true(sitemap->job.max_pages == 200 && sitemap->job.max_depth == 3);
    g_assert_cmpstr(sitemap->output_file, ==, ".sitecheck/sitemap/sitemap.xml");

    g_autoptr(ScOptions) serve = parse("serve --registry a.txt --base-url shop.example");
    g_assert_cmpint(serve->port, ==, 8080);
    g_assert_cmpstr(serve->host, ==, "127.0.0.1");

    g_autoptr(ScOptions) merge = parse("merge a.json --quiet b.json -- -c.json");
    assert_list(merge->arguments, "a.json b.json -c.json");
    g_assert_true(merge->job.fail_on == SC_SEVERITY_ERROR && !merge->fail_on_given && merge->quiet);
}

static void test_page_limits(void)
{
    static const struct {
        const char *words;
        unsigned pages, depth;
        bool sitemap;
    } cases[] = {
        {"a.example --all", 10000, G_MAXUINT, true},
        {"a.example --limit 7 --all --max-depth 2", 7, 2, true},
        {"a.example --sitemap", 50, 1, true},
        {"a.example --urls list", G_MAXUINT, 0, false},
        {"a.example --urls list --max-pages=9 --limit 3", 3, 0, false},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(ScOptions) options = parse(cases[i].words);
        g_assert_cmpuint(options->job.max_pages, ==, cases[i].pages);
        g_assert_cmpuint(options->job.max_depth, ==, cases[i].depth);
        g_assert_true(options->job.use_sitemap == cases[i].sitemap);
    }
}

static void test_values(void)
{
    g_autoptr(ScOptions) options = parse(
        "check a.example --timeout 1.001 --max-time .5 --path blög --exclude 'é/*' --exclude '*.pdf' "
        "--browser-arg --foo --browser-arg=--bar=1 --browser-arg --help --urls u --shard 2/3 --device mobile "
        "--format 'md, junit' --ignore 'seo/*:a:b' --severity 'console/*=Error' --fail-on never "
        "--cdp-url wss://farm.example/?token=1 --wait-for '[title=日本]'");
    g_assert_true(options->job.timeout_ms == 1001 && options->job.max_time_ms == 500 &&
                  options->job.load.mobile);
    g_assert_true(options->job.shard.index == 2 && options->job.shard.count == 3);
    g_assert_true(options->job.fail_on == SC_SEVERITY_NEVER && options->fail_on_given);
    g_assert_cmpuint(options->report_formats, ==, SC_FORMAT_MARKDOWN | SC_FORMAT_JUNIT);
    g_assert_cmpstr(options->job.path_prefix, ==, "/bl%C3%B6g");
    g_assert_cmpstr(options->job.load.wait_for, ==, "[title=日本]");
    assert_list(options->job.excludes, "/é/* *.pdf");
    assert_list(options->job.browser_args, "--foo --bar=1 --help");
    assert_list(options->job.ignores, "seo/*:a:b");
    assert_list(options->job.severities, "console/*=error");
    assert_list(options->job.cdp_urls, "wss://farm.example/?token=1");
}

static void test_folder(void)
{
    write_file("index.html", "");
    g_assert_cmpint(g_mkdir("rule", 0700), ==, 0);
    remove_later("rule");
    g_autoptr(ScOptions) options = parse("rule");
    g_assert_cmpstr(options->job.site.folder, ==, "rule");
    g_assert_null(options->job.site.url);
    assert_refused("index.html", "is a file");
    assert_refused("check dist", "no folder \"dist\"");
    assert_refused("check ./out.d/site", "no folder \"./out.d/site\"");
}

static void test_mistakes(void)
{
    static const char *const cases[][2] = {
        {"", "give a URL"},
        {"chekc a.example", "did you mean check?"},
        {"--quiet check a.example", "command comes before"},
        {"ftp://a.example/", "ftp"},
        {"a.example --compair b", "--compair; did you mean --compare?"},
        {"a.example --depth 2", "--max-depth?"},
        {"a.example -tabs 2", "-tabs; did you mean --tabs?"},
        {"a.example --crawl", "sitecheck sitemap"},
        {"a.example --tabs", "--tabs"},
        {"a.example --tabs 6", "--tabs: \"6\""},
        {"a.example --max-pages 0", "--max-pages"},
        {"a.example --max-pages 99999999999999999999", "--max-pages"},
        {"a.example --max-depth -1", "--max-depth"},
        {"a.example --timeout nan", "--timeout"},
        {"a.example --timeout 0", "--timeout"},
        {"a.example --max-time 5m", "--max-time"},
        {"a.example --insecure=false", "--insecure takes no value"},
        {"a.example --out ''", "--out: the value is empty"},
        {"a.example --format md,pdf", "\"pdf\""},
        {"a.example --fail-on info", "\"info\""},
        {"a.example --shard 1/2", "--shard needs --urls"},
        {"a.example --urls u --shard 3/2", "--shard"},
        {"a.example --urls u --shard 0/2", "--shard"},
        {"a.example --urls u --all", "--urls cannot go with --all"},
        {"a.example --ignore image/borken", "did you mean image/broken?"},
        {"a.example --ignore seo", "did you mean seo/*?"},
        {"a.example --ignore 'ceo/*'", "did you mean seo/*?"},
        {"a.example --ignore :x", "unknown rule"},
        {"a.example --severity image/broken", "RULE=error"},
        {"a.example --severity image/broken=never", "RULE=error"},
        {"a.example --compare-cookie a=1", "needs --compare"},
        {"a.example --host-alias http://box:1", "--host-alias"},
        {"sitemap", "give a URL"},
        {"sitemap --registry a.txt", "--base-url"},
        {"sitemap a.example --registry a.txt --base-url a.example", "not both"},
        {"serve --base-url a.example", "--registry"},
        {"serve --port 65536", "--port"},
        {"merge", "reports"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_refused(cases[i][0], cases[i][1]);
}

static void test_errors_hold_no_secret(void)
{
    static const char *const cases[][2] = {
        {"a.example --basic-aut=u:s3cret", "--basic-aut; did you mean --basic-auth?"},
        {"a.example --basic-aut u:s3cret", "--basic-aut;"},
        {"a.example --site-passwords3cret", "--site-password"},
        {"a.example '--basic-auth u:s3cret'", "two arguments"},
        {"a.example -ps3cret", "-p..."},
        {"a.example s3cret", "argument 2"},
        {"check --site-password my s3cret a.example", "argument 5"},
        {"user:s3cret", "user:"},
        {"https://u:s3cret@a.example/", "--basic-auth"},
        {"a.example --compare https://u:s3cret@b.example/", "--compare"},
        {"a.example --tabs --basic-auth=u:s3cret", "--tabs needs a value"},
        {"a.example --basic-auth s3cret", "USER:PASSWORD"},
        {"--header X-Token: s3cret", "no value"},
        {"a.example --header 'Bearer s3cret'", "NAME: VALUE"},
        {"a.example --header 'X s3cret: 1'", "NAME: VALUE"},
        {"a.example --header 'A: s3cret\r\nB: 2'", "line break"},
        {"a.example --header 'Host: s3cret'", "cannot be set"},
        {"a.example --header 'authorization: s3cret' --basic-auth u:s3cret", "only one"},
        {"a.example --cookie s3cret", "NAME=VALUE"},
        {"a.example --cookie \ufeffa=s3cret", "byte order mark"},
        {"a.example --cookie 'a=s3cret\n'", "line break"},
        {"a.example --cdp-url 'farm.example/?token=s3cret'", "--cdp-url"},
        {"a.example --cdp-url 'ws://:x/s3cret'", "--cdp-url"},
        {"merge a.json --cookie=a=s3cret", "unknown option --cookie"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_refused(cases[i][0], cases[i][1]);
}

static void assert_credentials(const ScCredentials *credentials, const char *expected)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < credentials->headers->len; i++) {
        const ScPair *header = credentials->headers->pdata[i];
        g_string_append_printf(text, "[%s|%s]", header->name, header->value);
    }
    for (guint i = 0; i < credentials->cookies->len; i++) {
        const ScCookie *cookie = credentials->cookies->pdata[i];
        g_string_append_printf(text, "(%s|%s)", cookie->name, cookie->value);
    }
    g_assert_cmpstr(text->str, ==, expected);
}

static void test_credentials(void)
{
    g_setenv("SITECHECK_BASIC_AUTH", "u:p", TRUE);
    g_setenv("SITECHECK_SITE_PASSWORD", "", TRUE);
    g_autoptr(ScOptions) options =
        parse("a.example --header 'X-Key:  a:b ' --header 'cookie: c=3' --cookie 'a=1; b=x==;' "
              "--compare b.example --compare-cookie r=1");
    assert_credentials(options->job.site.credentials,
                       "[X-Key|a:b][Authorization|Basic dTpw](c|3)(a|1)(b|x==)");
    assert_credentials(options->job.reference.credentials, "(r|1)");
    g_assert_null(options->job.site.credentials->site_password);

    g_autoptr(ScOptions) flags = parse("a.example --basic-auth x:y --site-password --odd");
    assert_credentials(flags->job.site.credentials, "[Authorization|Basic eDp5]");
    g_assert_cmpstr(flags->job.site.credentials->site_password, ==, "--odd");

    g_setenv("SITECHECK_BASIC_AUTH", "s3cret", TRUE);
    assert_refused("a.example", "SITECHECK_BASIC_AUTH: ");
    g_unsetenv("SITECHECK_BASIC_AUTH");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/options/fills-in-defaults", test_defaults);
    g_test_add_func("/options/all-and-urls-set-the-limits", test_page_limits);
    g_test_add_func("/options/reads-each-kind-of-value", test_values);
    g_test_add_func("/options/tells-folders-from-hosts", test_folder);
    g_test_add_func("/options/names-each-mistake", test_mistakes);
    g_test_add_func("/options/errors-hold-no-secret", test_errors_hold_no_secret);
    g_test_add_func("/options/gathers-credentials", test_credentials);
    return run_in_scratch_folder();
}
