#include "cli/output/help.h"

#include "checks/registry.h"
#include "model/each.h"

#include <string.h>

enum {
    WIDTH = 100,
    OPTION_INDENT = 32,
    COMMAND_INDENT = 29,
    EXIT_CODE_INDENT = 12,
    GAP = 2
};

const ScExitCodeHelp sc_help_exit_codes[] = {
    {"0", "Done, with no new finding at or above --fail-on."},
    {"1", "A new finding at or above --fail-on. This wins over 3."},
    {"2", "A bad option, config file, input file or output path. No request was made."},
    {"3", "Could not run, or could not finish: no site, no browser, locked out, out of time."},
    {"130, 143", "Ended by SIGINT or SIGTERM. The reports hold what was checked until then."},
    {0},
};

void sc_help_append_entry(GString *out, const char *term, size_t indent, const char *text)
{
    g_string_append_printf(out, "  %s", term);
    size_t column = GAP + strlen(term);
    bool line_has_text = false;
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    for (char **word = words; *word != NULL; word++) {
        size_t length = (size_t)g_utf8_strlen(*word, -1);
        if (line_has_text ? column + 1 + length > WIDTH : column + GAP > indent) {
            g_string_append_c(out, '\n');
            column = 0;
        }
        size_t padding = column < indent ? indent - column : 1;
        g_string_append_printf(out, "%*s%s", (int)padding, "", *word);
        column += padding + length;
        line_has_text = true;
    }
    g_string_append_c(out, '\n');
}

char *sc_help_option_usage(const ScOptionSpec *spec)
{
    if (spec->alias != NULL)
        return g_strdup_printf("--%s %s, --%s %s", spec->name, spec->placeholder, spec->alias,
                               spec->placeholder);
    return g_strconcat("--", spec->name, spec->placeholder != NULL ? " " : NULL, spec->placeholder, NULL);
}

char *sc_help_option_text(const ScOptionSpec *spec)
{
    GString *text = g_string_new(spec->help);
    if (spec->choices != NULL)
        g_string_append_printf(text, " %s of %s.", spec->repeatable ? "Any" : "One", spec->choices);
    else if (spec->repeatable)
        g_string_append(text, " Repeatable.");
    if (spec->variable != NULL)
        g_string_append_printf(text, " Also from `%s`.", spec->variable);
    const char *fallback = spec->fallback != NULL ? spec->fallback : spec->fallback_text;
    if (fallback != NULL)
        g_string_append_printf(text, " Default: %s.", fallback);
    return g_string_free(text, FALSE);
}

static void append_examples(GString *out, ScCommand command)
{
    g_string_append(out, "\nExamples:\n");
    for (const ScExample *example = sc_commands[command].examples; example->line != NULL; example++)
        g_string_append_printf(out, "  # %s\n  %s\n", example->purpose, example->line);
}

static void append_options(GString *out, ScCommand command)
{
    const char *heading = NULL; /* Held back until the command has an option under it. */
    for (const ScOptionSpec *spec = sc_option_table; spec->name != NULL || spec->heading != NULL; spec++) {
        heading = spec->heading != NULL ? spec->heading : heading;
        if ((spec->commands & SC_COMMAND_BIT(command)) == 0)
            continue;
        if (heading != NULL)
            g_string_append_printf(out, "\n%s:\n", g_steal_pointer(&heading));
        g_autofree char *usage = sc_help_option_usage(spec);
        g_autofree char *text = sc_help_option_text(spec);
        sc_help_append_entry(out, usage, OPTION_INDENT, text);
    }
}

static void append_blocking_rules(GString *out, const char *term, ScGate gate, bool in_preset)
{
    g_autoptr(GPtrArray) rules = sc_rules_chosen(SC_ALL_PASSES);
    g_autoptr(GString) ids = g_string_new(NULL);
    SC_EACH_POINTER (const ScRule, rule, rules) {
        if (rule->gate == gate && ((rule->pass & ~SC_GATE_PASSES) == 0) == in_preset)
            g_string_append_printf(ids, "%s%s", ids->len > 0 ? ", " : "", rule->id);
    }
    sc_help_append_entry(out, term, OPTION_INDENT, ids->str);
}

static void append_preset(GString *out)
{
    g_string_append(out,
                    "\nIt runs this check at any depth, and spreads the pages over the site's sections:\n"
                    "  sitecheck check PREVIEW --compare PRODUCTION --sitemap --max-pages " SC_GATE_MAX_PAGES
                    " \\\n    --with ");
    const char *separator = "";
    for (unsigned i = 0; sc_pass_names[i] != NULL; i++) {
        if (SC_GATE_PASSES & 1U << i) {
            g_string_append_printf(out, "%s%s", separator, sc_pass_names[i]);
            separator = ",";
        }
    }
    g_string_append(out,
                    "\nThose settings replace the defaults below, and your own options override them. The "
                    "config file's\n`check` section applies too.\n\nBesides check's errors, these block:\n");
    append_blocking_rules(out, "Always", SC_GATE_ERROR, true);
    append_blocking_rules(out, "On a page that production has", SC_GATE_ERROR_IF_PAIRED, true);
    append_blocking_rules(out, "For the site's own addresses", SC_GATE_ERROR_IF_OWN, true);
    append_blocking_rules(out, "If --with turns them on", SC_GATE_ERROR, false);
    g_string_append(out, "Other warnings do not block. Nor does a noindex on every page, or a robots.txt "
                         "that disallows all.\n");
}

char *sc_help_command(ScCommand command)
{
    GString *out = g_string_new(NULL);
    g_string_printf(out, "Usage: sitecheck %s%s\n\n%s\n", sc_commands[command].usage,
                    command == SC_COMMAND_RULES ? "" : " [OPTIONS]", sc_commands[command].summary);
    if (command == SC_COMMAND_GATE)
        append_preset(out);
    append_options(out, command);
    append_examples(out, command);
    return g_string_free(out, FALSE);
}

char *sc_help_overview(void)
{
    GString *out =
        g_string_new("Usage: sitecheck COMMAND [OPTIONS]\n"
                     "       sitecheck URL|DIR [OPTIONS]    (short for `sitecheck check`)\n"
                     "       sitecheck --version\n\n"
                     "Crawls a site in headless Chromium, and reports what is broken.\n\nCommands:\n");
    for (ScCommand command = 0; command < SC_COMMAND_COUNT; command++)
        sc_help_append_entry(out, sc_commands[command].usage, COMMAND_INDENT, sc_commands[command].summary);
    append_examples(out, SC_COMMAND_CHECK);
    g_string_append(out, "\nExit codes:\n");
    for (const ScExitCodeHelp *each = sc_help_exit_codes; each->code != NULL; each++)
        sc_help_append_entry(out, each->code, EXIT_CODE_INDENT, each->meaning);
    g_string_append(out, "\n`sitecheck COMMAND --help` lists a command's options.\n");
    return g_string_free(out, FALSE);
}
