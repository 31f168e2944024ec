/* Finds the verb by which a link, a control or an address says what it does. */
#pragma once

#include <stdbool.h>

/* Where in a text the word must stand. */
typedef enum {
    SC_WORD_ANYWHERE,
    SC_WORD_FIRST,   /* Or last, in a language that puts its verbs there. */
    SC_WORD_COMMAND, /* Likewise, in a short order: "Close my account", but not "Add dark mode". */
    SC_WORD_NAME,    /* With at most one other word: "deleteNote", "note_delete". Or "delete-all-notes". */
    SC_WORD_ALONE,
} ScWordPlace;

/* Whether `text` has a word of `meanings`, such as "<create>|<edit>". Numbers and signs do not count. */
bool sc_has_verb(const char *text, const char *meanings, ScWordPlace place);
