#include "cli/output/console.h"

#include "cli/commands/commands.h"
#include "model/error.h"
#include "model/text.h"

#include <errno.h>
#include <sys/ioctl.h>
#include <unistd.h>

#define DEFAULT_WIDTH 120

void sc_console_say(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *line = sc_text_one_line(text);
    /* On a terminal, the line may hold the progress bar. */
    (void)fprintf(stderr, "%s%s\n", sc_console_is_terminal(stderr) ? "\r\033[K" : "", line);
}

int sc_console_fail(const GError *error)
{
    sc_console_say("sitecheck: %s", error->message);
    return g_error_matches(error, SC_ERROR, SC_ERROR_INPUT) ? SC_EXIT_BAD_INPUT : SC_EXIT_INCOMPLETE;
}

int sc_console_print(const char *text, int code)
{
    if (fputs(text, stdout) != EOF && fflush(stdout) == 0)
        return code;
    sc_console_say("sitecheck: cannot write to stdout: %s", g_strerror(errno));
    return code == SC_EXIT_PASS ? SC_EXIT_INCOMPLETE : code;
}

bool sc_console_is_terminal(FILE *stream)
{
    return isatty(fileno(stream)) && !sc_text_equal(g_getenv("TERM"), "dumb");
}

bool sc_console_is_public(void)
{
    return !sc_text_is_blank(g_getenv("CI"));
}

bool sc_console_has_colour(FILE *stream)
{
    return sc_console_is_terminal(stream) && sc_text_is_blank(g_getenv("NO_COLOR"));
}

unsigned sc_console_width(FILE *stream)
{
    struct winsize size;
    return ioctl(fileno(stream), TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : DEFAULT_WIDTH;
}
