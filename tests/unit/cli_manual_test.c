#include "cli/options/table.h"
#include "tests/unit/cli_support.h"

static void test_page_is_current(gconstpointer name)
{
    g_autofree char *words = g_strconcat("generate ", name, NULL);
    g_autoptr(ScOptions) options = parse(words);
    g_autofree char *path = g_build_filename(SC_SOURCE_DIR, "docs", name, NULL);
    g_autofree char *saved = NULL;
    if (!g_file_get_contents(path, &saved, NULL, NULL) || !g_str_equal(saved, options->text))
        g_test_fail_printf("%s is stale: run scripts/docs", path);
}

static void test_help_lists_own_options(void)
{
    g_autoptr(ScOptions) check = parse("check --help");
    g_assert_nonnull(strstr(check->text, "--compare URL"));
    g_assert_null(strstr(check->text, "--registry"));
    g_autoptr(ScOptions) serve = parse("help serve");
    g_assert_nonnull(strstr(serve->text, "--port N"));
    g_autoptr(ScOptions) overview = parse("-h");
    g_assert_nonnull(strstr(overview->text, "Commands:"));
    g_autoptr(ScOptions) version = parse("--version");
    g_assert_cmpstr(version->text, ==, "sitecheck " SC_VERSION "\n");
}

static void test_gate_help_sets_optional_rules_apart(void)
{
    g_autoptr(ScOptions) gate = parse("gate --help");
    char *optional = strstr(gate->text, "If --with turns them on");
    g_assert_nonnull(strstr(optional, "wcag/image-alt"));
    *optional = '\0';
    g_assert_nonnull(strstr(gate->text, "look/sideways-scroll"));
    g_assert_null(strstr(gate->text, "wcag/"));
}

static void test_examples_parse(void)
{
    g_assert_cmpint(g_mkdir("dist", 0700), ==, 0);
    remove_later("dist");
    g_assert_cmpint(g_mkdir("dist-main", 0700), ==, 0);
    remove_later("dist-main");
    g_assert_cmpint(g_mkdir(".sitecheck", 0700), ==, 0);
    remove_later(".sitecheck");
    write_file(SC_DEFAULT_SNAPSHOT, "");
    for (ScCommand command = 0; command < SC_COMMAND_COUNT; command++) {
        for (const ScExample *example = sc_commands[command].examples; example->line != NULL; example++) {
            g_autoptr(ScOptions) options = parse(example->line + strlen("sitecheck "));
            g_assert_cmpint(options->command, ==, command);
        }
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/manual/options-page-is-current", "options.md", test_page_is_current);
    g_test_add_data_func("/manual/rules-page-is-current", "rules.md", test_page_is_current);
    g_test_add_func("/manual/help-lists-a-commands-own-options", test_help_lists_own_options);
    g_test_add_func("/manual/gate-help-sets-optional-rules-apart", test_gate_help_sets_optional_rules_apart);
    g_test_add_func("/manual/examples-parse", test_examples_parse);
    return run_in_scratch_folder();
}
