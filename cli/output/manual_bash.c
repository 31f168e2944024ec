/* The bash completion script. */
#include "cli/output/help.h"

#include "checks/registry.h"
#include "model/each.h"
#include "model/text.h"

static void append_rule_ids(GString *out)
{
    g_autoptr(GPtrArray) rules = sc_rules_chosen(SC_ALL_PASSES);
    g_string_append(out, "    local rules='");
    SC_EACH_POINTER (const ScRule, rule, rules)
        g_string_append_printf(out, " %s", rule->id);
    g_string_append(out, "'\n");
}

/* A case that completes the option's value. */
static void append_value_case(GString *out, const ScOptionSpec *spec)
{
    g_string_append_printf(out, "        --%s", spec->name);
    if (spec->alias != NULL)
        g_string_append_printf(out, " | --%s", spec->alias);
    if (spec->choices != NULL) {
        g_autofree char *words = sc_text_replace(spec->choices, ",", "");
        g_string_append_printf(out, ") offer=(-W '%s') ;;\n", words);
    } else if (spec->kind == SC_VALUE_RULE) {
        g_string_append(out, ") offer=(-W \"$rules\") ;;\n");
    } else {
        g_string_append_printf(out, ") %s ;;\n", spec->kind == SC_VALUE_FILE ? "offer=(-f)" : "return 0");
    }
}

static void append_command_case(GString *out, ScCommand command)
{
    static const char *const argument_offers[SC_COMMAND_COUNT] = {
        [SC_COMMAND_CHECK] = "-d",      [SC_COMMAND_GATE] = "-f",
        [SC_COMMAND_WATCH] = "-f",      [SC_COMMAND_SNAPSHOT] = "-d",
        [SC_COMMAND_SITEMAP] = "-W ''", [SC_COMMAND_SERVE] = "-W ''",
        [SC_COMMAND_MERGE] = "-f",      [SC_COMMAND_ACCEPT] = "-f",
        [SC_COMMAND_MCP] = "-W ''",     [SC_COMMAND_RULES] = "-W \"$rules\"",
    };
    g_autoptr(GPtrArray) specs = sc_option_list(SC_COMMAND_BIT(command));
    g_autoptr(GString) names = g_string_new("--help");
    /* Any other first word is a URL or folder to check. */
    g_string_append_printf(out, "    %s)\n        case $previous in\n",
                           command == SC_COMMAND_CHECK ? "*" : sc_commands[command].name);
    SC_EACH_POINTER (const ScOptionSpec, spec, specs) {
        g_string_append_printf(names, " --%s", spec->name);
        if (spec->kind != SC_VALUE_NONE)
            append_value_case(out, spec);
    }
    g_string_append_printf(out,
                           "        *) if [[ $current == -* ]]; then offer=(-W '%s'); else offer=(%s); fi "
                           ";;\n        esac\n        ;;\n",
                           names->str, argument_offers[command]);
}

char *sc_manual_bash_completion(void)
{
    GString *out = g_string_new(
        "# Bash completion for sitecheck.\n_sitecheck() {\n    local current=$2 previous=$3 offer\n");
    append_rule_ids(out);
    g_string_append(out, "    case ${COMP_WORDS[1]} in\n");
    g_autoptr(GString) commands = g_string_new(NULL);
    for (int command = SC_COMMAND_COUNT - 1; command >= 0; command--) {
        append_command_case(out, (ScCommand)command);
        g_string_append_printf(commands, " %s", sc_commands[command].name);
    }
    g_string_append_printf(out,
                           "    esac\n"
                           "    if ((COMP_CWORD == 1)) && [[ $current != -* ]]; then offer+=(-W '%s'); fi\n"
                           "    if [[ ${offer[0]} != -W ]]; then compopt -o filenames 2>/dev/null; fi\n"
                           "    mapfile -t COMPREPLY < <(compgen \"${offer[@]}\" -- \"$current\")\n"
                           "}\ncomplete -F _sitecheck sitecheck\n",
                           commands->str);
    return g_string_free(out, FALSE);
}
