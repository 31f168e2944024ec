/* Reads the config file: a JSON object with a section of options for each command. */
#include "cli/options/given.h"
#include "cli/options/json_file.h"
#include "model/text.h"

#include <string.h>

#define DEFAULT_PATH "sitecheck.json"
#define EXAMPLE "{\"check\": {\"max-pages\": 200}}"

/* The start of an unknown key: a whole flag, secret included, may have been pasted there. */
static char *key_name(const cJSON *item)
{
    return g_strndup(item->string, strcspn(item->string, "=: "));
}

static const char *expected_type(const ScOptionSpec *spec)
{
    if (spec->kind == SC_VALUE_NONE)
        return "true or false, without quotes";
    if (spec->kind == SC_VALUE_NUMBER)
        return "a number, without quotes";
    return spec->repeatable ? "a string or an array of strings" : "a string";
}

/* Adds `item` as it would be typed. Returns false if it is of the wrong type. */
static bool add_value(GStrvBuilder *values, const ScOptionSpec *spec, const cJSON *item)
{
    if (spec->kind == SC_VALUE_NONE) {
        if (cJSON_IsTrue(item))
            g_strv_builder_add(values, "true");
        return cJSON_IsBool(item);
    }
    if (spec->kind == SC_VALUE_NUMBER) {
        char number[G_ASCII_DTOSTR_BUF_SIZE];
        g_strv_builder_add(values, g_ascii_formatd(number, sizeof number, "%.15g", item->valuedouble));
        return cJSON_IsNumber(item);
    }
    if (cJSON_IsString(item))
        g_strv_builder_add(values, item->valuestring);
    return cJSON_IsString(item);
}

/* NULL if `item` is of the wrong type. */
static char **read_values(const ScOptionSpec *spec, const cJSON *item)
{
    g_autoptr(GStrvBuilder) values = g_strv_builder_new();
    if (!spec->repeatable || !cJSON_IsArray(item))
        return add_value(values, spec, item) ? g_strv_builder_end(values) : NULL;
    for (const cJSON *element = item->child; element != NULL; element = element->next) {
        if (!add_value(values, spec, element))
            return NULL;
    }
    return g_strv_builder_end(values);
}

/* The rank that an option of this section has for the running command, or none if it does not apply. */
static ScSource source_of(ScCommand section, const ScOptionSpec *spec, ScCommand command)
{
    if (section == command)
        return SC_SOURCE_CONFIG;
    /* `accept` must write the file that the runs read. */
    bool follows_gate =
        sc_command_gates(command) || (command == SC_COMMAND_ACCEPT && g_str_equal(spec->name, "accepted"));
    /* A save must not put load on a release's production, nor replay what really submits. */
    if (!follows_gate || (command != SC_COMMAND_GATE && sc_text_matches(spec->name, "^(compare|journey)")))
        return SC_SOURCE_NONE;
    if (section == SC_COMMAND_CHECK)
        return SC_SOURCE_CHECK_CONFIG;
    return section == SC_COMMAND_GATE ? SC_SOURCE_GATE_CONFIG : SC_SOURCE_NONE;
}

static bool read_option(const ScJsonFile *file, ScCommand command, const cJSON *item, ScGiven *given,
                        GError **error)
{
    const ScOptionSpec *spec = sc_option_find(SC_COMMAND_BIT(command), item->string);
    if (spec == NULL) {
        g_autofree char *name = key_name(item);
        g_autofree char *advice = sc_option_advice(command, name + strspn(name, "-"), "");
        return sc_json_file_fail(file, item, error, "unknown key \"%s\" in \"%s\"; %s", name,
                                 sc_commands[command].name, advice);
    }
    if (g_str_equal(spec->name, "config"))
        return sc_json_file_fail(file, item, error, "a config file cannot name another; remove \"config\"");
    g_auto(GStrv) values = read_values(spec, item);
    if (values == NULL)
        return sc_json_file_fail(file, item, error, "\"%s\" must be %s", item->string, expected_type(spec));
    ScSource source = source_of(command, spec, given->command);
    if (source == SC_SOURCE_NONE)
        return true;
    g_autofree char *place = sc_json_file_locate(file, item);
    g_autofree char *label = g_strdup_printf("%s: %s", place, item->string);
    sc_given_set_values(given, spec, (ScGivenOption){source, label, values});
    return true;
}

static bool fail_section(const ScJsonFile *file, const cJSON *section, GError **error)
{
    g_autofree char *name = key_name(section);
    const char *nearest = sc_option_find(G_MAXUINT, name) == NULL ? sc_command_nearest(name) : NULL;
    if (nearest != NULL)
        return sc_json_file_fail(file, section, error, "unknown section \"%s\"; did you mean %s?", name,
                                 nearest);
    return sc_json_file_fail(file, section, error,
                             "unknown section \"%s\"; options go inside their command's, as in " EXAMPLE,
                             name);
}

static bool read_section(const ScJsonFile *file, const cJSON *section, ScGiven *given, GError **error)
{
    ScCommand command = SC_COMMAND_CHECK;
    if (!sc_command_find(section->string, &command))
        return fail_section(file, section, error);
    if (!cJSON_IsObject(section))
        return sc_json_file_fail(file, section, error, "\"%s\" must be an object of options, as in " EXAMPLE,
                                 section->string);
    for (const cJSON *item = section->child; item != NULL; item = item->next) {
        if (!read_option(file, command, item, given, error) ||
            !sc_json_file_check_once(file, section, item, error))
            return false;
    }
    return true;
}

bool sc_given_read_config(ScGiven *given, GError **error)
{
    const ScGivenOption *named = sc_given_find(given, "config");
    if (named == NULL && !g_file_test(DEFAULT_PATH, G_FILE_TEST_EXISTS))
        return true;
    const char *path = named != NULL ? named->values[g_strv_length(named->values) - 1] : DEFAULT_PATH;
    g_auto(ScJsonFile) file = {.path = path, .text = sc_text_read_file(path, error)};
    if (file.text == NULL || !sc_json_file_parse(&file, error))
        return false;
    if (!cJSON_IsObject(file.root))
        return sc_json_file_fail(&file, file.root, error, "a config file is an object, such as " EXAMPLE);
    for (const cJSON *section = file.root->child; section != NULL; section = section->next) {
        if (!read_section(&file, section, given, error) ||
            !sc_json_file_check_once(&file, file.root, section, error))
            return false;
    }
    return true;
}
