/* Writes to stdout and stderr. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdio.h>

/* Prints one line to stderr, with any control character in it made harmless. */
void sc_console_say(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Prints the error, and returns the exit code for its kind. */
int sc_console_fail(const GError *error);

/* Writes `text` to stdout as it is. Returns `code`, or that for an incomplete run if stdout is closed or
 * full. */
int sc_console_print(const char *text, int code);

bool sc_console_is_terminal(FILE *stream);
bool sc_console_has_colour(FILE *stream);
/* Columns, or a default where `stream` is not a terminal. */
unsigned sc_console_width(FILE *stream);

/* Whether what is printed goes to the log of a CI job, which others can read. */
bool sc_console_is_public(void);
