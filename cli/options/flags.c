/* Splits a command line into options and arguments. */
#include "cli/options/given.h"
#include "model/each.h"
#include "model/error.h"

#include <string.h>

#define NAME_CHARACTERS G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-_"

static void add_entry(GOptionContext *context, const char *name, gpointer *values)
{
    /* As file names, values keep their bytes. As strings they would be converted from
     * the locale's encoding. */
    GOptionEntry entries[2] = {{.long_name = name, .arg = G_OPTION_ARG_FILENAME_ARRAY, .arg_data = values}};
    g_option_context_add_main_entries(context, entries, NULL);
}

/* Returns the array in which `context` will leave the values (char **) of each of `specs`. */
static GPtrArray *add_entries(GOptionContext *context, const GPtrArray *specs)
{
    GPtrArray *values = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
    g_ptr_array_set_size(values, (int)specs->len);
    for (guint i = 0; i < specs->len; i++) {
        const ScOptionSpec *spec = specs->pdata[i];
        /* GLib would read --insecure=false as --insecure, so switches are left in the remainder. */
        if (spec->kind != SC_VALUE_NONE)
            add_entry(context, spec->name, &values->pdata[i]);
        if (spec->alias != NULL)
            add_entry(context, spec->alias, &values->pdata[i]);
    }
    return values;
}

static bool give_values(const ScOptionSpec *spec, char **values, ScGiven *given, GError **error)
{
    /* An unset shell variable makes an option swallow the next one. */
    for (char **value = values; *value != NULL; value++) {
        if (spec->kind != SC_VALUE_SECRET && g_str_has_prefix(*value, "--"))
            return sc_input_fail(error, "--%s needs a value (%s), but another option follows it", spec->name,
                                 spec->placeholder);
    }
    g_autofree char *label = g_strconcat("--", spec->name, NULL);
    sc_given_set_values(given, spec, (ScGivenOption){SC_SOURCE_FLAG, label, values});
    return true;
}

/* How much of a mistyped name is safe to repeat: a secret may follow it with nothing between,
 * as in -uUSER. */
static int safe_length(const char *name, bool single_dash)
{
    size_t length = strlen(name);
    g_autoptr(GPtrArray) specs = sc_option_list(G_MAXUINT);
    SC_EACH_POINTER (const ScOptionSpec, spec, specs) {
        if (g_str_equal(name, spec->name))
            return (int)strlen(name);
        if (spec->kind == SC_VALUE_SECRET && g_str_has_prefix(name, spec->name))
            length = strlen(spec->name) + (name[strlen(spec->name)] == 's');
    }
    return single_dash ? 1 : (int)length;
}

static bool fail_unknown(const char *word, ScCommand command, GError **error)
{
    int dashes = word[1] == '-' ? 2 : 1;
    g_autofree char *name = g_strndup(word + dashes, strspn(word + dashes, NAME_CHARACTERS));
    const ScOptionSpec *spec = sc_option_find(SC_COMMAND_BIT(command), name);
    if (spec != NULL && dashes == 2 && spec->kind == SC_VALUE_NONE)
        return sc_input_fail(error, "--%s takes no value", name);
    if (spec != NULL && dashes == 2)
        return sc_input_fail(error, "--%s and its value must be two arguments, or joined by =", name);
    g_autofree char *advice = sc_option_advice(command, name, "--");
    int shown = MIN(safe_length(name, dashes == 1), (int)strlen(name));
    return sc_input_fail(error, "unknown option %.*s%s; %s", dashes + shown, word,
                         name[shown] != '\0' ? "..." : "", advice);
}

static bool read_remainder(char **words, ScGiven *given, GError **error)
{
    bool options_ended = false;
    for (char **word = words; *word != NULL; word++) {
        const ScOptionSpec *flag =
            g_str_has_prefix(*word, "--") ? sc_option_find(SC_COMMAND_BIT(given->command), *word + 2) : NULL;
        if (options_ended || **word != '-' || (*word)[1] == '\0')
            g_ptr_array_add(given->arguments, *word);
        else if (g_str_equal(*word, "--"))
            options_ended = true;
        else if (g_str_equal(*word, "--help") || g_str_equal(*word, "-h"))
            given->help = true;
        else if (g_str_equal(*word, "--version"))
            given->version = true;
        else if (flag != NULL)
            sc_given_set(given, flag->name, SC_SOURCE_FLAG, *word, "true");
        else
            return fail_unknown(*word, given->command, error);
    }
    return true;
}

bool sc_given_read_flags(ScGiven *given, char **argv, GError **error)
{
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_option_context_set_help_enabled(context, FALSE);
    /* GLib's own message would repeat the whole word, and with it the value. */
    g_option_context_set_ignore_unknown_options(context, TRUE);
    g_autoptr(GPtrArray) specs = sc_option_list(SC_COMMAND_BIT(given->command));
    g_autoptr(GPtrArray) values = add_entries(context, specs);

    int count = (int)g_strv_length(argv);
    g_autofree char **words = g_memdup2(argv, ((size_t)count + 1) * sizeof *argv);
    g_autoptr(GError) cause = NULL;
    if (!g_option_context_parse(context, &count, &words, &cause))
        return sc_input_fail(error, "%s", cause->message);
    words[count] = NULL;
    for (guint i = 0; i < specs->len; i++) {
        if (values->pdata[i] != NULL && !give_values(specs->pdata[i], values->pdata[i], given, error))
            return false;
    }
    return read_remainder(words + 1, given, error);
}
