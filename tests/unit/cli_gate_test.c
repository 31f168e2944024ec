/* The preset, and what overrides it. */
#include "tests/unit/cli_support.h"

#define GATE "gate a.example b.example "

static void test_preset_yields_to_options(void)
{
    static const struct {
        const char *words;
        unsigned pages, depth, passes;
        bool sitemap;
    } cases[] = {
        {GATE, 200, G_MAXUINT, SC_GATE_PASSES, true},
        {GATE "--max-pages 9 --max-depth 2 --with a11y", 9, 2, SC_GATE_PASSES | SC_PASS_A11Y, true},
        {GATE "--all --without look,press", 10000, G_MAXUINT, SC_PASS_WEIGHT | SC_PASS_SITE, true},
        {GATE "--urls list --without all --with site", G_MAXUINT, 0, SC_PASS_SITE, false},
        {GATE "--with all --block-third-party", 200, G_MAXUINT, SC_ALL_PASSES & ~SC_PASS_EXTERNAL, true},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(ScOptions) options = parse(cases[i].words);
        g_assert_cmpstr(options->job.reference.url->href, ==, "https://b.example/");
        g_assert_cmpuint(options->job.max_pages, ==, cases[i].pages);
        g_assert_cmpuint(options->job.max_depth, ==, cases[i].depth);
        g_assert_cmpuint(options->job.passes, ==, cases[i].passes);
        g_assert_true(options->job.gate && options->job.use_sitemap == cases[i].sitemap);
    }
}

static void test_config_serves_gate(void)
{
    write_file("sitecheck.json", "{\"gate\": {\"tabs\": 3}, \"check\": {\"tabs\": 2, \"max-pages\": 7, "
                                 "\"sitemap\": false, \"compare\": \"c.example\"}}");
    g_autoptr(ScOptions) options = parse("gate a.example .");
    g_assert_true(options->job.tabs == 3 && options->job.max_pages == 7 && !options->job.use_sitemap);
    g_assert_cmpstr(options->job.reference.folder, ==, ".");
    g_assert_null(options->job.reference.url);
}

static void test_mistakes(void)
{
    assert_refused("gate a.example", "the preview and then production");
    assert_refused("gate a.example ./gone", "no folder \"./gone\"");
    assert_refused(GATE "c.example", "one too many");
    assert_refused(GATE "--compare c.example", "--compare");
    assert_refused("a.example --compare ./gone", "no folder \"./gone\"");
    assert_refused("a.example --with external --block-third-party", "--block-third-party");
    assert_refused("a.example --with all,external --block-third-party", "--block-third-party");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/gate/preset-yields-to-options", test_preset_yields_to_options);
    g_test_add_func("/gate/config-serves-it", test_config_serves_gate);
    g_test_add_func("/gate/names-each-mistake", test_mistakes);
    return run_in_scratch_folder();
}
