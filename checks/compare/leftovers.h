/* Finds what a program leaves in a text when it has no value or no translation. */
#pragma once

#include "model/facts.h"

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
