/* Clips text from a page, and keeps it text in each format. NULL counts as empty. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdio.h>

/* The JSON report is not bound by this. */
#define SC_MAX_SHOWN_CHARS 2048

/* Whether `text` is an http(s) URL: the only kind that a report links to. */
bool sc_is_web_url(const char *text);

/* One line that a terminal, a CI log and XML can all hold. */
char *sc_escape_line(const char *text, size_t max_chars);

/* The same, but line breaks stay. */
char *sc_escape_lines(const char *text);

/* These append inline Markdown, which must not be the first thing on its line. */
void sc_escape_markdown(GString *out, const char *text);
void sc_escape_markdown_code(GString *out, const char *text);

/* Appends `markup`, in which each %s is escaped as text, and each `%s` as a code span. Besides that it knows
 * only %u. */
void sc_markdown_printf(GString *out, const char *markup, ...) G_GNUC_PRINTF(2, 3);

/* Writes `markup`, in which each %s is escaped for content or a quoted attribute. Besides that it knows only
 * %u. A failure shows in ferror(out). */
void sc_escape_html(FILE *out, const char *markup, ...) G_GNUC_PRINTF(2, 3);

/* Writes a JSON string that cannot end the script element around it. */
void sc_escape_script_string(FILE *out, const char *text);
