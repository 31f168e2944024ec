/* Turns the command line, the environment and the config file into options. */
#include "cli/options/given.h"
#include "cli/output/help.h"
#include "model/error.h"
#include "model/text.h"

enum {
    WHOLE_SITE_MAX_PAGES = 10000
};

static const char *const exclusive_pairs[][2] = {
    {"quiet", "verbose"},
    {"urls", "all"},
    {"urls", "sitemap"},
    {"registry", "crawl"},
};

/* An option, and the one that it needs. */
static const char *const dependent_pairs[][2] = {
    {"shard", "urls"},
    {"registry", "base-url"},
    {"compare-header", "compare"},
    {"compare-cookie", "compare"},
    {"compare-basic-auth", "compare"},
    {"compare-site-password", "compare"},
    {"compare-storage-state", "compare"},
    {"compare-user", "compare"},
    {"compare-password", "compare"},
};

/* Consumes `text`; NULL gives NULL. */
static ScOptions *options_take_text(char *text)
{
    if (text == NULL)
        return NULL;
    ScOptions *options = sc_options_new(SC_COMMAND_PRINT);
    options->text = text;
    return options;
}

/* Of two options that exclude each other, the one from the stronger source stays. */
static bool resolve_conflicts(ScGiven *given, GError **error)
{
    for (size_t i = 0; i < G_N_ELEMENTS(exclusive_pairs); i++) {
        const char *const *pair = exclusive_pairs[i];
        const ScGivenOption *first = sc_given_find(given, pair[0]);
        const ScGivenOption *second = sc_given_find(given, pair[1]);
        if (first == NULL || second == NULL)
            continue;
        if (first->source == second->source)
            return sc_input_fail(error, "%s cannot go with %s; drop one", first->label, second->label);
        sc_given_drop(given, pair[first->source > second->source]);
    }
    return true;
}

static bool check_dependencies(const ScGiven *given, GError **error)
{
    for (size_t i = 0; i < G_N_ELEMENTS(dependent_pairs); i++) {
        const char *const *pair = dependent_pairs[i];
        const ScGivenOption *option = sc_given_find(given, pair[0]);
        if (option == NULL || sc_given_find(given, pair[1]) != NULL)
            continue;
        /* A config file may hold the reference's credentials for other runs, which do compare. */
        if (option->source == SC_SOURCE_FLAG || !g_str_equal(pair[1], "compare"))
            return sc_input_fail(error, "%s needs --%s; add it", option->label, pair[1]);
    }
    if (given->command == SC_COMMAND_SERVE && sc_given_find(given, "registry") == NULL)
        return sc_input_fail(
            error, "serve needs --registry FILE and --base-url URL; `sitecheck serve --help` has an example");
    return true;
}

/* A password may be in the environment for the runs that do sign in. */
static bool check_login(const ScGiven *given, ScOptions *options, GError **error)
{
    static const char *const names[] = {"user", "password", "compare-user", "compare-password"};
    ScJob *job = &options->job;
    if (job->login.address != NULL && job->site.credentials->password == NULL)
        return sc_input_fail(error,
                             "--login needs --user and --password, or SITECHECK_USER and SITECHECK_PASSWORD");
    job->site.credentials->in_recording = job->login.recording != NULL;
    if (sc_login_is_given(&job->login))
        return true;
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        if (sc_given_source(given, names[i]) == SC_SOURCE_FLAG)
            return sc_input_fail(error, "--%s needs --login; add it, with the path of the sign-in page",
                                 names[i]);
    }
    g_clear_pointer(&job->site.credentials->password, g_free);
    g_clear_pointer(&job->reference.credentials->password, g_free);
    return true;
}

static void fill_page_limits(const ScGiven *given, ScOptions *options)
{
    bool all = sc_given_find(given, "all") != NULL;
    bool listed = options->urls_file != NULL;
    if ((all || listed) && sc_given_source(given, "max-pages") <= SC_SOURCE_PRESET)
        options->job.max_pages = listed ? G_MAXUINT : WHOLE_SITE_MAX_PAGES;
    /* Depth in a config file is meant for ordinary runs, and must not cut `--all` short. */
    if (all && sc_given_source(given, "max-depth") < sc_given_source(given, "all"))
        options->job.max_depth = G_MAXUINT;
    if (options->job.gate && sc_given_find(given, "max-depth") == NULL)
        options->job.max_depth = G_MAXUINT;
    if (listed)
        options->job.max_depth = 0;
}

static unsigned with_all_spelled_out(unsigned passes)
{
    return passes > SC_ALL_PASSES ? SC_ALL_PASSES : passes;
}

