/* Matches text against words.json, which has the words that pages use, by meaning and language.
 *
 * A pattern here is a Perl-style expression that ignores case. In it, <loading> stands for any word with that
 * meaning, in any language, and <*loading> for one that may be part of a longer word, as in a class name. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Whether `pattern` matches within `text`. NULL never matches. */
bool sc_words_match(const char *text, const char *pattern);

/* The pattern, compiled once. Its only groups that capture are those around the English words. */
const GRegex *sc_words_regex(const char *pattern);
