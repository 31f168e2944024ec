/* The man page. */
#include "cli/output/help.h"

/* Appends one line of roff that shows `text` as it is, less its backticks. */
static void append_line(GString *out, const char *font, const char *text)
{
    g_autoptr(GString) line = g_string_new(text);
    g_string_replace(line, "\\", "\\e", 0);
    g_string_replace(line, "-", "\\-", 0);
    g_string_replace(line, "'", "\\(aq", 0);
    g_string_replace(line, "`", "", 0);
    g_string_append_printf(out, "\\f%s%s\\fR\n", font, line->str);
}

static void append_term(GString *out, const char *term, const char *text)
{
    g_string_append(out, ".TP\n");
    append_line(out, "B", term);
    append_line(out, "R", text);
}

static void append_command(GString *out, ScCommand command)
{
    const ScCommandSpec *spec = &sc_commands[command];
    g_string_append_printf(out, ".SS sitecheck %s\n", spec->name);
    append_line(out, "R", spec->summary);
    g_autoptr(GPtrArray) options = sc_option_list(SC_COMMAND_BIT(command));
    for (guint i = 0; i < options->len; i++) {
        g_autofree char *usage = sc_help_option_usage(options->pdata[i]);
        g_autofree char *text = sc_help_option_text(options->pdata[i]);
        append_term(out, usage, text);
    }
}

static void append_examples(GString *out, ScCommand command)
{
    for (const ScExample *example = sc_commands[command].examples; example->line != NULL; example++) {
        g_string_append(out, ".TP\n");
        append_line(out, "R", example->purpose);
        append_line(out, "B", example->line);
    }
}

char *sc_manual_man_page(void)
{
    GString *out = g_string_new(
        ".TH SITECHECK 1 \"\" \"sitecheck " SC_VERSION "\" \"User Commands\"\n.nh\n.ad l\n"
        ".SH NAME\nsitecheck \\- crawl and audit a web site in headless Chromium\n.SH SYNOPSIS\n.nf\n");
    for (ScCommand command = 0; command < SC_COMMAND_COUNT; command++)
        g_string_append_printf(out, "\\fBsitecheck\\fR %s\n", sc_commands[command].usage);
    g_string_append(out, ".fi\n.SH DESCRIPTION\nsitecheck renders a site's pages in headless Chromium, and "
                         "reports what is broken.\n"
                         "\\fBsitecheck\\fR URL is short for \\fBsitecheck check\\fR URL.\n.SH COMMANDS\n");
    for (ScCommand command = 0; command < SC_COMMAND_COUNT; command++)
        append_command(out, command);
    g_string_append(out, ".SH EXIT STATUS\n");
    for (const ScExitCodeHelp *each = sc_help_exit_codes; each->code != NULL; each++)
        append_term(out, each->code, each->meaning);
    g_string_append(out, ".SH FILES\n");
    append_term(out, "./sitecheck.json",
                "Options for each command, by their long names: {\"check\": {\"max-pages\": 200, \"ignore\": "
                "[\"seo/*\"]}}. Flags and environment variables win over it.");
    g_string_append(out, ".SH EXAMPLES\n");
    for (ScCommand command = 0; command < SC_COMMAND_COUNT; command++)
        append_examples(out, command);
    return g_string_free(out, FALSE);
}
