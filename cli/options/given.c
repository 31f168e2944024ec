#include "cli/options/given.h"

#include "model/each.h"
#include "model/error.h"

static void option_free(gpointer data)
{
    ScGivenOption *option = data;
    g_free(option->label);
    g_strfreev(option->values);
    g_free(option);
}

ScGiven sc_given_init(ScCommand command)
{
    return (ScGiven){.command = command,
                     .options = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, option_free),
                     .arguments = g_ptr_array_new()};
}

void sc_given_clear(ScGiven *given)
{
    g_hash_table_unref(given->options);
    g_ptr_array_unref(given->arguments);
}

void sc_given_set_values(ScGiven *given, const ScOptionSpec *spec, ScGivenOption option)
{
    const ScGivenOption *earlier = g_hash_table_lookup(given->options, spec->name);
    if (earlier != NULL && earlier->source > option.source)
        return;
    ScGivenOption copy = {option.source, g_strdup(option.label), g_strdupv(option.values)};
    g_hash_table_insert(given->options, (gpointer)spec->name, g_memdup2(&copy, sizeof copy));
}

void sc_given_set(ScGiven *given, const char *name, ScSource source, const char *label, const char *value)
{
    sc_given_set_values(given, sc_option_find(SC_COMMAND_BIT(given->command), name),
                        (ScGivenOption){source, (char *)label, (char *[]){(char *)value, NULL}});
}

void sc_given_drop(ScGiven *given, const char *name)
{
    g_hash_table_remove(given->options, name);
}

const ScGivenOption *sc_given_find(const ScGiven *given, const char *name)
{
    const ScGivenOption *option = g_hash_table_lookup(given->options, name);
    return option != NULL && option->values[0] != NULL ? option : NULL;
}

ScSource sc_given_source(const ScGiven *given, const char *name)
{
    const ScGivenOption *option = sc_given_find(given, name);
    return option != NULL ? option->source : SC_SOURCE_NONE;
}

void sc_given_read_environment(ScGiven *given)
{
    g_autoptr(GPtrArray) specs = sc_option_list(SC_COMMAND_BIT(given->command));
    SC_EACH_POINTER (const ScOptionSpec, spec, specs) {
        const char *value = spec->variable != NULL ? g_getenv(spec->variable) : NULL;
        /* CI systems set a secret that they do not have to the empty string. */
        if (value != NULL && *value != '\0')
            sc_given_set(given, spec->name, SC_SOURCE_ENVIRONMENT, spec->variable, value);
    }
}

static bool apply_value(const ScOptionSpec *spec, const char *value, ScOptions *options, GError **error)
{
    if (*value == '\0')
        return sc_input_fail(error, "the value is empty; give %s", spec->placeholder);
    if (spec->kind != SC_VALUE_FILE && !g_utf8_validate(value, -1, NULL))
        return sc_input_fail(error, "the value is not UTF-8 text");
    return spec->set(value, (ScOptionField){spec, options, G_STRUCT_MEMBER_P(options, spec->offset)}, error);
}

static bool apply_option(const ScOptionSpec *spec, const ScGivenOption *option, ScOptions *options,
                         GError **error)
{
    if (option == NULL)
        return spec->fallback == NULL || apply_value(spec, spec->fallback, options, error);
    for (char **value = option->values; *value != NULL; value++) {
        bool overridden = !spec->repeatable && value[1] != NULL;
        if (!overridden && !apply_value(spec, *value, options, error)) {
            g_prefix_error(error, "%s: ", option->label);
            return false;
        }
    }
    return true;
}

bool sc_given_apply(const ScGiven *given, ScOptions *options, GError **error)
{
    unsigned command = SC_COMMAND_BIT(given->command);
    /* Shared code reads fields such as the timeout under every command, so other commands' defaults go in
     * too. */
    g_autoptr(GPtrArray) all = sc_option_list(G_MAXUINT);
    SC_EACH_POINTER (const ScOptionSpec, spec, all) {
        if ((spec->commands & command) == 0 && !apply_option(spec, NULL, options, error))
            return false;
    }
    g_autoptr(GPtrArray) own = sc_option_list(command);
    SC_EACH_POINTER (const ScOptionSpec, spec, own) {
        if (!apply_option(spec, sc_given_find(given, spec->name), options, error))
            return false;
    }
    return true;
}
