/* What the tests of options and input files share. */
#pragma once

#include "cli/options/options.h"
#include "model/error.h"

#include <glib/gstdio.h>
#include <string.h>

#define SAMPLES SC_SOURCE_DIR "/fixtures/inputs/v1/"

/* Runs the tests in an empty folder, and without the user's own settings. */
static inline int run_in_scratch_folder(void)
{
    g_auto(GStrv) variables = g_listenv();
    for (char **name = variables; *name != NULL; name++) {
        if (g_str_has_prefix(*name, "SITECHECK_"))
            g_unsetenv(*name);
    }
    g_autofree char *folder = g_dir_make_tmp("sitecheck-test-XXXXXX", NULL);
    g_assert_cmpint(g_chdir(folder), ==, 0);
    int status = g_test_run();
    g_assert_cmpint(g_rmdir(folder), ==, 0);
    return status;
}

static inline void remove_path(gpointer name)
{
    (void)g_remove(name);
}

/* Removes the file or empty folder when the test ends. `name` must last until then. */
static inline void remove_later(const char *name)
{
    g_test_queue_destroy(remove_path, (gpointer)name);
}

static inline void write_file(const char *name, const char *text)
{
    remove_later(name);
    g_assert_true(g_file_set_contents(name, text, -1, NULL));
}

static inline ScOptions *try_parse(const char *words, GError **error)
{
    g_autofree char *line = g_strconcat("sitecheck ", words, NULL);
    g_auto(GStrv) argv = NULL;
    g_assert_true(g_shell_parse_argv(line, NULL, &argv, NULL));
    return sc_options_parse(argv, error);
}

static inline ScOptions *parse(const char *words)
{
    g_autoptr(GError) error = NULL;
    ScOptions *options = try_parse(words, &error);
    g_assert_no_error(error);
    return options;
}

/* Tests spell every secret "s3cret". */
static inline void assert_input_error(const GError *error, const char *expected)
{
    g_assert_error(error, SC_ERROR, SC_ERROR_INPUT);
    if (strstr(error->message, expected) == NULL || strstr(error->message, "s3cret") != NULL)
        g_test_fail_printf("want \"%s\" and no secret, got: %s", expected, error->message);
}

static inline void assert_refused(const char *words, const char *expected)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(ScOptions) options = try_parse(words, &error);
    if (options != NULL)
        g_test_fail_printf("accepted: %s", words);
    else
        assert_input_error(error, expected);
}

static inline void assert_list(char **list, const char *expected)
{
    g_assert_nonnull(list);
    g_autofree char *joined = g_strjoinv(" ", list);
    g_assert_cmpstr(joined, ==, expected);
}
