/* Reads the options and runs the command. */
#include "cli/commands/commands.h"
#include "cli/options/parse.h"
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
    switch (options->command) {
    case SC_COMMAND_CHECK:
    case SC_COMMAND_GATE:
        return sc_cmd_check(options);
    case SC_COMMAND_SITEMAP:
        return sc_cmd_sitemap(options);
    case SC_COMMAND_SERVE:
        return sc_cmd_serve(options);
    case SC_COMMAND_MERGE:
        return sc_cmd_merge(options);
    case SC_COMMAND_ACCEPT:
        return sc_cmd_accept(options);
    case SC_COMMAND_RULES:
        return sc_cmd_rules(options);
    default:
        return sc_console_print(options->text, SC_EXIT_PASS);
    }
}