static bool choose_passes(const ScGiven *given, ScOptions *options, GError **error)
{
    ScJob *job = &options->job;
    unsigned on = with_all_spelled_out(options->passes_on);
    unsigned off = with_all_spelled_out(options->passes_off);
    /* `phone` is `look` at another width: it turns `look` on, and is off without it. */
    off |= off & SC_PASS_LOOK ? SC_PASS_PHONE : 0;
    /* A pass that is named wins over a weaker source, and over `--without all`. */
    if (sc_given_source(given, "with") > sc_given_source(given, "without") ||
        (sc_given_source(given, "with") == sc_given_source(given, "without") &&
         options->passes_off > SC_ALL_PASSES))
        off &= ~options->passes_on;
    job->passes = (on | (job->gate ? SC_GATE_PASSES : 0)) & ~off;
    job->passes |= job->passes & SC_PASS_PHONE ? SC_PASS_LOOK : 0;
    if (!job->block_third_party || (job->passes & SC_PASS_EXTERNAL) == 0)
        return true;
    job->passes &= ~(unsigned)SC_PASS_EXTERNAL;
    job->external_left_out = true;
    return (options->passes_on & SC_PASS_EXTERNAL) == 0 ||
           sc_input_fail(error, "the pass `external` asks other hosts, so it cannot go with "
                                "--block-third-party; drop one");
}

static void fill_output_paths(ScOptions *options)
{
    static const char *const list_files[] = {[SC_LISTING_JSON] = ".sitecheck/sitemap/sitemap.json",
                                             [SC_LISTING_TEXT] = ".sitecheck/sitemap/sitemap.txt",
                                             [SC_LISTING_XML] = ".sitecheck/sitemap/sitemap.xml"};
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    g_autofree char *dated = g_date_time_format(now, ".sitecheck/%F");
    if (options->out_folder == NULL)
        options->out_folder = g_string_chunk_insert(options->strings, dated);
    if (options->output_file == NULL)
        options->output_file = g_string_chunk_insert(
            options->strings, options->job.gate ? SC_DEFAULT_SNAPSHOT : list_files[options->listing_format]);
}

/* The preset is the weakest source, so call this before the config file is read. */
static bool give_gate_preset(ScGiven *given, GError **error)
{
    if (given->arguments->len > 1 && sc_given_find(given, "compare") != NULL)
        return sc_input_fail(error, "gate's second argument already names production; drop --compare");
    sc_given_set(given, "sitemap", SC_SOURCE_PRESET, "gate", "true");
    sc_given_set(given, "max-pages", SC_SOURCE_PRESET, "gate", SC_GATE_MAX_PAGES);
    if (given->command == SC_COMMAND_GATE && g_file_test(SC_DEFAULT_SNAPSHOT, G_FILE_TEST_EXISTS))
        sc_given_set(given, "compare", SC_SOURCE_PRESET, "gate", SC_DEFAULT_SNAPSHOT);
    if (given->arguments->len > 1 && given->command != SC_COMMAND_SNAPSHOT)
        sc_given_set(given, "compare", SC_SOURCE_FLAG, "PRODUCTION", given->arguments->pdata[1]);
    return true;
}

static ScOptions *resolve(char **argv, ScGiven *given, GError **error)
{
    if (sc_command_gates(given->command) && !give_gate_preset(given, error))
        return NULL;
    sc_given_read_environment(given);
    if (given->command != SC_COMMAND_RULES && !sc_given_read_config(given, error))
        return NULL;
    /* A URL on the command line wins over registries in the config file. */
    if (given->arguments->len > 0 && sc_given_source(given, "registry") == SC_SOURCE_CONFIG)
        sc_given_drop(given, "registry");

    g_autoptr(ScOptions) options = sc_options_new(given->command);
    options->job.gate = sc_command_gates(given->command);
    if (!resolve_conflicts(given, error) || !sc_given_apply(given, options, error) ||
        !sc_given_apply_arguments(given, argv, options, error) || !check_dependencies(given, error) ||
        !choose_passes(given, options, error) || !check_login(given, options, error))
        return NULL;
    options->fail_on_given = sc_given_find(given, "fail-on") != NULL;
    /* The comment says how to accept a cause, which takes the JSON report. */
    options->report_formats |= options->report_formats & SC_FORMAT_COMMENT ? SC_FORMAT_JSON : 0;
    options->job.screenshots = (options->report_formats & SC_FORMAT_HTML) != 0;
    options->job.for_search_engines = options->listing_format == SC_LISTING_XML;
    fill_page_limits(given, options);
    fill_output_paths(options);
    return g_steal_pointer(&options);
}

ScOptions *sc_options_parse(char **argv, GError **error)
{
    ScCommand command = SC_COMMAND_CHECK;
    if (sc_text_equal(argv[1], "help"))
        return options_take_text(sc_command_find(argv[2], &command) ? sc_help_command(command)
                                                                    : sc_help_overview());
    /* Not in the help: the build and scripts/docs use it. */
    if (sc_text_equal(argv[1], "generate"))
        return options_take_text(sc_manual_generate(argv[2], error));

    bool named = sc_command_find(argv[1], &command);
    g_auto(ScGiven) given = sc_given_init(command);
    if (!sc_given_read_flags(&given, named ? argv + 1 : argv, error))
        return NULL;
    if (given.help)
        return options_take_text(named || given.arguments->len > 0 ? sc_help_command(command)
                                                                   : sc_help_overview());
    if (given.version)
        return options_take_text(g_strdup("sitecheck " SC_VERSION "\n"));
    return resolve(argv, &given, error);
}
