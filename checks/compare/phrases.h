/* Whether a passage still occurs in a text, however it was moved or lightly reworded, in any script. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct ScPhrases ScPhrases;

/* The phrases of the text blocks (ScBlock). */
ScPhrases *sc_phrases_new(const GArray *blocks);
void sc_phrases_free(ScPhrases *phrases);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScPhrases, sc_phrases_free)

/* Whether at least half of the passage's word triples occur. Numbers and letter case do not count. */
bool sc_phrases_contain(const ScPhrases *phrases, const char *passage);

/* Whether they occur as often as `before`, which tells when one of two similar passages is gone. */
bool sc_phrases_keep(const ScPhrases *phrases, const char *passage, const ScPhrases *before);

unsigned sc_word_count(const char *text);

/* Whether they begin or end with the same word, as "Profile of Ann" and "Profile of Bo" do. */
bool sc_texts_share_a_label(const char *first, const char *second);

/* The words of a heading, numbers included, without case and punctuation. */
char *sc_heading_key(const char *heading);
