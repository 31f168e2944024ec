/* Reads the words of a page: whether a passage still occurs, however it was moved or lightly reworded, and
 * what a program leaves in a text when it has no value or no translation. */
#pragma once

#include "model/facts.h"

/* The key of each run of one, two or three words in the blocks (ScBlock), to how often it occurs. */
GHashTable *sc_phrases_new(const GArray *blocks);

/* Whether at least half of the passage's word triples occur. Numbers and letter case do not count. With
 * `before` they must occur as often as there, which tells when one of two similar passages is gone. */
bool sc_phrases_keep(GHashTable *phrases, const char *passage, GHashTable *before);

unsigned sc_word_count(const char *text);

/* Whether they begin or end with the same word, as "Profile of Ann" and "Profile of Bo" do. */
bool sc_texts_share_a_label(const char *first, const char *second);

/* The words of a heading, numbers included, without case and punctuation. */
char *sc_heading_key(const char *heading);

/* The start of that, which a drawing of the page has too. */
char *sc_section_key(const char *heading);

typedef enum {
    SC_LEFTOVER_VALUE, /* NaN, undefined, a template's braces: hardly ever meant. */
    SC_LEFTOVER_WORD,  /* null, or a translation key: a sentence may well mention it. */
    SC_LEFTOVER_NAME,  /* As like a key as a user's name: nav.home, john.doe. */
} ScLeftoverKind;

typedef struct {
    ScLeftoverKind kind;
    size_t start; /* In bytes. */
    size_t end;
} ScLeftover;

/* The ScLeftover of `text`, in order. */
GArray *sc_leftovers_find(const char *text);

bool sc_leftovers_have_value(const GArray *leftovers);

/* Whether `other` is `text` with something else in place of each leftover. Numbers may differ. */
bool sc_leftovers_fit(const char *text, const GArray *leftovers, const char *other);

/* How many words `text` has beside its leftovers. */
unsigned sc_leftovers_context(const char *text, const GArray *leftovers);

/* The page's texts (ScElement, borrowed from `facts`) that show NaN, undefined or a template's braces as a
 * value. */
GArray *sc_stray_values_find(const ScFacts *facts);
