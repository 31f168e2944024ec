/* Reads the options and runs the command. */
#include "cli/commands/commands.h"
#include "cli/output/console.h"

#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

/* Where a supervisor has closed a standard stream, the next pipe or socket would take its number. */
static void fill_standard_streams(void)
{
    int spare = STDIN_FILENO;
    while (spare >= STDIN_FILENO && spare <= STDERR_FILENO)
        spare = open("/dev/null", O_RDWR);
    if (spare >= 0)
        close(spare);
}

static int print_text(const ScOptions *options)
{
    return sc_console_print(options->text, SC_EXIT_PASS);
}

static int (*const commands[])(const ScOptions *options) = {
    [SC_COMMAND_CHECK] = sc_cmd_check,   [SC_COMMAND_GATE] = sc_cmd_check,
    [SC_COMMAND_ACCEPT] = sc_cmd_accept, [SC_COMMAND_SITEMAP] = sc_cmd_sitemap,
    [SC_COMMAND_SERVE] = sc_cmd_serve,   [SC_COMMAND_MERGE] = sc_cmd_merge,
    [SC_COMMAND_RULES] = sc_cmd_rules,   [SC_COMMAND_PRINT] = print_text,
    [SC_COMMAND_MCP] = sc_cmd_mcp,       [SC_COMMAND_SNAPSHOT] = sc_cmd_check,
    [SC_COMMAND_WATCH] = sc_cmd_watch,
};

int main(G_GNUC_UNUSED int argc, char **argv)
{
    fill_standard_streams();
    /* A closed pipe or a file-size limit is then an error that we can explain. */
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);

    g_autoptr(GError) error = NULL;
    g_autoptr(ScOptions) options = sc_options_parse(argv, &error);
    if (options == NULL)
        return sc_console_fail(error);
    return commands[options->command](options);
}
