/* Reads the words of a command line that are not options: the site, the folder, the reports or the rule. */
#include "cli/options/given.h"
#include "model/error.h"
#include "model/text.h"

#include <string.h>

/* Starts as only a path does, or with a word that is no host anyone can reach: "dist", but not "web:3000". */
#define LOOKS_LIKE_PATH "^([./~]|(?!localhost(/|$))[^.:/?#=@]+(/|$))"

static bool fail_stray(char **argv, const char *stray, ScCommand command, GError **error)
{
    int place = 0;
    while (argv[place] != stray)
        place++;
    return sc_input_fail(error,
                         "argument %d is one too many for `sitecheck %s`; quote a value that holds a "
                         "space or a *, and repeat an option to give it several",
                         place, sc_commands[command].usage);
}

/* In the short form, the first word may be a command that is mistyped, or that stands behind an option. */
static bool check_not_a_command(char **argv, GPtrArray *arguments, GError **error)
{
    const char *word = arguments->pdata[0];
    bool is_target =
        strpbrk(word, ".:/") != NULL || (arguments->len == 1 && g_file_test(word, G_FILE_TEST_IS_DIR));
    const char *nearest = is_target || g_str_equal(argv[1], "check") ? NULL : sc_command_nearest(word);
    if (nearest == NULL)
        return true;
    if (g_str_equal(word, nearest))
        return sc_input_fail(error, "the command comes before the options: `sitecheck %s ...`", nearest);
    return sc_input_fail(error, "unknown command \"%s\"; did you mean %s?", word, nearest);
}

static bool read_url(const char *word, ScOptions *options, GError **error)
{
    g_autoptr(GError) cause = NULL;
    options->job.site.url = sc_url_from_user(word, &cause);
    if (options->job.site.url != NULL)
        return true;
    /* USER:PASSWORD or NAME=VALUE that lost its option. */
    if (strstr(cause->message, word) != NULL && sc_text_matches(word, "^[^:=]*(=|:(?!//))"))
        return sc_input_fail(error, "the argument that starts \"%.*s\" is not an http or https URL",
                             (int)strcspn(word, ":=") + 1, word);
    g_propagate_error(error, g_steal_pointer(&cause));
    return false;
}

static bool read_check_target(const char *word, ScOptions *options, GError **error)
{
    if (word == NULL || sc_text_is_blank(word))
        return sc_input_fail(error, "give a URL or a build folder to check, as in `sitecheck check "
                                    "localhost:3000`; `sitecheck --help` says more");
    if (!g_file_test(word, G_FILE_TEST_IS_DIR))
        return sc_option_check_not_a_path(word, LOOKS_LIKE_PATH, error) && read_url(word, options, error);
    options->job.site.folder = g_string_chunk_insert(options->strings, word);
    return true;
}

/* The second argument has been read as --compare. */
static bool read_gate_targets(const GPtrArray *arguments, ScOptions *options, GError **error)
{
    const ScJobSite *production = &options->job.reference;
    if (arguments->len == 0 ||
        (production->url == NULL && production->folder == NULL && options->snapshot_file == NULL))
        return sc_input_fail(error, "give the preview and then production, each a URL or a build folder, as "
                                    "in `sitecheck gate localhost:3000 shop.example`. Without production, "
                                    "run `sitecheck snapshot` first");
    return read_check_target(arguments->pdata[0], options, error) &&
           (arguments->len == 1 || options->snapshot_file != NULL ||
            g_file_test(arguments->pdata[1], G_FILE_TEST_IS_DIR) ||
            sc_option_check_not_a_path(arguments->pdata[1], LOOKS_LIKE_PATH, error));
}

static bool read_sitemap_target(const char *word, ScOptions *options, GError **error)
{
    if (word == NULL)
        return options->job.registries != NULL ||
               sc_input_fail(error, "give a URL, as in `sitecheck sitemap shop.example`, or --registry");
    if (options->job.registries != NULL)
        return sc_input_fail(error,
                             "give a URL or --registry, not both; --base-url sets a registry's origin");
    if (sc_text_matches(word, LOOKS_LIKE_PATH))
        return sc_input_fail(
            error, "\"%s\" is not a URL; give one with its http:// or https://, or use --registry for a file",
            word);
    return read_url(word, options, error);
}

bool sc_given_apply_arguments(const ScGiven *given, char **argv, ScOptions *options, GError **error)
{
    GPtrArray *arguments = given->arguments;
    ScCommand command = options->command;
    const char *first = arguments->len > 0 ? arguments->pdata[0] : NULL;
    if (command == SC_COMMAND_CHECK && first != NULL && !check_not_a_command(argv, arguments, error))
        return false;
    guint allowed = command == SC_COMMAND_SERVE || command == SC_COMMAND_MCP
                        ? 0
                        : 1 + (command == SC_COMMAND_GATE || command == SC_COMMAND_WATCH);
    if (command != SC_COMMAND_MERGE && command != SC_COMMAND_ACCEPT && arguments->len > allowed)
        return fail_stray(argv, arguments->pdata[allowed], command, error);

    if (command == SC_COMMAND_CHECK || command == SC_COMMAND_SNAPSHOT ||
        (command == SC_COMMAND_WATCH && arguments->len < 2))
        return read_check_target(first, options, error);
    if (sc_command_gates(command))
        return read_gate_targets(arguments, options, error);
    if (command == SC_COMMAND_SITEMAP)
        return read_sitemap_target(first, options, error);
    if (command == SC_COMMAND_MERGE && first == NULL)
        return sc_input_fail(
            error, "give the shards' reports, as in `sitecheck merge shard-*/site-check-report.json`");
    if (command == SC_COMMAND_ACCEPT && arguments->len < (options->accept_all ? 1 : 2))
        return sc_input_fail(error, "give a report and then the ids of faults, or --all, as in `sitecheck "
                                    "accept site-check-report.json 3f9a61c07be2`");
    options->arguments = g_new0(char *, arguments->len + 1);
    for (guint i = 0; i < arguments->len; i++)
        options->arguments[i] = g_strdup(arguments->pdata[i]);
    return true;
}
