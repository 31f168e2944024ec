/* Small operations on UTF-8 text, and reading a user's text file. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define SC_MAX_INPUT_BYTES ((size_t)512 * 1024 * 1024)

bool sc_text_is_blank(const char *text);

bool sc_text_equal(const char *a, const char *b);

/* The ending of an English noun that is counted `count` times: "" or "s". */
const char *sc_text_plural(size_t count);

/* Valid UTF-8 of at most `max_chars` characters, the last being an ellipsis if text was cut. */
char *sc_text_clip(const char *text, size_t max_chars);

/* Valid UTF-8 that can neither steer a terminal nor start a line: control characters become spaces, and
 * the commands that CI runners look for anywhere in a line are broken up. */
char *sc_text_one_line(const char *text);

/* Replaces each run of digits with one 0, so that dates and counters compare equal. */
char *sc_text_fold_digits(const char *text);

/* A digest of that, for text that may be private. */
char *sc_text_shape(const char *text);

/* For g_ptr_array_sort on strings. */
int sc_text_order(gconstpointer a, gconstpointer b);

/* "a, b and 3 more": the first `max_named` of `names` (const char *). */
char *sc_text_name_some(const GPtrArray *names, unsigned max_named);

/* With a backslash before each backslash and double quote. */
char *sc_text_escape_quotes(const char *text);

char *sc_text_replace(const char *text, const char *find, const char *replacement);

/* The first `length` bytes of valid UTF-8, without the spaces around them, invisible ones included. */
char *sc_text_trim(const char *start, size_t length);

/* A line of a list of URLs, trimmed and without its comment. That starts with a hash sign at the start or
 * after a space; elsewhere the sign starts a fragment. */
char *sc_text_list_entry(const char *line, size_t length);

/* A Perl-style expression that ignores case, compiled once. */
const GRegex *sc_text_regex(const char *pattern);
/* Likewise, for bytes that need not be UTF-8. */
const GRegex *sc_text_bytes_regex(const char *pattern);

/* Whether `pattern`, a Perl-style expression, matches within `text`, ignoring case. NULL never matches. */
bool sc_text_matches(const char *text, const char *pattern);

/* Whether the space-separated `list` has `word`. */
bool sc_words_have(const char *list, const char *word);

/* The line, counted from 1, that holds `position`. */
unsigned sc_text_line_at(const char *text, const char *position);

/* Reads a UTF-8 file and drops its BOM. The error is an SC_ERROR_INPUT that names the file. */
char *sc_text_read_file(const char *path, GError **error);
