/* Finds the verb by which a link, a control or an address says what it does. */
#pragma once

#include <stdbool.h>

typedef enum {
    SC_MEANS_DESTROY = 1 << 0,
    SC_MEANS_PAY = 1 << 1,
    SC_MEANS_CHECKOUT = 1 << 2, /* Nouns of paying, which also name a page. */
    SC_MEANS_SIGN_OUT = 1 << 3,
    SC_MEANS_CHANGE = 1 << 4,
    SC_MEANS_CREATE = 1 << 5,
    SC_MEANS_EDIT = 1 << 6,
} ScMeaning;

/* Where in a text the word must stand. */
typedef enum {
    SC_WORD_ANYWHERE,
    SC_WORD_FIRST,   /* Or last, in a language that puts its verbs there. */
    SC_WORD_COMMAND, /* Likewise, in a short order: "Close my account", but not "Add dark mode". */
    SC_WORD_NAME,    /* With at most one other word: "deleteNote", "note_delete". Or "delete-all-notes". */
    SC_WORD_ALONE,
} ScWordPlace;

/* Whether `text` has a word with one of the `meanings` (ScMeaning bits). Numbers and signs do not count. */
bool sc_has_verb(const char *text, unsigned meanings, ScWordPlace place);
