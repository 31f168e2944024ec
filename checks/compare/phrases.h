/* Whether a passage still occurs in a text, however it was moved or lightly reworded, in any script. */
#pragma once

#include <glib.h>
#include <stdbool.h>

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
